"""A kiosk's attract loop: the games play their demos, storing nothing and making no sound."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from pegbox import Illegal, View
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.session import Session
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.screens import board_view
from pegbox.ui.screens.base import Screen

if TYPE_CHECKING:
    from pegbox.ui.app import App

log = logging.getLogger(__name__)

_DEMO_SECONDS, _REST_SECONDS = 12.0, 3.0


class Attract(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.brightness = 100  # of the picture, where there is no backlight to dim
        self._games = [game for game in app.games.values() if isinstance(game, Game) and game.demo]
        self._session: Session | None = None
        self._next_at = 0.0

    def tick(self) -> None:
        if self.brightness and self._games and self.app.clock() >= self._next_at:
            self.app.stale = True
            self._try(self._advance)

    def paint(self, canvas: SurfaceCanvas) -> None:
        if not self.brightness:
            canvas.surface.fill((0, 0, 0))
            return
        unit, session, area = canvas.unit, self._session, widgets.below_top_bar(canvas)
        call = widgets.centred(
            widgets.cut_bottom(area, unit * 1.1, widgets.gap(canvas)), unit * 9, unit * 1.1
        )
        room = widgets.top_bar(canvas, None, (), self.app.panel)
        if session is None:
            canvas.text(area, "Pegbox", size=unit * 1.6, bold=True)
        else:
            widgets.heading(canvas, room, session.game.title, session.game.tagline)
            view = View(session.state, previous=session.previous)
            self._try(lambda: board_view.paint_game(canvas, area, session.game, view))
        canvas.frame.targets.clear()  # a demo takes no input, and shows no focus
        canvas.box(call, THEME.accent, radius=call.height)
        words = "Touch or press a button to play" if self.app.panel else "Touch to play"
        canvas.text(call.inflate(-unit // 2, 0), words, size=unit * 0.52, colour=THEME.hole, bold=True)
        if self.brightness < 100:
            canvas.surface.fill([255 * self.brightness // 100] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def _advance(self) -> None:
        now, game = self.app.clock(), self._games[0]
        demo = game.demo
        assert demo is not None
        if self._session is None:
            self._session = Session(game, boards.with_puzzle(game, demo.puzzle), demo.puzzle)
        elif len(self._session.moves) < len(demo.moves):
            self._session.play(demo.moves[len(self._session.moves)])
            self.app.stage.changed_at = now
        else:
            self._games.append(self._games.pop(0))
            self._session = None
            self._advance()
            return
        over = len(self._session.moves) == len(demo.moves)
        self._next_at = now + (_REST_SECONDS if over else min(max(_DEMO_SECONDS / len(demo.moves), 0.3), 1.6))

    def _try(self, work: Callable[[], None]) -> None:
        """A demo that fails leaves the loop. Nobody is there to read an error card."""
        try:
            work()
        except (PluginFault, Illegal) as fault:
            log.error("The demo of %s failed: %s", self._games.pop(0).id, fault, exc_info=fault)
            self._session = None
