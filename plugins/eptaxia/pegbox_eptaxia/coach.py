"""Eptaxia's hints: a jump proven to lead to a full tour, or how far back the last such chance was."""

from collections.abc import Generator, Iterator

from pegbox import Hint, ngettext
from pegbox import gettext as _
from pegbox_eptaxia.board import Board, Path, Square, name
from pegbox_eptaxia.hopeless import why_dead_start
from pegbox_eptaxia.reasons import Reason, why_jump, why_lost, why_start
from pegbox_eptaxia.solver.search import BUDGET, OutOfWork, Search

Thinking = Generator[None, None, Hint]

_GLANCE = 60_000  # the work that the most natural jump gets to itself


def hint(board: Board, path: Path, budget: int = BUDGET) -> Iterator[Hint | None]:
    """Advice for a game that is not won. `Hint.about` has the squares that its text names."""
    yield None  # the first hint's first step has already paid for importing the coach
    search = Search(board, budget)
    try:
        answer = yield from (_go_on(search, board, path) if path else _begin(search, board))
    except OutOfWork:
        answer = Hint(_("I do not know: there are too many routes to check."))
    yield answer


def _begin(search: Search, board: Board) -> Thinking:
    tour = yield from search.any_tour()
    return _play(tour[0], why_start(board, tour[0])) if tour else _no_tour()


def _go_on(search: Search, board: Board, path: Path) -> Thinking:
    if jumps := board.ways_on(path[-1], path):
        # A player can learn to pick the jump with the fewest ways on, so that is preferred if it wins.
        natural = min(jumps, key=lambda square: len(board.ways_on(square, path)))
        if (yield from _wins_within(min(_GLANCE, search.budget), board, (*path, natural))):
            return _play(natural, why_jump(board, path, natural))
        if tour := (yield from search.tour(path)):
            return _play(tour[len(path)], why_jump(board, path, tour[len(path)]))
    reason = why_lost(board, path)
    try:
        rewind = yield from _moves_to_take_back(search, board, path)
    except OutOfWork:
        return Hint(" ".join((reason.text, _("I do not know how far to go back."))), about=reason.squares)
    if not rewind:
        return _no_tour()
    advice = ngettext("Take back {count} move.", "Take back {count} moves.", rewind).format(count=rewind)
    return Hint(f"{reason.text} {advice}", rewind=rewind, about=reason.squares)


def _wins_within(budget: int, board: Board, path: Path) -> Generator[None, None, bool]:
    try:
        return len(path) < board.size and bool((yield from Search(board, budget).tour(path)))
    except OutOfWork:
        return False


def _moves_to_take_back(search: Search, board: Board, path: Path) -> Generator[None, None, int]:
    """0 if the board has no tour."""
    # Lost positions are mostly refuted at once, so stepping back beats halving.
    kept = 0 if why_dead_start(board, path[0]) else len(path) - 1
    while kept and not (yield from search.tour(path[:kept])):
        kept -= 1
    return len(path) - kept if kept or (yield from search.any_tour()) else 0


def _play(square: Square, reason: Reason) -> Hint:
    return Hint(reason.text, move=name(square), about=reason.squares)


def _no_tour() -> Hint:
    return Hint(_("This board has no full tour, wherever you start. Fill as many squares as you can."))
