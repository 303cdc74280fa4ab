"""Why a jump is good or a tour is lost, in terms that the player can check on the board."""

from typing import NamedTuple

from pegbox import gettext as _
from pegbox_eptaxia.board import Board, Path, Square, is_dark, name
from pegbox_eptaxia.hopeless import why_dead_start
from pegbox_eptaxia.solver.graph import graph_of, members, reachable


class Reason(NamedTuple):
    text: str
    squares: tuple[Square, ...] = ()  # those that the text names, for the painter to mark


class Mistake(NamedTuple):
    """What a rewind names, besides the move that lost the tour."""

    spoilt: tuple[Square, ...] = ()  # the squares that it left in trouble
    better: Square | None = None  # if there are none, the move that would have won


def why_start(board: Board, start: Square) -> Reason:
    if len(board.neighbours(start)) == min(len(board.neighbours(square)) for square in board.squares()):
        return _naming(
            _("Start on {square}. It has the fewest ways in, so it is hard to reach later."), start
        )
    return _naming(_("Start on {square}. I found a full tour from there."), start)


def why_jump(board: Board, path: Path, square: Square) -> Reason:
    """The plainest reason for a jump that is known to lead to a full tour."""
    ways = {landing: len(board.ways_on(landing, path)) for landing in board.ways_on(path[-1], path)}
    others = [other for other in ways if other != square]
    if not others:
        return _naming(_("Jump to {square}. It is the only jump left."), square)
    if ways[square] == 1:
        # Translators: a "way on" is a jump from that square to one that is not yet visited.
        text = _("Jump to {square} now. It has only one way on, so any other jump makes it a dead end.")
        return _naming(text, square)
    for other in others:
        if lost := _split_off(board, (*path, other)):
            text = _("Jump to {square}. A jump to {other} would cut off {lost} from the rest.")
            return _naming(text, square, other=other, lost=lost)
        if board.closed and board.ways_on(path[0], path) == [other]:
            return _naming(
                _("Jump to {square}. Keep {other} free: it is the last way home."), square, other=other
            )
    tightest = min(others, key=ways.__getitem__)
    if ways[tightest] < ways[square]:
        text = _("Jump to {square}. {other} has fewer ways on, but I found no full tour that way.")
        return _naming(text, square, other=tightest)
    for beyond in board.ways_on(square, path):
        if len(board.ways_on(beyond, path)) == 2:
            text = _("Jump to {square}. It is one of only two ways into {other}, which is easily cut off.")
            return _naming(text, square, other=beyond)
    return _naming(_("Jump to {square}. It has the fewest ways on, so it is the easiest to cut off."), square)


def why_lost(path: Path, cause: Reason | Square) -> tuple[str, Mistake]:
    """Why the last move of `path` lost the tour: the harm that it did, or a move that would have won."""
    if len(path) == 1:
        blame, instead = _("The start on {square} lost the tour."), _("A start on {square} would have won.")
    else:
        blame, instead = _("The jump to {square} lost the tour."), _("A jump to {square} would have won.")
    blame = _naming(blame, path[-1]).text
    if isinstance(cause, Reason):
        return f"{blame} {cause.text}", Mistake(spoilt=cause.squares)
    return f"{blame} {_naming(instead, cause).text}", Mistake(better=cause)


def plainest_harm(board: Board, path: Path) -> Reason | None:
    """What a player can see to be wrong after the last move of `path`."""
    if text := why_dead_start(board, path[0]):
        return Reason(text)
    if lost := _split_off(board, path):
        # Translators: here and in "It left...", "it" is the jump or start that lost the tour.
        return _naming(_("It cut off {square} from the other free squares."), lost)
    if board.closed and not board.ways_on(path[0], path):
        return _naming(_("It left no way home to {square}."), path[0])
    return _why_dead_ends_lose(board, path)


def _split_off(board: Board, path: Path) -> Square | None:
    """If the free squares have fallen into parts that no jump joins, a square of a small one."""
    graph = graph_of(board)
    free = graph.everything ^ graph.set_of(path)
    first = next(members(free))
    part = 1 << first | reachable(first, graph.jumps, free)
    smaller = min(part, free ^ part, key=int.bit_count)
    return graph.squares[next(members(smaller))] if smaller else None


def _why_dead_ends_lose(board: Board, path: Path) -> Reason | None:
    """A square with one way in has no way out, so the tour must end there."""
    graph = graph_of(board)
    free = graph.everything ^ graph.set_of(path)
    in_play = free | graph.set_of(path[-1:])
    ends = [
        graph.squares[square] for square in members(free) if (graph.jumps[square] & in_play).bit_count() == 1
    ]
    if len(ends) > 1:
        text = _("It left {square} and {other} both dead ends, and a tour can end on only one.")
        return _naming(text, ends[0], other=ends[1])
    if not ends or graph.set_of(ends) & graph.finishes(path):
        return None
    if board.closed:
        return _naming(_("It left {square} a dead end, and that is not a jump from the start."), ends[0])
    if is_dark(ends[0]):
        return _naming(_("It left {square} a dead end, but the tour must end on a light square."), ends[0])
    return _naming(_("It left {square} a dead end, but the tour must end on a dark square."), ends[0])


def _naming(text: str, square: Square, **others: Square) -> Reason:
    names = {field: name(other) for field, other in others.items()}
    return Reason(text.format(square=name(square), **names), (square, *others.values()))
