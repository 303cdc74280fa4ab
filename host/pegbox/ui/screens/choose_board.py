"""Choosing a board: one of those on offer, or one built from the game's options."""

from collections.abc import Callable, Mapping, Set
from functools import partial
from math import ceil

from pygame import Rect

from pegbox import Option
from pegbox import gettext as _
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, gap, is_wide, square
from pegbox.ui.kit.previews import Previews
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Command, Pager, Run

_CARDS_A_PAGE = 18


class ChooseBoard(Screen):
    """`choose` is given None for the Custom card."""

    def __init__(
        self,
        game: Game,
        current: str,
        won: Set[str],
        previews: Previews,
        choose: Callable[[Board | None], object],
        play_number: Run | None,
        back: Run,
    ) -> None:
        super().__init__(back)
        self._game, self._won, self._previews, self._pager = game, won, previews, Pager()
        self._choose, self._play_number = choose, play_number
        self._boards: list[Board | None] = [*boards.offered(game), *[None] * boards.offers_custom(game)]
        keys = [board.key if board else current for board in self._boards]
        self._current = keys.index(current) if current in keys else 0
        self._pager.page = self._current // _CARDS_A_PAGE

    def paint(self, canvas: SurfaceCanvas) -> None:
        number = self._play_number
        buttons = [Button("Play a number", _("Play a number"), number, icon=icons.keypad)] if number else []
        body = self.page(canvas, _("Choose a board"), buttons=buttons)
        self._pager.draw(canvas, body, ceil(len(self._boards) / _CARDS_A_PAGE))
        count = min(len(self._boards), _CARDS_A_PAGE)
        # The grid whose cards come out largest.
        cols = max(
            range(1, count + 1), key=lambda n: min(body.width / n, body.height / ceil(count / n) * 1.15)
        )
        rows = ceil(count / cols)
        cells = canvas.grid(
            centred(body, cols * canvas.unit * 6, rows * canvas.unit * 5), cols, rows, gap=gap(canvas)
        )
        for index, cell in zip(
            range(self._pager.page * count, len(self._boards)), cells[:count], strict=False
        ):
            self._card(canvas, cell, index)

    def _card(self, canvas: SurfaceCanvas, card: Rect, index: int) -> None:
        board, unit, theme = self._boards[index], canvas.unit, canvas.theme
        canvas.box(card, theme.button if index == self._current else theme.card)
        picture = card.inflate(-gap(canvas), -gap(canvas))
        title = (
            boards.title(self._game, board.key) or self._game.translate(self._game.title)
            if board
            else _("Custom")
        )
        long = canvas.text_width(title, max(11, unit * 0.3)) > picture.width
        label = cut_bottom(picture, min(unit * 0.8, card.height * 0.22) * (2 if long else 1))
        canvas.text(label, title, bold=True, wrap=long)
        if board is None:
            canvas.box(picture, theme.hole)
            canvas.picture(square(picture, 0.6), icons.plus, theme.soft)
        else:
            self._previews.draw(canvas, picture, self._game, board.key)
            if board.key in self._won:
                canvas.picture(
                    Rect(0, 0, unit * 0.6, unit * 0.6).move_to(topright=picture.topright), icons.tick, theme
                )
        name = next((p.title for p in self._game.presets if board and p.id == board.key), "Custom")
        command = Command("board", index, run=partial(self._choose, board), label=name)
        canvas.target(card, command, focus=index == self._current)


class CustomBoard(Screen):
    """`start` is given the board, and a function to call with the reason if the game refuses it."""

    def __init__(
        self,
        game: Game,
        values: Mapping[str, int],
        start: Callable[[Board, Callable[[str], object]], object],
        back: Run,
    ) -> None:
        super().__init__(back)
        self._game, self._values, self._start, self._pager = game, dict(values), start, Pager()
        self._refusal = ""

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, options = canvas.unit, gap(canvas), self._game.options
        body = centred(self.page(canvas, _("Custom board")), unit * 12, unit * 11)
        start = cut_bottom(body, unit * 1.1, space // 2)
        words = cut_bottom(body, unit * (0.95 if is_wide(canvas) else 1.4), space // 2)
        per_page = 5 if len(options) <= 5 else 4
        self._pager.draw(canvas, body, ceil(len(options) / per_page))
        shown = options[self._pager.page * per_page :][:per_page]
        body = centred(body, body.width, len(shown) * unit * 1.7)
        for option, row in zip(shown, canvas.grid(body, 1, len(shown), gap=space // 2), strict=True):
            self._row(canvas, row, option, focus=option is shown[0] and self.focus.target is None)
        canvas.text(words, self._refusal, size=unit * 0.38, colour=canvas.theme.warning, wrap=True)
        begin = partial(self._start, boards.with_options(self._game, self._values), self._refuse)
        Button("Start", _("Start"), begin, primary=True).draw(canvas, centred(start, unit * 6, start.height))

    def _row(self, canvas: SurfaceCanvas, row: Rect, option: Option, *, focus: bool) -> None:
        unit, value = canvas.unit, self._values[option.key]
        canvas.box(row, canvas.theme.card)
        inner = centred(row, row.width - 2 * gap(canvas), unit * 1.1)
        control = cut_right(inner, unit * (5.4 if option.names else 4.4), gap(canvas))
        cut_left(inner, gap(canvas))
        canvas.text(inner, self._game.translate(option.label), size=unit * 0.48, align="left", wrap=True)
        words = boards.value_name(self._game, option, value)
        if boards.is_switch(option):
            Button(option.label, words, partial(self._set, option, 1 - value), focus=focus).draw(
                canvas, control
            )
            return
        for word, way, icon, cut in (
            ("Fewer", -1, icons.minus, cut_left),
            ("More", 1, icons.plus, cut_right),
        ):
            # At its limit a button stays live, or the focus would jump and OK would change another option.
            rect = cut(control, unit * (1.1 if option.names else 1.4))
            ink = canvas.button_face(rect, "", live=option.low <= value + way <= option.high)
            canvas.picture(square(rect, 0.72), icon, ink)
            step = partial(self._set, option, value + way)
            Button(f"{word} {option.label}", "", step, focus=focus and way > 0).declare(canvas, rect)
        canvas.text(control, words, size=unit * (0.48 if option.names else 0.6), bold=True)

    def _set(self, option: Option, value: int) -> None:
        self._values[option.key] = min(max(value, option.low), option.high)
        self._refusal = ""

    def _refuse(self, words: str) -> None:
        self._refusal = words
