"""A look back over a finished game: what each guess achieved, and which ones ignored a clue."""

from functools import lru_cache
from typing import NamedTuple

from pegbox_mastermind.codes import Board, Code, Row, mark
from pegbox_mastermind.solver.suspects import suspects


class RowReview(NamedTuple):
    left: int  # codes that fit this row and all before it
    contradicts: int | None  # the first earlier row, counted from 1, that had ruled this guess out


@lru_cache(maxsize=8)
def review(board: Board, rows: tuple[Row, ...]) -> tuple[RowReview, ...]:
    fitting, reviews = suspects(board), []
    for place, row in enumerate(rows):
        fitting = fitting.after(row)
        reviews.append(RowReview(fitting.left, ruled_out_by(rows[:place], row.guess)))
    return tuple(reviews)


def ruled_out_by(rows: tuple[Row, ...], code: Code) -> int | None:
    """The number of the first row which shows that `code` is not the secret."""
    return next((number for number, row in enumerate(rows, 1) if mark(code, row.guess) != row.marks), None)
