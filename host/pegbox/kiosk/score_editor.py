"""The staff's view of the score tables, in which an entry is a button."""

import logging
from functools import partial
from pathlib import Path

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.errors import UserError
from pegbox.store.backup import keep_before_clearing
from pegbox.store.scores import TOP, Score, clock_text
from pegbox.ui.flow import Flow
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import cut_bottom, cut_left, cut_top
from pegbox.ui.kit.widgets import Button, button_row
from pegbox.ui.screens.scores import ScoreScreen, paint_score

log = logging.getLogger(__name__)


class ScoreEditor(ScoreScreen):
    def __init__(self, flow: Flow, games: list[Game]) -> None:
        super().__init__(flow, games)
        self._flow, self._scores = flow, flow.visit.store.scores
        self._hidden = ()  # staff see the initials that visitors do not, so that they can remove them

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, sheet = canvas.unit, canvas.gap, self._sheet
        if sheet is None:
            body = self.page(canvas, _("Scores"))
            canvas.text(body, _("None of these games keeps scores."), colour=canvas.theme.soft, wrap=True)
            return
        clear = Button("Clear table", _("Clear table"), partial(self._clear, sheet.title))
        body = self.page(canvas, _("Scores"), sheet.title, buttons=[clear])
        tabs = self._tabs()
        if canvas.wide and len(self._tables) > 1:
            strip = cut_bottom(body, unit, space)
            button_row(canvas, cut_left(strip, strip.width * 0.6, canvas.margin), tabs)
            self.pager.draw(canvas, strip, len(self._tables))
        else:
            self.pager.draw(canvas, body, len(self._tables))
            button_row(canvas, cut_bottom(body, unit, space), tabs)
        if not sheet.page.top:
            canvas.text(body, _("No games yet."), colour=canvas.theme.soft, wrap=True)
            return
        advice = _("Choose a score to remove it or its initials.")
        canvas.text(cut_top(body, unit * 0.6, space), advice, size=unit * 0.38, colour=canvas.theme.soft)
        cols = 1 if body.height >= TOP * (unit + space) else 2
        cells = canvas.grid(body, cols, TOP // cols, gap=space)
        for place, (score, cell) in enumerate(zip(sheet.page.top, sorted(cells, key=tuple), strict=False), 1):
            words = sheet.words(score.result, score.score)
            canvas.button_face(cell, "")
            paint_score(canvas, cell, place, score, words)
            Button(f"Score {place}", "", partial(self._edit, score, words)).declare(canvas, cell)

    def _edit(self, score: Score, words: str) -> None:
        title = " \u00b7 ".join(filter(None, (score.initials, words, clock_text(score.seconds))))
        unsign = Button("Remove initials", _("Remove initials"), partial(self._scores.unsign, score.id))
        remove = Button("Remove score", _("Remove score"), partial(self._scores.remove, None, score.id))
        self._offer(title, _("This cannot be undone."), *[unsign] * bool(score.initials), remove)

    def _clear(self, title: str) -> None:
        clear = Button("Clear table", _("Clear table"), partial(self._back_up_and_clear, title))
        warning = _("All of this table's scores will be deleted, for every day. A backup is kept first.")
        self._offer(title, warning, clear)

    def _offer(self, title: str, warning: str, *changes: Button) -> None:
        self._looked_up.clear()  # so that the table is read afresh after the answer
        self._flow.ask(title, warning, *changes)

    def _back_up_and_clear(self, title: str) -> None:
        game, board = self._tables[self.pager.page]
        if not any((table.game, table.board) == (game.id, board) for table in self._scores.tables()):
            return  # or a needless backup would take the place of an older one
        if kept := self._back_up():
            self._scores.remove(game.id, board=board)
            text = _("The table was cleared. The backup is {name}.").format(name=kept.name)
        else:
            text = _("No backup could be made, so nothing was cleared.")
        self._flow.ask(title, text)

    def _back_up(self) -> Path | None:
        database = self._flow.visit.store.database
        try:
            # While the disk is failing, the file lacks the latest scores.
            return None if database.failure else keep_before_clearing(database.path.parent)
        except UserError as error:
            log.warning("%s", error)
            return None
