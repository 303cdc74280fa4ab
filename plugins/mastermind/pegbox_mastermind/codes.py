"""Codes, and the marks that one earns against another."""

from random import Random
from typing import NamedTuple

from pegbox import Illegal

DIGITS = "1234567890"
Code = tuple[int, ...]  # colours, from 1 to 10

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")


class Board(NamedTuple):
    pegs: int
    colours: int
    rows: int
    repeats: bool


CLASSIC = Board(pegs=4, colours=6, rows=10, repeats=True)


class Marks(NamedTuple):
    black: int
    white: int

    @property
    def letters(self) -> str:
        return "B" * self.black + "W" * self.white

    @property
    def words(self) -> str:
        counts = ((self.black, "right place"), (self.white, "wrong place"))
        return ", ".join(f"{in_words(n)} {what}" for n, what in counts if n) or "none of those colours"


class Row(NamedTuple):
    guess: Code
    marks: Marks


def mark(secret: Code, guess: Code) -> Marks:
    """Black for the right colour in the right place; white for each further peg that the two share."""
    black = sum(hidden == guessed for hidden, guessed in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(colour), guess.count(colour)) for colour in set(guess))
    return Marks(black, shared - black)


def read_code(text: str, board: Board) -> Code:
    """The code that `text` spells, if `board` allows it."""
    digits = "".join(text.split())
    if len(digits) != board.pegs:
        raise Illegal(f"A row takes {in_words(board.pegs)} pegs. Fill every hole, with one peg each.")
    code = tuple(DIGITS.find(digit) + 1 for digit in digits)
    for digit, colour in zip(digits, code, strict=True):
        if not 1 <= colour <= board.colours:
            raise Illegal(f"{digit!r} is not a colour here. Use {' '.join(DIGITS[: board.colours])}.")
        if not board.repeats and code.count(colour) > 1:
            raise Illegal(f"No repeats on this board: use colour {digit} only once.")
    return code


def random_code(board: Board, rng: Random) -> Code:
    box = range(1, board.colours + 1)
    return tuple(rng.choices(box, k=board.pegs) if board.repeats else rng.sample(box, board.pegs))


def spell(code: Code) -> str:
    return "".join(DIGITS[colour - 1] for colour in code)


def in_words(number: int) -> str:
    return _WORDS[number] if number < len(_WORDS) else str(number)
