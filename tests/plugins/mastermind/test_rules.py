from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegbox import Illegal
from pegbox_mastermind.codes import CLASSIC, Board, mark, mark_each, read_code, spell
from pegbox_mastermind.rules import Mastermind

RULES = Mastermind()

# How the 1,296 secrets split on a first guess, as published. A heading is black, then white.
HEADINGS = ["00", "01", "02", "03", "04", "10", "11", "12", "13", "20", "21", "22", "30", "40"]
SPLITS = {
    "1122": [256, 256, 96, 16, 1, 256, 208, 36, 0, 114, 32, 4, 20, 1],
    "1123": [81, 276, 222, 44, 2, 182, 230, 84, 4, 105, 40, 5, 20, 1],
    "1234": [16, 152, 312, 136, 9, 108, 252, 132, 8, 96, 48, 6, 20, 1],
}


def play(puzzle, *moves):
    state = RULES.start(puzzle)
    for move in moves:
        state = RULES.apply(state, move)
    return state


@st.composite
def boards(draw):
    pegs, colours = draw(st.integers(2, 6)), draw(st.integers(2, 10))
    return Board(pegs, colours, draw(st.integers(1, 12)), colours < pegs or draw(st.booleans()))


def codes(board):
    pegs = st.lists(
        st.integers(1, board.colours), min_size=board.pegs, max_size=board.pegs, unique=not board.repeats
    )
    return pegs.map(tuple)


code_pairs = boards().flatmap(lambda board: st.tuples(codes(board), codes(board)))


@pytest.mark.parametrize("guess", SPLITS)
def test_first_guesses_split_the_secrets_as_published(guess):
    marks = (mark(secret, read_code(guess, CLASSIC)) for secret in product(range(1, 7), repeat=4))
    counts = Counter(f"{black}{white}" for black, white in marks)
    assert [counts[heading] for heading in HEADINGS] == SPLITS[guess]


@pytest.mark.parametrize(
    ("secret", "guess", "lamps"),
    [("1234", "1111", "B"), ("1123", "2111", "BWW"), ("1122", "2211", "WWWW"), ("1122", "3456", "")],
)
def test_a_peg_earns_one_mark_at_most(secret, guess, lamps):
    assert RULES.status(play(f"secret={secret}", guess)).lamps == lamps


@given(code_pairs)
def test_marks_are_what_crossing_off_pegs_by_hand_gives(pair):
    secret, guess = pair
    misses = [(hidden, guessed) for hidden, guessed in zip(secret, guess, strict=True) if hidden != guessed]
    spare, white = [hidden for hidden, _ in misses], 0
    for _, guessed in misses:
        if guessed in spare:
            spare.remove(guessed)
            white += 1
    assert mark(secret, guess) == mark(guess, secret) == (len(secret) - len(misses), white)


@given(code_pairs, st.randoms(use_true_random=False))
def test_marks_give_no_position_away(pair, rng):
    holes = rng.sample(range(len(pair[0])), len(pair[0]))
    assert mark(*(tuple(code[hole] for hole in holes) for code in pair)) == mark(*pair)


@given(boards(), st.integers(), st.data())
def test_a_game_ends_on_the_secret_or_the_last_row(board, seed, data):
    state = RULES.start(RULES.generate(board._asdict(), Random(seed)))
    assert state.board == board
    guesses = []
    while RULES.status(state).phase == "playing":
        guesses.append(data.draw(codes(board) | st.just(state.secret)))
        state = RULES.apply(state, spell(guesses[-1]))
    status = RULES.status(state)
    assert state.secret not in guesses[:-1]
    if guesses[-1] == state.secret:
        assert (status.phase, status.score) == ("won", board.rows - len(guesses) + 1)
    else:
        assert (status.phase, status.score, len(guesses)) == ("lost", 0, board.rows)
        assert spell(state.secret) in status.text
    with pytest.raises(Illegal, match="over"):
        RULES.apply(state, spell(state.secret))


@given(st.text() | st.text("0123456789 ,", max_size=6))
def test_any_text_is_either_a_guess_or_refused(text):
    digits = "".join(text.replace(",", " ").split())
    if len(digits) == 4 and set(digits) <= set("123456"):
        assert spell(play("secret=3632", text).rows[0].guess) == digits
    else:
        with pytest.raises(Illegal):
            play("secret=3632", text)


