import tracemalloc
from collections import defaultdict
from functools import cache
from itertools import islice, permutations, product
from math import inf
from random import Random

import pytest

from pegbox_mastermind import coach
from pegbox_mastermind.codes import CLASSIC, Board, Marks, Row, mark, mark_each, read_code
from pegbox_mastermind.rules import Mastermind, State
from pegbox_mastermind.solver import exact, openings, write_table

RULES = Mastermind()
LARGEST = Board(6, 10, 12, True)
SMALL = [
    *(
        Board(pegs, colours, rows, True)
        for pegs, colours in [(2, 2), (2, 5), (3, 3), (4, 2)]
        for rows in (3, 4, 12)
    ),
    *(Board(pegs, 4, rows, False) for pegs in (3, 4) for rows in (5, 12)),
    Board(3, 4, 6, True, easy=True),
    Board(2, 6, 6, True, easy=True),
    Board(4, 2, 3, True, easy=True),
    Board(4, 4, 6, False, easy=True),
]


def ask(board, rows=()):
    *_, hint = coach.hint(board, rows)
    assert len(hint.text) <= 140
    return hint


def advised(board, rows):
    return read_code(ask(board, rows).move, board)


def marker(board):
    return mark_each if board.easy else mark


def marked(secret, *guesses, mark=mark):
    return tuple(Row(guess, mark(secret, guess)) for guess in guesses)


def codes_on(board):
    box = range(1, board.colours + 1)
    return tuple(product(box, repeat=board.pegs) if board.repeats else permutations(box, board.pegs))


def fitting(board, rows):
    mark = marker(board)
    return tuple(code for code in codes_on(board) if all(mark(code, guess) == marks for guess, marks in rows))


def split(codes, guess, mark=mark):
    """The codes that `guess` does not crack, by the marks that they give it."""
    parts = defaultdict(tuple)
    for code in codes:
        if code != guess:
            parts[mark(code, guess)] += (code,)
    return parts


def follow_hints(board, rows, codes):
    """The row on which the hints crack each of `codes`. Codes that they fail on are left out."""
    if len(rows) == board.rows:
        return []
    guess = advised(board, rows)
    wins = [len(rows) + 1] if guess in codes else []
    for marks, part in split(codes, guess, marker(board)).items():
        wins += follow_hints(board, (*rows, Row(guess, marks)), part)
    return wins


@cache
def fewest(guesses, codes, turns, mark=mark):
    """By plain exhaustive search, the fewest guesses in total that crack all `codes` within `turns`."""
    if turns <= 0:
        return inf
    if len(codes) == 1:
        return 1
    return min(total_after(guess, guesses, codes, turns, mark) for guess in guesses)


def total_after(guess, guesses, codes, turns, mark=mark):
    parts = split(codes, guess, mark).values()
    return (
        inf if codes in parts else len(codes) + sum(fewest(guesses, part, turns - 1, mark) for part in parts)
    )


def test_the_hints_crack_all_classic_secrets_in_the_published_optimum():
    wins = follow_hints(CLASSIC, (), codes_on(CLASSIC))
    assert (len(wins), sum(wins), max(wins)) == (1296, 5626, 5)


@pytest.mark.long
def test_the_opening_table_is_what_its_command_writes():
    assert write_table.table_text() == write_table.TABLE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("opening", "published"), [((6, 3, 5, 1), 5676), ((4, 2, 2, 4), 5702), ((5, 3, 5, 5), 5808)]
)
def test_other_openings_cost_what_is_published(opening, published):
    parts = split(codes_on(CLASSIC), opening)
    plans = [openings.look_up(CLASSIC, (Row(opening, marks),)) for marks in parts]
    assert (1296 + sum(plan.total for plan in plans), max(plan.longest for plan in plans)) == (published, 4)


@pytest.mark.parametrize("opening", [(6, 3, 5, 1), (4, 2, 2, 4), (5, 3, 5, 5), (2, 6, 1, 6), (4, 4, 4, 4)])
def test_the_table_serves_first_guesses_in_any_colours_and_order(opening):
    for marks, codes in split(codes_on(CLASSIC), opening).items():
        rows = (Row(opening, marks),)
        if len(codes) < 70:
            assert (
                sum(follow_hints(CLASSIC, rows, codes)) == len(codes) + openings.look_up(CLASSIC, rows).total
            )


@pytest.mark.parametrize("board", SMALL, ids=str)
def test_hints_match_exhaustive_search_on_small_boards(board):
    rng, guesses, compared = Random(1), codes_on(board), 0
    mark = marker(board)
    for played in [0, *rng.choices(range(board.rows), k=25)]:
        secret = rng.choice(guesses)
        # A player who repeats two guesses wastes rows, which puts five out of reach.
        habits = rng.sample([guess for guess in guesses if guess != secret], 2)
        rows = marked(secret, *rng.choices(habits, k=played), mark=mark)
        codes, guess = fitting(board, rows), advised(board, rows)
        for turns in (min(5, board.rows) - played, board.rows - played):
            if (best := fewest(guesses, codes, turns, mark)) < inf:
                assert total_after(guess, guesses, codes, turns, mark) == best
                assert guess in codes or all(
                    total_after(code, guesses, codes, turns, mark) > best for code in codes
                )
                compared += 1
                break
    assert compared


