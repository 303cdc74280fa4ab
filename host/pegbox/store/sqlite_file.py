"""Opening, migrating and copying the SQLite file, and telling its failures apart."""

import sqlite3
import sys
import time
from collections.abc import Hashable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from pegbox.store import schema

FILE_NAME = "pegbox.db"


class Newer(Exception):
    """The file is from a later release."""


# When a damaged schema is quoted in an error, sqlite3 fails to decode its own message.
FAILURES = (sqlite3.Error, UnicodeDecodeError, OSError, Newer)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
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


def is_damage(error: Exception) -> bool:
    return isinstance(error, UnicodeDecodeError | sqlite3.DataError) or _code(error) in _DAMAGE


def cause(error: Exception) -> str:
    if isinstance(error, Newer):
        return "the saved games are from a newer Pegbox"
    return _CAUSES.get(_code(error), "the data folder cannot be written")


def connect(path: Path, wait: float) -> sqlite3.Connection:
    """The file, up to date. `wait` is how long to wait for another program's lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Look before touching a newer file: even closing an ordinary connection can rewrite it.
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(_peek(path)) as db:
        _version(db)
    deadline = time.monotonic() + wait
    while True:
        db = sqlite3.connect(path, timeout=wait, isolation_level=None)
        try:
            db.execute("PRAGMA synchronous = FULL")  # with a write-ahead log, one fsync a commit
            _migrate(db).execute("PRAGMA journal_mode = WAL")
            return db
        except FAILURES as error:
            db.close()
            # A change of journal mode does not wait for another copy, as other statements do.
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            time.sleep(0.02)


def commit(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        for change in changes:
            db.execute(change.sql, change.values)


def empty_in_memory() -> sqlite3.Connection:
    return _migrate(sqlite3.connect(":memory:", isolation_level=None))


def copy_in_memory(path: Path) -> sqlite3.Connection | None:
    """All that the file and its log hold, if they can be read."""
    for alone in (False, True):
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with suppress(*FAILURES), closing(_peek(path, alone=alone)) as source:
            source.execute("BEGIN")
            _version(source)  # takes the read lock, for which backup() would wait for ever
            source.backup(copy)
            return _migrate(copy)
        copy.close()
    return None


def examine(folder: Path) -> str:
    """What is wrong with the file, and the remedy; empty if nothing is. It only reads."""
    path = folder.absolute() / FILE_NAME
    try:
        with closing(_peek(path)) as db:
            _version(db)
            sound = db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except Newer as error:
        return f"{path} is from a newer Pegbox ({error}), so nothing is saved. Upgrade Pegbox."
    except FAILURES as error:
        sound = not is_damage(error)
    return "" if sound else f"{path} is damaged. Stop Pegbox and move it away, and a new one is started."


def _peek(path: Path, *, alone: bool = False) -> sqlite3.Connection:
    """A read-only connection that leaves no new file beside one that has no log.

    Reading a log takes an index file, which a full or read-only disk refuses. `alone` keeps that index in
    memory instead, which SQLite allows only under an exclusive lock: here a pretended one.
    """
    query = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
    if alone:
        query += "&vfs=win32-none" if sys.platform == "win32" else "&vfs=unix-none"
    db = sqlite3.connect(f"{path.as_uri()}?{query}", uri=True, timeout=0)
    if alone:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(schema.MIGRATIONS):
        raise Newer(f"format {version}; this release reads up to {len(schema.MIGRATIONS)}")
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
