"""A sign of progress while a puzzle is being made."""

from math import inf
from typing import Any

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.core.jobs import Job
from pegbox.devices.inputs import Press
from pegbox.ui.kit import icons, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import below_top_bar, centred, cut_top, square
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Run

SLICE_SECONDS = 0.008
_UNSEEN_SECONDS = 0.3  # most deals are over by then, and presses made meanwhile are meant for the game
_DOTS, _DOTS_A_SECOND = 6, 8


class Waiting(Screen):
    def __init__(self, job: Job[Any], game: Game, under: Screen, done: Run, menu: Run, back: Run) -> None:
        super().__init__(back)
        self._job, self._game, self._under, self._done, self._menu = job, game, under, done, menu

    @property
    def deadline(self) -> float:
        return -inf

    @property
    def holds_input(self) -> bool:
        return self._job.spent < _UNSEEN_SECONDS

    def tick(self, now: float) -> bool:
        before = self._beat()
        if self._job.work(SLICE_SECONDS):
            self._done()
        return self._beat() != before

    def press(self, press: Press) -> None:
        if press.button == "MENU":
            self._menu()
        else:
            super().press(press)

    def paint(self, canvas: SurfaceCanvas) -> None:
        if self.holds_input:
            self._under.paint(canvas)
            canvas.frame.targets.clear()
            return
        unit, menu = canvas.unit, Button("Menu", _("Menu"), self._menu, icon=icons.menu)
        widgets.heading(canvas, widgets.top_bar(canvas, menu), self._game.translate(self._game.title))
        body = centred(below_top_bar(canvas), unit * 9, unit * 2.4)
        for index, cell in enumerate(canvas.grid(cut_top(body, unit * 1.2), _DOTS, 1, square=True)):
            lit = index == self._beat() % _DOTS
            canvas.disc(square(cell).center, unit * (0.4 if lit else 0.22), canvas.theme.pegs[index])
        canvas.text(body, _("Making a puzzle..."), size=unit * 0.5, wrap=True)

    def _beat(self) -> int:
        return -1 if self.holds_input else int(self._job.spent * _DOTS_A_SECOND)
