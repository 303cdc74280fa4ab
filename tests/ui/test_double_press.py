"""The second half of a double press does not act on what the first brought up."""

import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.screen import SECRET, centre, finger, key, loop, screen_name, send


def twice(player, events, apart=0.15):
    send(player, *events, seconds=apart)
    send(player, *events, seconds=1)


@pytest.mark.parametrize(("apart", "moves"), [(0.15, 0), (0.29, 0), (0.35, 1)])
def test_a_double_tap_on_a_card_only_opens_its_game(apart, moves):
    with Player() as player:
        twice(player, finger(centre(player, "Eptaxia")), apart)
        assert len(player.moves) == moves and screen_name(player) == "GameScreen"


@pytest.mark.parametrize("by", ["finger", "key"])
def test_a_double_press_of_hint_spends_no_guess(by):
    with Player("mastermind") as player:
        events = finger(centre(player, "Hint")) if by == "finger" else [key("h")]
        twice(player, events)
        assert player.moves == [] and "Play it" in player.text
        send(player, *events)
        assert len(player.moves) == 1


def test_a_double_enter_marks_no_unseen_guess():
    with Player("codemaker") as player:
        twice(player, [key("return")])  # the first only ends the making of a code
        assert player.moves == []
        player.wait(1)
        twice(player, [key("return")])
        assert len(player.moves) == 1


def test_a_double_tap_only_wakes_a_kiosk():
    with Player(flags=["--kiosk"]) as player:
        player.wait(200)
        twice(player, finger((400, 200)))
        assert screen_name(player) == "Launcher"


def test_quick_pegs_arrows_undos_and_panel_presses_all_count():
    with Player("mastermind", puzzle=SECRET) as player:
        twice(player, finger(centre(player, Action("peg", 5))), 0.1)
        twice(player, [key("4")], 0.1)
        player.press("OK", "HINT", "HINT")
        assert player.moves[0] == "5544" and len(player.moves) == 2
    with Player("eptaxia") as player:
        twice(player, [key("right")], 0.1)
        player.press("OK", 1, 1)
        twice(player, finger(centre(player, "Undo")), 0.1)
        assert player.moves == ["c1"]


def test_a_touch_reported_twice_within_one_frame_is_one_action():
    with Player("mastermind", puzzle=SECRET) as player:
        loop(player).flow.visit.clock.seconds += 0.03
        send(player, *finger(centre(player, Action("peg", 5))) * 2)
        assert player.draft.startswith("5...")


def test_a_rolling_palm_only_wakes_a_kiosk():
    with Player(flags=["--kiosk"]) as player:
        player.wait(200)
        send(player, *finger((130, 200)), seconds=0.01)
        send(player, *finger((170, 240)))
        assert screen_name(player) == "Launcher"


@pytest.mark.parametrize(("flags", "moves"), [([], 1), (["--kiosk"], 2)])
def test_a_gamepad_can_press_twice_by_mistake_but_a_wired_panel_cannot(flags, moves):
    with Player("codemaker", flags=flags) as player:
        player.press("OK")
        twice(player, [(pygame.JOYBUTTONDOWN, {"button": 0})])
        assert len(player.moves) == moves
