"""Choosing a board: one of those on offer, or one built from the game's options."""

from functools import partial
from math import ceil

from pygame import Rect

from pegbox import Option
from pegbox import gettext as _
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, Command, badge

_CARDS_A_PAGE = 18


class ChooseBoard(Screen):
    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self._game, self._won = go.game, go.visit.store.ticks(go.game.id)
        seeded = go.visit.dealer.seed is not None  # then every board deals a puzzle that was asked for
        saves = [saved for saved in go.visit.store.saves(go.game.id) if saved.begun and saved.asked == seeded]
        self._begun = {saved.board if boards.is_preset(go.game, saved.board) else None for saved in saves}
        # None is the Custom card.
        self._boards: list[Board | None] = [*boards.offered(go.game), *[None] * boards.offers_custom(go.game)]
        keys = [(board or go.board).key for board in self._boards]
        self._current = keys.index(go.board.key) if go.board.key in keys else 0
        self.pager.page = self._current // _CARDS_A_PAGE

    def paint(self, canvas: SurfaceCanvas) -> None:
        number = Button("Play a number", _("Play a number"), self.go.play_number, icon=icons.keypad)
        numbered = boards.numbered(self._game, self.go.board)
        body = self.page(canvas, _("Choose a board"), buttons=[number] if numbered else [])
        shown = self.pager.draw(canvas, body, len(self._boards), _CARDS_A_PAGE)
        count = min(len(self._boards), _CARDS_A_PAGE)
        # The grid whose cards come out largest.
        cols = max(
            range(1, count + 1), key=lambda n: min(body.width / n, body.height / ceil(count / n) * 1.15)
        )
        rows = ceil(count / cols)
        cells = canvas.grid(
            centred(body, cols * canvas.unit * 6, rows * canvas.unit * 5), cols, rows, gap=canvas.gap
        )
        for index, cell in zip(shown, cells, strict=False):
            self._card(canvas, cell, index)

    def _card(self, canvas: SurfaceCanvas, card: Rect, index: int) -> None:
        board, unit, theme = self._boards[index], canvas.unit, canvas.theme
        canvas.box(card, theme.button if index == self._current else theme.card)
        picture = card.inflate(-canvas.gap, -canvas.gap)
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
            canvas.icon(picture, icons.plus, theme.soft, 0.6)
        else:
            self.go.previews.draw(canvas, picture, self._game, board.key)
            if board.key in self._won:
                corner = Rect(0, 0, unit * 0.6, unit * 0.6).move_to(topright=picture.topright)
                canvas.disc(corner.center, unit * 0.3, theme.good)
                canvas.icon(corner, icons.tick, theme.hole)
        if (board and board.key) in self._begun:
            badge(canvas, picture, _("Continue"))
        name = next((p.title for p in self._game.presets if board and p.id == board.key), "Custom")
        choose = partial(self.go.play_board, board) if board else self.go.custom_board
        canvas.target(card, Command("board", index, run=choose, label=name), focus=index == self._current)


class CustomBoard(Screen):
    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self._game, self._values = go.game, dict(go.board.options)
        self._refusal = ""

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, options = canvas.unit, canvas.gap, self._game.options
        body = centred(self.page(canvas, _("Custom board")), unit * 12, unit * 11)
        start = cut_bottom(body, unit * 1.1, space // 2)
        words = cut_bottom(body, unit * (0.95 if canvas.wide else 1.4), space // 2)
        per_page = 5 if len(options) <= 5 else 4
        shown = [options[index] for index in self.pager.draw(canvas, body, len(options), per_page)]
        body = centred(body, body.width, len(shown) * unit * 1.7)
        for option, row in zip(shown, canvas.grid(body, 1, len(shown), gap=space // 2), strict=True):
            self._row(canvas, row, option, focus=option is shown[0] and self.focus.target is None)
        canvas.text(words, self._refusal, size=unit * 0.38, colour=canvas.theme.warning, wrap=True)
        begin = partial(self.go.play_board, boards.with_options(self._game, self._values), self._refuse)
        Button("Start", _("Start"), begin, primary=True).draw(canvas, centred(start, unit * 6, start.height))

    def _row(self, canvas: SurfaceCanvas, row: Rect, option: Option, *, focus: bool) -> None:
        unit, value = canvas.unit, self._values[option.key]
        canvas.box(row, canvas.theme.card)
        inner = centred(row, row.width - 2 * canvas.gap, unit * 1.1)
        control = cut_right(inner, unit * (5.4 if option.names else 4.4), canvas.gap)
        cut_left(inner, canvas.gap)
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
            canvas.icon(rect, icon, ink, 0.72)
            step = partial(self._set, option, value + way)
            Button(f"{word} {option.label}", "", step, focus=focus and way > 0).declare(canvas, rect)
        canvas.text(control, words, size=unit * (0.48 if option.names else 0.6), bold=True)

    def _set(self, option: Option, value: int) -> None:
        self._values[option.key] = min(max(value, option.low), option.high)
        self._refusal = ""

    def _refuse(self, words: str) -> None:
        self._refusal = words
