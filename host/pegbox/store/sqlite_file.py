"""Opening, migrating and copying the SQLite file, and telling its failures apart."""

import re
import sqlite3
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pegbox import gettext as _
from pegbox.errors import UserError
from pegbox.store import schema

FILE_NAME = "pegbox.db"
Values = tuple[Any, ...]
_OLDEST_SQLITE = (3, 31)  # the first with generated columns
_OPEN_ELSEWHERE = 32  # why Windows will not rename a file


class Newer(Exception):
    """The file is from a later release."""


# When a damaged schema is quoted in an error, sqlite3 fails to decode its own message.
FAILURES = (sqlite3.Error, UnicodeDecodeError, OSError, Newer)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class Change(NamedTuple):
    """A statement that may have to wait for the disk.

    While it waits, a later change with the same `subject` replaces it, so that the backlog grows with what
    there is to store and not with the presses.
    """

    subject: Hashable
    sql: str
    values: Values = ()
    merge: Callable[[Values, Values], Values] | None = None  # for one that adds to the change it replaces


def is_damage(error: Exception) -> bool:
    return isinstance(error, UnicodeDecodeError | sqlite3.DataError) or _code(error) in _DAMAGE


def not_saving(error: Exception) -> str:
    if isinstance(error, Newer):
        return _("Not saving: the saved games are from a newer Pegbox.")
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return _("Not saving: the disk is full or failing.")
    if _code(error) == sqlite3.SQLITE_BUSY or getattr(error, "winerror", None) == _OPEN_ELSEWHERE:
        return _("Not saving: another program has locked the database.")
    return _("Not saving: the data folder cannot be written.")


def connect(path: Path, wait: float) -> sqlite3.Connection:
    """The file, up to date. `wait` is how long to wait for another program's lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _refuse_lone_log(path)
    # Look before touching a newer file: even closing an ordinary connection can rewrite it.
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(_read_only(path)) as db:
        format_of(db)
    with closed_on_failure(_open(_uri(path), wait)) as db:
        db.execute("PRAGMA synchronous = FULL")  # with a write-ahead log, one fsync a commit
        _migrate(db).execute("PRAGMA journal_mode = WAL")
        return db


@contextmanager
def closed_on_failure(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield db
    except FAILURES:
        db.close()
        raise


def execute(db: sqlite3.Connection, sql: str, *values: object) -> sqlite3.Cursor:
    # A file's name that is not UTF-8 has lone surrogates in Python, and SQLite takes none.
    return db.execute(sql, [v.encode(errors="replace").decode() if isinstance(v, str) else v for v in values])


def commit(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        for change in changes:
            execute(db, change.sql, *change.values)


def checkpoint(db: sqlite3.Connection) -> None:
    """Move the log into the file, unless a reader or a full disk is in the way. The log then keeps it."""
    with suppress(*FAILURES):
        [(wait,)] = db.execute("PRAGMA busy_timeout")
        db.execute("PRAGMA busy_timeout = 0")
        try:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            db.execute(f"PRAGMA busy_timeout = {wait}")


def size_of(path: Path, suffix: str = "") -> int:
    with suppress(OSError):
        return Path(f"{path}{suffix}").stat().st_size
    return 0


def in_memory() -> sqlite3.Connection:
    """With no tables."""
    return _open(":memory:")


def empty_in_memory() -> sqlite3.Connection:
    return _migrate(in_memory())


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """All that the file and its log hold, up to date."""
    with closing(snapshot(path)) as source, closed_on_failure(in_memory()) as copy:
        source.backup(copy)
        return _migrate(copy)


def snapshot(path: Path, *, damaged: bool = False) -> sqlite3.Connection:
    """A read-only view of the file as it is now, even on a full or read-only disk."""

    def begin(*, alone: bool) -> sqlite3.Connection:
        with closed_on_failure(_read_only(path, alone=alone)) as db:
            # This makes SQLite go on with a file that is cut short, or whose schema is partly lost.
            db.execute(f"PRAGMA writable_schema = {damaged}")
            db.execute("BEGIN")
            format_of(db)  # takes the read lock, for which backup() would wait for ever
            return db

    _refuse_lone_log(path)
    with suppress(sqlite3.OperationalError):
        return begin(alone=False)
    return begin(alone=True)


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(schema.MIGRATIONS):
        raise Newer(f"format {version}; this release reads up to {len(schema.MIGRATIONS)}")
    return max(version, 0)


def _refuse_lone_log(path: Path) -> None:
    """SQLite deletes the log of an empty or missing file, even when it only reads. One byte is empty too."""
    if size_of(path, "-wal") and size_of(path) <= 1:
        raise sqlite3.DataError("it is empty or missing, but has a log")


def _uri(path: Path) -> str:
    """SQLite takes no host, so a Windows network folder is written file:////server/share."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _open(uri: str, wait: float = 0) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise UserError(
            f"this Python has SQLite {sqlite3.sqlite_version}. Install one with {needed} or later."
        )
    try:
        db = sqlite3.connect(uri, uri=True, timeout=wait, isolation_level=None)
    except sqlite3.Error as error:  # nothing has been read yet, so drop a code that may look like damage
        raise sqlite3.OperationalError(str(error)) from None
    db.text_factory = lambda raw: raw.decode(errors="replace")
    db.execute("PRAGMA temp_store = MEMORY")  # a large sort must not need room on the disk
    return db


def _read_only(path: Path, *, alone: bool = False) -> sqlite3.Connection:
    """A connection that leaves no new file beside one that has no log.

    Reading a log takes an index file, which a full or read-only disk refuses. `alone` keeps that index in
    memory instead, which SQLite allows only under an exclusive lock: here a pretended one.
    """
    query = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
    if alone:
        query += "&vfs=win32-none" if sys.platform == "win32" else "&vfs=unix-none"
    db = _open(f"{_uri(path)}?{query}")
    if alone:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _migrate(db: sqlite3.Connection) -> sqlite3.Connection:
    if format_of(db) < len(schema.MIGRATIONS):
        db.execute("BEGIN IMMEDIATE")
        with db:
            for step in schema.MIGRATIONS[format_of(db) :]:  # asked again: a command may have been first
                for statement in step:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
    return db


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
