"""Choosing a board: one of the presets, or one built from the game's options."""

from functools import partial
from math import ceil
from random import Random
from typing import TYPE_CHECKING

from pygame import Rect

from pegbox import Illegal, Option
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.session import Session
from pegbox.ui.kit import icons, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import DISABLED, THEME, WARNING
from pegbox.ui.kit.widgets import Button, Command, Pager, cut_bottom, cut_left, cut_right, gap, is_wide
from pegbox.ui.screens.base import Screen

if TYPE_CHECKING:
    from pegbox.ui.app import App

_CARDS_A_PAGE, _OPTIONS_A_PAGE = 15, 4


class ChooseBoard(Screen):
    def __init__(self, app: "App", parent: Screen, session: Session) -> None:
        super().__init__(app, parent)
        self._session, self._pager = session, Pager()
        self._boards: list[Board | None] = [
            *boards.presets(session.game),
            *([None] if session.game.options else []),
        ]
        self._current = (
            self._boards.index(session.board) if session.board in self._boards else len(self._boards) - 1
        )
        self._pager.page = self._current // _CARDS_A_PAGE
        self._won = app.store.ticks(session.game.id)

    def paint(self, canvas: SurfaceCanvas) -> None:
        body = self.page(canvas, "Choose a board")
        self._pager.draw(canvas, body, ceil(len(self._boards) / _CARDS_A_PAGE))
        count = min(len(self._boards), _CARDS_A_PAGE)
        # The grid whose cards come out largest.
        cols = max(
            range(1, count + 1), key=lambda n: min(body.width / n, body.height / ceil(count / n) * 1.15)
        )
        rows = ceil(count / cols)
        cells = canvas.grid(
            widgets.centred(body, cols * canvas.unit * 6, rows * canvas.unit * 5), cols, rows, gap=gap(canvas)
        )
        for index, cell in zip(
            range(self._pager.page * count, len(self._boards)), cells[:count], strict=False
        ):
            self._card(canvas, cell, index)

    def _card(self, canvas: SurfaceCanvas, card: Rect, index: int) -> None:
        app, session, board, unit = self.app, self._session, self._boards[index], canvas.unit
        canvas.box(card, THEME.button if index == self._current else THEME.card)
        picture = card.inflate(-gap(canvas), -gap(canvas))
        title = board.title if board else "Custom"
        canvas.text(cut_bottom(picture, min(unit * 0.8, card.height * 0.22)), title, bold=True)
        if board is None:
            canvas.box(picture, THEME.hole)
            canvas.picture(widgets.square(picture, 0.6), icons.plus, THEME.soft)
            run = partial(app.go, CustomBoard(app, self, session))
        else:
            app.previews.draw(canvas, picture, session.game, board.key)
            run = partial(app.new_game, session, board)
            if board.key in self._won:
                canvas.picture(
                    Rect(0, 0, unit * 0.6, unit * 0.6).move_to(topright=picture.topright), icons.tick
                )
        canvas.target(card, Command("board", index, run=run), focus=index == self._current)


class CustomBoard(Screen):
    def __init__(self, app: "App", parent: Screen, session: Session) -> None:
        super().__init__(app, parent)
        self._session, self._pager = session, Pager()
        self._values = dict(session.board.options)
        self._refusal = ""

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, options = canvas.unit, gap(canvas), self._session.game.options
        body = widgets.centred(self.page(canvas, "Custom board"), unit * 12, unit * 10)
        start = cut_bottom(body, unit * 1.2, space)
        words = cut_bottom(body, unit * (1 if is_wide(canvas) else 1.4), space)
        self._pager.draw(canvas, body, ceil(len(options) / _OPTIONS_A_PAGE))
        shown = options[self._pager.page * _OPTIONS_A_PAGE :][:_OPTIONS_A_PAGE]
        body = widgets.centred(body, body.width, len(shown) * unit * 1.7)
        for option, row in zip(shown, canvas.grid(body, 1, len(shown), gap=space // 2), strict=True):
            self._row(canvas, row, option, focus=option is shown[0] and self.focus.target is None)
        canvas.text(words, self._refusal, size=unit * 0.38, colour=WARNING, wrap=True)
        Button("Start", self._start, primary=True).draw(
            canvas, widgets.centred(start, unit * 6, start.height)
        )

    def _row(self, canvas: SurfaceCanvas, row: Rect, option: Option, *, focus: bool) -> None:
        unit, value = canvas.unit, self._values[option.key]
        canvas.box(row, THEME.card)
        inner = widgets.centred(row, row.width - 2 * gap(canvas), unit * 1.1)
        control = cut_right(inner, unit * 4.4, gap(canvas))
        cut_left(inner, gap(canvas))
        canvas.text(inner, option.label, size=unit * 0.48, align="left")
        if boards.is_switch(option):
            flip = partial(self._set, option, 1 - value)
            Button(option.label, flip, focus=focus, shown="Yes" if value else "No").draw(canvas, control)
            return
        for word, way, icon, cut in (
            ("Fewer", -1, icons.minus, cut_left),
            ("More", 1, icons.plus, cut_right),
        ):
            # At its limit a button stays live, or the focus would jump and OK would change another option.
            rect, step = cut(control, unit * 1.4), partial(self._set, option, value + way)
            canvas.button(rect, "", Command(f"{word} {option.label}", run=step), focus=focus and way > 0)
            spent = not option.low <= value + way <= option.high
            canvas.picture(widgets.square(rect, 0.72), icon, DISABLED if spent else THEME.text)
        canvas.text(control, str(value), size=unit * 0.6, bold=True)

    def _set(self, option: Option, value: int) -> None:
        self._values[option.key] = min(max(value, option.low), option.high)
        self._refusal = ""

    def _start(self) -> None:
        game = self._session.game
        board = boards.with_options(game, self._values)
        try:
            game.start(board.deal(game, Random()))  # a trial, before the player is asked to give a game up
        except Illegal as refusal:
            self._refusal = str(refusal)
            self.app.sound.cue("refusal")
        else:
            self.app.new_game(self._session, board)
