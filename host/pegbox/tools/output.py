"""Printing text that may come from a plugin or a file, so that it cannot drive the terminal."""

import sys

from pegbox.errors import printable


def say(*lines: str) -> None:
    """Each stays one line, whatever is in it."""
    for line in lines:
        print(printable(line), flush=True)


def warn(*lines: str) -> None:
    for line in filter(None, lines):
        print("pegbox:", printable(line), file=sys.stderr)
