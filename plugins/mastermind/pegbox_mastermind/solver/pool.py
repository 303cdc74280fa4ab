"""A list of codes whose subsets are whole numbers: bit n stands for the nth code.

Marking a guess against every code in the list then takes a few dozen ANDs, with no loop over codes.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, compress, count, permutations, product

from pegbox_mastermind.codes import Board, Code, Marks

_BITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")
_REMEMBERED = 126  # handfuls of pegs, which is every one that the classic board has


def all_codes(board: Board) -> Iterator[Code]:
    """Every code that `board` allows, lowest first."""
    box = range(1, board.colours + 1)
    return product(box, repeat=board.pegs) if board.repeats else permutations(box, board.pegs)


def all_marks(pegs: int) -> list[Marks]:
    """The marks that a row can earn, the winning ones last. One peg alone cannot be out of place."""
    pairs = (Marks(black, white) for black in range(pegs + 1) for white in range(pegs + 1 - black))
    return [marks for marks in pairs if marks != (pegs - 1, 1)]


def members(subset: int) -> Iterator[int]:
    """The places of the codes in `subset`, in order."""
    return compress(count(), f"{subset:b}"[::-1].encode().translate(_BITS_TO_BYTES))


class Pool:
    def __init__(self, board: Board, codes: Iterable[Code]) -> None:
        self._pegs, self._easy = board.pegs, board.easy
        self._marks = all_marks(board.pegs)
        self._flat = bytes(chain.from_iterable(codes))  # a twentieth of the memory of tuples
        self.everything: int = (1 << len(self._flat) // board.pegs) - 1
        box = range(1, board.colours + 1)
        self._in_hole = [{colour: self._with(colour, hole) for colour in box} for hole in range(board.pegs)]
        self._shared: dict[Code, list[int]] = {}  # many guesses have the same pegs in another order
        self._more_than: dict[int, list[int]] = {}  # [colour][n]: the codes with over n pegs of that colour
        for colour in box:
            exactly = self._tally(hole[colour] for hole in self._in_hole)
            self._more_than[colour] = [sum(exactly[n + 1 :]) for n in range(board.pegs + 1)]

    def code(self, place: int) -> Code:
        return tuple(self._flat[place * self._pegs : (place + 1) * self._pegs])

    def holding(self, colour: int, hole: int | None = None) -> int:
        """The codes that have `colour` in `hole`, or in any hole."""
        return self._more_than[colour][0] if hole is None else self._in_hole[hole][colour]

    def by_blacks(self, guess: Code) -> list[int]:
        """Item n holds the codes that give `guess` n black marks."""
        return self._tally(hole[colour] for hole, colour in zip(self._in_hole, guess, strict=True))

    def by_shared(self, pegs: Code) -> list[int]:
        """Item n holds the codes that share n of `pegs`, in any holes: black and white marks together."""
        copies = ((colour, pegs[:place].count(colour)) for place, colour in enumerate(pegs))
        return self._tally(self._more_than[colour][min(copy, self._pegs)] for colour, copy in copies)

    def by_places(self, guess: Code) -> dict[str, int]:
        """The codes, by the letters of the easy marks that they give `guess`."""
        parts = {"": self.everything}
        for hole, colour in enumerate(guess):
            # The colour's earlier pegs, and its later ones that are in place, are served before this one.
            earlier = guess[:hole].count(colour)
            later = self._tally(
                self.holding(colour, n) for n in range(hole + 1, self._pegs) if guess[n] == colour
            )
            spare = sum(codes & self._more_than[colour][earlier + n] for n, codes in enumerate(later))
            black = self.holding(colour, hole)
            kinds = (("B", black), ("W", spare & ~black), (".", ~(spare | black)))
            parts = {
                letters + letter: both
                for letters, part in parts.items()
                for letter, codes in kinds
                if (both := part & codes)
            }
        return parts

    def split(self, guess: Code) -> list[int]:
        """The codes, parted by the marks that they give `guess`. The last part is the one that it cracks."""
        if self._easy:
            parts = self.by_places(guess)
            cracked = parts.pop("B" * self._pegs, 0)
            return [*parts.values(), cracked]
        blacks, pegs = self.by_blacks(guess), tuple(sorted(guess))
        shared = self._shared.get(pegs) or self.by_shared(pegs)
        if len(self._shared) < _REMEMBERED:
            self._shared[pegs] = shared
        return [blacks[black] & shared[black + white] for black, white in self._marks]

    def _with(self, colour: int, hole: int) -> int:
        as_digits = b"0" * colour + b"1" + b"0" * (255 - colour)
        return int(b"0" + self._flat[hole :: self._pegs].translate(as_digits)[::-1], 2)

    def _tally(self, subsets: Iterable[int]) -> list[int]:
        """Item n holds the codes that are in exactly n of `subsets`."""
        exactly = [self.everything]
        for subset in subsets:
            promoted = 0
            for n, codes in enumerate(exactly):
                inside = codes & subset
                exactly[n], promoted = codes ^ inside | promoted, inside
            exactly.append(promoted)
        return exactly
