"""A game shown with nobody playing: as a still preview, or playing its demo. Neither stores anything.

One that fails is logged and left out, since there may be nobody to read an error card.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from random import Random
from typing import Any

import pygame
from pygame import Rect

from pegbox import Illegal, View, language
from pegbox.core import boards
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.guard import Job, PluginFault, Steps, finish
from pegbox.core.play import Play
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas, paint_game

log = logging.getLogger(__name__)
_FRAME_SECONDS, _JOB_SECONDS = 0.15, 0.03  # what a frame may spend on previews, and on dealing one
_DEMO_SECONDS, _REST_SECONDS = 12.0, 3.0


def paint_preview(picture: pygame.Surface, frame: Frame, game: Game, view: View[Any]) -> None:
    """With no bars around it, the board is about six units across."""
    picture.fill(frame.look.theme.hole)
    canvas = SurfaceCanvas(picture, frame, unit=max(1, min(picture.get_size()) // 6))
    paint_game(canvas, canvas.area, game, view)


class Previews:
    """Slow ones appear over several frames. Until then, and after a failure, the game's initial shows."""

    def __init__(self, crashes: Crashes) -> None:
        self._crashes = crashes
        self._states: dict[tuple[Game, str | None], Job[object] | None] = {}  # None for one that failed

    def draw(self, canvas: SurfaceCanvas, rect: Rect, game: Game, board: str | None = None) -> None:
        """The start of a preset board, or else the game's demo part of the way through."""
        canvas.box(rect, canvas.theme.hole)
        inner, sprites = rect.inflate(-canvas.unit // 4, -canvas.unit // 4), canvas.frame.sprites
        key = (game, board, inner.size, canvas.look, language.current())
        if picture := sprites.find(key) or self._make(canvas.frame, inner.size, game, board):
            canvas.surface.blit(sprites.keep(key, picture), inner)
        else:
            initial = game.translate(game.title)[:1]
            canvas.text(inner, initial, size=inner.height * 0.6, colour=canvas.look.disabled, bold=True)

    def _make(
        self, frame: Frame, size: tuple[int, int], game: Game, board: str | None
    ) -> pygame.Surface | None:
        job = self._states.setdefault((game, board), Job("generate", _state(game, board)))
        if job is None or min(size) <= 0 or not (board or game.demo):
            return None
        if time.monotonic() - frame.began > _FRAME_SECONDS:
            frame.repaint_at(-inf)
            return None
        try:
            with self._crashes.watch(game.id, "card"):
                if not job.work(_JOB_SECONDS):
                    frame.repaint_at(-inf)
                    return None
                picture, view = pygame.Surface(size, depth=32), View(job.result(), preview=True)
                paint_preview(picture, Frame(frame.sprites, frame.look), game, view)
        except (PluginFault, Illegal) as error:
            log.error("%s cannot be previewed: %s", game.id, error, exc_info=error)
            self._states[game, board] = None
            return None
        return picture


def _state(game: Game, key: str | None) -> Steps[object]:
    """Not through Play, which would slow the launch by asking for the status after every move."""
    if key is not None and (board := boards.named(game, key)):
        return game.start((yield from board.deal(game, Random(0))))
    assert game.demo is not None
    state = game.start(game.demo.puzzle)
    for move in game.demo.moves[: len(game.demo.moves) * 2 // 3]:
        state = game.apply(state, move)
        yield
    return state


class Demos:
    """Those of `games` that have a demo play it in turn. The first may start `share` of the way through."""

    def __init__(self, games: Sequence[Game], share: float = 0) -> None:
        self._games, self._share = [game for game in games if game.demo], share  # the one on show is first
        self._play: Play | None = None
        self._moved_at = self._due = -inf

    def advance(self, frame: Frame) -> Game | None:
        """Make the move that is due, if one is, and return the game to show."""
        while self._games and (self._play is None or frame.now >= self._due):
            with self._guard():
                self._step(frame.now)
        if self._games:
            frame.repaint_at(self._due)
        return next(iter(self._games), None)

    def paint(self, canvas: SurfaceCanvas, area: Rect, *, preview: bool = False) -> None:
        """On a surface of its own, where a failing painter spoils nothing and targets take no input."""
        if self._play is None or min(area.size) <= 0:
            return
        outer, game, view = canvas.frame, self._play.game, self._play.view()
        picture = pygame.Surface(area.size, depth=32)
        frame = Frame(outer.sprites, outer.look, outer.now - self._moved_at, now=outer.now)
        with self._guard():
            if preview:
                paint_preview(picture, frame, game, replace(view, preview=True))
            else:
                picture.fill(canvas.theme.back)
                paint_game(SurfaceCanvas(picture, frame, unit=canvas.unit), picture.get_rect(), game, view)
            canvas.surface.blit(picture, area)
            outer.texts += [(text, rect.move(area.topleft)) for text, rect in frame.texts]
        outer.repaint_at(frame.next_at if self._play else -inf)

    def _step(self, now: float) -> None:
        game = self._games[0]
        assert game.demo is not None
        moves = game.demo.moves
        if self._play is None:
            self._play = Play.of_puzzle(game, game.demo.puzzle)
            finish("demo", self._play.replay(moves[: int(len(moves) * self._share)]))
            self._share, self._moved_at = 0, -inf
        elif len(self._play.moves) < len(moves):
            self._play.move(moves[len(self._play.moves)])
            self._moved_at = now
        else:
            self._games, self._play = [*self._games[1:], game], None
            return
        ended = len(self._play.moves) == len(moves)
        self._due = now + (_REST_SECONDS if ended else min(max(_DEMO_SECONDS / len(moves), 0.3), 1.6))

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (PluginFault, Illegal) as fault:
            log.error("The demo of %s failed: %s", self._games.pop(0).id, fault, exc_info=fault)
            self._play = None
