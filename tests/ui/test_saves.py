"""A save for each board, and for each puzzle that was asked for."""

import pytest

from pegbox.core import play
from pegbox.testing import Player
from tests.support.counter import write_plugin
from tests.support.kiosk import kiosk
from tests.support.screen import SECRET
from tests.support.stored import rows


def tap(player, *labels):
    for label in labels:
        player.tap(label)


def tour(folder, *flags):
    return Player("eptaxia", data=folder, flags=flags)


ASKED = [
    ["--preset", "5x5"],
    ["--preset", "6x6"],
    ["-o", "cols=5", "-o", "rows=6"],
    ["--preset", "surprise", "--seed", 0],
    ["--preset", "surprise", "--seed", 1],
    ["--puzzle", "cols=5 rows=5"],
    ["--puzzle", "cols=6 rows=5"],
    ["--daily"],
]


def test_asking_again_resumes_and_displaces_nothing(tmp_path):
    left = []
    for number, flags in enumerate(ASKED, 1):
        with tour(tmp_path, *flags) as player:
            assert player.moves == []
            player.press(*["HINT", "HINT"] * number)
            left.append((player.puzzle, player.moves))
    with tour(tmp_path) as player:
        assert (player.puzzle, player.moves) == left[-2]  # the latest that is not a daily
    for flags, position in zip(ASKED, left, strict=True):
        with tour(tmp_path, *flags) as player:
            assert (player.puzzle, player.moves) == position
    assert rows(tmp_path, "SELECT * FROM archive") == []


def test_the_chooser_marks_saves_and_asks_nothing(tmp_path):
    with tour(tmp_path, "--preset", "5x5") as player:
        player.press("OK", 1)
        tap(player, "Choose board", "6 x 6")
        assert player.moves == []
        tap(player, "Choose board")
        assert player.text.count("Continue") == 1
        tap(player, "5 x 5")
        assert player.moves == ["a1", "b3"]
        tap(player, "Choose board", "5 x 5")
        assert player.moves == ["a1", "b3"]


def test_continue_opens_the_game_that_was_last_open_and_begun(tmp_path):
    for preset, presses in (("5x5", ["OK"]), ("6x6", ["OK", 1]), ("5x5", []), ("8x8", [])):
        with tour(tmp_path, "--preset", preset) as player:
            player.press(*presses)
    with Player(data=tmp_path) as player:
        player.tap("Continue")
        assert "cols=5" in player.puzzle and player.moves == ["a1"]
    assert sorted(rows(tmp_path, "SELECT board FROM saves")) == [("5x5",), ("6x6",)]


def test_a_number_and_its_seed_share_a_save(tmp_path):
    with Player("mastermind", data=tmp_path, flags=["--seed", 42]) as player:
        player.press(*"1111", "OK")
        tap(player, "Choose board", "Junior", "Choose board", "Classic")
        assert player.moves == ["1111"]
    with Player("mastermind", data=tmp_path, flags=["--preset", "classic"]) as player:
        assert player.moves == []
        tap(player, "Choose board", "Play a number", "4", "2", "Play")
        assert player.moves == ["1111"]


@pytest.mark.parametrize("flags", [["--preset", "5x5"], ["--puzzle", "cols=5 rows=5"]])
def test_new_game_gives_up_that_save_alone(tmp_path, flags):
    with tour(tmp_path, "--preset", "6x6") as player:
        player.press("OK")
    with tour(tmp_path, *flags) as player:
        player.press("OK")
        tap(player, "Menu", "New game", "Keep playing")
        assert player.moves == ["a1"]
        tap(player, "Menu", "New game", "New game")
    with tour(tmp_path, *flags) as player:
        assert player.moves == []
    assert rows(tmp_path, "SELECT board FROM saves WHERE begun") == [("6x6",)]


def test_trying_a_kiosk_leaves_the_desktops_game_and_choices(tmp_path):
    with Player("mastermind", puzzle=SECRET, data=tmp_path / "data") as player:
        player.press(*"1123", "OK")
        tap(player, "Menu", "Sound", "Theme")
    with kiosk(tmp_path) as player:
        assert "Continue" not in player.text and "Unmute" not in player.text
        player.press(1, *"4444", "OK")
        player.wait(60)
        assert "Touch to play" in player.text
    with Player("mastermind", data=tmp_path / "data") as player:
        player.tap("Menu")
        assert player.moves == ["1123"] and "Sound: off" in player.text and "Theme: light" in player.text


def test_a_game_is_kept_at_the_limit_of_its_moves(tmp_path, monkeypatch):
    plugin = write_plugin(tmp_path)
    with Player(plugin, puzzle="goal=9", data=tmp_path) as player:
        player.press(1, 1, 1, 1)
    monkeypatch.setattr(play, "MOST_MOVES", 3)  # a longer game from an earlier release still opens
    with Player(plugin, data=tmp_path) as player:
        player.press(1)
        assert len(player.moves) == 4 and "at most 3 moves" in player.text
        player.press("BACK", "BACK", 1, 1)
        assert len(player.moves) == 3 and "at most 3 moves" in player.text
