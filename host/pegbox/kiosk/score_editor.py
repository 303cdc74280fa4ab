"""The staff's view of the score tables, in which an entry is a button."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.store.scores import TOP, Score, clock_text
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, gap, is_wide, margin
from pegbox.ui.kit.widgets import Button, Run, button_row
from pegbox.ui.score_sheets import Sheet
from pegbox.ui.screens.scores import ScoreScreen


class ScoreEditor(ScoreScreen):
    """`edit` and `clear` are given words for what they act on, and what to call once it has changed."""

    def __init__(
        self,
        tables: Sequence[tuple[Game, str]],
        period: str,
        look_up: Callable[[Game, str, str], Sheet],
        edit: Callable[[Score, str, Run], object],
        clear: Callable[[Game, str, str, Run], object],
        back: Run,
    ) -> None:
        super().__init__(tables, period, look_up, back)
        self._edit, self._clear = edit, clear

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, sheet = canvas.unit, gap(canvas), self._sheet
        if sheet is None:
            body = self.page(canvas, _("Scores"))
            canvas.text(body, _("None of these games keeps scores."), colour=canvas.theme.soft, wrap=True)
            return
        clear = partial(self._clear, *self._tables[self._pager.page], sheet.title, self._refresh)
        body = self.page(
            canvas, _("Scores"), sheet.title, buttons=[Button("Clear table", _("Clear table"), clear)]
        )
        tabs = self._tabs()
        if is_wide(canvas) and len(self._tables) > 1:
            strip = cut_bottom(body, unit, space)
            button_row(canvas, cut_left(strip, strip.width * 0.6, margin(canvas)), tabs)
            self._pager.draw(canvas, strip, len(self._tables))
        else:
            self._pager.draw(canvas, body, len(self._tables))
            button_row(canvas, cut_bottom(body, unit, space), tabs)
        if not sheet.page.top:
            canvas.text(body, _("No games yet."), colour=canvas.theme.soft, wrap=True)
            return
        advice = _("Choose a score to remove it or its initials.")
        canvas.text(cut_top(body, unit * 0.6, space), advice, size=unit * 0.38, colour=canvas.theme.soft)
        cols = 1 if body.height >= TOP * (unit + space) else 2
        cells = canvas.grid(body, cols, TOP // cols, gap=space)
        for place, (score, cell) in enumerate(zip(sheet.page.top, sorted(cells, key=tuple), strict=False), 1):
            self._paint_entry(canvas, cell, place, score, sheet.words(score.result, score.score))

    def _paint_entry(self, canvas: SurfaceCanvas, cell: Rect, place: int, score: Score, words: str) -> None:
        unit, size, time = canvas.unit, canvas.unit * 0.4, clock_text(score.seconds)
        title = " \u00b7 ".join(filter(None, (score.initials, words, time)))
        Button(f"Score {place}", "", partial(self._edit, score, title, self._refresh)).declare(canvas, cell)
        canvas.button_face(cell, "")
        inner = cell.inflate(-2 * gap(canvas), 0)
        canvas.text(cut_left(inner, unit * 0.6, gap(canvas)), str(place), size=size, colour=canvas.theme.soft)
        canvas.text(cut_left(inner, unit * 1.3), score.initials or "-", size=size, bold=True, align="left")
        width = canvas.text_width(time, size, bold=False) + 1
        canvas.text(cut_right(inner, width, gap(canvas)), time, size=size, colour=canvas.theme.soft)
        canvas.text(inner, words, size=size, align="left", wrap=True)
