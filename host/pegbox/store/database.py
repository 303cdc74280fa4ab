"""A database that one copy of Pegbox plays on, and can go on without, whatever happens to its file."""

import logging
import os
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any, TypeVar

from pegbox import gettext as _
from pegbox.core.notices import Notices
from pegbox.errors import UserError
from pegbox.store import schema, sqlite_file
from pegbox.store.sqlite_file import FAILURES, FILE_NAME, Change, commit

log = logging.getLogger(__name__)

T = TypeVar("T")
LOCK_WAIT = 2.0
_SETTLE_SECONDS = 8.0  # from a change until the file alone holds it, and between tries of a failed disk
_RECOVERIES = 3  # enough for a file that has been moved, on a full disk, and whose successor is damaged
_FIRST_BATCH = 32
# Rewriting the format proves that the disk takes writes, even with nothing waiting.
_TRIAL_WRITE = Change(None, f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
_WAIT = 0.25  # with none, two copies that start together could both give way


class Database:
    """While the file cannot be used, a copy in memory stands in for it, and changes wait in a backlog."""

    def __init__(self, folder: Path, notices: Notices) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.failure: Exception | None = None  # why a copy stands in
        self.deadline = inf  # when `tick` next has something to do
        self._notices = notices
        self._damaged = False  # the file is still to be replaced
        self._backlog: dict[Hashable, Change] = {}
        self._file_id = self._inode()
        self._db = sqlite3.connect(":memory:")
        try:
            self._use(sqlite_file.connect(self.path, LOCK_WAIT))
        except FAILURES as error:
            self._recover(error)

    def read(self, sql: str, *values: object) -> list[Any]:
        return self._with_recovery(lambda: sqlite_file.execute(self._db, sql, *values).fetchall())

    def write(self, *changes: Change) -> None:
        """Make all of `changes` or none. Unless there is a `failure`, they are on disk when this returns."""
        if not changes:
            return
        if self.failure:
            self._catch_up()
        self._with_recovery(lambda: commit(self._db, changes))
        if self.failure:
            for change in changes:
                self._postpone(change)

    def tick(self, now: float) -> bool:
        """When it is time, try a failed disk again and empty the log. Returns whether `failure` changed."""
        before = self.failure
        if now >= self.deadline:
            self.deadline = inf
            if self.failure:
                self._catch_up()
            self._with_recovery(lambda: sqlite_file.checkpoint(self._db))
        if self.failure or sqlite_file.size_of(self.path, "-wal"):
            self.deadline = min(self.deadline, now + _SETTLE_SECONDS)
        return str(self.failure) != str(before)

    def close(self) -> None:
        if self._backlog:
            self._catch_up()
        sqlite_file.checkpoint(self._db)  # closing does it only if no other program has the file open
        self._db.close()

    def _postpone(self, change: Change) -> None:
        if (waiting := self._backlog.pop(change.subject, None)) and change.merge:
            change = change._replace(values=change.merge(waiting.values, change.values))
        self._backlog[change.subject] = change

    def _with_recovery(self, work: Callable[[], T]) -> T:
        if not self.failure and self._moved():
            self._recover(FileNotFoundError("another program has moved the file"))
        for _attempt in range(_RECOVERIES):
            try:
                return work()
            except FAILURES as error:
                self._recover(error)
        return work()

    def _recover(self, error: Exception) -> None:
        self._db.close()
        if not self.failure and self._moved():
            self._notices.post("moved", lambda: _("The saved games were moved away. A new file was started."))
            try:
                self._use(sqlite_file.connect(self.path, LOCK_WAIT))
                return
            except FAILURES as second:
                error = second
        elif self.failure:  # nothing but the damage that it was copied with can make a stand-in fail
            error = sqlite3.DataError(str(error))
        self._fail(error)
        self._use(self._stand_in(error))
        commit(self._db, self._backlog.values())
        if self._damaged:
            self._try_disk_again()
        if self.failure:
            log.warning("Not saving to %s: %s", self.path, self.failure)

    def _fail(self, error: Exception) -> None:
        self.failure = error
        self._notices.post("not saving", lambda: sqlite_file.not_saving(error), lasting=True)

    def _stand_in(self, error: Exception) -> sqlite3.Connection:
        if not sqlite_file.is_damage(error):
            try:
                return sqlite_file.copy_in_memory(self.path)
            except FAILURES as second:
                error = second
        if not sqlite_file.is_damage(error):
            return sqlite_file.empty_in_memory()
        from pegbox.store import rescue  # here, to keep it out of the launch

        log.warning("%s is damaged: %s", self.path, error)
        self._damaged = True
        return rescue.rows_in_memory(self.path)

    def _catch_up(self) -> None:
        self._try_disk_again()
        if self.failure and sqlite_file.is_damage(self.failure) and not self._damaged:
            self._recover(self.failure)  # the disk is back, and only now does the file turn out damaged

    def _try_disk_again(self) -> None:
        """Without waiting for a lock, since this runs at every change."""
        try:
            if self._damaged and not self._moved():  # if it has, `scores --remove` has replaced it
                self._replace_file()
            self._damaged = False
            with sqlite_file.closed_on_failure(sqlite_file.connect(self.path, 0)) as db:
                self._write_backlog(db)
                db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
        except FAILURES as error:
            self._fail(error)
        else:
            self._use(db)
            self.failure = None
            self._notices.withdraw("not saving")
            log.info("Saving to %s again.", self.path)

    def _write_backlog(self, db: sqlite3.Connection) -> None:
        """In doubling batches: a try that fails costs little, and a long backlog takes few syncs."""
        size = _FIRST_BATCH
        while True:
            batch = list(islice(self._backlog.values(), size))
            commit(db, [*batch, _TRIAL_WRITE])
            for change in batch:
                del self._backlog[change.subject]
            if not self._backlog:
                return
            size *= 2

    def _replace_file(self) -> None:
        from pegbox.store import rescue

        name = rescue.replace_file(self.path, self._db, "damaged").name
        self._backlog.clear()  # the new file was made from the stand-in, which has it all
        log.warning("The damaged file is kept as %s, and its readable rows are in a new one.", name)
        self._notices.post(
            "damaged",
            lambda: _(
                "The saved games were damaged. What could be read is back. The old file is kept as {name}."
            ).format(name=name),
        )

    def _use(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db, self._file_id = db, self._inode()

    def _moved(self) -> bool:
        return self._file_id not in (None, self._inode())

    def _inode(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None


@contextmanager
def claim(
    folder: Path, remedy: str = "Close it, or give this one a folder of its own with --data."
) -> Iterator[None]:
    """Be the folder's playing copy, or raise UserError if it has one.

    The lock is an exclusive transaction on an empty file. SQLite makes that work on every system, and
    within one process. It ends with its process, and no child inherits it.
    """
    path = folder / "pegbox.lock"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.truncate(path, 0)  # SQLite will not lock a file of junk
    with ExitStack() as held:
        try:
            db = held.enter_context(closing(sqlite3.connect(path, timeout=_WAIT, isolation_level=None)))
            db.execute("PRAGMA journal_mode = OFF")  # so that it takes no room on a full disk
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # Any other failure is of a folder that cannot be written, where play goes on without saving.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UserError(f"Pegbox is already running with the data in {folder}. {remedy}") from None
        yield
