"""`pegbox scores`."""

import csv
import json
import logging
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from pegbox.cli import flags
from pegbox.cli.games import find_sources, require_known
from pegbox.config import folders
from pegbox.core.errors import UserError, printable
from pegbox.store.database import Database
from pegbox.store.scores import TOP, Score, Scores, Table, clock_text
from pegbox.store.sqlite_file import FILE_NAME


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser, optional=True)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--json", action="store_true", help="print every score as JSON")
    either("--csv", action="store_true", help="print every score as CSV")
    either("--clear", action="store_true", help="delete the game's scores, or all of them")
    either("--remove", type=flags.whole, metavar="ID", help="delete one score")


def run(args: Namespace) -> int:
    folder = folders.data_folder(args.data)
    logging.getLogger(Database.__module__).setLevel(logging.ERROR)  # its troubles are told below, once
    # Looking at no scores must not create a database where the game will look for one.
    with (
        TemporaryDirectory() if not (folder / FILE_NAME).exists() else nullcontext(folder) as place,
        closing(Database(Path(place))) as db,
    ):
        if not db.readable:
            raise UserError(f"cannot read {db.path}. {db.trouble} `pegbox doctor` may say more.")
        try:
            _run(args, db)
        finally:
            for news in db.news:
                print(f"pegbox: {news}", file=sys.stderr)
    return 0


def _run(args: Namespace, db: Database) -> None:
    book = Scores(db)
    tables = book.tables()
    if args.game is not None:
        installed = [source.id for source in find_sources(args.config, args.plugin)]
        require_known(args.game, installed + [table.game for table in tables])
    if not args.clear and args.remove is None:
        limit = -1 if args.json or args.csv else TOP
        wanted = [table for table in tables if args.game in (None, table.game)]
        _print(args, {table: book.ranking(table.game, table.board, limit) for table in wanted})
        return
    removed = book.remove(args.game, args.remove)
    if db.trouble:
        raise UserError(f"nothing was removed from {db.path}. {db.trouble}")
    if args.remove is not None and not removed:
        raise UserError(f"there is no score {args.remove}. `pegbox scores` shows the ids.")
    print(f"Removed {removed} score{'s' * (removed != 1)}.")


def _print(args: Namespace, rankings: dict[Table, list[Score]]) -> None:
    everything = [score for ranking in rankings.values() for score in ranking]
    if args.json:
        print(json.dumps([score._asdict() for score in everything], indent=2))
    elif args.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([Score._fields, *(map(_cell, score) for score in everything)])
    else:
        print("\n\n".join(_table(*item) for item in rankings.items() if item[1]) or "No scores yet.")


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    parts = printable(value).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts)


def _table(table: Table, ranking: list[Score]) -> str:
    rows = [("place", "initials", "result", "score", "time", "assisted", "id")]
    for place, score in enumerate(ranking, 1):
        time, assisted = clock_text(score.seconds), "yes" if score.assisted else "no"
        rows.append(
            (str(place), score.initials or "-", score.result, str(score.score), time, assisted, str(score.id))
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    title = f"{table.game}, {table.board}. {table.summary(ranking)}"
    return "\n".join(map(printable, (title, *lines)))
