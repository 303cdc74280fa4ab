"""The high scores: a page for each game and board, by day, week or all time."""

import re
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import Rect

from pegbox import Illegal, language, ngettext
from pegbox import gettext as _
from pegbox._view import Colour
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import Job, PluginFault, Steps
from pegbox.core.play import Play
from pegbox.store.scores import TOP, Bar, Page, Score, clock_text
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.game_area import streak_words
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, button_row
from pegbox.visit import Visit

_WORDING_SECONDS = 2.0  # after that, the rest of a sheet keeps its stored words


class Sheet(NamedTuple):
    """One board's scores in one period."""

    title: str
    page: Page
    translations: dict[str, str]  # of the stored words of its results
    streak: int

    def words(self, stored: str, score: int) -> str:
        return self.translations.get(stored) or _points(score)


def tables(visit: Visit, games: Iterable[Game]) -> list[tuple[Game, str]]:
    """The boards that have scores. The one in play, or else the default one, is there even with none."""
    stored, found = visit.store.scores.tables(), []
    for game in (game for game in games if game.scored):
        played = [table.board for table in stored if table.game == game.id]
        first = visit.play.board if visit.play else boards.default(game)
        found += [(game, key, key in played) for key in dict.fromkeys([first.key] * first.scored + played)]
    return [
        (game, key) for game, key, played in sorted(found, key=lambda table: not (visit.play or table[2]))
    ]


def sheet(visit: Visit, game: Game, board: str, period: str, hidden: Container[str]) -> Sheet:
    """`hidden` are the initials that are not to be shown."""
    page = visit.store.scores.page(game.id, board, visit.since(period))
    page = page._replace(
        top=[score._replace(initials="") if score.initials in hidden else score for score in page.top]
    )
    examples = [(score.result, score.id) for score in page.top]
    examples += [(bar.words, bar.example) for bar in page.bars]
    title = ": ".join(filter(None, (game.translate(game.title), boards.title(game, board, in_full=True))))
    streak = visit.store.streak(game.id, visit.clock.local().date())
    return Sheet(title, page, _translations(visit, game, examples), streak)


def result_words(visit: Visit, game: Game, score: Score) -> str:
    translations = _translations(visit, game, [(score.result, score.id)])
    return f"{translations[score.result] or _points(score.score)} \u00b7 {clock_text(score.seconds)}"


def _points(score: int) -> str:
    return ngettext("{count} point", "{count} points", abs(score)).format(count=score)


def _translations(visit: Visit, game: Game, examples: list[tuple[str, int]]) -> dict[str, str]:
    """A result is worded afresh by replaying a game that had it. Scores from format 1 have no moves."""
    found: dict[str, str] = {}

    def replay() -> Steps[None]:
        for words, score_id in examples:
            saved = visit.store.scores.record(score_id) if words and words not in found else None
            if saved is not None and saved.version == game.version:
                with suppress(Illegal, PluginFault):
                    found[words] = (yield from Play.resume(game, saved)).status.result

    if language.translating():
        Job("status", replay()).work(_WORDING_SECONDS)
    return {words: found.get(words) or language.translate_filled(words, game.home) for words, _id in examples}


