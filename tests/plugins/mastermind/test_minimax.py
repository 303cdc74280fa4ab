from collections import Counter
from functools import cache
from itertools import product

import pytest

from pegbox_mastermind.codes import Marks, Row, mark
from pegbox_mastermind.minimax import OPENING, best_guess, next_guess

CODES = list(product(range(1, 7), repeat=4))


@pytest.mark.long
def test_it_cracks_every_secret_in_five_with_knuths_total():
    lengths, guess_after = [], cache(next_guess)  # many games begin alike
    for secret in CODES:
        rows = ()
        while not rows or rows[-1].guess != secret:
            guess = guess_after(rows)
            rows += (Row(guess, mark(secret, guess)),)
        lengths.append(len(rows))
    assert (sum(lengths), max(lengths)) == (5801, 5)


def test_the_opening_is_what_the_search_would_pick():
    assert next_guess(()) == OPENING == best_guess(CODES) == (1, 1, 2, 2)


@pytest.mark.parametrize(
    "guesses", [[(6, 5, 4, 3), (2, 2, 2, 5)], [(1, 1, 1, 1), (3, 3, 6, 1)], [(3, 6, 2, 3)]]
)
def test_after_any_guesses_it_agrees_with_plain_loops(guesses):
    rows = tuple(Row(guess, mark((3, 6, 3, 2), guess)) for guess in guesses)
    fitting = [code for code in CODES if all(mark(code, guess) == marks for guess, marks in rows)]

    def cost(guess):
        return max(Counter(mark(code, guess) for code in fitting).values()), guess not in fitting

    assert next_guess(rows) == min(CODES, key=cost)


@pytest.mark.parametrize(
    "rows",
    [
        (Row((1, 1, 2, 2), Marks(3, 1)),),
        (Row((1, 1, 2, 2), Marks(4, 2)),),
        (Row((1, 1, 2, 2), Marks(0, 0)), Row((1, 1, 1, 1), Marks(1, 0))),
    ],
)
def test_marks_that_fit_no_code_get_no_guess(rows):
    assert next_guess(rows) is None
