"""Why a tour cannot be finished, when there is a reason that the player can see on the board."""

from collections.abc import Sequence

from pegbox_eptaxia.board import Board, Square, is_dark, name, why_dead_start
from pegbox_eptaxia.solver.graph import Graph, graph_of, members, reachable

_SEARCHED = "I checked every way on from here, and none makes a full tour."


def why_lost(board: Board, path: Sequence[Square]) -> str:
    """The plainest reason why `path`, which is known to be lost, is so."""
    if reason := why_dead_start(board, path[0]):
        return reason
    graph = graph_of(board)
    knight, free = graph.number[path[-1]], graph.everything ^ graph.set_of(path)
    home = graph.jumps[graph.number[path[0]]]
    if not free:
        return f"The last square is not a jump from the start, {name(path[0])}."
    if cut_off := free ^ reachable(knight, graph.jumps, free):
        # The square with the fewest free neighbours is the easiest to check.
        square = min(members(cut_off), key=lambda square: (graph.jumps[square] & free).bit_count())
        return f"The knight can no longer reach {name(graph.squares[square])}."
    if board.closed and not home & free:
        return f"There is no way home: every square one jump from {name(path[0])} is used."
    return _why_dead_ends_lose(graph, path, free) or _SEARCHED


def _why_dead_ends_lose(graph: Graph, path: Sequence[Square], free: int) -> str:
    """A square with one way in has no way out, so the tour must end there."""
    in_play = free | graph.set_of(path[-1:])
    ends = [
        graph.squares[square] for square in members(free) if (graph.jumps[square] & in_play).bit_count() == 1
    ]
    if len(ends) > 1:
        return f"{name(ends[0])} and {name(ends[1])} are both dead ends, and a tour can end on only one."
    if not ends or graph.set_of(ends) & graph.finishes(path):
        return ""
    if graph.board.closed:
        return f"{name(ends[0])} is a dead end, and it is not a jump from the start, {name(path[0])}."
    colour = "light" if is_dark(ends[0]) else "dark"
    return (
        f"{name(ends[0])} is a dead end, but jumps change colour, so the tour must end on a {colour} square."
    )