class ScoreScreen(Screen):
    def __init__(self, go: Navigator, games: list[Game]) -> None:
        super().__init__(go)
        self._tables, self._period = tables(go.visit, games), go.visit.period
        self._hidden = go.blocked_initials
        self._looked_up: dict[tuple[int, str], Sheet] = {}  # by page and period

    @property
    def _sheet(self) -> Sheet | None:
        if self._tables and (key := (self.pager.page, self._period)) not in self._looked_up:
            game, board = self._tables[self.pager.page]
            self._looked_up[key] = sheet(self.go.visit, game, board, self._period, self._hidden)
        return self._looked_up.get((self.pager.page, self._period))

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, sheet = canvas.unit, canvas.gap, self._sheet
        body = self.page(canvas, _("High scores"), sheet.title if sheet else "")
        if sheet is None:
            canvas.text(body, _("None of these games keeps scores."), colour=canvas.theme.soft, wrap=True)
            return
        tabs = self._tabs()
        if canvas.wide:
            table = cut_left(body, body.width * 0.56, canvas.margin)
            button_row(canvas, cut_bottom(table, unit, space), tabs)
            self.pager.draw(canvas, body, len(self._tables))
        else:
            button_row(canvas, cut_top(body, unit, space), tabs)
            self.pager.draw(canvas, body, len(self._tables))
            table = cut_top(body, body.height * 0.55, space)
        for place, row in enumerate(canvas.grid(table, 1, TOP, gap=max(1, space // 3)), 1):
            _row(canvas, row, sheet, place)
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


def paint_score(
    canvas: SurfaceCanvas, row: Rect, place: int, score: Score, words: str, *notes: tuple[str, Colour]
) -> None:
    """The texts of one row of a table."""
    unit, size, theme, space = canvas.unit, canvas.unit * 0.4, canvas.theme, canvas.gap
    inner, time = _paint_place(canvas, row, place), clock_text(score.seconds)
    initials = score.initials or "-"
    canvas.text(cut_left(inner, unit * 1.3), initials, size=size, colour=theme.accent, align="left")
    width = max(unit, canvas.text_width(time, size, bold=False) + 1)
    canvas.text(cut_right(inner, width, space), time, size=size, colour=theme.soft, align="right")
    # Translators: beside a score that was not a win. There is room for about eight letters.
    for note, ink in (*notes, *[(_("lost"), theme.warning)] * (not score.won)):
        small = max(11, size * 0.75)
        width = min(canvas.text_width(note, small, bold=False) + 2, unit * 2)
        canvas.text(cut_right(inner, width, space // 2), note, size=small, colour=ink)
    canvas.text(inner, words, size=size, align="left", wrap=row.height >= unit)


def _paint_place(canvas: SurfaceCanvas, row: Rect, place: int) -> Rect:
    """Returns the rest of the row."""
    inner = row.inflate(-2 * canvas.gap, 0)
    room = cut_left(inner, canvas.unit * 0.55, canvas.margin)
    canvas.text(room, str(place), size=canvas.unit * 0.4, colour=canvas.theme.soft, align="right")
    return inner


def _row(canvas: SurfaceCanvas, row: Rect, sheet: Sheet, place: int) -> None:
    unit, page = canvas.unit, sheet.page
    canvas.box(row, canvas.theme.card, radius=unit * 0.12)
    if place > len(page.top):
        _paint_place(canvas, row, place)
        return
    score = page.top[place - 1]
    if page.latest and score.id == page.latest.id:
        canvas.box(row, canvas.theme.accent, radius=unit * 0.12, width=max(1, unit // 32))
    # Translators: beside a score that was made with a hint. There is room for about ten letters.
    notes = [(_("assisted"), canvas.theme.soft)] * score.assisted
    paint_score(canvas, row, place, score, sheet.words(score.result, score.score), *notes)


def _picture(canvas: SurfaceCanvas, area: Rect, sheet: Sheet) -> None:
    """A bar for each result, best first, with a star on that of the latest game."""
    unit, theme, page = canvas.unit, canvas.theme, sheet.page
    summary = _("Played {played}, won {won}").format(played=page.played, won=page.won)
    canvas.text(cut_top(area, unit * 0.6, canvas.gap // 2), summary, bold=True)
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
        canvas.text(cut_left(row, labels, canvas.gap), words, size=size, colour=ink, align="right")
        room = row.width - canvas.text_width(str(most), size) - round(unit * 0.65)
        bar = cut_left(row, max(3, room * count / most), unit // 10)
        canvas.box(centred(bar, bar.width, bar.height * 0.7), ink, radius=unit * 0.08)
        used = canvas.text(row, str(count), size=size, colour=ink, bold=True, align="left")
        if marked:
            canvas.icon(row.move_to(left=used.right + unit // 12, width=round(unit * 0.4)), icons.star, ink)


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
