"""An SQLite file that the player can go on without, whatever happens to it."""

import logging
import sqlite3
import time
from collections.abc import Hashable, Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from pegbox.core import schema

log = logging.getLogger(__name__)

FILE_NAME = "pegbox.db"
LOCK_WAIT = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
}


class Change(NamedTuple):
    """A statement that may be run again. While the disk is away, a later one with its `slot` replaces it."""

    slot: Hashable
    sql: str
    values: tuple[object, ...] = ()


class _Newer(Exception):
    """The file is from a later release."""


class Database:
    """Reads and writes never raise. While the file cannot be used, a copy in memory stands in for it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.trouble = ""  # why nothing is being saved, for as long as that lasts
        self.readable = True  # False while what stands in for the file is not a copy of it
        self.news: list[str] = []  # what the player should be told once
        self._unsaved: dict[Hashable, Change] = {}
        self._file_id: int | None = None
        self._db = sqlite3.connect(":memory:")
        try:
            self._use(self._open(LOCK_WAIT))
        except (sqlite3.Error, OSError, _Newer) as error:
            self._recover(error)

    def read(self, sql: str, *values: object) -> list[Any]:
        while True:
            try:
                return self._db.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                self._recover(error)

    def write(self, *changes: Change) -> None:
        """Make all of `changes` or none. Unless there is `trouble`, they are on disk when this returns."""
        if self.trouble:
            self._try_disk_again()
        while True:
            try:
                _commit(self._db, changes)
                break
            except sqlite3.Error as error:
                self._recover(error)
        if self.trouble:
            for change in changes:
                self._unsaved.pop(change.slot, None)
                self._unsaved[change.slot] = change

    def close(self) -> None:
        if self._unsaved:
            self._try_disk_again()
        self._db.close()

    def _use(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db = db
        db.text_factory = lambda raw: raw.decode(errors="replace")

    def _open(self, wait: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Look before touching a newer file: even closing an ordinary connection can rewrite it.
        with suppress(sqlite3.Error), closing(_peek(self.path)) as db:
            _version(db)
        deadline = time.monotonic() + wait
        while True:
            db = sqlite3.connect(self.path, timeout=wait, isolation_level=None)
            try:
                self._file_id = self.path.stat().st_ino
                db.execute("PRAGMA synchronous = FULL")  # with a write-ahead log, one fsync a commit
                _migrate(db)
                db.execute("PRAGMA journal_mode = WAL")
                db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
                return db
            except (sqlite3.Error, OSError, _Newer) as error:
                db.close()
                # A change of journal mode does not wait for another copy, as other statements do.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    raise
                time.sleep(0.02)

    def _recover(self, error: Exception) -> None:
        """Move one step down: to a new file, to a copy in memory, or to an empty database in memory."""
        self._db.close()
        if self.trouble:
            self._use(self._empty_in_memory())
            _commit(self._db, self._unsaved.values())
            return
        if _code(error) in _DAMAGE:
            try:
                self._set_aside(error)
                self._use(self._open(LOCK_WAIT))
                return
            except (sqlite3.Error, OSError, _Newer) as second:
                error = second
        cause = _CAUSES.get(_code(error), "the data folder cannot be written")
        if isinstance(error, _Newer):
            cause = "the saved games are from a newer Pegbox"
        self.trouble = f"Not saving: {cause}."
        log.warning("%s (%s: %s)", self.trouble, self.path, error)
        self._use(self._copy_in_memory())

    def _set_aside(self, error: Exception) -> None:
        if self.path.stat().st_ino != self._file_id:
            return  # another copy has done it, and this is its new file
        names = (self.path.with_name(f"pegbox-damaged-{n}.db") for n in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        log.warning("%s is damaged (%s); it is now %s", self.path, error, aside.name)
        self.news.append(f"The saved games were damaged. They are kept as {aside.name}.")

    def _copy_in_memory(self) -> sqlite3.Connection:
        for without_log in (False, True):
            copy = sqlite3.connect(":memory:", isolation_level=None)
            with (
                suppress(sqlite3.Error, _Newer),
                closing(_peek(self.path, without_log=without_log)) as source,
            ):
                source.execute("BEGIN")
                _version(source)  # takes the read lock, for which backup() would wait for ever
                source.backup(copy)
                return _migrate(copy)
            copy.close()
        return self._empty_in_memory()

    def _empty_in_memory(self) -> sqlite3.Connection:
        self.readable = False
        return _migrate(sqlite3.connect(":memory:", isolation_level=None))

    def _try_disk_again(self) -> None:
        with suppress(sqlite3.Error, OSError, _Newer):
            db = self._open(0)
            try:
                db.execute("PRAGMA busy_timeout = 0")
                # Rewriting the version proves that the disk takes writes, even with nothing unsaved.
                proof = Change(None, f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
                _commit(db, [*self._unsaved.values(), proof])
                db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
            except sqlite3.Error:
                db.close()
                raise
            self._use(db)
            self._unsaved.clear()
            self.trouble, self.readable = "", True
            log.info("Saving to %s again.", self.path)


def examine(folder: Path) -> str:
    """What is wrong with the file, and the remedy; empty if nothing is. It only reads."""
    path = folder.absolute() / FILE_NAME
    try:
        with closing(_peek(path)) as db:
            _version(db)
            sound = db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except _Newer as error:
        return f"{path} is from a newer Pegbox ({error}), so nothing is saved. Upgrade Pegbox."
    except sqlite3.Error as error:
        sound = _code(error) not in _DAMAGE
    return "" if sound else f"{path} is damaged. Stop Pegbox and move it away, and a new one is started."


def _peek(path: Path, *, without_log: bool = False) -> sqlite3.Connection:
    """Read-only. An "immutable" file needs no index beside it, which a full or read-only disk refuses."""
    immutable = without_log or not Path(f"{path}-wal").exists()
    return sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={immutable:d}", uri=True, timeout=0)


def _commit(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        for change in changes:
            db.execute(change.sql, change.values)


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(schema.MIGRATIONS):
        raise _Newer(f"format {version}; this release reads up to {len(schema.MIGRATIONS)}")
    return max(version, 0)


def _migrate(db: sqlite3.Connection) -> sqlite3.Connection:
    if _version(db) < len(schema.MIGRATIONS):
        db.execute("BEGIN IMMEDIATE")
        with db:
            for step in schema.MIGRATIONS[_version(db) :]:  # asked again: another copy may have been first
                for statement in step:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
    return db


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
