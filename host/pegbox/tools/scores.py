"""`pegbox scores` and `pegbox usage`."""

import logging
from argparse import Namespace
from contextlib import closing
from itertools import islice
from pathlib import Path

from pegbox.config import folders
from pegbox.core.notices import Notices
from pegbox.core.plugins import require_known
from pegbox.errors import UserError, printable
from pegbox.options import CommandLine, whole
from pegbox.store.backup import keep_before_clearing
from pegbox.store.database import Database
from pegbox.store.reader import Reader, damage_warning, reading
from pegbox.store.scores import TOP, Score, Scores, Table, clock_text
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
