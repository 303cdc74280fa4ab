"""What commands print. Text from a plugin or a file cannot drive the terminal, or a spreadsheet."""

import csv
import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TextIO

from pegbox.config import folders
from pegbox.errors import UserError, printable
from pegbox.options import CommandLine

Record = Sequence[object]
# A spreadsheet that expects another separator ignores our quotes, and starts a cell after any of these.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\n]))(?=[ \t"]*[-=+@])')


def say(*lines: str) -> None:
    """Each stays one line, whatever is in it."""
    for line in lines:
        print(printable(line), flush=True)


def warn(*lines: str) -> None:
    for line in filter(None, lines):
        print("pegbox:", printable(line), file=sys.stderr)


def existing_folder(chosen: Path | None) -> Path:
    """The data folder. Only the default one may be missing, as it is until the first game."""
    if chosen and not chosen.is_dir():
        raise UserError(f"--data {chosen}: there is no such folder. Check its name.")
    return folders.data_folder(chosen)


def read_flags(command: CommandLine, either: Callable[..., object]) -> Namespace:
    """`either` adds a flag to those of which only one may be given."""
    either("--json", action="store_true", help="print every row as JSON")
    either("--csv", action="store_true", help="print every row as CSV")
    command.add_argument("--output", type=Path, metavar="FILE", help="write the CSV to a file, for Excel")
    args = command.read()
    if args.output and not args.csv:
        raise UserError("--output writes CSV. Add --csv.")
    if args.output and args.output.resolve().name.lower().startswith(("pegbox.db", "pegbox.lock")):
        raise UserError(f"{args.output} is named like the data that Pegbox plays on. Name another file.")
    return args


def write(args: Namespace, fields: Sequence[str], records: Iterable[Record]) -> None:
    """As --json or --csv asks."""
    if args.json:
        print_json(fields, records)
    elif args.output:
        with args.output.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
            _write_csv(file, fields, records)
    else:
        _write_csv(sys.stdout, fields, records)


def print_json(fields: Sequence[str], records: Iterable[Record]) -> None:
    # The layout of `indent=2`, which would need the whole list at once and Python's slow encoder.
    encode = json.JSONEncoder(separators=(",\n    ", ": ")).encode
    before = "["
    for record in records:
        sys.stdout.write(f"{before}\n  {{\n    {encode(dict(zip(fields, record, strict=True)))[1:-1]}\n  }}")
        before = ","
    print("[]" if before == "[" else "\n]")


def _write_csv(file: TextIO, fields: Sequence[str], records: Iterable[Record]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(fields)
    writer.writerows(map(_cell, record) for record in records)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows]


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    if not value.isprintable():  # a picture keeps its lines and tabs
        lines = re.split(r"\r\n?|\n", value)
        value = "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)
    return _FORMULA.sub("'", value)
