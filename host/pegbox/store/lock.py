"""One playing copy for each data folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from pegbox.errors import UserError

_WAIT = 0.25  # with none, two copies that start together could both give way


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
