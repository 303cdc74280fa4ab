"""What one secret replies to every guess, a byte for each, on boards no larger than the classic one.

A row of bytes read as one whole number adds up byte by byte, so all the guesses are marked at once.
"""

from functools import lru_cache
from itertools import product

from pegbox_mastermind.codes import Board, Code, Marks, mark_each
from pegbox_mastermind.solver.pool import all_codes, all_marks

_BLACK = 8  # more than any code has pegs, so that no two marks make the same byte


def as_byte(marks: Marks) -> int:
    return marks.black * _BLACK + marks.black + marks.white


class Replies:
    def __init__(self, board: Board) -> None:
        self.guesses = list(all_codes(board))
        self.kinds = [as_byte(marks) for marks in all_marks(board.pegs)]  # the winning one is last
        holes = [bytes(colours) for colours in zip(*self.guesses, strict=True)]
        self._blacks: dict[tuple[int, int], int] = {}  # by the secret's colour and its hole
        self._shared: dict[tuple[int, int], int] = {}  # by the secret's colour and its number of pegs
        for colour in range(1, board.colours + 1):
            matches = _matches(holes, colour)
            guessed = sum(matches).to_bytes(len(self.guesses))
            for hole, match in enumerate(matches):
                self._blacks[colour, hole] = match * _BLACK
            for hidden in range(1, board.pegs + 1):
                at_most_hidden = bytes(range(hidden)).ljust(256, bytes([hidden]))
                self._shared[colour, hidden] = int.from_bytes(guessed.translate(at_most_hidden))

    def of(self, secret: Code) -> bytes:
        """Byte n is `as_byte` of the marks that `secret` gives the nth guess."""
        blacks = sum(self._blacks[colour, hole] for hole, colour in enumerate(secret))
        shared = sum(self._shared[colour, secret.count(colour)] for colour in set(secret))
        return (blacks + shared).to_bytes(len(self.guesses))


class PlacedReplies:
    """The same for easy marks. A byte is the marks read as a number in base 3, with a digit for each peg."""

    def __init__(self, board: Board) -> None:
        self.guesses = list(all_codes(board))
        self.kinds = list(range(3**board.pegs))
        # A colour's marks depend only on the holes that it fills in the secret and in the guess.
        shapes = list(product((False, True), repeat=board.pegs))
        self._digits = {
            hidden: bytes(_digits(hidden, guessed) for guessed in shapes).ljust(256) for hidden in shapes
        }
        holes = [bytes(colours) for colours in zip(*self.guesses, strict=True)]
        self._shapes = {}  # by colour: for each guess, the place in `shapes` of the holes that it fills
        for colour in range(1, board.colours + 1):
            places = sum(match << n for n, match in enumerate(reversed(_matches(holes, colour))))
            self._shapes[colour] = places.to_bytes(len(self.guesses))

    def of(self, secret: Code) -> bytes:
        digits = (
            self._shapes[colour].translate(self._digits[_shape(secret, colour)]) for colour in set(secret)
        )
        return sum(map(int.from_bytes, digits)).to_bytes(len(self.guesses))


def _matches(holes: list[bytes], colour: int) -> list[int]:
    """For each hole, a byte for each guess: 1 if it has `colour` there."""
    one_if_same = bytes(colour) + b"\1" + bytes(255 - colour)
    return [int.from_bytes(hole.translate(one_if_same)) for hole in holes]


def _shape(code: Code, colour: int) -> tuple[bool, ...]:
    return tuple([peg == colour for peg in code])


def _digits(hidden: tuple[bool, ...], guessed: tuple[bool, ...]) -> int:
    marks = mark_each(tuple(1 if peg else 2 for peg in hidden), tuple(1 if peg else 3 for peg in guessed))
    return int(marks.letters.translate(str.maketrans(".WB", "012")), 3)


@lru_cache(maxsize=2)
def _tables(board: Board) -> Replies | PlacedReplies:
    return PlacedReplies(board) if board.easy else Replies(board)


def replies_on(board: Board) -> Replies | PlacedReplies:
    return _tables(board._replace(rows=0))  # boards that differ only in their rows share a table
