"""A board as numbered squares. A set of squares is a whole number, with bit n for square n."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from pegbox_eptaxia.board import Board, Square, is_dark


def members(squares: int) -> Iterator[int]:
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def reachable(start: int, jumps: Sequence[int], within: int) -> int:
    """The squares of `within` that can be reached from `start` without leaving it."""
    unseen, frontier = within, jumps[start] & within
    while frontier:
        unseen ^= frontier
        onward = 0
        for square in members(frontier):
            onward |= jumps[square]
        frontier = onward & unseen
    return within ^ unseen


class Graph:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.squares = board.squares()
        self.number = {square: number for number, square in enumerate(self.squares)}
        self.jumps = [self.set_of(board.neighbours(square)) for square in self.squares]
        self.everything = self.set_of(self.squares)
        self.dark = self.set_of(filter(is_dark, self.squares))
        self.outer = self.set_of(board.outer_lines(0) or board.outer_lines(1))

    def set_of(self, squares: Iterable[Square]) -> int:
        return sum(1 << self.number[square] for square in squares)

    def finishes(self, path: Sequence[Square]) -> int:
        """The free squares that a tour could end on, going by colour and by the way home."""
        free = self.everything ^ self.set_of(path)
        others = free & (~self.dark if is_dark(path[-1]) else self.dark)
        same = free ^ others
        # Every jump changes colour, so the free squares come in turns: other, same, other, same...
        last = {0: same, 1: others}.get(others.bit_count() - same.bit_count(), 0)
        return last & self.jumps[self.number[path[0]]] if self.board.closed else last


@lru_cache(maxsize=4)
def graph_of(board: Board) -> Graph:
    return Graph(board)
