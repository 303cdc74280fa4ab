"""Codemaker: the player hides a classic code, and marks the computer's guesses.

A move is a guess with its marks (`1122=BW`), the player's secret (`secret=3632`), or `mend`.
"""

import re
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Illegal, Option, Rules, Status, read_puzzle
from pegbox_mastermind.codes import CLASSIC, Code, Marks, Row, in_words, mark, read_code, spell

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
    title = "Codemaker"
    tagline = "You hide it, it guesses."
    help = (
        "Think of four pegs from the six colours. Colours may repeat. Keep them to yourself.\n"
        "Mark each guess: a black mark (1) for every peg of the right colour in the right place, and a "
        "white mark (2) for every other peg of a right colour. Then press Done.\n"
        "It finds any code in five guesses. If a mark was wrong, it helps you to find it."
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
        text = "".join(move.lower().split())
        if text == "mend":
            if state.mistake is None:
                raise Illegal("There is no row to mend.")
            # The later guesses rested on the wrong marks, so they go.
            index, row = state.mistake
            return State((*state.rows[:index], row))
        if text.startswith("secret="):
            if state.guess is not None:
                raise Illegal("Keep your code to yourself: the marks so far make sense.")
            return state._replace(secret=read_code(text.removeprefix("secret="), CLASSIC))
        if not (parts := re.fullmatch(r"([0-9]{4})=([bw]{0,4})", text)):
            raise Illegal("A move is a guess and its marks, like 1122=BW.")
        if state.claimed or state.secret or len(state.rows) == CLASSIC.rows:
            raise Illegal("No more guesses can be marked. Undo, or mend the marks.")
        marks = Marks(parts[2].count("b"), parts[2].count("w"))
        if marks == (CLASSIC.pegs - 1, 1):
            raise Illegal("With three pegs in the right place, the fourth has no other place to go.")
        return State((*state.rows, Row(read_code(parts[1], CLASSIC), marks)))

    def status(self, state: State) -> Status:
        used, guess = len(state.rows), state.guess
        lamps = state.rows[-1].marks.letters if state.rows else ""
        if state.won:
            result = f"{used} guess{'es' * (used > 1)}"
            text = f"Your code is {spell(state.rows[-1].guess)}. Found in {result}!"
            return Status(text, phase="won", result=result, lamps=lamps)
        if state.mistake is not None:
            index, row = state.mistake
            text = f"Row {index + 1} is mismarked: it should have {_counted(row.marks)}."
        elif guess is None:
            text = "No code fits those marks. Show me your code, and I will find the slip."
        elif not used:
            text = f"Think of four colours. Then mark my first guess, {spell(guess)}."
        else:
            text = f"Guess {used + 1} is {spell(guess)}. Mark it, then press Done."
        return Status(text, lamps=lamps)


def _counted(marks: Marks) -> str:
    return f"{in_words(marks.black)} black and {in_words(marks.white)} white" if any(marks) else "no marks"
