"""What Pegbox remembers of a player: unfinished games, the boards won, each day's first try, and choices.

A kiosk's visitors have all of these apart from a desktop's. The archive keeps the saves that were put away.
"""

import logging
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pegbox import gettext as _
from pegbox.core.notices import Notices
from pegbox.core.records import Result, Saved, Usage
from pegbox.store.database import Database
from pegbox.store.plays import REASONS, Row, fingerprint, from_row, to_row
from pegbox.store.sqlite_file import Change
from pegbox.store.usage import BY_DAY, UsageRow, counting, rows

if TYPE_CHECKING:
    from pegbox.store.scores import Scores

log = logging.getLogger(__name__)
_VISITORS = "visitor:"  # begins the names of a kiosk's choices, and the games of its ticks
_STAFFS_CHOICES = ("volume", "configured volume", "pin lock")  # these outlast a visit
_COLUMNS = ", ".join(Row._fields)
_SAVE = "REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?, ?)"
_DAYS_THAT_ARE_OVER = """saves WHERE kind = 'daily' AND key IN (SELECT key FROM daily_tries
    WHERE game = ? AND day < date(?, '-2 days') AND won IS NOT NULL)"""
_NO_USAGE = Usage()
_MOST_AHEAD = timedelta(2)  # a time zone can go back this far; a later day is from a wrong clock
_DATE_LINE = 12 * 3600  # a move this far east can skip a date, which then nobody could have played


