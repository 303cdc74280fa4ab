"""What Pegbox remembers of a player: unfinished games, the boards won, and choices.

Each game has one save, and one more for its daily puzzle. The archive keeps those that were put away.
"""

import logging
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from pathlib import Path

from pegbox import gettext as _
from pegbox.core.notices import Notices
from pegbox.core.records import Result, Saved, Usage
from pegbox.store import daily
from pegbox.store.database import Database
from pegbox.store.plays import REASONS, Row, from_row, to_row
from pegbox.store.scores import Scores
from pegbox.store.sqlite_file import Change
from pegbox.store.usage import BY_DAY, UsageRow, counting, rows

log = logging.getLogger(__name__)
_VISITORS_CHOICES = ("mute", "theme", "language")  # the volume is the staff's
_NO_USAGE = Usage()


class Store:
    """Here, in `scores` and in `daily`, a name that ends in -ing returns changes for its caller to write."""

    def __init__(self, folder: Path, notices: Notices) -> None:
        self._db, self._notices = Database(folder, notices), notices
        self.scores = Scores(self._db)

    def close(self) -> None:
        self._db.close()

    def commit(
        self,
        saved: Saved,
        now: datetime,
        *,
        finished: bool = False,
        result: Result | None = None,
        replaces: str | None = None,
        usage: Usage = _NO_USAGE,
    ) -> None:
        """Store one change to a game, in one transaction.

        `result` says that a move has just ended it, and `finished` that it cannot be taken up again.
        `replaces` is the key of a game that the player gave up for this one.
        """
        changes = self._saving(saved, finished=finished, replaces=replaces)
        if saved.day and saved.scored:
            changes += daily.trying(saved, now, result, finished=finished)
        if result and saved.scored:
            changes += self.scores.recording(saved, result, now)
        if result and result.won:
            tick = (saved.game, saved.board)
            changes.append(Change(("tick", tick), "REPLACE INTO ticks VALUES (?, ?)", tick))
        self._db.write(*changes, *counting(saved.game, now, usage))

    def load(self, game: str, *, daily: bool = False) -> Saved | None:
        """A save that cannot be read is archived."""
        row = self._row(game, daily)
        if row and (saved := from_row(row)) and bool(saved.day) == daily:
            return saved
        self.archive(game, "unplayable", daily=daily)
        return None

    def load_daily(self, game: str, day: str) -> Saved | None:
        """That day's unfinished try, even if another day's took its place while the clock was wrong."""
        if (saved := self.load(game, daily=True)) and saved.day == day:
            return saved
        first_try = daily.first_try(self._db, game, day)
        displaced = self._rows("archive WHERE key = ? AND reason = ?", first_try, REASONS["displaced"])
        return next(map(from_row, displaced), None)

    def begun(self, *, daily: bool = False) -> dict[str, str]:
        """The games that have something to continue, each with its day if it is a daily puzzle."""
        begun = self._rows(f"{_table(daily)} WHERE begun AND typeof(game) = 'text'")
        return {row.game: saved.day if daily and (saved := from_row(row)) else "" for row in begun}

    def archive(self, game: str, reason: str, *, daily: bool = False) -> None:
        """Put a save away, for one of REASONS. The player is told, if it had been begun."""
        if not (row := self._row(game, daily)):
            return
        if row.begun:
            self._notices.post(f"{game} {reason}", lambda: _put_away(reason).format(game=game))
            log.warning("The save of %s is in the archive of %s: %s.", game, self._db.path, REASONS[reason])
        self._db.write(*self._deleting(_table(daily), "game", game), _archiving(row, reason))

    def archive_incompatible_saves(
        self, versions: Mapping[str, int | None], *, archive_missing: bool
    ) -> None:
        """Archive the saves of other plugins than these, and bring back those that fit again.

        None is the version of a plugin that did not load.
        """
        for is_daily in (False, True):
            for row in self._rows(f"{_table(is_daily)} WHERE typeof(game) = 'text'"):
                if row.game in versions and versions[row.game] not in (row.version, None):
                    self.archive(row.game, "changed", daily=is_daily)
                elif row.game not in versions and archive_missing:
                    self.archive(row.game, "missing", daily=is_daily)
        away = "archive WHERE reason IN (?, ?) AND begun ORDER BY rowid DESC"
        for row in self._rows(away, REASONS["missing"], REASONS["changed"]):
            if versions.get(row.game) == row.version and (saved := from_row(row)):
                old = self._row(row.game, bool(saved.day))
                if not (old and old.begun):
                    self._db.write(*self._saving(saved))

    def ticks(self, game: str) -> set[str]:
        """The boards that have been won."""
        return {board for (board,) in self._db.read("SELECT board FROM ticks WHERE game = ?", game)}

    def recall(self, name: str) -> str:
        found = self._db.read("SELECT value FROM choices WHERE name = ? AND typeof(value) = 'text'", name)
        return str(found[0][0]) if found else ""

    def remember(self, name: str, value: str) -> None:
        """Keep a choice, such as the language."""
        if self.recall(name) != value:
            self._db.write(Change(("choice", name), "REPLACE INTO choices VALUES (?, ?)", (name, value)))

    def forget_visitor(self, games: Iterable[str]) -> None:
        """Clear a visitor's choices, and these games' saves and ticks. With none, nothing is written."""
        changes = [c for name in _VISITORS_CHOICES for c in self._deleting("choices", "name", name)]
        for game in games:
            changes += self._deleting("saves", "game", game) + self._deleting("ticks", "game", game)
            changes += self._deleting("choices", "name", f"board.{game}")
        self._db.write(*changes)

    def tried(self, game: str, day: str) -> bool:
        """Whether that day's puzzle has been begun, hinted or ended here."""
        return daily.first_try(self._db, game, day) is not None

    def streak(self, game: str, today: date) -> int:
        return daily.streak(self._db, game, today)

    def usage(self) -> list[UsageRow]:
        """By date, with each day's total before its games."""
        return rows(self._db.read(BY_DAY))

    def _saving(self, saved: Saved, *, finished: bool = False, replaces: str | None = None) -> list[Change]:
        table, old = _table(bool(saved.day)), self._row(saved.game, bool(saved.day))
        changes = self._deleting("archive", "key", saved.key)
        holds_another = old is not None and old.key not in (saved.key, replaces)
        if finished:
            return changes if holds_another else changes + self._deleting(table, "game", saved.game)
        if old and old.begun and holds_another:
            changes.append(_archiving(old, "displaced"))  # by a flag or a later day: it was not given up
        if (new := to_row(saved)) != old:
            changes.append(Change((table, new.game), f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?)", new))
        return changes

    def _deleting(self, table: str, column: str, value: str) -> list[Change]:
        """No change if there is nothing to delete, so that the disk can rest."""
        found = self._db.read(f"SELECT 1 FROM {table} WHERE {column} = ?", value)
        return [Change((table, value), f"DELETE FROM {table} WHERE {column} = ?", (value,))] if found else []

    def _row(self, game: str, daily: bool) -> Row | None:
        return next(iter(self._rows(f"{_table(daily)} WHERE game = ?", game)), None)

    def _rows(self, source: str, *values: object) -> list[Row]:
        return [Row(*row) for row in self._db.read(f"SELECT {', '.join(Row._fields)} FROM {source}", *values)]


def _table(daily: bool) -> str:
    return "daily_saves" if daily else "saves"


def _archiving(row: Row, reason: str) -> Change:
    sql = "REPLACE INTO archive VALUES (?, ?, ?, ?, ?, ?, ?)"
    values = ("" if value is None else value for value in row)  # damage can leave a null in any column
    return Change(("archive", row.key), sql, (*values, REASONS[reason]))


def _put_away(reason: str) -> str:
    return {
        "missing": _("A saved game of {game} was put away: its plugin is missing."),
        "changed": _("A saved game of {game} was put away: its plugin has changed."),
        "unpaintable": _("A saved game of {game} was put away: it could not be shown."),
        "unplayable": _("A saved game of {game} was put away: it no longer replays."),
    }[reason]
