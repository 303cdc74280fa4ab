"""The score tables: one for each game and board, for all time or since a midnight.

No query here reads more rows as scores pile up. A period is cut into whole UTC days and hours, each of which
has its games counted in `tallies` and its best at the front of an index. So any time zone reads them alike.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pegbox.core.records import Result, Saved
from pegbox.store.database import Database
from pegbox.store.plays import Row, fingerprint, from_row, to_row
from pegbox.store.sqlite_file import Change, Values

TOP = 10
EARLIER = "\n"  # in the name of an earlier drawing's table, it joins the board's id and a fingerprint
ORDER = "assisted, won DESC, score DESC, seconds, id"
TABLES = """SELECT game, board, CAST(played AS INTEGER), CAST(won AS INTEGER) FROM totals
    WHERE typeof(game) = 'text' AND typeof(board) = 'text' ORDER BY game, board"""
# A loss that scored nothing is recorded, but is nobody's high score. The indexes have these same words.
_HIGH = "readable AND (won OR score > 0)"
_HERE = "game = ? AND board = ?"
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


class Score(NamedTuple):
    id: int
    game: str
    board: str
    won: bool
    score: int
    result: str
    seconds: float
    assisted: bool
    initials: str
    date: str
    puzzle: str | None = None
    moves: int | None = None
    hints: int | None = None
    number: int | None = None
    day: str | None = None  # the local date

    @classmethod
    def of(cls, row: Values) -> "Score":
        board = row[2].partition(EARLIER)[0]
        return cls._make((*row[:2], board, bool(row[3]), *row[4:7], bool(row[7]), *row[8:]))


COLUMNS = ", ".join((*Score._fields[:-1], "date(date, 'localtime')"))


class Table(NamedTuple):
    game: str
    board: str
    played: int
    won: int


class Bar(NamedTuple):
    """How many games had one result."""

    won: bool
    score: int
    words: str  # as stored, so untranslated, and empty if the game gave none
    count: int  # type: ignore[assignment]  # hides tuple.count, which nobody needs here
    example: int  # the id of a score with that result, whose record can be worded afresh


class Page(NamedTuple):
    top: list[Score]
    bars: list[Bar]  # the best first
    played: int
    won: int
    latest: Score | None


class _Period(NamedTuple):
    """The dates from `start` to `end`: first any odd minutes before `first_hour`, then whole spans."""

    start: str
    first_hour: str
    spans: list[str]
    end: str


class Scores:
    def __init__(self, db: Database) -> None:
        self._db = db

    def tables(self) -> list[Table]:
        """Without those of earlier drawings."""
        return [table for table in map(Table._make, self._db.read(TABLES)) if EARLIER not in table.board]

    def page(self, game: str, board: str, since: datetime | None) -> Page:
        period = _period(since)
        bars = self._bars(game, board, period)
        last = f"{_HERE} AND date >= ? AND date < ? AND readable ORDER BY date DESC, id DESC LIMIT 1"
        latest = next(iter(self._scores(last, game, board, period.start, period.end)), None)
        played, won = sum(bar.count for bar in bars), sum(bar.count for bar in bars if bar.won)
        return Page(self._top(game, board, period), bars, played, won, latest)

    def place(self, key: str, since: datetime | None) -> tuple[int, Score] | None:
        """A play's place and record, if it is in the period's top ten."""
        for score in self._scores("key = ? AND readable", key):
            if score in (top := self._top(score.game, score.board, _period(since))):
                return top.index(score) + 1, score
        return None

    def record(self, score_id: int) -> Saved | None:
        """The game behind a score. Format 1 did not keep it."""
        sql = "SELECT game, key, version, board, 1, play FROM scores WHERE id = ? AND play IS NOT NULL"
        return next((from_row(Row(*row)) for row in self._db.read(sql, score_id)), None)

    def recording(self, saved: Saved, result: Result, now: datetime) -> list[Change]:
        """Enters a game that has ended. If it ended before, its record changes only for the better."""
        rank = (result.won, result.score)
        if self._db.read("SELECT 1 FROM scores WHERE key = ? AND (won, score) >= (?, ?)", saved.key, *rank):
            return []
        names = "won, score, result, seconds, assisted, date, puzzle, moves, hints, number, version, play"
        sql = f"""INSERT INTO scores (key, game, board, {names}) VALUES (?, ?, ?{", ?" * 12})
            ON CONFLICT (key) DO UPDATE SET ({names}) = (excluded.{names.replace(", ", ", excluded.")})
            WHERE (excluded.won, excluded.score) > (won, score)"""
        values = (
            *(saved.key, saved.game, saved.board, *result, round(saved.seconds, 2), saved.assisted),
            *(_stamp(now), saved.puzzle, len(saved.moves), saved.hints, saved.number, saved.version),
            to_row(saved._replace(undone=(), draft="", notes="")).play,
        )
        return [Change(("score", saved.key, rank), sql, values)]

    def redrawing(self, game: str, board: str, earlier: str, now: str) -> list[Change]:
        """Leaves a ready-made board's table to the scores of the drawing whose fingerprint is `now`.

        Format 1 kept no puzzles. Its scores are those of the `earlier` drawing, which is the first one seen.
        """
        move, changes = f"UPDATE scores SET board = ? WHERE {_HERE}", list[tuple[str, Values]]()
        for (puzzle,) in self._db.read(f"SELECT DISTINCT puzzle FROM scores WHERE {_HERE}", game, board):
            if (drawing := fingerprint(puzzle) if isinstance(puzzle, str) else earlier) != now:
                changes.append((f"{move} AND puzzle IS ?", (board + EARLIER + drawing, game, board, puzzle)))
        changes.append((move, (board, game, board + EARLIER + now)))  # the drawing may have been put back
        return [Change(values, sql, values) for sql, values in changes]

    def sign(self, key: str, initials: str) -> None:
        sql = "UPDATE scores SET initials = ? WHERE key = ?"
        self._db.write(Change(("initials", key), sql, (initials, key)))

    def unsign(self, score_id: int) -> None:
        for (key,) in self._db.read("SELECT key FROM scores WHERE id = ?", score_id):
            self.sign(key, "")

    def remove(self, game: str | None, score_id: int | None = None, *, board: str | None = None) -> int:
        """Delete the scores that match, where None matches all. Returns how many there were."""
        # By its key: an id that was given while the disk was away may not be its id in the file.
        keys = self._db.read("SELECT key FROM scores WHERE id = ?", score_id)
        if score_id is not None and not keys:
            return 0
        where, values = matching(game=game, board=board, key=keys[0][0] if keys else None)
        found: int = self._db.read(f"SELECT count(*) FROM scores WHERE {where}", *values)[0][0]
        if found:
            self._db.write(Change(("remove", where, values), f"DELETE FROM scores WHERE {where}", values))
        return found

    def _scores(self, where: str, *values: object) -> list[Score]:
        rows = self._db.read(f"SELECT {COLUMNS} FROM scores WHERE {where}", *values)
        return [Score.of(row) for row in rows]

    def _top(self, game: str, board: str, period: _Period) -> list[Score]:
        def best(index: str, where: str, *dates: str) -> list[Values]:
            sql = f"""SELECT assisted, -won, -score, seconds, id FROM scores INDEXED BY {index}
                WHERE {_HERE} AND {where} AND {_HIGH} ORDER BY {ORDER} LIMIT {TOP}"""
            return self._db.read(sql, game, board, *dates)

        found = best("by_date", "date >= ? AND date < ?", period.start, period.first_hour)
        for span in period.spans:
            index = "best_of_hour" if "T" in span else "best_of_day"
            found += (
                best(index, f"substr(date, 1, {len(span)}) = ?", span) if span else best("ranking", "true")
            )
        ids = [row[-1] for row in sorted(found)[:TOP]]
        return self._scores(f"id IN ({_places(ids)}) ORDER BY {ORDER}", *ids)

    def _bars(self, game: str, board: str, period: _Period) -> list[Bar]:
        sql = f"""SELECT won, score, printf('%s', result), CAST(total(games) AS INTEGER), max(example) FROM (
                SELECT won, score, result, games, example FROM tallies
                WHERE {_HERE} AND span IN ({_places(period.spans)})
                UNION ALL SELECT won, score, result, 1, id FROM scores INDEXED BY by_date
                WHERE {_HERE} AND date >= ? AND date < ? AND readable)
            WHERE typeof(score) = 'integer' AND won IN (0, 1) AND games BETWEEN 1 AND 1e12
            GROUP BY won, score"""
        rows = self._db.read(sql, game, board, *period.spans, game, board, period.start, period.first_hour)
        return [Bar(bool(won), *rest) for won, *rest in sorted(rows, reverse=True)]


def matching(**columns: object) -> tuple[str, Values]:
    """A condition and its values. None matches all."""
    wanted = {column: value for column, value in columns.items() if value is not None}
    return " AND ".join(f"{column} = ?" for column in wanted) or "true", tuple(wanted.values())


def clock_text(seconds: float) -> str:
    minutes, second = divmod(round(min(max(seconds, 0), 1e9)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def _period(since: datetime | None) -> _Period:
    """No period is longer than a week, so a score from a clock that ran far ahead is in none."""
    if since is None:
        return _Period("", "", [""], "~")
    start = since.astimezone(UTC)
    first_hour = moment = start + (start.replace(minute=0, second=0, microsecond=0) - start) % _HOUR
    spans = []
    while moment < start + 7 * _DAY + _HOUR:  # the hour is for a week in which the clocks go back
        spans.append(_stamp(moment)[: 13 if moment.hour else 10])
        moment += _HOUR if moment.hour else _DAY
    return _Period(_stamp(start), _stamp(first_hour), spans, _stamp(moment))


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _places(values: list[str] | list[int]) -> str:
    return ", ".join("?" * len(values))
