"""Changing the row that is being filled: by the arrows, by dragging, and with held pegs."""

import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.screen import SECRET, centre, focused, key, lights, mouse, pixels, send

HOLES = [Action("hole", hole) for hole in range(4)]


@pytest.fixture(params=[(800, 480), (480, 800)], ids=["wide", "tall"])
def player(request):
    with Player("mastermind", puzzle=SECRET, size=request.param) as player:
        yield player


def steer(player, action, arrow="RIGHT"):
    for _ in range(30):
        player.press(arrow)
        if focused(player) == action:
            return
    raise AssertionError(f"{arrow} never reaches {action}")


def test_the_next_colour_goes_to_the_focused_hole_and_later_ones_fill_the_rest(player):
    steer(player, HOLES[2])
    player.press(5, 1, 2, 4, "OK", *"1234", "OK")
    assert player.moves == ["1254", "1234"]


def test_the_same_peg_of_a_full_row_can_be_changed_again_and_again(player):
    player.press(*"1234")
    for colour in (5, 6, 6):
        assert lights(player)[1] == ""
        steer(player, HOLES[2])
        assert lights(player)[1] == "123456"
        player.press(colour)
        assert focused(player) == Action("ok")
    player.press("OK", *"1111", "OK")
    assert player.moves == ["1264", "1111"]


def test_a_played_hint_takes_the_focus_back_to_the_first_hole(player):
    steer(player, HOLES[2])
    player.press("HINT", "HINT", *"1234", "OK")
    assert player.moves == ["1123", "1234"]


def test_the_arrows_lead_from_a_full_row_back_to_score(player):
    player.press(*"1111", "OK", *"1234")
    steer(player, HOLES[0])
    steer(player, Action("ok"))
    assert lights(player)[1] == ""


@pytest.mark.parametrize("name", ["delete", "backspace"])
def test_delete_and_backspace_clear_the_focused_hole(player, name):
    player.press(*"1234")
    steer(player, HOLES[1])
    send(player, key(name))
    assert player.draft.startswith("1.34")
    player.press(6, "OK")
    assert player.moves == ["1634"]


def test_a_dragged_peg_swaps_with_another_or_goes_back_to_the_colours(player):
    player.press(*"1234")
    player.drag(HOLES[0], HOLES[2])
    player.drag(HOLES[0], Action("ok"))
    assert (player.moves, player.draft[:4]) == ([], "3214")
    player.drag(HOLES[1], Action("peg", 6))
    player.drag(HOLES[3], HOLES[1])
    player.press(5, "OK")
    assert player.moves == ["3415"]


def test_a_held_peg_stays_until_it_is_let_go(player):
    player.press(*"1234")
    player.tap(HOLES[1], alt=True)
    send(player, *mouse(centre(player, HOLES[3]), button=3))
    player.press("OK", 5, 5, "BACK", "BACK", "BACK", 6, 6, "OK", "HINT", "HINT")
    player.tap(HOLES[1], alt=True)
    player.press(1, 1, "OK", 3, 3, 3, "OK")
    assert player.moves[:2] + player.moves[3:] == ["1234", "6264", "1214", "3334"]


def test_ok_twice_on_a_peg_holds_it_or_lets_it_go(player):
    player.press(*"1234")
    for offer in ("keep it", "let it go"):
        steer(player, HOLES[0])
        player.press("OK")
        assert f"Press again to {offer}" in player.text
        player.press("OK", *"555", "OK")
    player.press(*"6666", "OK")
    assert player.moves == ["1234", "1555", "6666"]


def test_a_hold_goes_with_a_dragged_peg_and_ends_when_the_peg_is_taken_out(player):
    player.press(*"1234")
    player.tap(HOLES[0], alt=True)
    player.drag(HOLES[0], HOLES[3])
    player.press("OK", *"555", "OK")
    player.tap(HOLES[3])
    player.press("BACK", *"6222", "OK", *"3333", "OK")
    assert player.moves == ["4231", "5551", "2226", "3333"]


def test_a_held_peg_is_shown_and_saved(tmp_path):
    with Player("mastermind", puzzle=SECRET, data=tmp_path) as player:
        player.press(6)
        player.wait(1)
        loose = pixels(player)
        player.tap(HOLES[0], alt=True)
    with Player("mastermind", puzzle=SECRET, data=tmp_path) as player:
        assert pixels(player) != loose
        player.press(*"111", "OK", *"222", "OK")
        assert player.moves == ["6111", "6222"]


def test_a_copied_row_leaves_held_pegs_alone_and_repeats_no_colour():
    with Player("mastermind", puzzle="secret=3456 repeats=no") as player:
        player.press(*"1234", "OK", 3)
        player.tap(HOLES[0], alt=True)
        player.tap(Action("row", 0))
        assert player.draft.startswith("32.4")
