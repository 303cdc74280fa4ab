"""Small pictures of a game, painted by its own painter."""

import logging
import time
from collections.abc import Hashable
from random import Random
from typing import Any

import pygame
from pygame import Rect

from pegbox import Illegal, View, language
from pegbox.core import boards
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.jobs import Job, Steps
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas
from pegbox.ui.kit.game_area import paint_game

log = logging.getLogger(__name__)
_FRAME_SECONDS, _JOB_SECONDS = 0.15, 0.03  # what a frame may spend on previews, and on dealing one


def paint_preview(picture: pygame.Surface, frame: Frame, game: Game, view: View[Any]) -> None:
    """With no bars around it, the board is about six units across."""
    picture.fill(frame.look.theme.hole)
    canvas = SurfaceCanvas(picture, frame, unit=max(1, min(picture.get_size()) // 6))
    paint_game(canvas, canvas.area, game, view)


class Previews:
    """Slow ones appear over several frames. One that fails is logged once, and shows the game's initial."""

    def __init__(self, crashes: Crashes) -> None:
        self._crashes = crashes
        self._states: dict[Hashable, Job[object] | None] = {}  # None for one that failed
        self._pictures: dict[Hashable, pygame.Surface] = {}  # the latest used is last

    def draw(self, canvas: SurfaceCanvas, rect: Rect, game: Game, board: str | None = None) -> None:
        """The start of a preset board, or else the game's demo part of the way through."""
        canvas.box(rect, canvas.theme.hole)
        inner = rect.inflate(-canvas.unit // 4, -canvas.unit // 4)
        key = (game, board, inner.size, canvas.look, language.current())
        picture = self._pictures.pop(key, None)
        if picture is None and (board is not None or game.demo) and min(inner.size) > 0:
            picture = self._make(canvas.frame, inner.size, game, board)
        if picture is None:
            initial = game.translate(game.title)[:1]
            canvas.text(inner, initial, size=inner.height * 0.6, colour=canvas.look.disabled, bold=True)
            return
        canvas.surface.blit(picture, inner)
        self._pictures[key] = picture
        # One screen's worth is kept, which is more than any page shows.
        while (
            sum(p.width * p.height for p in self._pictures.values())
            > canvas.surface.width * canvas.surface.height
        ):
            del self._pictures[next(iter(self._pictures))]

    def _make(
        self, frame: Frame, size: tuple[int, int], game: Game, board: str | None
    ) -> pygame.Surface | None:
        job = self._states.setdefault((game, board), Job("generate", _state(game, board)))
        if job is None:
            return None
        if time.monotonic() - frame.began > _FRAME_SECONDS:
            frame.unfinished = True
            return None
        try:
            with self._crashes.watch(game.id, "card"):
                if not job.work(_JOB_SECONDS):
                    frame.unfinished = True
                    return None
                picture = pygame.Surface(size, depth=32)
                paint_preview(
                    picture, Frame(frame.sprites, frame.look), game, View(job.result(), preview=True)
                )
        except (PluginFault, Illegal) as error:
            log.error("%s cannot be previewed: %s", game.id, error, exc_info=error)
            self._states[game, board] = None
            return None
        return picture


def _state(game: Game, key: str | None) -> Steps[object]:
    if key is not None and (board := boards.named(game, key)):
        return game.start((yield from board.deal(game, Random(0))))
    assert game.demo is not None
    state = game.start(game.demo.puzzle)
    for move in game.demo.moves[: len(game.demo.moves) * 2 // 3]:
        state = game.apply(state, move)
        yield
    return state
