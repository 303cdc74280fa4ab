"""`pegbox scores`."""

import csv
import json
import logging
import sys
from argparse import Namespace
from pathlib import Path

from pegbox.cli.games import find_sources, require_known
from pegbox.core import folders
from pegbox.core.database import FILE_NAME, Database
from pegbox.core.errors import UserError
from pegbox.core.scores import Score, Scores, Table, clock_text


def scores(args: Namespace) -> int:
    db = _open(folders.data_folder(args.data))
    book = Scores(db) if db else None
    tables = book.tables() if book else []
    if args.game is not None:
        installed = [source.id for source in find_sources(args.config, args.plugin)]
        require_known(args.game, installed + [table.game for table in tables])
    if args.clear or args.remove is not None:
        removed = book.remove(args.game, args.remove) if book else 0
        if db and db.trouble:
            raise UserError(f"nothing was removed from {db.path}. {db.trouble}")
        if args.remove is not None and not removed:
            raise UserError(f"there is no score {args.remove}. `pegbox scores` shows the ids.")
        print(f"Removed {removed} score{'s' * (removed != 1)}.")
    else:
        limit = -1 if args.json or args.csv else 10
        wanted = [table for table in tables if args.game in (None, table.game)]
        _print(
            args, {table: book.ranking(table.game, table.board, limit) for table in wanted} if book else {}
        )
    if db:
        db.close()
    return 0


def _open(folder: Path) -> Database | None:
    """Looking at no scores does not create a database."""
    if not (folder / FILE_NAME).exists():
        return None
    logging.getLogger(Database.__module__).setLevel(logging.ERROR)  # it is said once, below
    db = Database(folder)
    for news in db.news:
        print(f"pegbox: {news}", file=sys.stderr)
    if not db.readable:
        raise UserError(f"cannot read {db.path}. {db.trouble} `pegbox doctor` may say more.")
    return db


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
    parts = _printable(value).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts)


def _table(table: Table, ranking: list[Score]) -> str:
    best = ranking[0].result or ranking[0].score
    rows = [("place", "initials", "result", "score", "time", "assisted", "id")]
    for place, score in enumerate(ranking, 1):
        time, assisted = clock_text(score.seconds), "yes" if score.assisted else "no"
        rows.append(
            (str(place), score.initials or "-", score.result, str(score.score), time, assisted, str(score.id))
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    title = f"{table.game}, {table.board}: played {table.played}, won {table.won}, best {best}"
    return "\n".join(map(_printable, (title, *lines)))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
