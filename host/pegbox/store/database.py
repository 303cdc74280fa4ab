"""A database that the player can go on without, whatever happens to its file."""

import logging
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from pegbox.store import schema, sqlite_file
from pegbox.store.sqlite_file import FAILURES, FILE_NAME, Change, commit

log = logging.getLogger(__name__)

T = TypeVar("T")
LOCK_WAIT = 2.0
_STEPS_DOWN = 3  # to a new file, to a copy in memory, to an empty database in memory


class Database:
    """While the file cannot be used, a copy in memory stands in for it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.trouble = ""  # why nothing is being saved, for as long as that lasts
        self.readable = True  # False while what stands in for the file is not a copy of it
        self.news: list[str] = []  # what the player should be told once
        self._unsaved: dict[Hashable, Change] = {}
        self._file_id = self._inode()
        self._db = sqlite3.connect(":memory:")
        try:
            self._open()
        except FAILURES as error:
            self._step_down(error)

    def read(self, sql: str, *values: object, kinds: Sequence[type] = ()) -> list[Any]:
        """The rows. SQLite has no checksums, so a value that is not of its column's kind is damage."""

        def query() -> list[Any]:
            rows = self._db.execute(sql, values).fetchall()
            if not all(all(map(isinstance, row, kinds)) for row in rows):
                raise sqlite3.DataError("a value has the wrong type")
            return rows

        return self._somehow(query)

    def write(self, *changes: Change) -> None:
        """Make all of `changes` or none. Unless there is `trouble`, they are on disk when this returns."""
        if self.trouble:
            self._try_disk_again()
        elif self._inode() != self._file_id:
            self._step_down(sqlite3.DataError("another program has moved the file"))
        self._somehow(lambda: commit(self._db, changes))
        if self.trouble:
            for change in changes:
                self._unsaved.pop(change.slot, None)
                self._unsaved[change.slot] = change

    def close(self) -> None:
        if self._unsaved:
            self._try_disk_again()
        self._db.close()

    def _somehow(self, work: Callable[[], T]) -> T:
        for _ in range(_STEPS_DOWN):
            try:
                return work()
            except FAILURES as error:
                self._step_down(error)
        return work()

    def _step_down(self, error: Exception) -> None:
        self._db.close()
        if self.trouble:
            self._stand_in(None)
            return
        if sqlite_file.is_damage(error):
            try:
                self._set_aside(error)
                self._open()
                return
            except FAILURES as second:
                error = second
        self.trouble = f"Not saving: {sqlite_file.cause(error)}."
        log.warning("%s (%s: %s)", self.trouble, self.path, error)
        self._stand_in(sqlite_file.copy_in_memory(self.path))

    def _set_aside(self, error: Exception) -> None:
        if self._inode() != self._file_id:  # another copy was first, and any file here is its new one
            self.news.append("The saved games were moved away. A new file was started.")
            return
        names = (self.path.with_name(f"pegbox-damaged-{n}.db") for n in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        log.warning("%s is damaged (%s); it is now %s", self.path, error, aside.name)
        self.news.append(f"The saved games were damaged. They are kept as {aside.name}.")

    def _stand_in(self, copy: sqlite3.Connection | None) -> None:
        self.readable = copy is not None
        self._use(copy or sqlite_file.empty_in_memory())
        commit(self._db, self._unsaved.values())

    def _try_disk_again(self) -> None:
        """Without waiting for a lock, since this runs at every change."""
        with suppress(*FAILURES), ExitStack() as on_failure:
            db = on_failure.enter_context(closing(sqlite_file.connect(self.path, 0)))
            # Rewriting the version proves that the disk takes writes, even with nothing unsaved.
            commit(
                db, [*self._unsaved.values(), Change(None, f"PRAGMA user_version = {len(schema.MIGRATIONS)}")]
            )
            db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
            on_failure.pop_all()
            self._use(db)
            self._unsaved.clear()
            self.trouble, self.readable = "", True
            log.info("Saving to %s again.", self.path)

    def _open(self) -> None:
        self._use(sqlite_file.connect(self.path, LOCK_WAIT))

    def _use(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db, self._file_id = db, self._inode()
        db.text_factory = lambda raw: raw.decode(errors="replace")

    def _inode(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None
