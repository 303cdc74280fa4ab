"""Mastermind's hints: a fact that the player can check, then a guess. Both come from the marks alone."""

from collections.abc import Generator, Iterator, Sequence

from pegbox import Hint, ngettext
from pegbox import gettext as _
from pegbox_mastermind.codes import Board, Code, Row, ruled_out_by, spell
from pegbox_mastermind.facts import Fact, best_fact
from pegbox_mastermind.solver import exact, one_step, openings
from pegbox_mastermind.solver.suspects import Suspects, suspects


def hint(board: Board, rows: tuple[Row, ...]) -> Iterator[Hint | None]:
    """Advice for a game that is not over. Its `about` is the Fact, if there is one."""
    yield None  # the first hint's first step has already paid for importing the coach
    fitting = suspects(board)
    for row in rows:
        yield None
        fitting = fitting.after(row)
    fact = yield from best_fact(board, rows)
    if fact and fitting.left == 1:
        guess, advice = next(fitting.codes()), _("The marks now settle the code.")
        fact = fact._replace(one_code_left=True)
    elif len(rows) == board.rows - 1:
        guess, advice = next(fitting.codes()), _("This is the last row: {guess} could win.")
    else:
        guess = yield from _choose(board, rows, fitting)
        probe = ruled_out_by(board, rows, guess)
        advice = _("Try {guess}: it cannot win, but will tell you a lot.") if probe else _("Try {guess}.")
    lead = _told(fact, rows) if fact else _("No colour or hole is certain yet.")
    yield Hint(f"{lead} {advice.format(guess=spell(guess))}", move=spell(guess), about=fact)


def _choose(board: Board, rows: tuple[Row, ...], fitting: Suspects) -> Generator[None, None, Code]:
    if exact.can_solve(board):
        plan = openings.look_up(board, rows) or (yield from exact.best_plan(board, rows))
        if plan:
            return plan.guess
    return (yield from one_step.good_guess(board, rows, fitting))


def _told(fact: Fact, rows: tuple[Row, ...]) -> str:
    count, colours = len(fact.colours), _listed(spell(fact.colours))
    numbers = _listed([str(row + 1) for row in fact.rows])
    first = rows[fact.rows[0]]
    no_match = len(fact.rows) == 1 and not first.marks.letters.strip(".")
    if fact.kind == "out" and no_match and set(fact.colours) <= set(first.guess):
        text = ngettext(
            "Row {row} had no match, so {colours} is not in the code.",
            "Row {row} had no match, so {colours} are not in the code.",
            count,
        )
        return text.format(row=numbers, colours=colours)
    if fact.kind == "out":
        text = ngettext(
            "Colour {colours} is not in the code.", "Colours {colours} are not in the code.", count
        )
        claim = text.format(colours=colours)
    elif fact.kind == "either":
        one, other = (spell((colour,)) for colour in fact.colours)
        claim = _("At least one of colours {one} and {other} is in the code.").format(one=one, other=other)
    elif fact.hole is None:
        claim = _("Colour {colour} must be in the code.").format(colour=colours)
    elif fact.kind == "not here":
        claim = _("Colour {colour} is not in hole {hole}.").format(hole=fact.hole + 1, colour=colours)
    else:
        claim = _("Hole {hole} must be colour {colour}.").format(hole=fact.hole + 1, colour=colours)
    proof = ngettext("Row {rows} shows why.", "Rows {rows} show why.", len(fact.rows))
    return f"{claim} {proof.format(rows=numbers)}"


def _listed(items: Sequence[str]) -> str:
    *others, last = items
    # Translators: The end of a list of numbers, as in "1, 4 and 5".
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last