class Store:
    """Here and in `scores`, a name that ends in -ing returns changes for its caller to write."""

    def __init__(self, folder: Path, notices: Notices, *, kiosk: bool = False) -> None:
        self._db, self._notices = Database(folder, notices), notices
        self._kind, self._prefix = ("kiosk", _VISITORS) if kiosk else ("desktop", "")
        self.database = self._db

    @cached_property
    def scores(self) -> "Scores":
        from pegbox.store.scores import Scores  # here, to keep it out of the launch

        return Scores(self._db)

    def close(self) -> None:
        self._db.close()

    def commit(
        self,
        saved: Saved,
        now: datetime,
        *,
        finished: bool = False,
        result: Result | None = None,
        replaces: str = "",
        usage: Usage = _NO_USAGE,
    ) -> None:
        """Store one change to a game, in one transaction.

        `result` says that a move has just ended it, and `finished` that it cannot be taken up again.
        `replaces` is the key of a game that the player gave up for this one.
        """
        changes = self._deleting("saves WHERE key = ?", replaces)
        if finished and not saved.day:
            changes += self._deleting("saves WHERE key = ?", saved.key)
        else:
            changes += self._saving(saved)  # a day's puzzle that is over opens on its result
        if saved.day and not saved.asked:
            changes += self._deleting(_DAYS_THAT_ARE_OVER, saved.game, saved.day)
            changes += _trying(saved, now, result, finished=finished)
        if result and saved.scored:
            changes += self.scores.recording(saved, result, now)
        if result and result.won:
            tick = (self._prefix + saved.game, saved.board)
            changes.append(Change(("tick", tick), "REPLACE INTO ticks VALUES (?, ?)", tick))
        self._db.write(*changes, *counting(saved.game, now, usage))

    def saves(self, game: str, *, daily: bool = False) -> Iterator[Saved]:
        """The latest first. One that cannot be read is archived."""
        kind = "daily" if daily else self._kind
        for row in self._rows("saves WHERE game = ? AND kind = ? ORDER BY rowid DESC", game, kind):
            if (saved := from_row(row)) and bool(saved.day) == daily:
                yield saved
            else:
                self.archive(row.key, "unplayable")

    def begun(self) -> set[str]:
        """The games that have something to continue."""
        return {
            game for (game,) in self._db.read("SELECT game FROM saves WHERE begun AND kind = ?", self._kind)
        }

    def archive(self, key: str, reason: str) -> None:
        """Put a save away, for one of REASONS. The player is told, if it had been begun."""
        for *values, kind in self._db.read(f"SELECT {_COLUMNS}, kind FROM saves WHERE key = ?", key):
            row = Row._make("" if value is None else value for value in values)  # damage can leave a null
            if row.begun:
                self._notices.post(f"{row.game} {reason}", partial(_put_away, row.game, reason))
                log.warning(
                    "A save of %s is in the archive of %s: %s.", row.game, self._db.path, REASONS[reason]
                )
            sql = "REPLACE INTO archive VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            put_away = Change(("archive WHERE key = ?", key), sql, (*row, REASONS[reason], kind or ""))
            self._db.write(put_away, *self._deleting("saves WHERE key = ?", key))

    def archive_incompatible_saves(
        self, versions: Mapping[str, int | None], *, archive_missing: bool
    ) -> None:
        """Archive the saves of other plugins than these, and bring back those that fit again.

        None is the version of a plugin that did not load.
        """
        for key, game, version, kind in self._db.read("SELECT key, game, version, kind FROM saves"):
            if kind not in ("desktop", "kiosk", "daily"):  # damaged, so no screen would ever find it
                self.archive(key, "unplayable")
            elif game in versions and versions[game] not in (version, None):
                self.archive(key, "changed")
            elif game not in versions and archive_missing:
                self.archive(key, "missing")
        away = "archive WHERE reason IN (?, ?) AND begun AND kind IN (?, 'daily') ORDER BY rowid"
        for row in self._rows(away, REASONS["missing"], REASONS["changed"], self._kind):
            if versions.get(row.game) == row.version and (saved := from_row(row)):
                self._db.write(*self._saving(saved), *self._deleting("archive WHERE key = ?", row.key))

    def follow_drawing(self, game: str, board: str, puzzle: str) -> None:
        """A ready-made board whose puzzle has changed starts afresh, with no scores, tick or save."""
        here, now = "WHERE game = ? AND board = ?", fingerprint(puzzle)
        [(earlier,)] = self._db.read(
            f"SELECT CAST(max(fingerprint) AS TEXT) FROM drawings {here}", game, board
        )
        if earlier == now:
            return
        for row in self._rows(f"saves {here}", game, board):
            if (saved := from_row(row)) and fingerprint(saved.puzzle) != now:
                self.archive(row.key, "redrawn")
        changes = self.scores.redrawing(game, board, earlier or now, now)
        if earlier or len(changes) > 1:
            untick = f"""DELETE FROM ticks WHERE game IN (?1, '{_VISITORS}' || ?1) AND board = ?2
                AND NOT EXISTS (SELECT 1 FROM scores WHERE game = ?1 AND board = ?2 AND won)"""
            changes.append(Change(("untick", game, board), untick, (game, board)))
        noted = Change(("drawing", game, board), "REPLACE INTO drawings VALUES (?, ?, ?)", (game, board, now))
        self._db.write(*changes, noted)

    def ticks(self, game: str) -> set[str]:
        """The boards that have been won."""
        return {
            board for (board,) in self._db.read("SELECT board FROM ticks WHERE game = ?", self._prefix + game)
        }

    def recall(self, name: str) -> str:
        sql = "SELECT value FROM choices WHERE name = ? AND typeof(value) = 'text'"
        return next((value for (value,) in self._db.read(sql, self._stored_name(name))), "")

    def remember(self, name: str, value: str) -> None:
        """Keep a choice, such as the language."""
        if self.recall(name) != value:
            row = self._stored_name(name), value
            self._db.write(Change(("choice", name), "REPLACE INTO choices VALUES (?, ?)", row))

    def forget_visitor(self) -> None:
        self._db.write(
            *self._deleting("saves WHERE kind = ?", "kiosk"),
            *self._deleting("ticks WHERE game GLOB ?", f"{_VISITORS}*"),
            *self._deleting("choices WHERE name GLOB ?", f"{_VISITORS}*"),
        )

    def daily_state(self, game: str, day: str) -> str:
        """That of the first try at that day's puzzle: "new", "begun", "won" or "lost"."""
        tries = self._db.read("SELECT won FROM daily_tries WHERE game = ? AND day = ?", game, day)
        return next(({1: "won", 0: "lost"}.get(won, "begun") for (won,) in tries), "new")

    def streak(self, game: str, today: date) -> int:
        """The longest run of won days that can still go on. One just ahead of a clock set back can."""
        decided = "FROM daily_tries WHERE game = ? AND won IN (0, 1) AND julianday(day) <= julianday(?)"
        near = game, (today + _MOST_AHEAD).isoformat()
        if self._db.read(f"SELECT won {decided} ORDER BY rowid DESC LIMIT 1", *near) == [(0,)]:
            return 0  # the last one played was lost, whatever its date
        sql = f"""SELECT julianday(day) - julianday(?), won, CAST(utc_offset AS INTEGER) {decided}
            ORDER BY day DESC"""
        offset_today = _offset(datetime(today.year, today.month, today.day, 12).astimezone())
        best = run = 0
        later = None  # the day that was looked at last, and its offset
        for day, won, offset in self._db.read(sql, today.isoformat(), *near):
            if later and _follows(later, day, offset):
                run = run + 1 if run and won else 0
            else:
                run = int(won and (day >= 0 or _follows((0, offset_today), day, offset)))
            best, later = max(best, run), (day, offset)
        return best

    def usage(self) -> list[UsageRow]:
        """By date, with each day's total before its games."""
        return rows(self._db.read(BY_DAY))

    def _saving(self, saved: Saved) -> list[Change]:
        """It becomes its game's latest save. Of the deals that nobody touched, only the latest is kept."""
        row, kind = to_row(saved), "daily" if saved.day else self._kind
        own = "saves WHERE game = ? AND kind = ?"
        if self._rows(f"{own} ORDER BY rowid DESC LIMIT 1", row.game, kind) == [row]:
            return []
        untouched = [] if saved.day else self._deleting(f"{own} AND NOT begun", row.game, kind)
        return [*untouched, Change(("save", kind, row.game, saved.place), _SAVE, (*row, kind))]

    def _deleting(self, rows: str, *values: object) -> list[Change]:
        """No change if there is nothing to delete, so that the disk can rest."""
        found = self._db.read(f"SELECT 1 FROM {rows}", *values)
        return [Change((rows, *values), f"DELETE FROM {rows}", values)] if found else []

    def _rows(self, source: str, *values: object) -> list[Row]:
        return [Row(*row) for row in self._db.read(f"SELECT {_COLUMNS} FROM {source}", *values)]

    def _stored_name(self, choice: str) -> str:
        return choice if choice in _STAFFS_CHOICES else self._prefix + choice


