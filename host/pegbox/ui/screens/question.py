"""A card with a few words and a button or two."""

from collections.abc import Sequence

from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_top, margin
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button


class Question(Screen):
    """The focus starts on the first button, and BACK presses it, so that one should be harmless."""

    def __init__(self, title: str, text: str, buttons: Sequence[Button]) -> None:
        super().__init__(buttons[0].run)
        self._title, self._text, self._buttons = title, text, buttons

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, margin(canvas)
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
