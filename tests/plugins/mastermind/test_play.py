from pegbox import Action
from pegbox.testing import Player
from tests.support.screen import SECRET, lights


def test_a_colour_fills_the_next_hole_or_the_one_tapped_first():
    with Player("mastermind", puzzle=SECRET) as player:
        player.tap(Action("hole", 2))
        player.press(5, 1, 2, 4)
        player.tap(Action("hole", 0))
        player.press(6, "OK")
        assert player.moves == ["6254"]


def test_erase_takes_out_the_tapped_peg_or_else_the_latest():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(1, 2, 3, "BACK", 4, 5)
        player.tap(Action("hole", 1))
        player.tap("Erase")
        player.press(6, "OK")
        assert player.moves == ["1645"]


def test_tapping_an_earlier_row_copies_it_and_the_marks_are_said_in_words():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"3526", "OK", 1)
        assert "one right place, two wrong place" in player.text
        player.tap(Action("row", 0))
        player.press("BACK", 1, "OK")
        assert player.moves == ["3526", "3521"]


def test_a_refusal_gives_its_reason_and_keeps_the_row():
    with Player("mastermind", puzzle="secret=1234 repeats=no") as player:
        player.press(1, 2, "OK")
        assert "not finished" in player.text
        player.press(2)
        assert "No repeats" in player.text and lights(player)[1] == "3456"
        player.press(7)
        assert "only 6 colours" in player.text
        player.press(3, 4, 5)
        assert "row is full" in player.text
        player.press("OK")
        assert player.status.phase == "won"


def test_there_is_no_undo():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"1111", "OK", "BACK")
        assert player.moves == ["1111"] and "Undo" not in player.text


def test_a_hint_shows_and_a_second_press_plays_it():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press("HINT")
        assert player.moves == [] and "1,296" in player.text
        player.press("HINT")
        assert player.moves == ["1123"]


def test_after_the_game_each_row_is_reviewed():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"1122", "OK", *"1122", "OK")
        assert "codes left" not in player.text
        player.press(*"3632", "OK")
        assert "256 codes left" in player.text and "256 left; ignores row 1" in player.text
