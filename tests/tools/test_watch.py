"""`pegbox play FILE --watch`."""

import sqlite3
from contextlib import closing

import pytest

from pegbox.testing import Player
from tests.support.command import pegbox
from tests.support.counter import write_plugin

SLIPS = {
    "def (": "SyntaxError",
    "Counter.apply = lambda *_: 1 / 0": "ZeroDivisionError",
    "def paint(canvas, view): view.preview or oops": "NameError",
}


def save(player, folder, more=""):
    write_plugin(folder, more)
    player.wait(0.5)


def archive(folder):
    with closing(sqlite3.connect(folder / "pegbox.db")) as db:
        return db.execute("SELECT * FROM archive").fetchall()


def watching(folder, more=""):
    return Player(write_plugin(folder, more), data=folder, flags=["--watch"], strict=False)


def test_a_save_reloads_the_game_and_replays_its_moves(tmp_path):
    with watching(tmp_path) as player:
        player.press(1, 1)
        save(player, tmp_path, "Counter.title = 'Edited'; Counter.version = 2")
        assert "Edited" in player.text and player.moves == ["up", "up"]
        player.press(1)
        assert player.status.phase == "won"
    assert archive(tmp_path) == []


@pytest.mark.parametrize("slip", SLIPS)
def test_a_mistake_shows_with_its_line_and_the_position_waits(tmp_path, slip):
    with watching(tmp_path) as player:
        player.press(1, 1)
        save(player, tmp_path, slip)
        line = len((tmp_path / "pegbox_counter.py").read_text().splitlines())
        assert SLIPS[slip] in player.text and f"line {line}" in player.text
    with watching(tmp_path, slip) as player:
        assert SLIPS[slip] in player.text
        save(player, tmp_path)
        assert player.moves == ["up", "up"]
    assert archive(tmp_path) == []


def test_moves_that_new_rules_refuse_come_back_with_the_old_rules(tmp_path):
    with watching(tmp_path) as player:
        player.press(1, 1)
        save(player, tmp_path, "Counter.apply = lambda self, s, m: good_apply(self, s, m * (1 - s[0]))")
        assert player.moves == ["up"]
        save(player, tmp_path)
        assert player.moves == ["up", "up"]


def test_an_untouched_level_shows_its_edit(tmp_path):
    with watching(tmp_path) as player:
        save(player, tmp_path, "Counter.generate = lambda *_: 'goal=7'")
        assert player.puzzle == "goal=7"


def test_trying_another_file_leaves_the_first_ones_save_alone(tmp_path):
    with Player(write_plugin(tmp_path, name="a"), data=tmp_path) as player:
        player.press(1)
    with Player(write_plugin(tmp_path, name="b"), data=tmp_path) as player:
        assert "missing" not in player.text
    assert archive(tmp_path) == []


def test_only_a_file_can_be_watched():
    done = pegbox("play", "eptaxia", "--watch")
    assert done.returncode == 2 and "FILE.py" in done.stderr


@pytest.mark.parametrize("slip", SLIPS)
def test_opening_the_broken_game_from_its_card_loses_nothing(tmp_path, slip):
    with watching(tmp_path) as player:
        player.press(1, 1)
        save(player, tmp_path, slip)
        player.press("OK", 4)
        save(player, tmp_path)
        assert player.moves == ["up", "up"]
    assert archive(tmp_path) == []


@pytest.mark.parametrize("slip", ["def (", "def paint(canvas, view): oops"])
def test_the_puzzle_that_was_asked_for_waits_until_the_file_is_mended(tmp_path, slip):
    with Player(write_plugin(tmp_path, slip), puzzle="goal=7", flags=["--watch"], strict=False) as player:
        save(player, tmp_path)
        assert player.puzzle == "goal=7"
