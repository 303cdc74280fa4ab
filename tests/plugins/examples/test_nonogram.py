import re
from itertools import groupby, product

import pytest

from pegbox import Action, Illegal
from pegbox.testing import Player
from tests.support.examples import load, on_panel

nonogram = load("nonogram")
GAME, RULES = nonogram.__file__, nonogram.Nonogram()
HEART = ".#.#./#####/#####/.###./..#.."


def square(row, column):
    return Action("square", 5 * (row - 1) + column - 1)


def runs(cells):
    return tuple(len(list(run)) for filled, run in groupby(cells) if filled)


@pytest.fixture(scope="module")
def every_line():
    """By length and clue. It is made by brute force, so it shares nothing with the plugin's solver."""
    lines = {}
    for length in {len(row) for puzzle in nonogram.PUZZLES for row in puzzle.split("/")}:
        for cells in product((False, True), repeat=length):
            lines.setdefault((length, runs(cells)), []).append(cells)
    return lines


@pytest.mark.parametrize("preset", RULES.presets, ids=lambda preset: preset.title)
def test_each_hint_follows_from_the_line_that_it_names_and_they_finish_the_picture(preset, every_line):
    rows = preset.puzzle.split("/")
    side, state = len(rows), RULES.start(preset.puzzle)
    lines = {f"Row {n + 1}": [(n, other) for other in range(side)] for n in range(side)}
    lines |= {f"Column {n + 1}": [(other, n) for other in range(side)] for n in range(side)}
    clues = {name: runs(rows[y][x] != "." for y, x in line) for name, line in lines.items()}
    known = {}
    while RULES.status(state).phase == "playing":
        for name, line in lines.items():  # the rest of a finished line is blank, as the board shows
            if runs(known.get(cell, False) for cell in line) == clues[name]:
                known = dict.fromkeys(line, False) | known
        [hint] = RULES.hint(state)
        line = lines[name := hint.text.partition(":")[0]]
        ways = [dict(zip(line, cells, strict=True)) for cells in every_line[side, clues[name]]]
        ways = [way for way in ways if all(known.get(cell, way[cell]) == way[cell] for cell in line)]
        for verb, names in re.findall(r"(\w+)=(\S+)", hint.move):
            for y, x in re.findall(r"r(\d+)c(\d+)", names):
                cell = (int(y) - 1, int(x) - 1)
                assert cell not in known and {way[cell] for way in ways} == {verb == "fill"}
                known[cell] = verb == "fill"
        state = RULES.apply(state, hint.move)
    assert RULES.status(state).text.startswith(("A ", "An "))


def test_won_by_strokes_each_of_which_is_one_move_and_one_undo():
    with Player(GAME) as player:
        player.drag(square(2, 1), square(2, 5))
        assert player.moves == ["fill=r2c1,r2c2,r2c3,r2c4,r2c5"]
        player.press("BACK")
        assert player.moves == []
        for start, end in (((3, 5), (3, 1)), ((2, 1), (2, 5)), ((4, 2), (4, 4))):
            player.drag(square(*start), square(*end))
        for place in ((1, 2), (1, 4), (5, 3)):
            player.tap(square(*place))
        player.wait(2)
        assert (player.status.text, player.status.result) == ("A heart!", "0 corrections")
        assert "Evergreen" in player.text


def test_a_stroke_keeps_to_one_line_and_its_first_square_decides_what_it_does():
    with Player(GAME, puzzle=HEART) as player:
        player.drag(square(1, 1), square(1, 2), alt=True)
        player.drag(square(1, 5), square(2, 1), via=[square(2, 4), square(1, 3)])
        player.drag(square(1, 4), square(1, 1))
        player.tap("Cross out")
        player.drag(square(5, 1), square(4, 1))
        player.tap(square(5, 5), alt=True)
        assert player.moves == [
            *("cross=r1c1,r1c2", "fill=r1c3,r1c4,r1c5", "clear=r1c3,r1c4", "cross=r4c1,r5c1", "fill=r5c5")
        ]


@pytest.mark.parametrize("fill", ["OK", 1])
def test_won_with_the_panel(fill):
    with Player(GAME, puzzle=HEART) as player:
        on_panel(player, "RIGHT")
        for number, row in enumerate(HEART.split("/")):
            for place, sign in enumerate(row[:: -1 if number % 2 else 1]):
                if player.status.phase == "playing":
                    onward = "DOWN" if place == 4 else "LEFT" if number % 2 else "RIGHT"
                    on_panel(player, fill if sign == "#" else 2, onward)
        assert player.status.phase == "won" and player.moves[:2] == ["cross=r1c1", "fill=r1c2"]


def test_a_mistake_is_named_and_a_hint_mends_it():
    with Player(GAME, puzzle=HEART) as player:
        player.tap(square(4, 1))
        player.tap(square(4, 5))
        assert "Row 4 no longer fits" in player.text
        player.press("HINT")
        assert "Row 4: the marked square is wrong" in player.text
        player.press("HINT")
        assert player.moves[-1] == "cross=r4c1"


def test_a_picture_may_be_drawn_as_people_do():
    for text in (HEART.replace("/", "\r\n").replace("#", "X"), HEART.replace("#", "1").replace(".", "0")):
        assert RULES.start(text).clues == RULES.start(HEART).clues


@pytest.mark.parametrize(
    ("text", "why"),
    [("#./.#", "line by line"), ("##/#", "one length"), ("../..", "needs a filled"), ("#" * 16, "1 to 15")],
)
def test_a_bad_picture_is_refused_with_its_cause(text, why):
    with pytest.raises(Illegal, match=why):
        RULES.start(text)
