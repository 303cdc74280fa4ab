"""Screens that interrupt: a question, and a sign of progress while a puzzle is being made."""

from collections.abc import Sequence

from pegbox import gettext as _
from pegbox.core.guard import Job
from pegbox.core.play import Play
from pegbox.devices.inputs import Press
from pegbox.ui.kit import icons, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_top
from pegbox.ui.kit.screen import SLICE_SECONDS, Navigator, Screen
from pegbox.ui.kit.widgets import Button, Run, below_top_bar

_UNSEEN_SECONDS = 0.3  # most deals are over by then, and presses made meanwhile are meant for the game
_DOTS, _DOTS_A_SECOND = 6, 8


class Question(Screen):
    """A card with a few words and a button or two. The focus starts on the first, and BACK presses it."""

    def __init__(self, go: Navigator, title: str, text: str, buttons: Sequence[Button]) -> None:
        super().__init__(go)
        self._title, self._text, self._buttons = title, text, buttons

    def back(self) -> None:
        self._buttons[0].run()

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, canvas.margin
        height = unit * (7 if len(self._text) > 90 else 5.4)
        card = centred(canvas.area.inflate(-2 * space, -2 * space), unit * 11, height)
        canvas.box(card, canvas.theme.card, radius=unit * 0.3)
        inner = card.inflate(-unit, -unit)
        row = centred(cut_bottom(inner, unit * 1.2, space), unit * 5 * len(self._buttons), unit * 1.2)
        for button, rect in zip(
            self._buttons, canvas.grid(row, len(self._buttons), 1, gap=space), strict=True
        ):
            button.draw(canvas, rect)
        canvas.text(cut_top(inner, unit * 1.2), self._title, size=unit * 0.66, bold=True, wrap=True)
        canvas.text(inner, self._text, size=unit * 0.44, colour=canvas.theme.soft, wrap=True)


class Waiting(Screen):
    """It closes itself when the job is over, and then calls `done`."""

    busy = True

    def __init__(self, go: Navigator, job: Job[Play], under: Screen, done: Run) -> None:
        super().__init__(go)
        self._job, self._under, self._done = job, under, done

    @property
    def holds_input(self) -> bool:
        return self._job.spent < _UNSEEN_SECONDS

    def work(self) -> bool:
        before = self._beat()
        if self._job.work(SLICE_SECONDS):
            self.back()
            self._done()
        return self._beat() != before

    def press(self, press: Press) -> None:
        if press.button == "MENU":
            self.go.menu()
        else:
            super().press(press)

    def paint(self, canvas: SurfaceCanvas) -> None:
        if self.holds_input:
            self._under.paint(canvas)
            canvas.frame.targets.clear()
            return
        unit, game, menu = canvas.unit, self.go.game, Button("Menu", _("Menu"), self.go.menu, icon=icons.menu)
        widgets.heading(canvas, widgets.top_bar(canvas, menu), game.translate(game.title))
        body = centred(below_top_bar(canvas), unit * 9, unit * 2.4)
        for index, cell in enumerate(canvas.grid(cut_top(body, unit * 1.2), _DOTS, 1, square=True)):
            lit = index == self._beat() % _DOTS
            canvas.disc(cell.center, unit * (0.4 if lit else 0.22), canvas.theme.pegs[index])
        canvas.text(body, _("Making a puzzle..."), size=unit * 0.5, wrap=True)

    def _beat(self) -> int:
        return -1 if self.holds_input else int(self._job.spent * _DOTS_A_SECOND)
