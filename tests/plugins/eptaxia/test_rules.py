import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pegbox import Illegal
from pegbox_eptaxia.board import Board, jump, name
from pegbox_eptaxia.hopeless import why_dead_start, why_no_tour
from pegbox_eptaxia.rules import Eptaxia, Tour

RULES = Eptaxia()
STARTS = json.loads((Path(__file__).parents[2] / "data/start_squares.json").read_text())


def play(puzzle, *moves):
    state = RULES.start(puzzle)
    for move in moves:
        state = RULES.apply(state, move)
    return state


def count_tours(board, start):
    """Tours from `start`, by trying every route that strands no square."""
    neighbours = {square: set(board.neighbours(square)) for square in board.squares()}

    def onward(knight, free):
        if len(free) <= 1:
            return len(neighbours[knight] & free)
        if any(not neighbours[square] & free for square in neighbours[knight] & free):
            return 0
        return sum(onward(square, free - {square}) for square in neighbours[knight] & free)

    return onward(start, set(neighbours) - {start})


@st.composite
def games(draw):
    """A board, perhaps with holes, after some legal moves."""
    board = Board(draw(st.integers(3, 12)), draw(st.integers(3, 12)), draw(st.booleans()))
    board = board._replace(holes=draw(st.frozensets(st.sampled_from(board.squares()), max_size=5)))
    assume(not why_no_tour(board))
    holes = ",".join(map(name, sorted(board.holes)))
    state = RULES.start(f"cols={board.cols} rows={board.rows} closed={board.closed} holes={holes}")
    assert state.board == board
    for _ in range(draw(st.integers(0, 40))):
        if state.moves():
            state = RULES.apply(state, name(draw(st.sampled_from(state.moves()))))
    return state


@pytest.mark.parametrize(
    ("cols", "rows", "tours"),
    [(3, 3, 0), (3, 4, 16), (3, 5, 0), (3, 6, 0), (3, 7, 104), (3, 8, 792), (4, 4, 0), (4, 5, 164)],
)
def test_tour_counts_are_as_published(cols, rows, tours):
    board = Board(cols, rows)
    assert sum(count_tours(board, start) for start in board.squares()) == tours


def test_tour_counts_on_5x5_are_as_published():
    # One start of each kind, with the number of squares that are like it.
    kinds = {(0, 0): 4, (1, 0): 8, (2, 0): 4, (1, 1): 4, (2, 1): 4, (2, 2): 1}
    tours = {start: count_tours(Board(5, 5), start) for start in kinds}
    assert (tours[0, 0], tours[2, 2]) == (304, 64)
    assert sum(tours[start] * alike for start, alike in kinds.items()) == 1728


def test_playing_every_game_on_3x4_wins_the_published_16():
    def wins(state):
        if (phase := RULES.status(state).phase) != "playing":
            return phase == "won"
        return sum(wins(RULES.apply(state, name(square))) for square in state.moves())

    assert wins(play("cols=3 rows=4")) == 16


@given(games(), st.integers(-2, 3), st.integers(-2, 3))
def test_a_move_is_taken_only_if_on_the_board_unvisited_and_l_shaped(state, right, up):
    board, (x, y) = state.board, state.path[-1] if state.path else (0, 0)
    square = abs(x + right), abs(y + up)
    move = f"{chr(ord('a') + square[0])}{square[1] + 1}"
    if square[0] >= board.cols or square[1] >= board.rows:
        reason = "off the board"
    elif square in board.holes:
        reason = "a hole"
    elif square in state.path:
        reason = "already visited"
    elif state.path and abs((square[0] - x) * (square[1] - y)) != 2:
        reason = "not an L-shaped jump"
    else:
        assert square in state.moves()
        assert RULES.apply(state, move) == Tour(board, (*state.path, square))
        return
    assert square not in state.moves()
    with pytest.raises(Illegal, match=reason):
        RULES.apply(state, move)


