"""Mastermind's hints: choose a guess from the marks alone, and say why."""

from collections.abc import Generator, Iterator

from pegbox import Hint
from pegbox_mastermind.codes import Board, Code, Row, spell
from pegbox_mastermind.review import ruled_out_by
from pegbox_mastermind.solver import exact, one_step, openings
from pegbox_mastermind.solver.pool import all_marks
from pegbox_mastermind.solver.suspects import Suspects, suspects


def hint(board: Board, rows: tuple[Row, ...]) -> Iterator[Hint | None]:
    """Advice for a game that is not over."""
    yield None  # the first hint's first step has already paid for importing the coach
    fitting = suspects(board)
    for row in rows:
        yield None
        fitting = fitting.after(row)
    count = f"{fitting.left:,} codes {'still fit' if rows else 'are possible'}."
    if fitting.left == 1:
        guess = next(fitting.codes())
        text = f"Only one code fits all the marks: {spell(guess)}."
    elif len(rows) == board.rows - 1:
        guess = next(fitting.codes())
        text = f"{count} This is the last row, so try one that could win: {spell(guess)}."
    else:
        guess, merit = yield from _choose(board, rows, fitting)
        most = yield from _most_left(fitting, guess)
        chance = (
            "It cannot be the secret, but" if ruled_out_by(rows, guess) else "It could be the secret, and"
        )
        text = f"{count} Try {spell(guess)}, {merit}. {chance} its marks will leave {most:,} at most."
    yield Hint(text, move=spell(guess))


def _choose(
    board: Board, rows: tuple[Row, ...], fitting: Suspects
) -> Generator[None, None, tuple[Code, str]]:
    """A guess, and what can honestly be claimed for it."""
    if exact.can_solve(board):
        plan = openings.look_up(board, rows) or (yield from exact.best_plan(board, rows))
        if plan:
            return plan.guess, "the quickest way to a sure win"
    guess = yield from one_step.good_guess(board, rows, fitting)
    return guess, "to tell them apart"


def _most_left(fitting: Suspects, guess: Code) -> Generator[None, None, int]:
    """How many codes the unluckiest marks for `guess` would leave."""
    most = 0
    for marks in all_marks(len(guess)):
        most = max(most, fitting.after(Row(guess, marks)).left)
        if len(fitting.tails) > 1:  # otherwise all of this is over in no time
            yield None
    return most
