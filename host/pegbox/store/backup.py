"""Backups: whole copies of the data in one file, which can be put back."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from pegbox.errors import UserError
from pegbox.store import rescue, sqlite_file
from pegbox.store.database import claim
from pegbox.store.reader import Reader, open_if_sound, reading
from pegbox.store.sqlite_file import FAILURES, FILE_NAME, Newer

MARK = b"PegB"  # a backup's application id, which SQLite keeps at byte 68
_MOST_KEPT = 5


def write(reader: Reader, target: Path) -> None:
    try:
        with rescue.replacing(target, reader.db, int.from_bytes(MARK)):
            pass
    except FAILURES as error:
        raise UserError(
            f"cannot write the backup {target} ({error}). Check its folder and the disk."
        ) from None


def keep_before_clearing(folder: Path) -> Path:
    """A new backup in the data folder, for which the oldest makes way."""
    name = "pegbox-before-clear-{}.db"
    endings = (path.stem.rpartition("-")[2] for path in folder.glob(name.format("*")))
    numbers = [0, *sorted(int(ending) for ending in endings if ending.isdecimal())]
    target = folder / name.format(numbers[-1] + 1)
    with reading(folder, "integrity_check") as reader:
        write(reader, target)
    for number in numbers[: 1 - _MOST_KEPT]:
        with suppress(OSError):
            (folder / name.format(number)).unlink()
    return target


def restore(source: Path, folder: Path, called: str) -> Path | None:
    """Returns the new name of the file that was there, if one was. Errors name the source as `called`."""
    path = folder.absolute() / FILE_NAME
    try:
        with closing(_checked_copy(source, called)) as copy, claim(folder, "Close it, then restore."):
            if sqlite_file.size_of(path) > 1:  # so that a kill cannot part the old file from its log
                with suppress(*FAILURES), closing(sqlite3.connect(path)) as db:
                    sqlite_file.checkpoint(db)
            kept = rescue.replace_file(path, copy, "before-restore")
    except Newer as error:
        raise UserError(f"{called} is from a newer Pegbox ({error}). Upgrade Pegbox.") from None
    except FAILURES as error:
        raise UserError(f"cannot restore {called} to {path} ({error}). Nothing was changed.") from None
    if sqlite_file.size_of(kept) or sqlite_file.size_of(kept, "-wal"):
        return kept
    kept.unlink()
    return None


def _checked_copy(source: Path, called: str) -> sqlite3.Connection:
    if db := open_if_sound(source, "integrity_check"):
        with closing(db), closing(sqlite_file.snapshot(source)) as original:
            if sqlite_file.format_of(original):  # or any other program's file would be given our tables
                db.backup(copy := sqlite_file.in_memory())
                return copy
    raise UserError(f"{called} is not a Pegbox database, or is damaged. Nothing was changed.")
