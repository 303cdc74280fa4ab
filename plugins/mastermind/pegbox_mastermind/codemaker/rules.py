"""Codemaker: the player hides a classic code, and marks the computer's guesses.

A move is a guess with its marks (`1122=BW`), the player's secret (`secret=3632`), or `mend`.
"""

import re
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Illegal, Option, Rules, Status, ngettext, read_puzzle
from pegbox import gettext as _
from pegbox_mastermind.codes import CLASSIC, Code, Marks, PlacedMarks, Row, in_words, mark, read_code, spell

_FIXED = (
    Option("pegs", "Pegs", low=CLASSIC.pegs, high=CLASSIC.pegs, default=CLASSIC.pegs),
    Option("colours", "Colours", low=CLASSIC.colours, high=CLASSIC.colours, default=CLASSIC.colours),
)


class State(NamedTuple):
    rows: tuple[Row, ...] = ()
    secret: Code | None = None  # told only when the marks fit no code, and forgotten once they are mended

    @property
    def guess(self) -> Code | None:
        """The computer's next guess, or None when the marks fit no code."""
        from pegbox_mastermind.minimax import next_guess  # here, to keep the solver out of start-up

        return next_guess(self.rows)

    @property
    def claimed(self) -> bool:
        return bool(self.rows) and self.rows[-1].marks.black == CLASSIC.pegs

    @property
    def won(self) -> bool:
        return self.claimed and self.guess is not None

    @property
    def mistake(self) -> tuple[int, Row] | None:
        """The index of the first mismarked row, and that row as it should have been."""
        for index, row in enumerate(self.rows if self.secret else ()):
            if self.secret and (marks := mark(self.secret, row.guess)) != row.marks:
                return index, Row(row.guess, marks)
        return None


class Codemaker(Rules[State]):
    # Translators: The game in which the player makes the code, and the computer guesses it.
    title = _("Codemaker")
    tagline = _("You hide it, it guesses.")
    help = _(
        "Make a code of 4 pegs, or keep one in your head. Colours may repeat.\n"
        "Mark each guess: black (button 1) for each right colour in its place, and white (button 2) for "
        "each that belongs elsewhere. Then press Done.\n"
        "The computer finds any code in 5 guesses."
    )
    order = 30
    scored = False
    demo = Demo("", ("1122=B", "1344=W", "3526=BWW", "1462=BW", "3632=BBBB"))

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        return " ".join(f"{option.key}={option.default}" for option in _FIXED)

    def start(self, puzzle: str) -> State:
        words = read_puzzle(puzzle, *(option.key for option in _FIXED))
        for option in _FIXED:
            option.read(words.get(option.key))
        return State()

    def apply(self, state: State, move: str) -> State:
        text = "".join(move.lower().replace(",", " ").split())
        if text == "mend":
            if state.mistake is None:
                raise Illegal(_("There is no row to mend."))
            # The later guesses rested on the wrong marks, so they go.
            index, row = state.mistake
            return State((*state.rows[:index], row))
        if text.startswith("secret="):
            if state.guess is not None:
                raise Illegal(_("Keep your code to yourself: the marks so far make sense."))
            return state._replace(secret=read_code(text.removeprefix("secret="), CLASSIC))
        if not (parts := re.fullmatch(r"([0-9]{4})=([bw]{0,4})", text)):
            raise Illegal(_("A move is a guess and its marks, like 1122=BW."))
        if state.claimed or state.secret or len(state.rows) == CLASSIC.rows:
            raise Illegal(_("No more guesses can be marked. Undo, or mend the marks."))
        marks = Marks(parts[2].count("b"), parts[2].count("w"))
        if marks == (CLASSIC.pegs - 1, 1):
            raise Illegal(_("With 3 pegs in place, the last has nowhere else to go."))
        return State((*state.rows, Row(read_code(parts[1], CLASSIC), marks)))

    def status(self, state: State) -> Status:
        used, guess = len(state.rows), state.guess
        lamps = state.rows[-1].marks.letters if state.rows else ""
        if state.won:
            text = ngettext("Found {code} in {count} guess!", "Found {code} in {count} guesses!", used)
            result = ngettext("{count} guess", "{count} guesses", used).format(count=used)
            text = text.format(code=spell(state.rows[-1].guess), count=used)
            return Status(text, phase="won", result=result, lamps=lamps)
        if state.mistake is not None:
            index, row = state.mistake
            text = mismarked(index, row.marks)
        elif guess is None:
            text = _("No code fits those marks. Show me your code, and I will find the slip.")
        elif not used:
            # Translators: This shows while the player makes the code, and while marking the first guess.
            text = _("My first guess is {guess}.")
            text = text.format(guess=", ".join(spell(guess)))
        else:
            text = _("Guess {number} is {guess}. Mark it, then press Done.")
            text = text.format(number=used + 1, guess=spell(guess))
        return Status(text, lamps=lamps)


def mismarked(index: int, due: Marks | PlacedMarks) -> str:
    # Translators: {marks} is "1 in place, 2 elsewhere", or "no match".
    text = _("Row {row} is mismarked. It should say: {marks}.")
    return text.format(row=index + 1, marks=", ".join(in_words(due)))
