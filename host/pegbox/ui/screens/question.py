"""A card with a few words and a button or two."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.kit.widgets import Button, centred, cut_bottom, cut_top, margin
from pegbox.ui.screens.base import Screen

if TYPE_CHECKING:
    from pegbox.ui.app import App


class Question(Screen):
    """The focus starts on the first button, so that one should be harmless."""

    def __init__(self, app: "App", parent: Screen, title: str, text: str, buttons: Sequence[Button]) -> None:
        super().__init__(app, parent)
        self._title, self._text, self._buttons = title, text, buttons

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, margin(canvas)
        card = centred(
            canvas.area.inflate(-2 * space, -2 * space),
            unit * 11,
            unit * (7 if len(self._text) > 90 else 5.4),
        )
        canvas.box(card, THEME.card, radius=unit * 0.3)
        inner = card.inflate(-unit, -unit)
        row = centred(cut_bottom(inner, unit * 1.2, space), unit * 5 * len(self._buttons), unit * 1.2)
        for button, rect in zip(
            self._buttons, canvas.grid(row, len(self._buttons), 1, gap=space), strict=True
        ):
            button.draw(canvas, rect)
        canvas.text(cut_top(inner, unit * 1.2), self._title, size=unit * 0.66, bold=True, wrap=True)
        canvas.text(inner, self._text, size=unit * 0.44, colour=THEME.soft, wrap=True)


class Message(Question):
    """Bad news about a game, on the way back to the launcher."""

    def __init__(self, app: "App", launcher: Screen, title: str, text: str) -> None:
        super().__init__(app, launcher, title, text, [Button("All games", self.back, primary=True)])


class StillThere(Question):
    """A kiosk's question before it tidies up."""

    def __init__(self, app: "App", parent: Screen, until: float) -> None:
        super().__init__(app, parent, "Still playing?", "", [Button("Keep playing", self.back, primary=True)])
        self._until = until

    def tick(self) -> None:
        left = max(1, ceil(self._until - self.app.clock()))
        text = f"Starting afresh in {left} second{'s' * (left > 1)}."
        self.app.stale |= text != self._text
        self._text = text
