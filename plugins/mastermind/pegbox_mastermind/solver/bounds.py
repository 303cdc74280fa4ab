"""How few guesses a set of codes could possibly need, judged by how many parts one guess can cut it into."""

from collections.abc import Iterator

from pegbox_mastermind.codes import Code
from pegbox_mastermind.solver.pool import all_marks, members
from pegbox_mastermind.solver.replies import Replies, as_byte

NEVER = 1 << 20  # more guesses than any plan takes

_COULD_WIN = 16  # added to a guess's count of parts, which is at most 13
_RANKS = range(2 * _COULD_WIN - 1, 0, -1)
_COUNT_BITS = bytes(byte.bit_count() for byte in range(256))
_COUNT_BITS_AND_WIN = bytes((byte & 127).bit_count() + _COULD_WIN * (byte >> 7) for byte in range(256))


class PartCounter:
    """Counts every guess's parts at once.

    A code's replies are kept as two bytes for each guess, with one bit for each kind of marks. OR
    those of several codes, and the bits that are set in a guess's two bytes are its parts.
    """

    def __init__(self, replies: Replies, pegs: int) -> None:
        self._replies = replies
        *losing, winning = (as_byte(marks) for marks in all_marks(pegs))
        bits = {reply: 1 << place for place, reply in enumerate(losing)} | {winning: 1 << 15}
        self._low_byte = bytes(bits.get(reply, 0) & 255 for reply in range(256))
        self._high_byte = bytes(bits.get(reply, 0) >> 8 for reply in range(256))
        self._codes: list[int] = []

    def add(self, code: Code) -> None:
        """Give `code` the next place, as in a pool."""
        replies = self._replies.of(code)
        self._codes.append(
            int.from_bytes(replies.translate(self._low_byte) + replies.translate(self._high_byte))
        )

    def floor(self, subset: int, turns: int) -> int:
        """No plan cracks all of `subset` in fewer guesses, in total. NEVER if `turns` cannot be enough."""
        ranks, size = self._ranks(subset), subset.bit_count()
        found = [rank for rank in _RANKS if rank in ranks]
        most_parts = max(rank % _COULD_WIN for rank in found)
        # One code can fall on the first turn, `most_parts` on the second, its square on the third...
        total, left = 0, size
        for turn in range(turns):
            total += left
            left -= most_parts**turn
            if left <= 0:
                return max(total, min(_floor(size, rank) for rank in found))
        return NEVER

    def promising(self, subset: int, *, could_win: bool) -> Iterator[tuple[int, int]]:
        """The guesses that could win, or the rest: a floor for each and its place, lowest floor first."""
        ranks, size = self._ranks(subset), subset.bit_count()
        for rank in _RANKS:
            if (rank >= _COULD_WIN) == could_win and rank > 1:  # one part alone teaches nothing
                place = ranks.find(rank)
                while place >= 0:
                    yield _floor(size, rank), place
                    place = ranks.find(rank, place + 1)

    def _ranks(self, subset: int) -> bytes:
        """For each guess, its number of parts besides a win, plus _COULD_WIN if it could."""
        seen, guesses = 0, len(self._replies.guesses)
        for place in members(subset):
            seen |= self._codes[place]
        both = seen.to_bytes(2 * guesses)
        low, high = both[:guesses].translate(_COUNT_BITS), both[guesses:].translate(_COUNT_BITS_AND_WIN)
        return (int.from_bytes(low) + int.from_bytes(high)).to_bytes(guesses)


def _floor(size: int, rank: int) -> int:
    """At best a code takes three guesses; but one in each part takes two, and the guess itself one."""
    could_win, parts = divmod(rank, _COULD_WIN)
    return 3 * size - parts - 2 * could_win
