"""What the commands that read the data share. JSON and CSV print each record as it comes."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from pegbox.config import folders
from pegbox.errors import UserError, printable

Record = Sequence[object]
# A spreadsheet that expects another separator ignores our quotes, and starts a cell after any of these.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\n]))(?=[ \t"]*[-=+@])')


def existing_folder(chosen: Path | None) -> Path:
    """The data folder. Only the default one may be missing, as it is until the first game."""
    if chosen and not chosen.is_dir():
        raise UserError(f"--data {chosen}: there is no such folder. Check its name.")
    return folders.data_folder(chosen)


def print_json(fields: Sequence[str], records: Iterable[Record]) -> None:
    # The layout of `indent=2`, which would need the whole list at once and Python's slow encoder.
    encode = json.JSONEncoder(separators=(",\n    ", ": ")).encode
    before = "["
    for record in records:
        sys.stdout.write(f"{before}\n  {{\n    {encode(dict(zip(fields, record, strict=True)))[1:-1]}\n  }}")
        before = ","
    print("[]" if before == "[" else "\n]")


def print_csv(fields: Sequence[str], records: Iterable[Record]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(fields)
    writer.writerows(map(_cell, record) for record in records)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows]


def warn(*warnings: str) -> None:
    for warning in filter(None, warnings):
        print(f"pegbox: {printable(warning)}", file=sys.stderr)


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    if not value.isprintable():  # a picture keeps its lines and tabs
        lines = re.split(r"\r\n?|\n", value)
        value = "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)
    return _FORMULA.sub("'", value)
