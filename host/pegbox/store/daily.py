"""The first try at each day's puzzle, and the streak."""

from datetime import date, datetime, timedelta

from pegbox.core.records import Result, Saved
from pegbox.store.database import Database
from pegbox.store.sqlite_file import Change

_MOST_AHEAD = timedelta(2)  # a time zone can go back this far; a later day is from a wrong clock
_DATE_LINE = 12 * 3600  # a move this far east can skip a date, which then nobody could have played


def state(db: Database, game: str, day: str) -> str:
    tries = db.read("SELECT won FROM daily_tries WHERE game = ? AND day = ?", game, day)
    return next(({1: "won", 0: "lost"}.get(won, "begun") for (won,) in tries), "new")


def trying(saved: Saved, now: datetime, result: Result | None, *, finished: bool) -> list[Change]:
    """For a change to a day's first try. `won` stays null while it can still be won."""
    if not (saved.begun or saved.hints or result):
        return []
    won = result.won if result and (result.won or finished) else None
    sql = """INSERT INTO daily_tries VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, day) DO UPDATE
        SET (won, utc_offset) = (excluded.won, excluded.utc_offset) WHERE won IS NULL"""
    values = (saved.game, saved.day, saved.key, won, _offset(now))
    return [Change(("try", saved.game, saved.day, won), sql, values)]


def streak(db: Database, game: str, today: date) -> int:
    """The longest run of won days that can still go on. One that is just ahead of a clock set back can."""
    decided = "FROM daily_tries WHERE game = ? AND won IN (0, 1) AND julianday(day) <= julianday(?)"
    near = game, (today + _MOST_AHEAD).isoformat()
    if db.read(f"SELECT won {decided} ORDER BY rowid DESC LIMIT 1", *near) == [(0,)]:
        return 0  # the last one played was lost, whatever its date
    sql = (
        f"SELECT julianday(day) - julianday(?), won, CAST(utc_offset AS INTEGER) {decided} ORDER BY day DESC"
    )
    offset_today = _offset(datetime(today.year, today.month, today.day, 12).astimezone())
    best = run = 0
    later = None  # the day that was looked at last, and its offset
    for day, won, offset in db.read(sql, today.isoformat(), *near):
        if later and _follows(later, day, offset):
            run = run + 1 if run and won else 0
        else:
            run = int(won and (day >= 0 or _follows((0, offset_today), day, offset)))
        best, later = max(best, run), (day, offset)
    return best


def _follows(later: tuple[float, int], day: float, offset: int) -> bool:
    return later[0] - day <= (2 if later[1] - offset >= _DATE_LINE else 1)


def _offset(moment: datetime) -> int:
    return int((moment.utcoffset() or timedelta()).total_seconds())
