"""A look back over a finished game: what each guess achieved, and which ones were wasted."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from pegbox_mastermind.codes import Board, Code, Row, ruled_out_by
from pegbox_mastermind.solver.pool import Pool
from pegbox_mastermind.solver.suspects import Suspects, suspects

_CODES = 300  # the most codes that a guess is judged against
_RIVALS = 12  # about how many of those it is compared with


class RowReview(NamedTuple):
    left: int  # codes that fit this row and all before it
    ignores: int | None  # for a poor guess, the first earlier row, counted from 1, that had ruled it out


@lru_cache(maxsize=8)
def review(board: Board, rows: tuple[Row, ...]) -> tuple[RowReview, ...]:
    fitting, reviews = suspects(board), []
    for index, row in enumerate(rows):
        ignores = ruled_out_by(board, rows[:index], row.guess)
        # A guess that cannot win may still be a good probe, but not on the last row.
        poor = ignores and (index == board.rows - 1 or _tells_little(board, fitting, row.guess))
        fitting = fitting.after(row)
        reviews.append(RowReview(fitting.left, ignores if poor else None))
    return tuple(reviews)


def _tells_little(board: Board, fitting: Suspects, guess: Code) -> bool:
    """Whether it tells nothing, or under half as much as a guess that could have won.

    One that divides the codes left by 3, on average, tells half as much as one that divides them by 9.
    """
    codes = list(fitting.codes()) if fitting.left <= _CODES else _sample(fitting)
    pool = Pool(board, codes)

    def cost(code: Code) -> int:
        return sum(part.bit_count() ** 2 for part in pool.split(code))

    best = min(map(cost, codes[:: 1 + len(codes) // _RIVALS]))
    its, worst = cost(guess), len(codes) ** 2
    return its == worst or its * its > best * worst


def _sample(fitting: Suspects) -> list[Code]:
    """The first code that fits after each of some random places. A painter has no time to list them all."""
    rng, codes = Random(0), []
    weights = [tails.bit_count() for tails in fitting.tails.values()]
    for head, tails in rng.choices(list(fitting.tails.items()), weights, k=_CODES):
        start = rng.randrange(tails.bit_length())
        rest = tails >> start
        codes.append(head + fitting.pool.code(start + (rest & -rest).bit_length() - 1))
    return codes