def _trying(saved: Saved, now: datetime, result: Result | None, *, finished: bool) -> list[Change]:
    """For a change to a day's first try. `won` stays null while it can still be won."""
    if not (saved.begun or saved.hints or result):
        return []
    won = result.won if result and (result.won or finished) else None
    sql = """INSERT INTO daily_tries VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, day) DO UPDATE
        SET (won, utc_offset) = (excluded.won, excluded.utc_offset) WHERE won IS NULL"""
    values = (saved.game, saved.day, saved.key, won, _offset(now))
    return [Change(("try", saved.game, saved.day, won), sql, values)]


def _follows(later: tuple[float, int], day: float, offset: int) -> bool:
    return later[0] - day <= (2 if later[1] - offset >= _DATE_LINE else 1)


def _offset(moment: datetime) -> int:
    return int((moment.utcoffset() or timedelta()).total_seconds())


def _put_away(game: str, reason: str) -> str:
    return {
        "missing": _("A saved game of {game} was put away: its plugin is missing."),
        "changed": _("A saved game of {game} was put away: its plugin has changed."),
        "redrawn": _("A saved game of {game} was put away: its board has changed."),
        "unpaintable": _("A saved game of {game} was put away: it could not be shown."),
        "unplayable": _("A saved game of {game} was put away: it no longer replays."),
    }[reason].format(game=game)
