import re
from pathlib import Path

import polib
import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from pegbox_eptaxia import art, markers
from pegbox_eptaxia.board import read_square
from tests.support.command import pegbox_json
from tests.support.screen import centre, lights, targets
from tests.support.tours import full_tour, jumps

SQUARE_NAME = r"\b[a-l]\d+\b"


def tap_moves(player, moves, cols=7):
    x, y = read_square(moves[0])
    player.tap(Action("square", y * cols + x))
    for peg in jumps(moves):
        player.tap(Action("peg", int(peg)))
    player.wait(3)


def digits(player):
    return sorted(line for line in player.text.split("\n") if line.isdigit())


def brightness(player, action):
    """Of the square itself, beside whatever stands on it."""
    (cell,) = (target.rect for target in targets(player) if target.action == action)
    return sum(player.picture().get_at(cell.scale_by(0.7).topleft)[:3])


def test_the_focus_starts_on_a1_and_the_live_buttons_are_the_legal_jumps():
    with Player("eptaxia") as player:
        player.press(1)
        assert "First put the knight" in player.text
        player.press("OK")
        assert (player.moves, lights(player)[1]) == (["a1"], "12")
        player.press(1)
        assert lights(player)[1] == "12348"


def test_the_focus_does_not_start_on_a_hopeless_square():
    with Player("eptaxia", puzzle="holes=c1,g7") as player:
        player.press("OK")
        assert player.moves == ["b1"]


@pytest.mark.parametrize(
    ("button", "reason"),
    [
        (6, "off the board"),
        (5, "already visited"),
        (2, "is a hole"),
        (9, "8 jumps"),
        (None, "not an L-shaped"),
    ],
)
def test_a_refusal_says_which_rule_failed_and_names_no_square(button, reason):
    with Player("eptaxia", puzzle="holes=d4") as player:
        player.press("OK", 1)
        if button:
            player.press(button)
        else:
            player.tap(Action("square", 48))
        assert reason in player.text and player.moves == ["a1", "b3"]
        assert not re.search(SQUARE_NAME, player.text)


def test_undo_and_redo_also_once_stuck():
    with Player("eptaxia", puzzle="cols=5 rows=5") as player:
        stuck = ["b3", "d4", "c2", "a1"]
        tap_moves(player, stuck, cols=5)
        assert player.status.score == len(stuck) and "Play again" in player.text
        player.press("BACK")
        player.tap("Undo")
        assert player.moves == stuck[:-2]
        player.tap("Redo")
        player.tap("Redo")
        assert (player.moves, player.status.phase) == (stuck, "lost")


def test_hopeless_starts_are_dimmed_until_the_first_move():
    with Player("eptaxia") as player:
        dimmed = [index for index in range(1, 49) if brightness(player, Action("square", index)) < 550]
        assert dimmed == list(range(1, 49, 2))
        player.press("OK")
        assert brightness(player, Action("square", 47)) > 550


def test_before_the_first_move_a_green_knight_follows_the_focus():
    def green(player, index):
        (cell,) = (target.rect for target in targets(player) if target.action == Action("square", index))
        return pygame.mask.from_threshold(player.picture().subsurface(cell), art.GREEN, (9, 9, 9)).count()

    with Player("eptaxia") as player:
        knight, dot = green(player, 0), green(player, 2)
        player.press("RIGHT", "RIGHT")
        assert (green(player, 0), green(player, 2)) == (dot, knight) and knight > 3 * dot


def test_the_knight_is_offered_the_first_start_that_can_win_and_the_dead_ones_are_dimmed():
    with Player("eptaxia", flags=["--preset", "surprise", "--seed", 6]) as player:
        starts = [
            target.action for target in targets(player) if target.live and target.action.kind == "square"
        ]
        assert [start.index for start in starts if brightness(player, start) > 550] == [6, 42]
        player.press("OK")
        assert player.moves == ["g1"]


@pytest.mark.parametrize("moves", ["b3 d4 c2", "b3 d4 c2 a1"], ids=["playing", "stuck"])
def test_a_visited_square_goes_back_to_it_and_redo_returns(moves):
    with Player("eptaxia") as player:
        tap_moves(player, moves := moves.split())
        player.tap(Action("square", 15))
        assert (player.moves, player.status.phase) == (["b3"], "playing")
        for _ in moves[1:]:
            player.tap("Redo")
        assert player.moves == moves


