import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.screen import lights


def test_the_focus_starts_on_a1_and_the_live_buttons_are_the_legal_jumps():
    with Player("eptaxia") as player:
        player.press(1)
        assert "First put the knight" in player.text
        player.press("OK")
        assert (player.moves, lights(player)[1]) == (["a1"], "12")
        player.press(1)
        assert lights(player)[1] == "12348"


@pytest.mark.parametrize(
    ("what", "reason"),
    [
        (Action("peg", 6), "off the board"),
        (Action("peg", 5), "already visited"),
        (Action("square", 48), "not an L-shaped jump"),
        (Action("peg", 2), "is a hole"),
    ],
)
def test_a_refusal_says_which_rule_failed(what, reason):
    with Player("eptaxia", puzzle="holes=d4") as player:
        player.press("OK", 1)
        player.tap(what)
        assert reason in player.text and player.moves == ["a1", "b3"]


def test_undo_and_redo_also_once_stuck():
    with Player("eptaxia", puzzle="cols=5 rows=5") as player:
        player.tap(Action("square", 11))
        player.press(2, 4, 6, 7, 1, 3, 5, 8, 5)
        while player.status.phase == "playing":
            player.press(lights(player)[1][0])
        stuck = player.moves
        assert player.status.score == len(stuck) and "Play again" in player.text
        player.press("BACK")
        player.tap("Undo")
        assert player.moves == stuck[:-2]
        player.tap("Redo")
        player.tap("Redo")
        assert (player.moves, player.status.phase) == (stuck, "lost")


def test_a_dead_start_is_told_at_once_without_counting_as_a_hint():
    with Player("eptaxia") as player:
        player.press("RIGHT", "OK")
        assert "No tour starts on b1" in player.text and not player._app.session.assisted
        player.press("HINT", "HINT")
        assert player.moves == []


def test_a_hint_shows_each_jumps_onward_moves():
    with Player("eptaxia") as player:
        player.press("OK")
        before = player.text.split("\n").count("5")
        player.press("HINT")
        assert player.text.split("\n").count("5") == before + 3  # b3, c2, and the name of the fifth row
