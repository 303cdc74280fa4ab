"""Sleeping, the watchdog, and the game's clock."""

import time

import pygame
import pytest

from pegbox.devices.inputs import Press, Window
from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.screen import SECRET, centre, frame, key, lights, loop, mouse, send


def test_a_still_screen_has_no_deadline_and_an_animation_has_the_next_frame():
    with Player("eptaxia", flags=["--mute"]) as player:
        player.press("OK", 1)
        assert 0 < loop(player).turn() <= 1 / 60 + 1e-9
        player.wait(10)
        assert loop(player).turn() == float("inf")


def test_slow_previews_are_made_one_a_turn(tmp_path):
    more = """
        Counter.presets = tuple(Preset(f"p{n}", f"P{n}") for n in range(5))
        def generate(self, options, rng):
            time.sleep(0.2)
            return "goal=3"
        Counter.generate = generate
    """
    with Player(write_plugin(tmp_path, more)) as player:
        for button in ("MENU", "RIGHT", "RIGHT", "OK"):
            loop(player).take(Press(button))
        turns = 0
        while loop(player).busy:
            loop(player).turn()
            turns += 1
        assert turns >= 4 and "Choose a board" in player.text and "\nC\n" not in player.text


def test_a_burst_of_keys_on_a_slow_disk_is_spread_over_turns(monkeypatch):
    with Player("mastermind", puzzle=SECRET) as player:
        store, commits = loop(player).flow.visit.store, []
        commit = store.commit
        monkeypatch.setattr(
            store, "commit", lambda *a, **k: commits.append(time.sleep(0.11)) or commit(*a, **k)
        )
        for name in "3632":
            pygame.event.post(pygame.Event(*key(name)))
        assert (loop(player).turn(), len(commits)) == (0, 1)
        send(player, key("return"))
        assert player.status.phase == "won"


def test_time_spent_stuck_counts_and_time_spent_minimised_does_not(tmp_path):
    with Player("eptaxia", data=tmp_path, flags=["--preset", "3x4"]) as player:
        player.press("OK")
        while player.status.phase == "playing":
            player.press(lights(player)[1][-1])
        assert player.status.phase == "lost"
        player.wait(3600)
        player.press("BACK")
        loop(player).take(Window(shown=False))
        player.wait(500)
        loop(player).take(Window(shown=True))
        while player.status.phase != "won":
            player.press("HINT")
    [score] = pegbox_json("scores", "--data", tmp_path)
    assert 3600 < score["seconds"] < 3610


SLOW_HINT = """
def hint(self, state):
    for _ in range(150):
        time.sleep(0.004)
        yield None
    yield Hint("Up.", move="up")
Counter.hint = hint
"""


@pytest.mark.parametrize("way", ["key", "tap"])
def test_the_menu_does_not_wait_for_a_hint_and_the_hint_is_still_played(tmp_path, way):
    with Player(write_plugin(tmp_path, SLOW_HINT)) as player:
        for _ in range(2):
            loop(player).take(Press("HINT"))
        send(player, *([key("escape")] if way == "key" else mouse(centre(player, "Menu"))))
        assert "Resume" in player.text and player.moves == []
        player.tap("Resume")
        assert player.moves == ["up"]


def test_other_presses_wait_for_a_hint_that_is_being_played(tmp_path):
    with Player(write_plugin(tmp_path, SLOW_HINT)) as player:
        for _ in range(2):
            loop(player).take(Press("HINT"))
        send(player, key("1"), key("backspace"), key("1"))
        assert player.moves == ["up", "up"]


def test_a_game_keeps_none_of_the_launchers_previews():
    with Player() as player:
        card = (game := loop(player).flow.games["eptaxia"]), None
        assert any(key[:2] == card for key in frame(player).sprites._young)
        player.tap("Mastermind")
        assert not any(game in key for key in (*frame(player).sprites._young, *frame(player).sprites._old))
