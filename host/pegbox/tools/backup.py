"""`pegbox backup` and `pegbox restore`.

Their FILE may be `-`, by which `pegbox-kiosk` passes a file that the service's user cannot reach.
"""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pegbox.config import folders
from pegbox.errors import UserError
from pegbox.options import CommandLine
from pegbox.store import backup, rescue
from pegbox.store.reader import Reader, damage_warning, reading
from pegbox.store.sqlite_file import FILE_NAME, size_of
from pegbox.tools import output


def save(command: CommandLine) -> int:
    command.add_argument("file", metavar="FILE", help="the backup to write, or - for standard output")
    args = command.read()
    with reading(output.existing_folder(args.data), "integrity_check") as reader:
        if not size_of(reader.path):
            raise UserError(f"there is nothing to back up: {reader.path} is missing or empty.")
        whole = all(map(reader.is_whole, rescue.TABLES))
        if args.file == "-":
            _send(reader)
        else:
            target = Path(os.path.realpath(args.file))
            _check_target(target, reader.path, whole=whole)
            backup.write(reader, target)
            output.say(f"Backed up to {target}.")
    output.warn(damage_warning(reader.path) if reader.damaged else "")
    return 0 if whole else 1


def restore(command: CommandLine) -> int:
    command.add_argument("file", metavar="FILE", help="the backup to put back, or - for standard input")
    args = command.read()
    folder = folders.data_folder(args.data)
    if args.file == "-":
        with TemporaryDirectory() as scratch:
            with (source := Path(scratch, FILE_NAME)).open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            kept = backup.restore(source, folder, "the file")
    elif Path(args.file).is_file():
        kept = backup.restore(Path(args.file).resolve(), folder, args.file)
    else:
        raise UserError(f"there is no file {args.file}. Name one that `pegbox backup` wrote.")
    output.say(f"Restored {folder / FILE_NAME}." + (f" What was there is kept as {kept}." if kept else ""))
    return 0


def _send(reader: Reader) -> None:
    if sys.stdout.isatty():
        raise UserError("a backup is not text. Name a file for it.")
    with TemporaryDirectory() as scratch:
        backup.write(reader, path := Path(scratch, FILE_NAME))
        with path.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)


def _check_target(target: Path, live: Path, *, whole: bool) -> None:
    if not target.parent.is_dir():
        raise UserError(f"there is no folder {target.parent}. Make it, or name another file.")
    in_data_folder = target.parent.samefile(live.parent) or target.with_name("pegbox.lock").exists()
    if target == live.resolve() or (in_data_folder and target.name.lower().startswith("pegbox.")):
        raise UserError(f"{target} belongs to the data that Pegbox plays on. Name another file.")
    if target.exists() and not _is_backup(target):
        raise UserError(f"{target} exists, and is not a Pegbox backup. Name another file.")
    if target.exists() and not whole:
        raise UserError(f"{live} is damaged, so {target} may hold more than it does. Name another file.")


def _is_backup(path: Path) -> bool:
    if not path.is_file() or size_of(path, "-wal"):  # one with a log has been played on
        return False
    with path.open("rb") as file:
        return file.read(72)[68:] == backup.MARK
