"""How few guesses a set of codes could possibly need, judged by how many parts one guess can cut it into."""

from collections.abc import Iterator
from functools import lru_cache

from pegbox_mastermind.codes import Code
from pegbox_mastermind.solver.pool import members
from pegbox_mastermind.solver.replies import PlacedReplies, Replies

NEVER = 1 << 20  # more guesses than any plan takes

_COUNT_BITS = bytes(byte.bit_count() for byte in range(256))


@lru_cache(maxsize=2048)
def rough_floor(size: int, turns: int, most_parts: int) -> int:
    """The fewest guesses in total for `size` codes, if no guess makes over `most_parts` parts. Or NEVER."""
    # One code can fall on the first turn, `most_parts` on the second, its square on the third...
    total, left = 0, size
    for turn in range(turns):
        total += left
        left -= most_parts**turn
        if left <= 0:
            return total
    return NEVER


class PartCounter:
    """Counts every guess's parts at once.

    A code's replies are kept as a few bytes for each guess (two, unless the marks are easy), with one bit
    for each kind of marks. OR those of several codes, and the bits set in a guess's bytes are its parts.
    """

    def __init__(self, replies: Replies | PlacedReplies) -> None:
        self._replies = replies
        *losing, winning = replies.kinds
        width = len(losing) // 8 + 1
        self._could_win = 8 * width  # added to a guess's count of parts, which is always less
        # By whether the guess could win, best first.
        self._possible_ranks = {
            True: range(self._could_win + len(losing), self._could_win - 1, -1),
            False: range(len(losing), 1, -1),  # one part alone teaches nothing
        }
        bits = {reply: 1 << place for place, reply in enumerate(losing)} | {winning: 1 << 8 * width - 1}
        self._bytes = [bytes(bits.get(reply, 0) >> 8 * n & 255 for reply in range(256)) for n in range(width)]
        with_win = bytes((byte & 127).bit_count() + self._could_win * (byte >> 7) for byte in range(256))
        self._counts = [*[_COUNT_BITS] * (width - 1), with_win]
        self._codes: list[int] = []

    def add(self, code: Code) -> None:
        """Give `code` the next place, as in a pool."""
        self._codes.append(int.from_bytes(b"".join(map(self._replies.of(code).translate, self._bytes))))

    def work(self, size: int) -> int:
        """About how many microseconds it takes to rank the guesses for this many codes."""
        return (20 + size) * len(self._bytes) // 2

    def floor(self, subset: int, turns: int) -> int:
        """No plan cracks all of `subset` in fewer guesses, in total. NEVER if `turns` cannot be enough."""
        ranks, size = self.ranks(subset), subset.bit_count()
        best = self._best(ranks)
        most_parts = max(rank % self._could_win for rank in best)
        return max(rough_floor(size, turns, most_parts), min(self._floor(size, rank) for rank in best))

    def most_parts(self, ranks: bytes) -> int:
        """The most parts, besides a win, that any guess makes."""
        return max(rank % self._could_win for rank in self._best(ranks))

    def promising(self, ranks: bytes, size: int, *, could_win: bool) -> Iterator[tuple[int, int]]:
        """The guesses that could win, or the rest: a floor for each and its place, lowest floor first."""
        for rank in self._possible_ranks[could_win]:
            floor, place = self._floor(size, rank), -1
            while (place := ranks.find(rank, place + 1)) >= 0:
                yield floor, place

    def ranks(self, subset: int) -> bytes:
        """For each guess, its number of parts besides a win, plus `_could_win` if it could."""
        seen, guesses = 0, len(self._replies.guesses)
        for place in members(subset):
            seen |= self._codes[place]
        every, total = seen.to_bytes(len(self._counts) * guesses), 0
        for n, count in enumerate(self._counts):
            total += int.from_bytes(every[n * guesses : (n + 1) * guesses].translate(count))
        return total.to_bytes(guesses)

    def _best(self, ranks: bytes) -> list[int]:
        """The highest rank of a guess that could win, and of one that cannot, if any of those is of use."""
        best = (next((rank for rank in kind if rank in ranks), 0) for kind in self._possible_ranks.values())
        return [rank for rank in best if rank]

    def _floor(self, size: int, rank: int) -> int:
        """At best a code takes three guesses; but one in each part takes two, and the guess itself one."""
        could_win, parts = divmod(rank, self._could_win)
        return 3 * size - parts - 2 * could_win
