"""Printing records as JSON, CSV or columns. The first two print each record as it comes."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence

from pegbox.errors import printable

Record = Sequence[object]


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
        print(f"pegbox: {warning}", file=sys.stderr)


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    parts = (value if value.isprintable() else printable(value)).split(";")
    return ";".join(
        [f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts]
    )
