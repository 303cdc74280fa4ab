from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from pegbox_mastermind import coach
from pegbox_mastermind.codes import CLASSIC, Board, Row, mark, random_code, read_code, ruled_out_by
from pegbox_mastermind.review import review
from pegbox_mastermind.rules import Mastermind, State


def marked(board, secret, *guesses):
    codes = [read_code(guess, board) for guess in guesses]
    return tuple(Row(code, mark(read_code(secret, board), code)) for code in codes)


def test_a_wasted_guess_names_the_first_row_that_it_ignores():
    rows = marked(CLASSIC, "3632", "1111", "4444", "4444", "1414", "3632")
    assert [row.ignores for row in review(CLASSIC, rows)] == [None, None, 2, 1, None]
    assert [row.left for row in review(CLASSIC, rows)][:2] == [5**4, 4**4]


@pytest.mark.parametrize(
    ("pegs", "colours", "repeats"),
    [
        (2, 2, True),
        (3, 10, False),
        (4, 6, True),
        (5, 4, True),
        (5, 6, False),
        (6, 2, True),
        (6, 4, True),
        (6, 7, False),
    ],
)
def test_the_codes_left_are_those_that_plain_loops_find(pegs, colours, repeats):
    rng, box = Random(1), range(1, colours + 1)
    codes = list(product(box, repeat=pegs) if repeats else permutations(box, pegs))
    for _ in range(8):
        secret, fitting, counts = rng.choice(codes), codes, []
        rows = tuple(Row(guess, mark(secret, guess)) for guess in rng.choices(codes, k=4))
        for guess, marks in rows:
            fitting = [code for code in fitting if mark(code, guess) == marks]
            counts.append(len(fitting))
        assert [row.left for row in review(Board(pegs, colours, 12, repeats), rows)] == counts


def test_it_counts_on_the_largest_board():
    board = Board(6, 10, 12, True)
    rows = marked(board, "345670", "111111", "222222", "000000", "345670")
    assert [row.left for row in review(board, rows)] == [9**6, 8**6, 6 * 7**5, 1]


def test_a_useful_probe_is_blamed_only_on_the_last_row():
    rows = marked(CLASSIC, "3632", "1122", "3344")
    assert ruled_out_by(CLASSIC, rows[:1], rows[1].guess) == 1
    assert [review(CLASSIC._replace(rows=count), rows)[1].ignores for count in (10, 2)] == [None, 1]


@pytest.mark.parametrize(
    ("board", "games"),
    [(CLASSIC, 150), (CLASSIC._replace(easy=True), 10), (Board(5, 8, 12, True), 5)],
    ids=str,
)
def test_the_coachs_own_probes_are_never_blamed(board, games):
    rng, probes = Random(2), 0
    steps_after = cache(lambda rows: list(coach.hint(board, rows)))  # many games begin alike
    for _ in range(games):
        state = State(board, random_code(board, rng))
        while not state.over:
            *_, hint = steps_after(state.rows)
            probes += "cannot win" in hint.text
            state = Mastermind().apply(state, hint.move)
        assert not any(row.ignores for row in review(board, state.rows))
    assert probes
