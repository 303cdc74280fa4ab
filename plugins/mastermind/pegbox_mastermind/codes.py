"""Codes, and the marks that one earns against another."""

from random import Random
from typing import NamedTuple

from pegbox import Illegal, ngettext
from pegbox import gettext as _

DIGITS = "1234567890"
Code = tuple[int, ...]  # colours, from 1 to 10


class Board(NamedTuple):
    pegs: int
    colours: int
    rows: int
    repeats: bool
    easy: bool = False  # each mark goes under its own peg


CLASSIC = Board(pegs=4, colours=6, rows=10, repeats=True)


class Marks(NamedTuple):
    black: int
    white: int

    @property
    def letters(self) -> str:
        return "B" * self.black + "W" * self.white


class PlacedMarks(NamedTuple):
    """An easy board's marks: "B", "W" or "." for each peg of the guess."""

    letters: str

    @property
    def black(self) -> int:
        return self.letters.count("B")

    @property
    def white(self) -> int:
        return self.letters.count("W")


class Row(NamedTuple):
    guess: Code
    marks: Marks | PlacedMarks


def mark(secret: Code, guess: Code) -> Marks:
    """Black for the right colour in the right place; white for each further peg that the two share."""
    black = sum(hidden == guessed for hidden, guessed in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(colour), guess.count(colour)) for colour in set(guess))
    return Marks(black, shared - black)


def mark_each(secret: Code, guess: Code) -> PlacedMarks:
    """The same marks, peg by peg. Where a colour has more pegs than white marks, the leftmost get them."""
    pairs = list(zip(secret, guess, strict=True))
    spare, letters = [hidden for hidden, guessed in pairs if hidden != guessed], ""
    for hidden, guessed in pairs:
        if hidden == guessed:
            letters += "B"
        elif guessed in spare:
            spare.remove(guessed)
            letters += "W"
        else:
            letters += "."
    return PlacedMarks(letters)


def marked(board: Board, secret: Code, guess: Code) -> Row:
    return Row(guess, mark_each(secret, guess) if board.easy else mark(secret, guess))


def ruled_out_by(board: Board, rows: tuple[Row, ...], code: Code) -> int | None:
    """The number of the first row which shows that `code` is not the secret."""
    return next((number for number, row in enumerate(rows, 1) if marked(board, code, row.guess) != row), None)


def in_words(marks: Marks | PlacedMarks) -> list[str]:
    """A phrase for each kind of mark that there is."""
    # Translators: Beside a row, in about 12 letters: pegs of the right colour in the right place.
    black = ngettext("{count} in place", "{count} in place", marks.black).format(count=marks.black)
    # Translators: Beside a row, in about 12 letters: pegs of a right colour that belong in another hole.
    white = ngettext("{count} elsewhere", "{count} elsewhere", marks.white).format(count=marks.white)
    phrases = [phrase for phrase, count in ((black, marks.black), (white, marks.white)) if count]
    # Translators: Beside a row, in about 12 letters: none of its colours is in the code.
    return phrases or [_("no match")]


def read_code(text: str, board: Board) -> Code:
    """The code that `text` spells, if `board` allows it. Spaces and commas may part the pegs."""
    digits = "".join(text.replace(",", " ").split())
    if len(digits) != board.pegs:
        refusal = ngettext("A row takes {count} peg.", "A row takes {count} pegs.", board.pegs)
        raise Illegal(refusal.format(count=board.pegs))
    code = tuple(DIGITS.find(digit) + 1 for digit in digits)
    for digit, colour in zip(digits, code, strict=True):
        if not 1 <= colour <= board.colours:
            refusal = _("{text} is not a colour here. Use {colours}.")
            raise Illegal(refusal.format(text=repr(digit), colours=" ".join(DIGITS[: board.colours])))
        if not board.repeats and code.count(colour) > 1:
            raise Illegal(no_repeats(colour))
    return code


def no_repeats(colour: int) -> str:
    return _("No repeats on this board: use colour {colour} only once.").format(colour=spell((colour,)))


def random_code(board: Board, rng: Random) -> Code:
    box = range(1, board.colours + 1)
    return tuple(rng.choices(box, k=board.pegs) if board.repeats else rng.sample(box, board.pegs))


def spell(code: Code) -> str:
    return "".join(DIGITS[colour - 1] for colour in code)
