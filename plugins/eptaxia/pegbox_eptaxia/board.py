"""Boards, squares and jumps."""

import re
from typing import NamedTuple

from pegbox import Illegal

Square = tuple[int, int]  # (right, up) from a1
Path = tuple[Square, ...]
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

    def ways_on(self, square: Square, path: Path) -> list[Square]:
        """The squares one jump from `square` that `path` has not visited."""
        return [other for other in self.neighbours(square) if other not in path]

    def outer_lines(self, axis: int) -> frozenset[Square]:
        """If there are just four columns (axis 0) or rows (axis 1), the squares of the first and last.

        No jump joins two of them. Holes can leave a larger board with only four.
        """
        lines = [square[axis] for square in self.squares()]
        first, last = min(lines), max(lines)
        return frozenset(s for s in self.squares() if last - first == 3 and s[axis] in (first, last))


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
    """The square that `text` names, which may be off the board. Chess players write a1 as Na1."""
    if not (parts := re.fullmatch(r"n?([a-z])([0-9]{1,3})", "".join(text.lower().split()))):
        raise Illegal(f"{text[:20]!r} is not a square. Give a letter and a number, like a1.")
    return ord(parts[1]) - ord("a"), int(parts[2]) - 1
