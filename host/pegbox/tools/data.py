"""The commands for the stored data: `scores`, `usage`, `backup` and `restore`.

A backup may be `-`, by which `pegbox-kiosk` passes a file that the service's user cannot reach.
"""

import logging
import os
import shutil
import sys
from argparse import Namespace
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pegbox.config import folders
from pegbox.core.notices import Notices
from pegbox.core.plugins import require_known
from pegbox.errors import UserError, printable
from pegbox.options import CommandLine, whole
from pegbox.store import backup, rescue
from pegbox.store.backup import keep_before_clearing
from pegbox.store.database import Database
from pegbox.store.reader import Reader, damage_warning, reading
from pegbox.store.scores import TOP, Score, Scores, Table, clock_text
from pegbox.store.sqlite_file import FILE_NAME, size_of
from pegbox.store.usage import UsageRow, by_period
from pegbox.tools import output


def scores(command: CommandLine) -> int:
    command.add_game(optional=True)
    either = command.add_mutually_exclusive_group().add_argument
    either("--clear", action="store_true", help="delete the game's scores, or all, keeping a backup")
    either("--remove", type=whole, metavar="ID", help="delete one score")
    args = output.read_flags(command, either)
    folder = output.existing_folder(args.data)
    with reading(folder) as reader:
        tables = reader.tables()
        if args.game is not None:
            installed = [source.id for source in folders.find_sources(args.config, args.plugin)]
            require_known(args.game, installed + [table.game for table in tables])
        tables = [table for table in tables if args.game in (None, table.game)]
        if not args.clear and args.remove is None:
            _print(args, reader, tables)
            output.warn(damage_warning(reader.path) if reader.damaged else "", reader.odd_scores(args.game))
            return 0 if reader.is_whole("scores") else 1
        any_scores = bool(tables or reader.odd_scores(args.game))
    # With no scores, no database is made, and no backup takes the place of one that has some.
    kept = keep_before_clearing(folder) if args.clear and any_scores else None
    removed = _remove(folder, args.game, args.remove) if any_scores else 0
    if args.remove is not None and not removed:
        raise UserError(f"there is no score {args.remove}. `pegbox scores` shows the ids.")
    print(f"Removed {removed} score{'s' * (removed != 1)}.")
    if kept:
        output.say(f"A backup from before is kept as {kept}.")
    return 0


def usage(command: CommandLine) -> int:
    command.add_argument("--by", choices=("day", "month"), help="one row for each, with all games together")
    args = output.read_flags(command, command.add_mutually_exclusive_group().add_argument)
    with reading(output.existing_folder(args.data)) as reader:
        rows = by_period(reader.usage(), args.by) if args.by else reader.usage()
        output.warn(damage_warning(reader.path) if reader.damaged else "", reader.odd_usage())
        whole = reader.is_whole("usage")
    if args.json or args.csv:
        output.write(args, UsageRow._fields, rows)
    elif rows:
        lines = [
            (row.date, row.game or "(all)", *map(str, row[2:-1]), clock_text(row.seconds)) for row in rows
        ]
        print("\n".join(output.columns([(*UsageRow._fields[:-1], "time"), *lines])))
    else:
        print("Nothing has been played yet.")
    return 0 if whole else 1


def _remove(folder: Path, game: str | None, score_id: int | None) -> int:
    logging.getLogger(Database.__module__).setLevel(logging.ERROR)  # its troubles are told below, once
    notices = Notices()
    with closing(Database(folder, notices)) as db:
        removed = Scores(db).remove(game, score_id)
    if db.failure:
        raise UserError(f"nothing was removed from {db.path}. {' '.join(notices.texts())}")
    output.warn(*notices.texts())
    return removed


def _print(args: Namespace, reader: Reader, tables: list[Table]) -> None:
    if args.json or args.csv:
        output.write(args, Score._fields, reader.scores(args.game))
    else:
        print("\n\n".join(_table(reader, table) for table in tables) or "No scores yet.")


def _table(reader: Reader, table: Table) -> str:
    high = (score for score in reader.scores(table.game, table.board) if score.won or score.score > 0)
    top = list(islice(high, TOP))
    best = ", best " + (top[0].result or f"{top[0].score} points") if top else ""
    board, redrawn, _fingerprint = table.board.partition("\n")
    board += " (an earlier drawing)" if redrawn else ""
    title = printable(f"{table.game}, {board}. Played {table.played}, won {table.won}{best}")
    rows = [["place", "initials", "result", "won", "score", "time", "assisted", "id"]]
    for place, score in enumerate(top, 1):
        won, assisted = ("yes" if fact else "no" for fact in (score.won, score.assisted))
        cells = (score.initials or "-", score.result, won, score.score, clock_text(score.seconds), assisted)
        rows.append([str(cell) for cell in (place, *cells, score.id)])
    return "\n  ".join([title, *(output.columns(rows) if top else ())])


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
