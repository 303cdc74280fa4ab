"""Which squares of a board a tour can start on."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pegbox_eptaxia.board import Board, Path, Square
from pegbox_eptaxia.hopeless import why_dead_start
from pegbox_eptaxia.solver.search import OutOfWork, Search, at_once

# In the search's units of work. The first painting of a board waits for this.
BUDGET = 300_000
_FIRST_SHARE = 30_000  # so that one awkward start cannot use it all


class Starts(NamedTuple):
    """Both are proven. A start that the budget did not settle is in neither."""

    good: frozenset[Square]
    dead: frozenset[Square]


@lru_cache(maxsize=16)
def starts_of(board: Board) -> Starts:
    good: set[Square] = set()
    dead = {square for square in board.squares() if why_dead_start(board, square)}
    left = BUDGET
    for share in (_FIRST_SHARE, BUDGET):
        for start in board.squares():
            if left <= 0 or start in good or start in dead:
                continue
            search = Search(board, budget := min(share, left))
            with suppress(OutOfWork):
                tour = at_once(search.tour((start,)))
                if board.closed:  # a loop passes through every square, so one start settles them all
                    (good if tour else dead).update(board.squares())
                elif tour:
                    _add_ends(board, tour, good)
                else:
                    dead.add(start)
            left -= budget - search.budget
    return Starts(frozenset(good), frozenset(dead))


def _add_ends(board: Board, tour: Path, good: set[Square]) -> None:
    """Add the starts that follow from one tour, with no more search.

    A tour can be played backwards. And if its start is one jump from a later square, the stretch
    before that square can be turned round, which gives a tour with another start.
    """
    tours = [tour, tour[::-1]]
    good.update((tour[0], tour[-1]))
    while tours:
        tour = tours.pop()
        for joint in map(tour.index, board.neighbours(tour[0])):
            if tour[joint - 1] not in good:
                good.add(tour[joint - 1])
                tours.append(tour[:joint][::-1] + tour[joint:])
