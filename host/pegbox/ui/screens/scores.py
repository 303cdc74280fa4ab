"""The high scores: a page for each game and board."""

from typing import TYPE_CHECKING

from pygame import Rect

from pegbox.core import boards
from pegbox.core.game import GIVEN_PUZZLE, Game
from pegbox.core.session import Session
from pegbox.store.scores import TOP, Score, Table, clock_text
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import DISABLED, THEME
from pegbox.ui.kit.widgets import Pager, cut_left, cut_right, cut_top, gap, is_wide
from pegbox.ui.screens.base import Screen

if TYPE_CHECKING:
    from pegbox.ui.app import App


class ScoreScreen(Screen):
    """From a game's menu it holds that game's boards, and from the launcher every game's."""

    def __init__(self, app: "App", parent: Screen, session: Session | None = None) -> None:
        super().__init__(app, parent)
        games = [session.game] if session else [game for game in app.games.values() if isinstance(game, Game)]
        tables = app.store.scores.tables()
        self._pages: list[tuple[Game, Table]] = []
        for game in (game for game in games if game.scored):
            # The board in play, or else the default one, comes first, even if nobody has finished it.
            first = (session.board if session else boards.default(game)).key
            own = {first: Table(game.id, first, 0, 0)} | {t.board: t for t in tables if t.game == game.id}
            self._pages += [(game, table) for table in own.values()]
        self._pages.sort(key=lambda page: not (session or page[1].played))
        self._pager = Pager()
        self._mine = app.store.scores.place(session) if session else None

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, gap(canvas)
        body = self.page(canvas, "High scores", focus_back=True)
        if not self._pages:
            canvas.text(body, "None of these games keeps scores.", colour=THEME.soft, wrap=True)
            return
        self._pager.draw(canvas, body, len(self._pages))
        game, table = self._pages[self._pager.page]
        ranking = self.app.store.scores.ranking(table.game, table.board)
        canvas.text(cut_top(body, unit * 0.7), _name(game, table.board), size=unit * 0.54, bold=True)
        canvas.text(
            cut_top(body, unit * 0.6, space), table.summary(ranking), size=unit * 0.4, colour=THEME.soft
        )
        cols = 2 if is_wide(canvas) else 1
        rows = TOP // cols
        cells = canvas.grid(cut_top(body, min(body.height, rows * unit * 1.25)), cols, rows, gap=space // 2)
        for place in range(TOP):
            self._row(canvas, cells[place % rows * cols + place // rows], place, ranking[place:][:1])

    def _row(self, canvas: SurfaceCanvas, row: Rect, place: int, scores: list[Score]) -> None:
        unit, size = canvas.unit, canvas.unit * 0.4
        mine = self._mine is not None and self._mine[1] in scores
        canvas.box(row, THEME.button if mine else THEME.card)
        inner = row.inflate(-2 * gap(canvas), 0)
        ink = THEME.soft if scores else DISABLED
        canvas.text(
            cut_left(inner, unit * 0.6, gap(canvas) * 2), str(place + 1), size=size, colour=ink, align="right"
        )
        for score in scores:
            canvas.text(
                cut_left(inner, unit * 1.3),
                score.initials or "-",
                size=size,
                colour=THEME.accent,
                align="left",
            )
            canvas.text(
                cut_right(inner, unit * 1.2), clock_text(score.seconds), size=size, colour=ink, align="right"
            )
            if score.assisted:
                canvas.text(cut_right(inner, unit * 1.3), "assisted", size=size * 0.75, colour=ink)
            canvas.text(inner, score.words, size=size, align="left")


def _name(game: Game, key: str) -> str:
    board = boards.named(game, key)
    if key == GIVEN_PUZZLE or board is None:
        return f"{game.title}: {'set puzzles' if key == GIVEN_PUZZLE else key}"
    if board.title == "Custom":
        values = ((option, board.options[option.key]) for option in game.options)
        words = (f"{o.label} {('no', 'yes')[n] if boards.is_switch(o) else n}" for o, n in values)
        return f"{game.title}: {', '.join(words).lower()}"
    return f"{game.title}: {board.title}" if board.title else game.title
