"""A game playing its demo, storing nothing and making no sound."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf

import pygame
from pygame import Rect

from pegbox import Illegal
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.play import Play
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas
from pegbox.ui.kit.game_area import paint_game
from pegbox.ui.kit.previews import paint_preview

log = logging.getLogger(__name__)
_DEMO_SECONDS, _REST_SECONDS = 12.0, 3.0


class DemoPlayer:
    """One that fails is logged and stops: there may be nobody to read an error card."""

    def __init__(self, game: Game, now: float, skip: int = 0) -> None:
        self.game, self.demo = game, game.demo
        self.play: Play | None = None  # None once it has failed
        self.moved_at, self.deadline = -inf, now
        with self._guard():
            assert self.demo is not None
            self.play = Play(game, boards.with_puzzle(game, self.demo.puzzle), self.demo.puzzle)
            for move in self.demo.moves[:skip]:
                self.play.move(move)
        self._rest(now)

    def advance(self, now: float) -> bool:
        """Play the next move. Returns False if there is none."""
        assert self.demo is not None
        if self.play is None or len(self.play.moves) == len(self.demo.moves):
            return False
        with self._guard():
            self.play.move(self.demo.moves[len(self.play.moves)])
        self.moved_at = now
        self._rest(now)
        return True

    def paint(self, canvas: SurfaceCanvas, area: Rect, *, preview: bool = False) -> None:
        """On a surface of its own, where a failing painter spoils nothing and targets take no input."""
        if self.play is None or min(area.size) <= 0:
            return
        picture = pygame.Surface(area.size, depth=32)
        frame = Frame(canvas.frame.sprites, canvas.look, canvas.frame.elapsed)
        with self._guard():
            if preview:
                paint_preview(picture, frame, self.game, replace(self.play.view(), preview=True))
            else:
                picture.fill(canvas.theme.back)
                paint_game(
                    SurfaceCanvas(picture, frame, unit=canvas.unit),
                    picture.get_rect(),
                    self.game,
                    self.play.view(),
                )
            canvas.surface.blit(picture, area)
            canvas.frame.animating |= frame.animating
            canvas.frame.texts += [(text, rect.move(area.topleft)) for text, rect in frame.texts]

    def _rest(self, now: float) -> None:
        if self.play is not None and self.demo is not None:
            left, moves = len(self.demo.moves) - len(self.play.moves), len(self.demo.moves)
            self.deadline = now + (min(max(_DEMO_SECONDS / moves, 0.3), 1.6) if left else _REST_SECONDS)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (PluginFault, Illegal) as fault:
            log.error("The demo of %s failed: %s", self.game.id, fault, exc_info=fault)
            self.play = None