@given(games())
def test_the_score_is_the_squares_filled_and_play_goes_on_while_there_is_a_jump(state):
    status = RULES.status(state)
    assert status.score == len(set(state.path)) == len(state.path)
    assert (status.phase == "playing") == bool(state.moves())
    assert status.lamps in {"B" * lit for lit in range(9)}
    assert (len(status.lamps) == 8) == (status.score == state.board.size)


@given(st.text())
def test_any_text_is_either_a_square_or_refused(text):
    try:
        state = play("", text)
    except Illegal as refusal:
        assert 0 < len(str(refusal)) < 300
    else:
        assert state.board.has(state.path[0])


def test_a_move_may_be_written_as_in_chess():
    assert play("", "Na1", "nB3") == play("", "a1", "b3")


def test_the_pegs_go_clockwise_from_the_top():
    assert " ".join(name(jump((3, 3), peg)) for peg in range(1, 9)) == "e6 f5 f3 e2 c2 b3 b5 c6"


def test_the_demo_wins():
    status = RULES.status(play(RULES.demo.puzzle, *RULES.demo.moves))
    assert (status.phase, status.score, status.lamps) == ("won", 25, "BBBBBBBB")


def test_a_stuck_knight_loses():
    status = RULES.status(play("", "b3", "d4", "c2", "a1"))
    assert (status.phase, status.score) == ("lost", 4)


def test_a_closed_tour_must_end_a_jump_from_its_start():
    ring = ["a1", "c2", "a3", "b1", "c3", "a2", "c1", "b3"]
    assert RULES.status(play("cols=3 rows=3 holes=b2 closed=yes", *ring)).phase == "won"
    assert RULES.status(play("cols=3 rows=3 holes=b2,b3 closed=no", *ring[:-1])).phase == "won"
    status = RULES.status(play("cols=3 rows=3 holes=b2,b3 closed=yes", *ring[:-1]))
    assert (status.phase, status.text) == ("lost", "No jump home")


@pytest.mark.parametrize("size", STARTS)
@pytest.mark.parametrize("closed", [0, 1])
def test_just_the_plain_boards_with_no_tour_are_refused(size, closed):
    short, long = map(int, size.split("x"))
    for cols, rows in ((short, long), (long, short)):
        options = {"cols": cols, "rows": rows, "closed": closed}
        if STARTS[size]["closed_tour" if closed else "open_tour_starts"]:
            assert RULES.start(RULES.generate(options, Random())).board == Board(cols, rows, bool(closed))
        else:
            with pytest.raises(Illegal, match=r"has no (closed )?tour: .* Try"):
                RULES.generate(options, Random())


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        ("cols=2", "from 3 to 12"),
        ("rows=13", "from 3 to 12"),
        ("closed=maybe", "yes or no"),
        ("holes=h1", "off the board"),
        ("holes=11", "not a square"),
        ("cols=3 rows=3 holes=a1,a2,a3,b1,b2,b3,c1,c2", "nowhere to jump"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_reason(puzzle, reason):
    with pytest.raises(Illegal, match=reason):
        RULES.start(puzzle)


@pytest.mark.parametrize("size", STARTS)
def test_no_winnable_start_is_called_dead(size):
    board = Board(*map(int, size.split("x")))
    dead = {name(square) for square in board.squares() if why_dead_start(board, square)}
    assert not dead & set(STARTS[size]["open_tour_starts"])


@pytest.mark.parametrize(
    ("puzzle", "dead", "reason"),
    [
        ("", 24, "on a dark square"),
        ("holes=a1,c1", 23, "on a light square"),
        ("cols=4 rows=8", 16, "left or right column"),
        ("cols=3 rows=4", 6, "top or bottom row"),
        ("cols=5 rows=6 holes=a1,a2,a3,a4,a5,a6", 12, "left or right column"),
    ],
)
def test_a_dead_start_is_legal_but_the_status_says_why_it_cannot_win(puzzle, dead, reason):
    statuses = [RULES.status(play(puzzle, name(square))) for square in play(puzzle).moves()]
    assert {status.phase for status in statuses} == {"playing"}
    assert sum(reason in status.text for status in statuses) == dead
