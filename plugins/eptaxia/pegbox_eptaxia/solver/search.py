"""Finds the rest of a tour, or proves that there is none, within a fixed amount of work."""

from collections.abc import Generator

from pegbox_eptaxia.board import Board, Path
from pegbox_eptaxia.solver.graph import graph_of, members
from pegbox_eptaxia.solver.links import Clash, Links

# Work is counted in squares looked at, so that a step takes about as long on any board.
BUDGET = 5_000_000
_WORK_PER_STEP = 6000
_FIRST_PATIENCE = 8  # clashes before the first restart


class OutOfWork(Exception):
    """The budget is spent, and nothing is proven either way."""


class _Restart(Exception):
    """This attempt has met too many clashes."""


def at_once(steps: Generator[None, None, Path | None]) -> Path | None:
    """A search's answer, for a caller that cannot yield. Raises OutOfWork."""
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        tour: Path | None = finished.value
        return tour


class Search:
    """Questions about one board. They share one budget, and what each learns of awkward squares."""

    def __init__(self, board: Board, budget: int = BUDGET) -> None:
        self._graph = graph_of(board)
        self.budget = budget  # what is left of it
        self._pause_at = budget
        self._clashes = [0] * (board.size + 1)  # by square, and one for the exit

    def any_tour(self) -> Generator[None, None, Path | None]:
        """A full tour from any start, or None if there is none. Raises OutOfWork."""
        board = self._graph.board
        # It pays to use up a tight corner at once.
        starts = sorted(board.squares(), key=lambda square: len(board.neighbours(square)))
        # A loop passes through every square, and any tour can be played backwards from a dead end.
        if board.closed or len(board.neighbours(starts[0])) < 2:
            del starts[1:]
        return self.tour(*((square,) for square in starts))

    def tour(self, *paths: Path) -> Generator[None, None, Path | None]:
        """A full tour that begins with one of `paths`, or None if there is none. Raises OutOfWork."""
        # An unlucky early choice can cost a search minutes. So each attempt soon gives up, and the
        # next, with more patience, begins at the squares that gave trouble.
        undecided, patience = list(paths), _FIRST_PATIENCE
        while undecided:
            for path in undecided[:]:
                try:
                    if (route := (yield from self._attempt(path, patience))) is not None:
                        return (*path, *(self._graph.squares[square] for square in route))
                    undecided.remove(path)
                except _Restart:
                    continue
            patience += patience // 2
        return None

    def _attempt(self, path: Path, patience: int) -> Generator[None, None, list[int] | None]:
        """Try a link; on a clash, go back to the latest link tried and do without it."""
        yield from self._spend(10 * self._graph.board.size)
        try:
            links = Links(self._graph, path)
            links.check_connected()
        except Clash:
            return None
        careful = patience > _FIRST_PATIENCE  # the check is slow, and most tours are found without it
        tried: list[tuple[Links, int, int]] = []
        clashed = False
        while clashed or links.missing:
            yield from self._spend((self._graph.board.size + 30) * (3 if careful else 1))
            try:
                if clashed:
                    links, one, other = tried.pop()
                    links.rule_out(one, other)
                else:
                    one, other = self._choose(links)
                    tried.append((links, one, other))
                    links = links.with_link(one, other)
                if careful:
                    links.check_connected()
                clashed = False
            except Clash as clash:
                if not tried:
                    return None
                self._clashes[clash.square] += 1
                clashed, patience = True, patience - 1
                if not patience:
                    raise _Restart from None
        return links.route()

    def _choose(self, links: Links) -> tuple[int, int]:
        """A link from the square with the least choice and the most clashes, to its tightest neighbour."""
        open_links, clashes = links.open, self._clashes
        _, square = min(
            [
                ((open_links[square].bit_count() - needs) / (1 + clashes[square]), square)
                for square, needs in enumerate(links.needs)
                if needs
            ]
        )
        return square, min(members(open_links[square]), key=lambda other: open_links[other].bit_count())

    def _spend(self, work: int) -> Generator[None, None, None]:
        self.budget -= work
        if self.budget < 0:
            raise OutOfWork
        if self.budget < self._pause_at:
            self._pause_at = self.budget - _WORK_PER_STEP
            yield None
