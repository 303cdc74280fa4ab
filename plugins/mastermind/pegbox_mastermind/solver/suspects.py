"""The codes that could still be the secret, on a board of any size.

A million codes make too large a pool. So each code is cut into a tail, its last four pegs, and a
head, the pegs before those. One pool holds the tails, and each head keeps the subset that suits it.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pegbox_mastermind.codes import Board, Code, PlacedMarks, Row
from pegbox_mastermind.solver.pool import Pool, all_codes, members

_TAIL_PEGS = 4


class Suspects(NamedTuple):
    pool: Pool
    tails: dict[Code, int]  # by head; a head with no tails left is dropped

    @property
    def left(self) -> int:
        return sum(tails.bit_count() for tails in self.tails.values())

    def codes(self) -> Iterator[Code]:
        """Lowest first."""
        for head, tails in self.tails.items():
            for place in members(tails):
                yield head + self.pool.code(place)

    def holding(self, head: Code, colour: int, hole: int | None) -> int:
        """The tails that, after `head`, make a code with `colour` in `hole`, or in any hole."""
        if hole is None:
            return self.pool.everything if colour in head else self.pool.holding(colour)
        if hole < len(head):
            return self.pool.everything if head[hole] == colour else 0
        return self.pool.holding(colour, hole - len(head))

    def after(self, row: Row) -> "Suspects":
        """Those that would have given `row` its marks."""
        if isinstance(row.marks, PlacedMarks):  # such a board is too small to have heads
            fitting = self.tails.get((), 0) & self.pool.by_places(row.guess).get(row.marks.letters, 0)
            return Suspects(self.pool, {(): fitting} if fitting else {})
        guess, (black, white) = row.guess, row.marks
        by_blacks = self.pool.by_blacks(guess[-_TAIL_PEGS:])
        by_shared = cache(self.pool.by_shared)  # many heads leave the same pegs unmatched
        kept = {}
        for head, tails in self.tails.items():
            unmatched, blacks_due, shared_due = list(guess), black, black + white
            for hole, colour in enumerate(head):
                blacks_due -= colour == guess[hole]
                if colour in unmatched:
                    unmatched.remove(colour)
                    shared_due -= 1
            if 0 <= blacks_due < len(by_blacks) and 0 <= shared_due <= len(unmatched):
                fitting = tails & by_blacks[blacks_due] & by_shared(tuple(unmatched))[shared_due]
                if fitting:
                    kept[head] = fitting
        return Suspects(self.pool, kept)


def suspects(board: Board, rows: Iterable[Row] = ()) -> Suspects:
    """The codes that fit `rows`."""
    tail_pegs = min(board.pegs, _TAIL_PEGS)
    pool = _tail_pool(board._replace(pegs=tail_pegs, rows=0))
    heads = all_codes(board._replace(pegs=board.pegs - tail_pegs))
    tails = {head: pool.everything if board.repeats else pool.by_shared(head)[0] for head in heads}
    found = Suspects(pool, tails)
    for row in rows:
        found = found.after(row)
    return found


@lru_cache(maxsize=4)
def _tail_pool(board: Board) -> Pool:
    return Pool(board, all_codes(board))
