import json
import re
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from random import Random

import pytest

from pegbox_eptaxia import coach
from pegbox_eptaxia.board import Board, is_dark, is_jump, name, read_square
from pegbox_eptaxia.hopeless import why_no_tour
from pegbox_eptaxia.rules import Eptaxia, Tour
from pegbox_eptaxia.solver.search import BUDGET, Search
from pegbox_eptaxia.starts import starts_of

RULES = Eptaxia()
DATA = Path(__file__).parents[2] / "data"
STARTS = json.loads((DATA / "start_squares.json").read_text())
POSITIONS = [json.loads(line) for line in (DATA / "tour_positions.jsonl").read_text().splitlines()]


def ask(board, path=(), budget=BUDGET):
    *_, hint = coach.hint(board, path, budget)
    assert len(hint.text) <= 150
    return hint


def squares(moves):
    return tuple(map(read_square, moves.split()))


def assert_leads_to_a_tour(board, path):
    """Have the solver show its tour, and check that by the rules alone."""
    search = Search(board).tour(path)
    if len(path) < board.size:
        with pytest.raises(StopIteration) as finished:
            while True:
                next(search)
        assert finished.value.value[: len(path)] == path
        path = finished.value.value
    assert sorted(path) == sorted(board.squares())
    assert all(is_jump(*pair) for pair in pairwise(path))
    assert Tour(board, path).won


def exhaustive(board):
    """A function that tells whether a path can be finished, by trying every route."""
    bit = {square: 1 << place for place, square in enumerate(board.squares())}
    jumps = {bit[square]: [bit[other] for other in board.neighbours(square)] for square in bit}

    @cache
    def can_finish(knight, free, home):
        if not free:
            return not home or home in jumps[knight]
        return any(can_finish(square, free ^ square, home) for square in jumps[knight] if square & free)

    def winnable(path):
        free = sum(bit[square] for square in bit if square not in path)
        return can_finish(bit[path[-1]], free, board.closed and bit[path[0]])

    return winnable


def holey_boards(plain, rng):
    """Small boards cut from `plain`: four that look worth playing, and a dozen taken as they come."""

    def cut():
        holes = rng.sample(plain.squares(), max(0, plain.size - 18) + rng.randrange(5))
        return plain._replace(holes=frozenset(holes))

    def looks_playable(board):
        darks = sum(map(is_dark, board.squares()))
        return 2 * darks == board.size and all(
            len(board.neighbours(square)) > 1 for square in board.squares()
        )

    yield from islice(filter(looks_playable, (cut() for _ in range(300))), 4)
    yield from (cut() for _ in range(12))


def wander(board, rng):
    """A random path, mostly towards squares with few ways on, so that many go a long way."""
    state, careless = Tour(board), rng.random() ** 2
    for _ in range(rng.randrange(board.size + 1)):
        if moves := state.moves():
            rng.shuffle(moves)
            if state.path and rng.random() > careless:
                moves.sort(key=lambda square: len(set(board.neighbours(square)) - set(state.path)))
            state = Tour(board, (*state.path, moves[0]))
    return state.path[:-1] if state.won else state.path


def named_in(text):
    return squares(" ".join(re.findall(r"\b[a-l]\d+\b", text)))


def out_of_reach(board, path):
    free, reached = set(board.squares()) - set(path), {path[-1]}
    for _ in free:
        reached |= {other for square in reached for other in board.neighbours(square) if other in free}
    return free - reached


def assert_advice_is_true(hint, board, path):
    """Returns the words by which the kind of reason was known."""

    def ways(square):
        return set(board.neighbours(square)) - set(path)

    square, *others = named = named_in(hint.text)
    assert (name(square), hint.about) == (hint.move, named)
    jumps = ways(path[-1])
    claims = {
        "the only jump": lambda: jumps == {square},
        "only one way on": lambda: len(ways(square)) == 1 and not ways(square) & jumps,
        "would cut off": lambda: others[0] in jumps and out_of_reach(board, (*path, *others)),
        "last way home": lambda: board.closed and ways(path[0]) == {others[0]} <= jumps,
        "has fewer ways on": lambda: others[0] in jumps and len(ways(others[0])) < len(ways(square)),
        "only two ways into": lambda: len(ways(others[0])) == 2 and square in ways(others[0]),
        "the fewest ways on": lambda: len(ways(square)) == min(len(ways(jump)) for jump in jumps),
    }
    (kind,) = (words for words in claims if words in hint.text)
    assert claims[kind](), hint.text
    return kind


