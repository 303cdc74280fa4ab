"""What is searched for a tour with no hint asked: surprise boards, pictures, and play on small boards."""

from collections.abc import Generator
from functools import lru_cache
from random import Random

from pegbox import Illegal
from pegbox import gettext as _
from pegbox_eptaxia.board import Board, Path, is_dark
from pegbox_eptaxia.hopeless import dark_lead
from pegbox_eptaxia.puzzles import write_words
from pegbox_eptaxia.solver.search import OutOfWork, Search, at_once

# These are in the search's units of work. The first three shape what a seed deals, as the search does.
DEAL_BUDGET = 3_000_000
_BUDGET_PER_BOARD = 60_000  # an awkward board costs more to settle than another does to cut
_WORK_TO_CUT_A_SQUARE = 30
_PICTURE_BUDGET = 1_000_000


def surprise(plain: Board, gaps: int, rng: Random) -> Generator[None, None, str]:
    """A puzzle with `gaps` random holes and a tour. Raises Illegal if none is found within the budget."""
    # Every jump changes colour, so the holes must leave the colours level, or for an open tour one apart.
    dark_shares = [
        dark
        for dark in range(gaps + 1)
        if abs(dark_lead(plain) - dark + (gaps - dark)) <= (0 if plain.closed else 1)
    ]
    if not dark_shares:
        raise Illegal(_("A closed tour needs an even number of squares. Add or take away one hole."))
    budget = DEAL_BUDGET
    while budget > 0 and plain.size - gaps >= 2:
        yield None
        # Of Random's methods, only random() is promised to give the same numbers in every Python.
        squares = sorted(plain.squares(), key=lambda square: rng.random())
        dark = dark_shares[int(rng.random() * len(dark_shares))]
        darks, lights = ([s for s in squares if is_dark(s) == shade] for shade in (True, False))
        board = plain._replace(holes=frozenset(darks[:dark] + lights[: gaps - dark]))
        search = Search(board, _BUDGET_PER_BOARD)
        try:
            if (yield from search.any_tour()):
                return write_words(board)
        except OutOfWork:
            pass  # not proven, so not dealt
        budget -= _BUDGET_PER_BOARD - search.budget + _WORK_TO_CUT_A_SQUARE * plain.size
    raise Illegal(_("I found no tour with that many holes. Try fewer, or a larger board."))


@lru_cache(maxsize=64)
def has_tour(board: Board) -> bool | None:
    """None if the search cannot settle it."""
    try:
        return at_once(Search(board, _PICTURE_BUDGET).any_tour()) is not None
    except OutOfWork:
        return None


@lru_cache(maxsize=64)
def is_lost(board: Board, path: Path) -> bool:
    """True only if the search proves that no tour begins with `path`, which leaves a square free."""
    try:
        return at_once(Search(board, _BUDGET_PER_BOARD).tour(path)) is None
    except OutOfWork:
        return False
