"""Signing a top-ten score."""

from collections.abc import Callable
from functools import partial
from math import ceil
from string import ascii_uppercase
from typing import TYPE_CHECKING

from pegbox.core.session import Session
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.kit.widgets import Button, centred, cut_bottom, cut_top, gap, is_wide, margin
from pegbox.ui.screens.base import Screen

if TYPE_CHECKING:
    from pegbox.ui.app import App

LETTERS = 3


class Initials(Screen):
    def __init__(self, app: "App", session: Session, place: int, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._session, self._place, self._then = session, place, then
        self._letters = ""
        self._typed = False  # someone at a keyboard expects Enter to save

    def type(self, letter: str) -> bool:
        self._typed = True
        self._add(letter)
        return True

    def press(self, button: str) -> None:
        if button == "BACK" and self._letters:
            self._erase()
        else:
            super().press(button)

    def back(self) -> None:
        self._then()

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, gap(canvas)
        cols = 9 if is_wide(canvas) or canvas.area.height < 13 * unit else 6
        rows = ceil(len(ascii_uppercase) / cols)
        body = centred(
            canvas.area.inflate(-2 * margin(canvas), -2 * margin(canvas)),
            unit * 14,
            unit * (5.4 + 1.5 * rows),
        )
        title = "Best score!" if self._place == 1 else f"Number {self._place} in the scores!"
        canvas.text(cut_top(body, unit * 0.9), title, size=unit * 0.62, bold=True)
        canvas.text(cut_top(body, unit * 0.6, space), "Add your initials", colour=THEME.soft)
        slots = canvas.grid(cut_top(body, unit * 1.3, 2 * space), LETTERS, 1, gap=space, square=True)
        for index, slot in enumerate(slots):
            canvas.box(slot, THEME.hole)
            canvas.text(
                slot, self._letters[index : index + 1], size=unit * 0.85, colour=THEME.accent, bold=True
            )
            if index == len(self._letters):
                canvas.box(
                    widgets.cut_bottom(slot.inflate(-unit // 2, -unit // 3), max(2, unit // 14)), THEME.accent
                )
        full = len(self._letters) == LETTERS
        footer = canvas.grid(cut_bottom(body, unit * 1.15, 2 * space), 3, 1, gap=space)
        keys = canvas.grid(body, cols, rows, gap=space if cols < 9 or is_wide(canvas) else 1)
        for letter, key in zip(ascii_uppercase, keys, strict=False):
            Button(letter, partial(self._add, letter), not full).draw(canvas, key)
        Button("Skip", self._then).draw(canvas, footer[0])
        Button("Erase", self._erase, bool(self._letters)).draw(canvas, footer[1])
        Button("Save", self._save, bool(self._letters), primary=True, focus=full or self._typed).draw(
            canvas, footer[2]
        )

    def _add(self, letter: str) -> None:
        self._letters = (self._letters + letter)[:LETTERS]
        self.app.sound.cue("place")

    def _erase(self) -> None:
        self._letters = self._letters[:-1]

    def _save(self) -> None:
        if self._letters:
            self.app.store.scores.sign(self._session, self._letters)
            self._then()