def assert_rewind_is_true(hint, board, path):
    """Of the position just after the losing move. Returns the words by which the kind of reason was known."""
    path = path[: len(path) - hint.rewind + 1]
    text, free = hint.text, set(board.squares()) - set(path)
    losing, *named = named_in(text)
    assert losing == path[-1] and text.startswith("The jump to" if path[1:] else "The start on")
    kinds = "would have won", "cut off", "dead end", "no way home", "Start in the", "must start on"
    (kind,) = (words for words in kinds if words in text)
    assert hint.about == (((), named[0]) if kind == "would have won" else (tuple(named), None))
    if kind == "would have won":
        assert_leads_to_a_tour(board, (*path[:-1], named[0]))
        assert ask(board, path[:-1]).move == name(named[0])
    elif kind == "cut off":
        assert named[0] in free and out_of_reach(board, (*path, named[0]))
    elif kind == "dead end":
        for square in named:
            assert square in free and len(set(board.neighbours(square)) & {*free, path[-1]}) == 1
        if "must end on" in text:
            ends_dark = is_dark(path[0]) == (board.size % 2 == 1)
            assert ("a dark square" in text) == ends_dark != is_dark(named[0])
        if "not a jump" in text:
            assert not is_jump(named[0], path[0])
    elif kind == "no way home":
        assert named == [path[0]] and not free & set(board.neighbours(path[0]))
    else:
        assert len(path) == 1
    return kind


@pytest.mark.parametrize("puzzle", sorted({position["puzzle"] for position in POSITIONS}))
def test_every_known_position_gets_its_exact_rewind(puzzle):
    board = RULES.start(puzzle).board
    for position in (position for position in POSITIONS if position["puzzle"] == puzzle):
        path = squares(" ".join(position["moves"]))
        hint = ask(board, path)
        assert hint.rewind == position["rewind"]
        if hint.rewind:
            assert hint.move is None
            assert f"Take back {hint.rewind} move" in hint.text
            assert_rewind_is_true(hint, board, path)
        else:
            assert_leads_to_a_tour(board, (*path, read_square(hint.move)))


@pytest.mark.parametrize("size", STARTS)
def test_every_known_start_is_judged_rightly(size):
    board, winnable = Board(*map(int, size.split("x"))), STARTS[size]["open_tour_starts"]
    hints = {name(square): ask(board, (square,)) for square in board.squares()}
    assert sorted(start for start, hint in hints.items() if hint.move) == winnable
    assert all(
        hint.move or hint.rewind == 1 if winnable else "no full tour" in hint.text for hint in hints.values()
    )
    assert ask(board).move in (winnable or [None])
    assert bool(ask(board._replace(closed=True)).move) == STARTS[size]["closed_tour"]


def test_the_search_and_schwenks_theorem_agree_on_every_plain_board():
    for cols in range(3, 13):
        for rows in range(3, 13):
            for board in (Board(cols, rows), Board(cols, rows, closed=True)):
                hint = ask(board)
                assert "has no" in hint.text if why_no_tour(board) else hint.move


@pytest.mark.parametrize("closed", [False, True])
def test_hints_match_exhaustive_search_on_small_boards(closed):
    rng, with_tours = Random(1), 0
    sizes = [(3, 4), (3, 7), (4, 4), (4, 5), (6, 4), (5, 5)]
    for board in [board for size in sizes for board in holey_boards(Board(*size, closed), rng)]:
        winnable = exhaustive(board)
        # A loop passes through every square, so one start settles it.
        has_tour = any(winnable((square,)) for square in board.squares()[: 1 if closed else None])
        with_tours += has_tour
        good = {start for start in board.squares() if has_tour and winnable((start,))}
        assert starts_of(board) == (good, set(board.squares()) - good)
        for path in [(), *(wander(board, rng) for _ in range(20 if has_tour else 1))]:
            hint = ask(board, path)
            if path and Tour(board, path).moves():
                assert (RULES.status(Tour(board, path)).text == "Choose a dot to jump there.") == winnable(
                    path
                )
            if not has_tour:
                assert (hint.move, hint.rewind, "This board has no" in hint.text) == (None, 0, True)
            elif not path or winnable(path):
                assert read_square(hint.move) in Tour(board, path).moves()
                assert winnable((*path, read_square(hint.move)))
            else:
                kept = max((kept for kept in range(1, len(path)) if winnable(path[:kept])), default=0)
                assert (hint.move, hint.rewind) == (None, len(path) - kept)
                assert_rewind_is_true(hint, board, path)
    assert with_tours >= 5


