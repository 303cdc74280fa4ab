"""Eptaxia's hints: a jump proven to lead to a full tour, or how far back the last such chance was."""

from collections.abc import Generator, Iterator

from pegbox import Hint, ngettext
from pegbox import gettext as _
from pegbox_eptaxia.board import Board, Path, Square, name
from pegbox_eptaxia.hopeless import lost_text, no_tour_text, why_dead_start
from pegbox_eptaxia.reasons import Reason, plainest_harm, why_jump, why_lost, why_start
from pegbox_eptaxia.solver.search import BUDGET, OutOfWork, Search

Thinking = Generator[None, None, Hint]

_GLANCE = 60_000  # the work that the most natural jump gets to itself


def hint(board: Board, path: Path, budget: int = BUDGET) -> Iterator[Hint | None]:
    """Advice for a game that is not won. `Hint.about` is the squares named, or a rewind's `Mistake`."""
    yield None  # the first hint's first step has already paid for importing the coach
    search = Search(board, budget)
    try:
        answer = yield from (_go_on(search, board, path) if path else _begin(search, board))
    except OutOfWork:
        answer = Hint(_("I do not know: there are too many routes to check."))
    yield answer


def _begin(search: Search, board: Board) -> Thinking:
    tour = yield from search.any_tour()
    return _play(tour[0], why_start(board, tour[0])) if tour else Hint(no_tour_text())


def _go_on(search: Search, board: Board, path: Path) -> Thinking:
    if square := (yield from _winning_jump(search, board, path)):
        return _play(square, why_jump(board, path, square))
    try:
        kept = yield from _last_chance(search, board, path)
        harm = plainest_harm(board, path[: kept + 1])
        # A better move is named only for want of a reason. A better start also shows that there is a tour.
        cause = harm if harm and kept else (yield from _better(search.budget, board, path[:kept]))
    except OutOfWork:
        return Hint(" ".join((lost_text(), _("I do not know how far to go back."))))
    if cause is None:
        return Hint(no_tour_text())
    text, mistake = why_lost(path[: kept + 1], harm or cause)
    rewind = len(path) - kept
    advice = ngettext("Take back {count} move.", "Take back {count} moves.", rewind).format(count=rewind)
    return Hint(f"{text} {advice}", rewind=rewind, about=mistake)


def _winning_jump(search: Search, board: Board, path: Path) -> Generator[None, None, Square | None]:
    if not (jumps := board.ways_on(path[-1], path)):
        return None
    # A player can learn to pick the jump with the fewest ways on, so that is preferred if it wins.
    natural = min(jumps, key=lambda square: len(board.ways_on(square, path)))
    if (yield from _wins_within(min(_GLANCE, search.budget), board, (*path, natural))):
        return natural
    tour = yield from search.tour(path)
    return tour[len(path)] if tour else None


def _wins_within(budget: int, board: Board, path: Path) -> Generator[None, None, bool]:
    try:
        return len(path) < board.size and bool((yield from Search(board, budget).tour(path)))
    except OutOfWork:
        return False


def _last_chance(search: Search, board: Board, path: Path) -> Generator[None, None, int]:
    """How many moves of a lost `path` can stay."""
    # Lost positions are mostly refuted at once, so stepping back beats halving.
    kept = 0 if why_dead_start(board, path[0]) else len(path) - 1
    while kept and not (yield from search.tour(path[:kept])):
        kept -= 1
    return kept


def _better(budget: int, board: Board, kept: Path) -> Generator[None, None, Square | None]:
    """A move that wins after those that are kept, unless the board has no tour."""
    afresh = Search(board, budget)  # so that it finds the move that the next hint will give
    if kept:
        return (yield from _winning_jump(afresh, board, kept))
    tour = yield from afresh.any_tour()
    return tour[0] if tour else None


def _play(square: Square, reason: Reason) -> Hint:
    return Hint(reason.text, move=name(square), about=reason.squares)