def test_the_knight_can_be_dragged_to_a_start_and_onto_a_dot_and_nowhere_else():
    with Player("eptaxia") as player:
        player.drag(Action("square", 0), Action("square", 2))
        player.drag(Action("square", 2), Action("peg", 1))
        assert player.moves == ["c1", "d3"]
        for index, reason in ((48, "not an L-shaped"), (2, "already visited"), (17, "Choose a dot")):
            player.drag(Action("square", 17), Action("square", index))
            assert player.moves == ["c1", "d3"] and reason in player.text


def test_a_small_board_says_at_once_that_the_tour_is_lost_and_that_is_no_hint(tmp_path):
    tour = full_tour("cols=3 rows=4")
    with Player("eptaxia", data=tmp_path, flags=["--preset", "3x4"]) as player:
        tap_moves(player, ["a1", "b3", "c1", "a2", "c3"], cols=3)
        assert "can no longer be finished" in player.text and player.status.phase == "playing"
        player.press("BACK")
        assert "no longer" not in player.text
        player.press(*["BACK"] * 4)
        tap_moves(player, tour, cols=3)
    assert [(score["won"], score["assisted"]) for score in pegbox_json("scores", "--data", tmp_path)] == [
        (True, False)
    ]


def test_a_larger_board_leaves_that_to_the_coach():
    with Player("eptaxia", flags=["--preset", "6x6"]) as player:
        tap_moves(player, ["b3", "d2", "e4"], cols=6)
        assert "no longer" not in player.text
        player.tap("Hint")
        assert "lost the tour" in player.text


def test_a_rewind_marks_the_jump_that_lost_and_the_one_that_would_have_won():
    def colour_between(player, *cells):
        return player.picture().get_at(pygame.Vector2(cells[0]).lerp(cells[1], 0.5))[:3]

    with Player("eptaxia", flags=["--preset", "closed"]) as player:
        tap_moves(player, ["f6", "e4", "c3", "b5", "d4", "c6", "b4", "d5", "b6"], cols=6)
        player.tap("Hint")
        d4, c6, e6, b4 = (centre(player, Action("square", index)) for index in (21, 32, 34, 19))
        assert colour_between(player, d4, c6) == markers.RED != colour_between(player, c6, b4)
        assert colour_between(player, d4, e6) == art.GREEN


def test_no_text_says_tap():
    catalogue = polib.pofile(Path(art.__file__).with_name("locale") / "de.po")
    assert [entry.msgid for entry in catalogue if re.search(r"(?i)\btap", entry.msgid)] == []


def test_a_dead_start_is_told_at_once_and_names_no_square():
    with Player("eptaxia", flags=["--preset", "3x4"]) as player:
        player.press("UP", "OK")
        assert player.moves == ["a2"]
        assert "Start in the top or bottom row." in player.text and not re.search(SQUARE_NAME, player.text)
        player.press("HINT", "HINT")
        assert player.moves == []


def test_the_digits_and_the_ring_are_only_for_someone_using_buttons():
    with Player("eptaxia") as player:
        tap_moves(player, ["a1"])
        assert digits(player) == [] and "1 of 49" in player.text and "Jump in an L." in player.text
        player.press("UP")
        assert digits(player) == list("345678")  # the two lit buttons are pegs
        assert len([target for target in targets(player) if target.action.kind == "peg"]) == 2 + 8


def test_a_hint_shows_the_squares_names_and_explains_the_ways_on():
    with Player("eptaxia") as player:
        tap_moves(player, ["a1"])
        player.tap("Hint")
        assert set("abcdefg") <= set(player.text.split("\n"))
        assert digits(player) == sorted("1234567" + "55" + "2")  # the rows, b3 and c2, and the example
        assert "Ways on" in player.text


def test_the_moves_to_take_back_change_shape():
    def tile(player):
        """Which pixels of b3 are dark, whatever their colour."""
        (cell,) = (target.rect for target in targets(player) if target.action == Action("square", 15))
        grey = pygame.transform.grayscale(player.picture().subsurface(cell))
        return pygame.mask.from_threshold(grey, (0, 0, 0), (120, 120, 120))

    with Player("eptaxia") as player:
        tap_moves(player, ["b3", "d4"])
        before = tile(player)
        player.tap("Hint")
        assert tile(player).overlap_area(before, (0, 0)) < 0.75 * before.count()


def test_a_won_tour_is_one_bright_line_without_numbers():
    with Player("eptaxia", flags=["--preset", "5x5"]) as player:
        tour = full_tour("cols=5 rows=5")
        a1 = centre(player, Action("square", 0))
        tap_moves(player, tour, cols=5)
        assert (player.status.phase, digits(player)) == ("won", [])
        assert player.picture().get_at(a1)[:3] == markers.BRIGHT