@pytest.mark.parametrize(
    ("puzzle", "moves", "reason"),
    [
        ("", "b1 c3", "start on b1 lost the tour. A full tour must start on a dark square"),
        ("cols=4 rows=8", "b1", "left or right column"),
        ("cols=3 rows=7", "b4 a2", "start on b4 lost the tour. A start on a1 would have won."),
        ("cols=6 rows=6", "b3 d2 e4 c5 d3", "jump to e4 lost the tour. It left a1 and f1 both dead ends"),
        ("cols=3 rows=4", "a1 b3 c1 a2 c3 a4 b2", "to c3 lost the tour. It left b4 a dead end, but"),
        ("cols=6 rows=6 closed=yes", "c1 b3 d4", "a1 a dead end, and that is not a jump from the start"),
        (
            "cols=6 rows=6 closed=yes",
            "f6 e4 c3 b5 d4 c6 b4 d5 b6 a4 c5",  # the way home is used up only later, at d5
            "The jump to c6 lost the tour. A jump to e6 would have won. Take back 6 moves.",
        ),
    ],
)
def test_a_rewind_names_the_losing_move_and_the_reason_as_it_stood_then(puzzle, moves, reason):
    assert reason in ask(RULES.start(puzzle).board, squares(moves)).text


def test_every_kind_of_reason_for_a_rewind_is_true_of_the_board():
    rng, kinds = Random(1), set()
    for board in (Board(5, 5), Board(4, 5), Board(6, 6), Board(6, 6, closed=True)):
        for path in (wander(board, rng) for _ in range(150)):
            if (hint := ask(board, path)).rewind:
                kinds.add(assert_rewind_is_true(hint, board, path))
    assert len(kinds) == 6


def test_a_full_board_that_does_not_close_is_rewound():
    board, rng = Board(6, 6, closed=True), Random(1)
    path = next(path for path in iter(lambda: wander(board, rng), None) if len(path) == board.size)
    hint = ask(board, path)
    assert_rewind_is_true(hint, board, path)
    assert_leads_to_a_tour(board, path[: -hint.rewind])


def test_a_board_that_holes_make_four_wide_is_judged_like_a_plain_one():
    board = Board(5, 12, holes=frozenset((0, up) for up in range(12)))
    assert [ask(board, (start,)).rewind for start in squares("b6 c6 d6 e6")] == [0, 1, 1, 0]


def test_every_kind_of_reason_for_a_jump_is_true_of_the_board():
    rng, kinds = Random(1), set()
    for board in (Board(5, 5), Board(3, 8), Board(6, 6), Board(6, 6, closed=True)):
        for path in filter(None, (wander(board, rng) for _ in range(150))):
            path = path[: len(path) - ask(board, path).rewind]
            if path:
                kinds.add(assert_advice_is_true(ask(board, path), board, path))
    assert len(kinds) == 7


@pytest.mark.parametrize("moves", ["", "a1 b3", "c3 e4 c5 b3 d4 c2 e3"])
def test_short_of_work_it_says_that_it_does_not_know_and_never_guesses(moves):
    board, path = Board(8, 8), squares(moves)
    hints = {ask(board, path, budget) for budget in range(0, 20_000, 500)}
    unsure = hints - {ask(board, path)}
    assert 0 < len(unsure) < len(hints)
    assert all("do not know" in hint.text and (hint.move, hint.rewind) == (None, 0) for hint in unsure)


def test_a_hint_dropped_half_way_changes_no_later_one():
    board = Board(12, 12, closed=True)
    steps = list(coach.hint(board, ()))
    assert set(islice(coach.hint(board, ()), len(steps) // 2)) == {None}
    assert list(coach.hint(board, ())) == steps
