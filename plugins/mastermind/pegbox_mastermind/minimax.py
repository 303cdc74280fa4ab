"""Knuth's strategy for the classic board: make the guess whose worst marks leave the fewest codes."""

from functools import lru_cache

from pegbox_mastermind.codes import CLASSIC, Code, Row
from pegbox_mastermind.solver.replies import replies_on
from pegbox_mastermind.solver.suspects import suspects

OPENING = (1, 1, 2, 2)  # what `best_guess` picks from all 1,296 codes


@lru_cache(maxsize=64)
def next_guess(rows: tuple[Row, ...]) -> Code | None:
    """None when the marks fit no code."""
    if not rows:
        return OPENING
    codes = list(suspects(CLASSIC, rows).codes())
    return best_guess(codes) if codes else None


def best_guess(codes: list[Code]) -> Code:
    """Of the guesses that do equally well against `codes`, one that could win; then the lowest."""
    replies, could_win = replies_on(CLASSIC), set(codes)
    table = b"".join(map(replies.of, codes))  # a line for each code, and a column for each guess
    kinds = replies.kinds
    best, fewest, commonest = codes[0], len(codes) + 1, kinds[0]
    for place, guess in enumerate(replies.guesses):
        column = table[place :: len(replies.guesses)]
        to_beat = fewest + (guess in could_win and best not in could_win)
        # The marks that were worst for one guess usually rule out the next without further counting.
        if column.count(commonest) < to_beat:
            commonest = max(kinds, key=column.count)
            if column.count(commonest) < to_beat:
                best, fewest = guess, column.count(commonest)
    return best