def test_a_classic_game_that_cannot_end_in_five_gets_the_fewest_guesses():
    rows = marked((3, 6, 3, 2), (1, 1, 1, 1), (4, 4, 4, 4), (3, 3, 3, 3), (3, 6, 3, 4))
    codes, guesses = fitting(CLASSIC, rows), codes_on(CLASSIC)
    assert len(codes) > 2
    assert total_after(advised(CLASSIC, rows), guesses, codes, 6) == fewest(guesses, codes, 6)


def test_a_search_that_has_to_forget_reaches_the_same_hint(monkeypatch):
    rows = marked((3, 6, 3, 2), (1, 1, 1, 1), (2, 2, 4, 4))
    hint = ask(CLASSIC, rows)
    monkeypatch.setattr(exact, "_MEMORY", 20)
    assert ask(CLASSIC, rows) == hint


@pytest.mark.parametrize("board", [Board(4, 6, 3, True), Board(3, 8, 3, True), Board(5, 3, 3, True)], ids=str)
def test_with_two_rows_left_the_hints_win_as_often_as_any_play(board):
    rows = marked(codes_on(board)[-5], codes_on(board)[14])
    codes = fitting(board, rows)
    most = max(len({mark(code, guess) for code in codes}) for guess in codes_on(board))
    assert len(follow_hints(board, rows, codes)) == most


@pytest.mark.parametrize("board", [CLASSIC, LARGEST, Board(4, 10, 10, False)], ids=str)
@pytest.mark.parametrize("played", [0, 1])
def test_on_the_last_row_the_hint_could_win(board, played):
    rows = marked((6, 5, 1, 2, 3, 4)[: board.pegs], *[(1, 2, 3, 4, 5, 6)[: board.pegs]] * played)
    last = board._replace(rows=played + 1)
    assert all(mark(advised(last, rows), guess) == marks for guess, marks in rows)
    assert "last row" in ask(last, rows).text


@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize("pegs", range(2, 7))
def test_following_the_hints_wins_on_boards_of_every_size(pegs, repeats):
    for colours in {2 if repeats else pegs, 7, 10}:
        options = {"pegs": pegs, "colours": colours, "rows": 12, "repeats": repeats}
        state = RULES.start(RULES.generate(options, Random(colours)))
        while not state.over:
            state = RULES.apply(state, ask(state.board, state.rows).move)
        assert state.won
        assert len(state.rows) <= 8


@pytest.mark.parametrize("board", [CLASSIC, Board(5, 5, 12, True), Board(4, 8, 10, False)], ids=str)
def test_what_a_hint_says_is_true(board):
    rng, codes_of_board, said = Random(3), codes_on(board), set()
    for _ in range(20):
        secret, *guesses = rng.sample(codes_of_board, 3)
        rows = marked(secret, *guesses)
        codes, hint = fitting(board, rows), ask(board, rows)
        guess = read_code(hint.move, board)
        assert (hint.move not in hint.text) == ("settle" in hint.text) == (len(codes) == 1)
        assert ("cannot win" in hint.text) == (guess not in codes)
        said.add(guess in codes)
    assert said == {True, False}


@pytest.mark.parametrize("board", [CLASSIC, Board(5, 7, 12, True)], ids=str)
def test_a_hint_depends_on_the_marks_and_never_on_the_secret(board):
    codes = codes_on(board)
    rows = marked(codes[700], codes[51], codes[1000])
    secrets = fitting(board, rows)[:5]
    hints = {list(RULES.hint(State(board, secret, rows)))[-1] for secret in secrets}
    assert (len(secrets), len(hints)) == (5, 1)


@pytest.mark.parametrize("board", [CLASSIC, Board(5, 8, 12, True)], ids=str)
def test_a_hint_dropped_half_way_changes_no_later_one(board):
    rows = (Row((1, 1, 2, 3, 4)[: board.pegs], Marks(1, 1)),) * 2
    steps = list(coach.hint(board, rows))
    for stop in (1, 4, len(steps) // 2):
        assert set(islice(coach.hint(board, rows), stop)) == {None}
    assert list(coach.hint(board, rows)) == steps


@pytest.mark.parametrize(
    ("board", "rows"),
    [(LARGEST, (Row((1,) * 6, Marks(0, 0)),)), (CLASSIC._replace(rows=4), ())],
    ids=["largest", "exact"],
)
def test_the_biggest_searches_fit_in_a_few_megabytes(board, rows):
    tracemalloc.start()
    try:
        ask(board, rows)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 6 * 2**20


def test_a_finished_game_gets_no_hint():
    assert list(RULES.hint(RULES.apply(RULES.start("secret=1234"), "1234"))) == []


def test_while_a_friend_hides_the_code_a_hint_has_no_move():
    [hint] = RULES.hint(RULES.start("secret=ask"))
    assert (hint.text, hint.move) == ("Hide a code first.", None)


def test_with_easy_marks_the_hints_crack_every_classic_secret_sooner():
    board = CLASSIC._replace(easy=True)
    wins = follow_hints(board, (), codes_on(board))
    assert len(wins) == 1296 and max(wins) <= 5 and sum(wins) < 4400
