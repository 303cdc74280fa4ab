"""Boards, squares and jumps, and what can be told about a tour without searching."""

import re
from typing import NamedTuple

from pegbox import Illegal

Square = tuple[int, int]  # (right, up) from a1
COLUMNS = "abcdefghijkl"
# Peg n is JUMPS[n - 1]: clockwise from the top.
JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


class Board(NamedTuple):
    cols: int
    rows: int
    closed: bool = False
    holes: frozenset[Square] = frozenset()

    @property
    def size(self) -> int:
        return self.cols * self.rows - len(self.holes)

    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.rows) for x in range(self.cols) if (x, y) not in self.holes]

    def has(self, square: Square) -> bool:
        return 0 <= square[0] < self.cols and 0 <= square[1] < self.rows and square not in self.holes

    def neighbours(self, square: Square) -> list[Square]:
        landings = (jump(square, peg) for peg in range(1, len(JUMPS) + 1))
        return [landing for landing in landings if self.has(landing)]


def jump(square: Square, peg: int) -> Square:
    right, up = JUMPS[peg - 1]
    return square[0] + right, square[1] + up


def is_jump(start: Square, end: Square) -> bool:
    return (end[0] - start[0], end[1] - start[1]) in JUMPS


def is_dark(square: Square) -> bool:
    """As on a chessboard, a1 is dark."""
    return sum(square) % 2 == 0


def name(square: Square) -> str:
    return f"{COLUMNS[square[0]]}{square[1] + 1}"


def read_square(text: str) -> Square:
    """The square that `text` names, which may be off the board."""
    if not (parts := re.fullmatch(r"([a-z])([0-9]{1,3})", "".join(text.lower().split()))):
        raise Illegal(f"{text[:20]!r} is not a square. Give a letter and a number, like a1.")
    return ord(parts[1]) - ord("a"), int(parts[2]) - 1


def why_no_tour(board: Board) -> str:
    """Why a board without holes has no tour; empty if it has one. Closed tours follow Schwenk's theorem."""
    sides = short, long = min(board.cols, board.rows), max(board.cols, board.rows)
    size = f"{board.cols}x{board.rows}"
    if board.holes:
        return ""
    if sides == (3, 3):
        return "A 3x3 board has no tour: no jump reaches its centre. Try 3x4."
    if sides in ((3, 5), (3, 6), (4, 4)):
        return f"A {size} board has no tour: every route strands a square. Try 3x7 or 4x5."
    if board.closed and short % 2 and long % 2:
        return f"A {size} board has no closed tour: a loop needs an even number of squares. Try 6x6."
    if board.closed and short == 4:
        return "A board four squares wide has no closed tour: a tour must end on its edge lines. Try 6x6."
    if board.closed and sides in ((3, 4), (3, 8)):
        return f"A {size} board has no closed tour: it is too narrow to get back. Try 3x10."
    return ""


def why_dead_start(board: Board, start: Square) -> str:
    """Why no tour begins on `start`, if its colour or the four-wide rule shows it; else empty."""
    same = sum(is_dark(square) == is_dark(start) for square in board.squares())
    other = board.size - same
    this, that = ("dark", "light") if is_dark(start) else ("light", "dark")
    if abs(same - other) > (0 if board.closed else 1):
        return f"No tour fits: every jump changes colour, but {same} squares are {this} and {other} {that}."
    if same < other:
        return (
            f"No tour starts on {name(start)}: every jump changes colour, and there is "
            f"one more {that} square than {this}. Start on a {that} one."
        )
    across = [place for side, place in zip((board.cols, board.rows), start, strict=True) if side == 4]
    if not board.holes and any(place in (1, 2) for place in across):
        return (
            f"No tour starts on {name(start)}: on a board four wide, the outer lines jump only "
            "to the inner two. Start on an outer line."
        )
    return ""
