"""Eptaxia's hints: a jump proven to lead to a full tour, or how far back the last such chance was."""

from collections.abc import Generator, Iterator

from pegbox import Hint
from pegbox_eptaxia.board import JUMPS, Board, Square, name, why_dead_start
from pegbox_eptaxia.reasons import why_lost
from pegbox_eptaxia.solver.search import BUDGET, OutOfWork, Path, Search

Thinking = Generator[None, None, Hint]


def hint(board: Board, path: Path, budget: int = BUDGET) -> Iterator[Hint | None]:
    """Advice for a game that is not won."""
    yield None  # the first hint's first step has already paid for importing the coach
    search = Search(board, budget)
    try:
        answer = yield from (_go_on(search, board, path) if path else _begin(search, board))
    except OutOfWork:
        answer = Hint("I do not know: there are too many routes to check. Try the jump with fewest ways on.")
        if not path:
            answer = Hint("I do not know where to start: there are too many routes to check.")
    yield answer


def _begin(search: Search, board: Board) -> Thinking:
    tour = yield from search.tour(*_starts(board))
    if tour is None:
        return _no_tour(board)
    start = name(tour[0])
    return Hint(f"Start on {start}. I found a full tour from there.", move=start)


def _go_on(search: Search, board: Board, path: Path) -> Thinking:
    if len(path) < board.size and (tour := (yield from search.tour(path))):
        return _jump(board, path, tour[len(path)])
    try:
        return (yield from _go_back(search, board, path))
    except OutOfWork:
        return Hint(f"{why_lost(board, path)} I do not know how many moves to take back.")


def _go_back(search: Search, board: Board, path: Path) -> Thinking:
    # Lost positions are mostly refuted at a glance, so stepping back beats halving.
    kept = 0 if why_dead_start(board, path[0]) else len(path) - 1
    while kept and not (yield from search.tour(path[:kept])):
        kept -= 1
    if not kept and not (yield from search.tour(*_starts(board))):
        return _no_tour(board)
    rewind = len(path) - kept
    return Hint(f"{why_lost(board, path)} Take back {rewind} move{'s' * (rewind > 1)}.", rewind=rewind)


def _starts(board: Board) -> list[Path]:
    """The starts that need trying, likeliest first: it pays to use up a tight corner at once."""
    squares = sorted(board.squares(), key=lambda square: len(board.neighbours(square)))
    # A loop passes through every square, and any tour can be played backwards from a dead end.
    if board.closed or len(board.neighbours(squares[0])) < 2:
        del squares[1:]
    return [(square,) for square in squares]


def _jump(board: Board, path: Path, square: Square) -> Hint:
    peg = JUMPS.index((square[0] - path[-1][0], square[1] - path[-1][1])) + 1
    free = [other for other in board.neighbours(square) if other not in path]
    if len(path) + 1 == board.size:
        why = "It is the last square!"
    elif len(free) == 1 and len(path) + 2 < board.size:
        why = "It has only one way on, so visit it now. I found a full tour from there."
    else:
        why = "I found a full tour from there."
    return Hint(f"Jump to {name(square)}, button {peg}. {why}", move=name(square))


def _no_tour(board: Board) -> Hint:
    kind = "closed tour" if board.closed else "full tour"
    return Hint(f"This board has no {kind}, wherever you start. Fill as many squares as you can.")
