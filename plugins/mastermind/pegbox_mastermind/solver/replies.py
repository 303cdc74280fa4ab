"""What one secret replies to every guess, a byte for each, on boards no larger than the classic one.

A row of bytes read as one whole number adds up byte by byte, so all the guesses are marked at once.
"""

from functools import lru_cache

from pegbox_mastermind.codes import Board, Code, Marks
from pegbox_mastermind.solver.pool import all_codes

_BLACK = 8  # more than any code has pegs, so that no two marks make the same byte


def as_byte(marks: Marks) -> int:
    return marks.black * _BLACK + marks.black + marks.white


class Replies:
    def __init__(self, board: Board) -> None:
        self.guesses = list(all_codes(board))
        holes = [bytes(colours) for colours in zip(*self.guesses, strict=True)]
        self._blacks: dict[tuple[int, int], int] = {}  # by the secret's colour and its hole
        self._shared: dict[tuple[int, int], int] = {}  # by the secret's colour and its number of pegs
        for colour in range(1, board.colours + 1):
            one_if_same = bytes(colour) + b"\1" + bytes(255 - colour)
            matches = [int.from_bytes(hole.translate(one_if_same)) for hole in holes]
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


_tables = lru_cache(maxsize=2)(Replies)


def replies_on(board: Board) -> Replies:
    return _tables(board._replace(rows=0))  # boards that differ only in their rows share a table
