"""Unfinished games: one of each game, one of its daily puzzle, and an archive of those put away."""

import logging
from collections.abc import Mapping
from typing import NamedTuple

from pegbox import gettext as _
from pegbox.core.records import Saved
from pegbox.store.database import Database
from pegbox.store.plays import Row, from_row, played_on, to_row
from pegbox.store.sqlite_file import Change

log = logging.getLogger(__name__)

# As the archive has them, in every language.
REASONS = {
    "missing": "its plugin is missing",
    "changed": "its plugin has changed",
    "unplayable": "it no longer replays",
    "unpaintable": "it could not be shown",
    "displaced": "another took its place",
}
_COLUMNS = ", ".join(Row._fields)


class Slot(NamedTuple):
    """The place of one save."""

    game: str
    daily: bool

    @classmethod
    def of(cls, saved: Saved) -> "Slot":
        return cls(saved.game, bool(saved.day))

    @property
    def table(self) -> str:
        return _table(self.daily)


class Saves:
    """The methods that return changes leave the writing to the caller, who adds more to the transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db
        # Each slot's game as this copy last read or wrote it, and the database's `losses` at that time.
        self._known: dict[Slot, tuple[Row, int]] = {}

    def load(self, slot: Slot) -> Saved | None:
        row = self._row(slot)
        saved = from_row(row) if row else None
        if saved and Slot.of(saved).daily == slot.daily:
            self.note(slot, saved)
            return saved
        self.archive(slot, "unplayable")
        return None

    def load_displaced(self, key: str | None) -> Saved | None:
        """It leaves the archive when it is next saved."""
        sql = f"SELECT {_COLUMNS} FROM archive WHERE key = ? AND reason = ?"
        for row in self._db.read(sql, key, REASONS["displaced"]):
            if saved := from_row(Row(*row)):
                self.note(Slot.of(saved), saved)
                return saved
        return None

    def begun(self, daily: bool) -> dict[str, str]:
        rows = [row for row in self._rows(daily) if row.begun]
        return {row.game: saved.day if daily and (saved := from_row(row)) else "" for row in rows}

    def note(self, slot: Slot, saved: Saved | None) -> None:
        """Remember what this copy has just read or written."""
        self._known.pop(slot, None)
        if saved:
            self._known[slot] = to_row(saved), self._db.losses

    def holds(self, saved: Saved) -> bool:
        row = self._row(Slot.of(saved))
        return row is not None and row.key == saved.key

    def overtaken(self, saved: Saved) -> bool:
        """Whether another running copy has played on in this same game, finished it or given it up."""
        slot = Slot.of(saved)
        known, losses = self._known.get(slot, (None, 0))
        if known is None or known.key != saved.key:
            return False
        tables = (f"SELECT {_COLUMNS} FROM {table} WHERE key = ?" for table in (slot.table, "archive"))
        for row in self._db.read(" UNION ALL ".join(tables), saved.key, saved.key):
            return played_on(known, Row(*row))
        untouched = self._db.read("SELECT 1 FROM untouched WHERE key = ?", saved.key)
        return not untouched and losses == self._db.losses

    def saving(self, saved: Saved, *, finished: bool, replaces: str | None) -> list[Change]:
        own = Slot.of(saved)
        changes = self._unarchiving(saved.key)
        for slot in (own, own._replace(daily=not own.daily)):
            old = self._row(slot)
            if slot == own and not finished:
                changes += _filling(slot, old, to_row(saved))
                if old and old.key not in (saved.key, replaces):
                    changes.append(_displacing(old))
            elif old and old.key in (saved.key, replaces):
                changes += _filling(slot, old, None)
        return changes

    def forgetting(self, slot: Slot) -> list[Change]:
        self.note(slot, None)
        return _filling(slot, self._row(slot), None)

    def archive(self, slot: Slot, reason: str) -> None:
        if not (row := self._row(slot)):
            return
        if row.begun:
            self._db.news.append(lambda: _put_away(reason).format(game=slot.game))
            log.warning(
                "The save of %s is in the archive of %s: %s.", slot.game, self._db.path, REASONS[reason]
            )
        self._db.write(*self.forgetting(slot), _archiving(row, reason))

    def match(self, versions: Mapping[str, int | None], *, archive_missing: bool) -> None:
        for daily in (False, True):
            for row in self._rows(daily):
                if row.game in versions and versions[row.game] not in (row.version, None):
                    self.archive(Slot(row.game, daily), "changed")
                elif row.game not in versions and archive_missing:
                    self.archive(Slot(row.game, daily), "missing")
        away = f"SELECT {_COLUMNS} FROM archive WHERE reason IN (?, ?) AND begun ORDER BY rowid DESC"
        for row in map(Row._make, self._db.read(away, REASONS["missing"], REASONS["changed"])):
            if versions.get(row.game) == row.version and (saved := from_row(row)):
                old = self._row(slot := Slot.of(saved))
                if not (old and old.begun):
                    self._db.write(*_filling(slot, old, row), *self._unarchiving(row.key))

    def _row(self, slot: Slot) -> Row | None:
        found = self._db.read(f"SELECT {_COLUMNS} FROM {slot.table} WHERE game = ?", slot.game)
        return Row(*found[0]) if found else None

    def _rows(self, daily: bool) -> list[Row]:
        sql = f"SELECT {_COLUMNS} FROM {_table(daily)} WHERE typeof(game) = 'text'"
        return [Row(*row) for row in self._db.read(sql)]

    def _unarchiving(self, key: str) -> list[Change]:
        found = self._db.read("SELECT key FROM archive WHERE key = ?", key)
        return [Change(("archive", key), "DELETE FROM archive WHERE key = ?", row) for row in found]


def _table(daily: bool) -> str:
    return "daily_saves" if daily else "saves"


def _filling(slot: Slot, old: Row | None, new: Row | None) -> list[Change]:
    if new == old:
        return []
    # By the time that this reaches the disk, another copy's game may be there in place of `old`.
    keep_another = Change(
        None,
        f"""REPLACE INTO archive SELECT {_COLUMNS}, ? FROM {slot.table}
        WHERE game = ? AND begun AND (key, play) IS NOT (?, ?)""",
        (REASONS["displaced"], slot.game, old and old.key, old and old.play),
    )
    if new:
        return [
            Change(slot, f"REPLACE INTO {slot.table} VALUES (?, ?, ?, ?, ?, ?)", new, before=keep_another)
        ]
    return [Change(slot, f"DELETE FROM {slot.table} WHERE game = ?", (slot.game,), before=keep_another)]


def _archiving(row: Row, reason: str) -> Change:
    sql = "REPLACE INTO archive VALUES (?, ?, ?, ?, ?, ?, ?)"
    values = ("" if value is None else value for value in row)  # damage can leave a null in any column
    return Change(("archive", row.key), sql, (*values, REASONS[reason]))


def _displacing(row: Row) -> Change:
    """For a game that the player did not give up: another copy's, or one in the way of a flag."""
    if row.begun:
        return _archiving(row, "displaced")
    # There is nothing to keep. But another copy may be showing it, and must not take it for given up.
    saved = from_row(row)
    key = row.key if saved and not saved.hints else ""
    return Change(("untouched", row.game), "REPLACE INTO untouched VALUES (?, ?)", (row.game, key))


def _put_away(reason: str) -> str:
    if reason == "missing":
        return _("A saved game of {game} was put away: its plugin is missing.")
    if reason == "changed":
        return _("A saved game of {game} was put away: its plugin has changed.")
    if reason == "unpaintable":
        return _("A saved game of {game} was put away: it could not be shown.")
    return _("A saved game of {game} was put away: it no longer replays.")
