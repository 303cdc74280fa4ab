"""The nearest board that has a tour, for someone whose picture has none."""

from collections.abc import Iterator
from contextlib import suppress

from pegbox_eptaxia.board import Board, Square
from pegbox_eptaxia.solver.graph import Graph, members, reachable
from pegbox_eptaxia.solver.search import OutOfWork, Search, at_once

MOST_CHANGES = 3
# In the search's units of work. Each number of changes has a budget of its own.
BUDGET = 500_000
_BUDGET_PER_BOARD = 60_000
_WORK_TO_CUT_A_SQUARE = 30


def nearest_with_a_tour(board: Board) -> Board | None:
    """One of the same size, with the fewest squares added or taken away that the budget can prove."""
    frame = Graph(board._replace(holes=frozenset()))
    places = sorted(members(frame.everything), key=lambda place: -_outline(board, frame.squares[place]))
    for changes in range(1, MOST_CHANGES + 1):
        left = BUDGET
        for squares in _candidates(frame, frame.set_of(board.squares()), places, changes):
            left -= board.size
            if squares:
                holes = frozenset(frame.squares[hole] for hole in members(frame.everything ^ squares))
                search = Search(changed := board._replace(holes=holes), _BUDGET_PER_BOARD)
                with suppress(OutOfWork):
                    if at_once(search.any_tour()):
                        return changed
                left -= _BUDGET_PER_BOARD - search.budget + _WORK_TO_CUT_A_SQUARE * board.size
            if left <= 0:
                break
    return None


def _outline(board: Board, place: Square) -> int:
    """How many sides of `place` are on the shape's outline. A change there spoils a drawing least."""
    x, y = place
    return sum(
        board.has(beside) != board.has(place) for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    )


def _candidates(frame: Graph, squares: int, places: list[int], changes: int) -> Iterator[int]:
    """The sets of squares that are `changes` of the `places` away, and have no plain fault.

    It yields 0 for each that it looks at and passes over, so that this work is counted too.
    """
    lead = 2 * (squares & frame.dark).bit_count() - squares.bit_count()
    if abs(lead) - changes > (0 if frame.board.closed else 1):
        return
    ways = {place: (frame.jumps[place] & squares).bit_count() for place in members(squares)}
    faulty = _faulty(ways, frame.board.closed)
    yield squares if not changes and not faulty and _hang_together(frame, squares) else 0
    if not changes:
        return
    # A square with too few ways in must go, or else get a new neighbour.
    cures = 0 if faulty else frame.everything
    for place in faulty:
        cures |= 1 << place | frame.jumps[place] & ~squares
    for place in [place for place in places if cures >> place & 1]:
        # Every set with this change is found now, so later ones do without it.
        places = [other for other in places if other != place]
        yield from _candidates(frame, squares ^ 1 << place, places, changes - 1)


def _hang_together(frame: Graph, squares: int) -> bool:
    return bool(squares) and reachable(next(members(squares)), frame.jumps, squares) == squares


def _faulty(ways: dict[int, int], closed: bool) -> list[int]:
    """Squares that cannot all stay as they are: one with no way in, or too many dead ends."""
    if cut_off := [place for place, count in ways.items() if not count]:
        return cut_off[:1]
    ends, dead_ends = 0 if closed else 2, [place for place, count in ways.items() if count == 1]
    return dead_ends[: ends + 1] if len(dead_ends) > ends else []
