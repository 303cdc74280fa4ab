from itertools import pairwise, product
from random import Random

import pytest

from pegbox import Action, Illegal
from pegbox.testing import Player
from tests.support.examples import load, on_keyboard, on_panel
from tests.support.screen import focused

sudoku = load("sudoku")
GAME, RULES = sudoku.__file__, sudoku.Sudoku()
PUZZLE, ANSWER = sudoku.DEMO_PUZZLE, sudoku.DEMO_ANSWER
EMPTY = [square for square in range(81) if PUZZLE[square] == "."]


def deal(level, seed):
    """The puzzle, and how often the generator yielded."""
    steps, count = RULES.generate({"level": level}, Random(seed)), 0
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return done.value, count
        count += 1


def count_solutions(puzzle):
    """By exact cover, which shares nothing with the plugin's search."""

    def count(choices, needs):
        if not needs:
            return 1
        need = min(needs, key=lambda need: len(meeting[need] & choices))
        return sum(
            count(choices.difference(*(meeting[met] for met in choice)), needs - choice)
            for choice in meeting[need] & choices
        )

    meeting = {}
    for (row, column), digit in product(product(range(9), repeat=2), "123456789"):
        if puzzle[9 * row + column] in (".", digit):
            box = (row // 3, column // 3, digit)
            choice = frozenset([(row, column), ("row", row, digit), ("column", column, digit), box])
            for need in choice:
                meeting.setdefault(need, set()).add(choice)
    return count(set().union(*meeting.values()), set(meeting))


def arrows(start, end):
    down, across = end // 9 - start // 9, end % 9 - start % 9
    return ["DOWN"] * down + ["RIGHT"] * across + ["LEFT"] * -across


def digits_on(player):
    return sum(line.isdigit() for line in player.text.splitlines())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
def test_a_deal_yields_has_one_solution_and_suits_its_name(name, seed):
    puzzle, yields = deal(sudoku.LEVEL.read(name), seed)
    assert yields > 15 and count_solutions(puzzle) == 1
    assert (81 - puzzle.count(".") >= 42) == (name == "easy")
    state, hints = RULES.start(puzzle), []
    while RULES.status(state).phase != "won":
        hints.append(list(RULES.hint(state))[-1])
        state = RULES.apply(state, hints[-1].move)
    assert len(hints) == puzzle.count(".")
    assert any("No square is easy" in hint.text for hint in hints) == (name == "hard")


def test_won_by_touch():
    with Player(GAME, puzzle=PUZZLE) as player:
        for square in EMPTY:
            player.tap(Action("square", square))
            player.tap(Action("peg", int(ANSWER[square])))
        assert (player.status.phase, player.status.result) == ("won", "0 corrections")


def test_won_by_keyboard_typing_into_the_focused_square():
    with Player(GAME, puzzle=PUZZLE) as player:
        on_keyboard(player, "RIGHT")  # shows the focus, on the first square
        for last, square in pairwise([0, *EMPTY]):
            on_keyboard(player, *arrows(last, square), ANSWER[square])
        assert player.status.phase == "won"


def test_won_by_a_panel_that_has_no_9():
    with Player(GAME, puzzle=PUZZLE) as player:
        on_panel(player, "RIGHT")
        for last, square in pairwise([0, *EMPTY]):
            on_panel(player, *arrows(last, square))
            on_panel(player, *(["OK", "OK"] if ANSWER[square] == "9" else [int(ANSWER[square])]))
        assert player.status.phase == "won" and any(move.endswith("=9") for move in player.moves)


def test_no_arrow_is_lost_after_a_second_digit_a_refusal_or_a_tap():
    with Player(GAME, puzzle=PUZZLE) as player:
        on_keyboard(player, "RIGHT", "RIGHT")
        on_keyboard(player, 3, 5, "DOWN", 1)
        assert player.moves == ["r1c2=3", "r1c2=5", "r2c2=1"]
        on_keyboard(player, "RIGHT", "RIGHT", 7, "LEFT", 8)
        player.tap(Action("square", 9))
        on_keyboard(player, "DOWN", "RIGHT", 4)
        assert player.moves[3:] == ["r2c3=8", "r3c2=4"]


def test_arrows_and_ok_alone_reach_any_digit_and_come_back():
    with Player(GAME, puzzle=PUZZLE) as player:
        on_panel(player, "RIGHT", "RIGHT")
        on_panel(player, "OK", "UP", "LEFT", "OK")
        assert player.moves == ["r1c2=5"] and focused(player) == Action("square", 1)
        on_panel(player, "OK", "BACK")
        assert player.moves == ["r1c2=5"] and focused(player) == Action("square", 1)


def test_pencil_marks_are_no_moves_and_are_saved(tmp_path):
    flags = ["--preset", "hard"]
    with Player(GAME, flags=flags, data=tmp_path) as player:
        free = sudoku.candidates(RULES.start(player.puzzle).grid)
        square = max(free, key=lambda square: len(free[square]))
        one, two, *_ = free[square]
        bare = digits_on(player)
        player.tap(Action("square", square))
        player.tap(Action("peg", one), alt=True)
        player.tap("Pencil")
        player.press(two)
        assert digits_on(player) == bare + 2 and player.moves == []
    with Player(GAME, data=tmp_path) as player:
        assert digits_on(player) == bare + 2
        player.press(0, one)
        assert digits_on(player) == bare + 1 and len(player.moves) == 1
        player.press("BACK")
        assert digits_on(player) == bare + 2
        player.tap(Action("square", square))
        player.tap("Erase")
        assert digits_on(player) == bare


def test_mistakes_are_named_and_a_hint_rubs_them_out():
    with Player(GAME, puzzle=PUZZLE) as player:
        player.press(8)
        assert "Choose a square first" in player.text
        player.tap(Action("square", 0))
        player.press(1)
        assert "part of the puzzle" in player.text
        player.tap(Action("square", 1))
        player.press(8)
        assert "underlined" in player.text
        player.press("HINT")
        assert "This 8 is wrong" in player.text
        player.press("HINT", 8, 8)
        assert player.moves == ["r1c2=8", "r1c2=0"] * 2


def test_delete_rubs_out_the_chosen_square_and_not_the_last_move():
    with Player(GAME, puzzle=PUZZLE) as player:
        on_keyboard(player, "RIGHT", "RIGHT", 5, "DOWN", 1, "UP", "delete", "delete")
        assert player.moves == ["r1c2=5", "r2c2=1", "r1c2=0"]
        on_keyboard(player, 0, 5)
        assert player.notes == "1:5"
        on_keyboard(player, "delete")
        assert player.notes == "" and len(player.moves) == 3
        on_keyboard(player, "LEFT", "delete")  # on a clue there is nothing to rub out, so it undoes
        assert len(player.moves) == 2


ROWS = [PUZZLE[at : at + 9] for at in range(0, 81, 9)]
BANDS = ["\n".join(f" |{row[:3]}|{row[3:6]}|{row[6:]}|" for row in ROWS[at : at + 3]) for at in (0, 3, 6)]
FRAMED = "\n".join([" *-----------*", "\n |---+---+---|\n".join(BANDS), " *-----------*", ""])


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(["[Puzzle]", *ROWS, ""]),
        "\r".join(["#Aa setter", "#B31-12-2026", "#Cnumber [12]", *ROWS]),
        "\n".join(["#L3", "[PUZZLE]", *ROWS, "", "[State]", ANSWER]),
        FRAMED,
        FRAMED.replace(".", "X"),
    ],
    ids=["sdk", "sdk with comments", "sdk in progress", "ss", "old ss"],
)
def test_the_common_files_are_read(text):
    assert RULES.start(text) == RULES.start(PUZZLE)


@pytest.mark.parametrize(
    "puzzle",
    [
        "12345678." + "........9" + "." * 63,
        "23" + PUZZLE[2:],
        # The last box has only two homes for three digits, which a search by squares is slow to see.
        "." * 6
        + "1.."
        + "." * 6
        + "2.."
        + "." * 6
        + "3.."
        + "." * 27
        + "123......"
        + "." * 8
        + "4"
        + "." * 8
        + "5",
    ],
)
def test_a_grid_with_no_solution_is_refused(puzzle):
    assert not sudoku.clashes(sudoku.read_grid(puzzle))
    with pytest.raises(Illegal, match="no solution"):
        RULES.start(puzzle)


def test_a_puzzle_may_be_drawn_with_lines():
    rows = [" | ".join(PUZZLE[at : at + 3] for at in range(row, row + 9, 3)) for row in range(0, 81, 9)]
    assert RULES.start("\r\n----+-----+----\r\n".join(rows).replace(".", "0")) == RULES.start(PUZZLE)
    for text, why in ((PUZZLE[1:], "81 digits"), ("11" + "." * 79, "twice"), (ANSWER, "empty square")):
        with pytest.raises(Illegal, match=why):
            RULES.start(text)
