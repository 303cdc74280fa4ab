"""The high scores: a page for each game and board, by day, week or all time."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from pygame import Rect

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.store.scores import TOP, Bar, Score, clock_text
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    gap,
    is_wide,
    margin,
    square,
)
from pegbox.ui.kit.result import streak_words
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Pager, Run, button_row
from pegbox.ui.score_sheets import Sheet


class ScoreScreen(Screen):
    """`look_up` is called when the page or the period changes, never while painting."""

    def __init__(
        self,
        tables: Sequence[tuple[Game, str]],
        period: str,
        look_up: Callable[[Game, str, str], Sheet],
        back: Run,
    ) -> None:
        super().__init__(back)
        self._tables, self._look_up = tables, look_up
        self._pager = Pager(self._refresh)
        self._show(period)

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, sheet = canvas.unit, gap(canvas), self._sheet
        body = self.page(canvas, _("High scores"), sheet.title if sheet else "", focus_back=True)
        if sheet is None:
            canvas.text(body, _("None of these games keeps scores."), colour=canvas.theme.soft, wrap=True)
            return
        tabs = self._tabs()
        if is_wide(canvas):
            table = cut_left(body, body.width * 0.56, margin(canvas))
            button_row(canvas, cut_bottom(table, unit, space), tabs)
            self._pager.draw(canvas, body, len(self._tables))
        else:
            button_row(canvas, cut_top(body, unit, space), tabs)
            self._pager.draw(canvas, body, len(self._tables))
            table = cut_top(body, body.height * 0.55, space)
        for place, row in enumerate(canvas.grid(table, 1, TOP, gap=max(1, space // 3))):
            _row(
                canvas, row, sheet, place + 1, sheet.page.top[place] if place < len(sheet.page.top) else None
            )
        canvas.box(body, canvas.theme.card)
        _picture(canvas, body.inflate(-2 * space, -2 * space), sheet)

    def _tabs(self) -> list[Button]:
        periods = {
            "day": ("Today", _("Today")),
            "week": ("This week", _("This week")),
            "all": ("All time", _("All time")),
        }
        return [
            Button(*names, partial(self._show, key), primary=key == self._period)
            for key, names in periods.items()
        ]

    def _show(self, period: str) -> None:
        self._period = period
        self._refresh()

    def _refresh(self) -> None:
        self._sheet = self._look_up(*self._tables[self._pager.page], self._period) if self._tables else None


def _row(canvas: SurfaceCanvas, row: Rect, sheet: Sheet, place: int, score: Score | None) -> None:
    unit, size, theme = canvas.unit, canvas.unit * 0.4, canvas.theme
    latest = score is not None and sheet.page.latest is not None and score.id == sheet.page.latest.id
    canvas.box(row, theme.card, radius=unit * 0.12)
    if latest:
        canvas.box(row, theme.accent, radius=unit * 0.12, width=max(1, unit // 32))
    inner = row.inflate(-2 * gap(canvas), 0)
    canvas.text(
        cut_left(inner, unit * 0.55, margin(canvas)), str(place), size=size, colour=theme.soft, align="right"
    )
    if score is None:
        return
    canvas.text(
        cut_left(inner, unit * 1.3), score.initials or "-", size=size, colour=theme.accent, align="left"
    )
    canvas.text(
        cut_right(inner, unit * 1.3), clock_text(score.seconds), size=size, colour=theme.soft, align="right"
    )
    if score.assisted:
        # Translators: beside a score that was made with a hint. There is room for about ten letters.
        words, small = _("assisted"), max(11, size * 0.75)
        width = min(canvas.text_width(words, small, bold=False) + 2, unit * 2)
        canvas.text(cut_right(inner, width, 2), words, size=small, colour=theme.soft)
    canvas.text(inner, sheet.words(score.result, score.score), size=size, align="left")


def _picture(canvas: SurfaceCanvas, area: Rect, sheet: Sheet) -> None:
    """A bar for each result, best first, with a star on that of the latest game."""
    unit, theme, page = canvas.unit, canvas.theme, sheet.page
    summary = _("Played {played}, won {won}").format(played=page.played, won=page.won)
    canvas.text(cut_top(area, unit * 0.6, gap(canvas) // 2), summary, bold=True)
    if sheet.streak:
        canvas.text(cut_bottom(area, unit * 0.55), streak_words(sheet.streak), colour=theme.accent, bold=True)
    if not page.bars:
        canvas.text(area, _("No games yet."), colour=theme.soft, wrap=True)
        return
    bars = [_bar(sheet, group) for group in _grouped(page.bars, max(3, area.height // round(unit * 0.46)))]
    size, most = max(11, unit * 0.36), max(count for _words, count, _marked in bars)
    labels = min(area.width * 0.5, max(canvas.text_width(bar[0], size, bold=False) for bar in bars) + 1)
    rows = canvas.grid(cut_top(area, min(area.height, len(bars) * unit * 0.95)), 1, len(bars))
    for row, (words, count, marked) in zip(rows, bars, strict=True):
        ink = theme.accent if marked else theme.soft
        canvas.text(cut_left(row, labels, gap(canvas)), words, size=size, colour=ink, align="right")
        room = row.width - canvas.text_width(str(most), size) - round(unit * 0.65)
        bar = cut_left(row, max(3, room * count / most), unit // 10)
        canvas.box(centred(bar, bar.width, bar.height * 0.7), ink, radius=unit * 0.08)
        used = canvas.text(row, str(count), size=size, colour=ink, bold=True, align="left")
        if marked:
            canvas.picture(
                square(row.move_to(left=used.right + unit // 12, width=round(unit * 0.4))), icons.star, ink
            )


def _grouped(bars: list[Bar], room: int) -> list[list[Bar]]:
    """Where there are too many, those between the best and the worst share a bar with their neighbours."""
    if len(bars) <= room:
        return [[bar] for bar in bars]
    best, *between, worst = bars
    size = ceil(len(between) / (room - 2))
    return [[best], *(between[start : start + size] for start in range(0, len(between), size)), [worst]]


def _bar(sheet: Sheet, group: list[Bar]) -> tuple[str, int, bool]:
    """Its label, its count, and whether it holds the latest game."""
    latest, label = sheet.page.latest, sheet.words(group[0].words, group[0].score)
    if len(group) > 1:
        # The number in "30 of 49" or "5 guesses" means more to a player than the score does.
        numbers = [int(n[0]) if (n := re.search("[0-9]{1,9}", bar.words)) else bar.score for bar in group]
        label = f"{min(numbers)}\u2013{max(numbers)}"
    marked = latest is not None and any((bar.won, bar.score) == (latest.won, latest.score) for bar in group)
    return label, sum(bar.count for bar in group), marked