@pytest.mark.parametrize(
    ("puzzle", "move", "reason"),
    [
        ("secret=3632", "112", "takes 4 pegs"),
        ("secret=3632", "11223", "takes 4 pegs"),
        ("secret=3632", "1127", "'7' is not a colour"),
        ("secret=3632", "1120", "'0' is not a colour"),
        ("secret=1234 repeats=no", "1231", "use colour 1 only once"),
    ],
)
def test_a_bad_row_is_refused_with_the_reason(puzzle, move, reason):
    with pytest.raises(Illegal, match=reason):
        play(puzzle, move)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        ("", "needs a secret"),
        ("secret=1234561", "2 to 6 pegs"),
        ("secret=1237", "not a colour"),
        ("secret=1234 colours=11", "from 2 to 10"),
        ("secret=1234 rows=0", "from 1 to 12"),
        ("secret=1123 repeats=no", "No repeats"),
        ("secret=1231 colours=3 repeats=no", "at least 4 colours"),
        ("secret=1234 pegs=4", "not part of a puzzle"),
        ("secret=ask pegs=7", "from 2 to 6"),
        ("secret=12345 easy=yes", "up to 4 pegs and 6 colours"),
        ("secret=123 colours=7 easy=yes", "up to 4 pegs and 6 colours"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_reason(puzzle, reason):
    with pytest.raises(Illegal, match=reason):
        RULES.start(puzzle)


def test_zero_is_the_tenth_colour_and_case_and_spaces_do_not_matter():
    assert RULES.start("  SECRET = 1090  Colours=10 ").secret == (1, 10, 9, 10)


def test_the_presets_are_the_known_games():
    found = {p.id: RULES.start(p.puzzle or RULES.generate(p.options, Random(1))).board for p in RULES.presets}
    assert found == {
        "classic": CLASSIC,
        "first-steps": Board(3, 4, 6, True, easy=True),
        "junior": Board(3, 4, 8, True),
        "super": Board(5, 8, 12, True),
        "bulls-and-cows": Board(4, 10, 10, False),
        "friend": CLASSIC,
    }


def test_the_demo_wins():
    assert RULES.status(play(RULES.demo.puzzle, *RULES.demo.moves)).phase == "won"


@pytest.mark.parametrize("move", ["1122", "1,1,2,2", "1 1 2 2", " 1, 1, 2, 2 "])
def test_a_guess_may_have_commas_or_spaces(move):
    assert play("secret=3632", move).rows[0].guess == (1, 1, 2, 2)


@pytest.mark.parametrize(
    ("secret", "guess", "lamps"),
    [("312", "324", "BW."), ("1234", "2222", ".B.."), ("1123", "3311", "W.WW"), ("1221", "2122", "WWB.")],
)
def test_easy_marks_belong_to_their_pegs(secret, guess, lamps):
    assert RULES.status(play(f"secret={secret} easy=yes", guess)).lamps == lamps


@given(code_pairs)
def test_easy_marks_add_up_to_the_usual_ones(pair):
    marks = mark_each(*pair)
    assert (marks.black, marks.white) == mark(*pair)


@pytest.mark.parametrize("before", [(), ("1122",)])
def test_giving_up_loses_and_tells_the_code(before):
    status = RULES.status(play("secret=3632", *before, "Give-Up"))
    assert (status.phase, status.score) == ("lost", 0) and "3632" in status.text
    with pytest.raises(Illegal, match="over"):
        play("secret=3632", *before, "give-up", "3632")


def test_a_friends_code_plays_like_any_other_and_costs_no_row():
    assert play("secret=ask pegs=4", "hide=3632", "1122") == play("secret=3632", "1122")
    assert play("secret=ask pegs=3 colours=4", "HIDE = 1,2,4") == play("secret=124 colours=4")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["1122"], "Hide a code first"),
        (["give-up"], "Hide a code first"),
        (["hide=123"], "takes 4 pegs"),
        (["hide=1237"], "not a colour"),
        (["hide=1123"], "No repeats"),
        (["hide=1234", "hide=4321"], "already hidden"),
    ],
)
def test_a_code_is_hidden_first_once_and_by_the_rules(moves, reason):
    with pytest.raises(Illegal, match=reason):
        play("secret=ask repeats=no", *moves)
