"""Screens that take a few characters: initials for a score, and a puzzle's number."""

import re
from collections.abc import Sequence
from functools import partial
from math import ceil
from string import ascii_uppercase

from pygame import Rect

from pegbox import gettext as _
from pegbox.config.settings import PEG_BUTTONS
from pegbox.core import boards
from pegbox.devices.inputs import Press
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_top
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button


class Keypad(Screen):
    def __init__(self, go: Navigator, keys: Sequence[str], most: int) -> None:
        super().__init__(go)
        self._keys, self._most = keys, most
        self._text = self._refusal = ""
        self._typed = False  # someone who types expects Enter to finish
        self._offered = False  # the text was there already, and the first key replaces it

    @property
    def live_buttons(self) -> str:
        return "" if self._full else "".join(self._keys)

    @property
    def _full(self) -> bool:
        return len(self._text) == self._most and not self._offered

    def press(self, press: Press) -> None:
        if key := next((key for key in (press.initial, press.button) if key in self._keys), ""):
            self._typed = True
            self._add(key)
        elif press.button == "BACK" and self._text:
            self._erase()
        else:
            super().press(press)

    def _add(self, key: str) -> None:
        self._text = key if self._offered else (self._text + key)[: self._most]
        self._refusal, self._offered = "", False

    def _erase(self) -> None:
        self._text, self._refusal, self._offered = self._text[:-1], "", False

    def _refuse(self, words: str) -> None:
        self._refusal, self._typed = words, False

    def _paint_field(self, canvas: SurfaceCanvas, page: Rect, advice: str, shown: str) -> Rect:
        """Some advice, or the refusal, above the text so far. Returns the room that is left for the keys."""
        unit, space, theme = canvas.unit, canvas.gap, canvas.theme
        body = centred(page, unit * 12, unit * (8 + len(self._keys) / 7))
        words, ink = (self._refusal, theme.warning) if self._refusal else (advice, theme.soft)
        canvas.text(cut_top(body, unit * 0.95, space // 2), words, size=unit * 0.38, colour=ink, wrap=True)
        field = cut_top(body, unit * 1.2, 2 * space)
        canvas.box(field, theme.hole)
        canvas.box(field, theme.soft, width=max(1, unit // 24))
        canvas.text(field.inflate(-unit // 2, 0), shown, size=unit * 0.8, colour=theme.accent, bold=True)
        return body

    def _paint_keys(
        self, canvas: SurfaceCanvas, body: Rect, cols: int, first: list[Button], last: Button
    ) -> None:
        """The keys, and below them a row that has Erase between `first` and `last`."""
        space, full = canvas.gap, self._full
        last = last._replace(live=bool(self._text), primary=True, focus=full or self._typed or self._offered)
        footer = [*first, Button("Erase", _("Erase"), self._erase, bool(self._text)), last]
        row = canvas.grid(cut_bottom(body, canvas.unit * 1.15, 2 * space), len(footer), 1, gap=space)
        cells = canvas.grid(
            body, cols, ceil(len(self._keys) / cols), gap=space if cols < 9 or canvas.wide else 1
        )
        for key, cell in zip(self._keys, cells, strict=False):
            Button(key, key, partial(self._add, key), not full).draw(canvas, cell)
        for button, cell in zip(footer, row, strict=True):
            button.draw(canvas, cell)


class Initials(Keypad):
    """Signing a top-ten score. `words` are its result."""

    def __init__(self, go: Navigator, place: int, words: str) -> None:
        super().__init__(go, tuple(ascii_uppercase), 3)
        self._place, self._words = place, words
        if re.fullmatch("[A-Z]{1,3}", last := go.visit.store.recall("initials")):
            self._text, self._offered = last, True

    def paint(self, canvas: SurfaceCanvas) -> None:
        title = _("Best score!") if self._place == 1 else _("Number {place} in the scores!")
        page = self.page(canvas, title.format(place=self._place), self._words)
        body = self._paint_field(canvas, page, _("Add your initials"), " ".join(self._text.ljust(3, "_")))
        cols = 9 if canvas.wide or canvas.area.height < 15 * canvas.unit else 6
        skip, save = Button("Skip", _("Skip"), self.back), Button("Save", _("Save"), self._sign)
        self._paint_keys(canvas, body, cols, [skip], save)

    def _sign(self) -> None:
        if self._text in self.go.blocked_initials:
            self._text = ""
            self._refuse(_("Please choose other initials."))
        else:
            self.go.visit.sign(self._text)
            if not self.go.kiosk.enabled:
                self.go.visit.store.remember("initials", self._text)
            self.back()


class PlayNumber(Keypad):
    """A number deals a different puzzle on each board, so this also takes the board: at first, the first."""

    def __init__(self, go: Navigator) -> None:
        super().__init__(go, PEG_BUTTONS, 18)
        self._choices = boards.numbered(go.game, go.board)

    def paint(self, canvas: SurfaceCanvas) -> None:
        advice = _("A finished game shows its puzzle's number.")
        body = self._paint_field(canvas, self.page(canvas, _("Play a number")), advice, self._text)
        # Translators: a button that names the board, and goes on to the next when it is pressed.
        label = _("Board: {board}").format(board=boards.title(self.go.game, self._choices[0].key))
        board = Button("Board", label, self._next_board)
        self._paint_keys(
            canvas, body, 5, [board] * (len(self._choices) > 1), Button("Play", _("Play"), self._play)
        )

    def _next_board(self) -> None:
        self._choices, self._refusal = [*self._choices[1:], self._choices[0]], ""

    def _play(self) -> None:
        self.go.play_board(self._choices[0], self._refuse, int(self._text))
