"""Puzzle text: `key=value` words, or a picture in which `#` is a square and `.` a hole."""

import re

from pegbox import Illegal, Option, read_puzzle
from pegbox import gettext as _
from pegbox_eptaxia.board import Board, Square, name, read_square

COLS = Option("cols", _("Columns"), low=3, high=12, default=7)
ROWS = Option("rows", _("Rows"), low=3, high=12, default=7)
# Translators: a switch. A closed tour ends one jump from its start.
CLOSED = Option("closed", _("Closed tour"), low=0, high=1, default=0)
# Translators: how many squares, chosen at random, are cut out of the board.
GAPS = Option("gaps", _("Random holes"), low=0, high=20, default=0, late=True)

_LONGEST_PICTURE = 10_000  # characters


def is_picture(puzzle: str) -> bool:
    return "#" in puzzle or puzzle.lstrip().startswith(".")


def read_words(puzzle: str) -> Board:
    words = read_puzzle(puzzle, "cols", "rows", "closed", "holes")
    cols, rows, closed = (option.read(words.get(option.key)) for option in (COLS, ROWS, CLOSED))
    plain = Board(cols, rows, bool(closed))
    holes = frozenset(square_on(plain, hole) for hole in words.get("holes", "").split(",") if hole)
    return plain._replace(holes=holes)


def write_words(board: Board) -> str:
    plain = f"cols={board.cols} rows={board.rows} closed={'yes' if board.closed else 'no'}"
    return f"{plain} holes={write_holes(board)}" if board.holes else plain


def write_holes(board: Board) -> str:
    return ",".join(map(name, sorted(board.holes, key=lambda hole: hole[::-1])))


def square_on(board: Board, text: str) -> Square:
    """The square or hole that `text` names."""
    x, y = square = read_square(text)
    if not (x < board.cols and 0 <= y < board.rows):
        # Only typed text gets here, so its writer knows the squares' names.
        corner = name((board.cols - 1, board.rows - 1))
        raise Illegal(f"{text.strip()[:20]} is off the board, which runs from a1 to {corner}.")
    return square


def read_picture(puzzle: str) -> Board:
    """Indents, blank lines and spaces between all the marks do not matter. `closed=yes` may be added."""
    if len(puzzle) > _LONGEST_PICTURE:
        raise Illegal(f"A picture may have at most {_LONGEST_PICTURE:,} characters.")
    # Some editors turn three dots into an ellipsis.
    text = puzzle.lower().replace("\N{HORIZONTAL ELLIPSIS}", "...")
    closed = re.search(r"closed\s*=\s*(\w*)", text)
    rows = _rows(text.replace(closed[0], "", 1) if closed else text)
    cols = max(map(len, rows), default=0)
    if not (COLS.low <= cols <= COLS.high and ROWS.low <= len(rows) <= ROWS.high):
        raise Illegal(
            f"The picture is {cols} wide and {len(rows)} high. Each must be from {COLS.low} to {COLS.high}."
        )
    holes = ((x, y) for y, row in enumerate(reversed(rows)) for x in range(cols) if row[x : x + 1] != "#")
    return Board(cols, len(rows), bool(CLOSED.read(closed[1] if closed else None)), frozenset(holes))


def write_picture(board: Board) -> str:
    """On one line."""
    rows = ("".join(".#"[board.has((x, y))] for x in range(board.cols)) for y in reversed(range(board.rows)))
    return "/".join(rows) + " closed=yes" * board.closed


def _rows(picture: str) -> list[str]:
    """From the top, without spaces. A row may leave out its last dots."""
    lines = [line.rstrip() for line in picture.splitlines() if line.strip()]
    if len(lines) == 1:  # as on a command line
        lines = lines[0].replace("/", " ").split()
    rows = ["".join(line.split()) for line in lines]
    ragged = len(set(map(len, rows))) > 1
    # Each row's indent, and whether its marks have spaces between them.
    styles = [(len(line) - len(line.lstrip()), len(line.split()) > 1) for line in lines]
    for number, (line, row, style) in enumerate(zip(lines, rows, styles, strict=True), 1):
        if stray := re.search(r"[^#.]", row):
            raise Illegal(
                f"Row {number} of the picture has {stray[0]!r}. Use # for a square and . for a hole."
            )
        # To drop a space that stands for a hole would give another board than the one that was drawn.
        if 1 < len(line.split()) < len(row) or (ragged and style != styles[0]):
            raise Illegal(f"Row {number} of the picture does not line up. Draw every hole as a dot.")
    return rows
