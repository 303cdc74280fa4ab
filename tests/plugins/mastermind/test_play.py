from itertools import groupby

import pytest

from pegbox import Action, Step, View
from pegbox.testing import Player
from pegbox.ui.kit import lettering
from pegbox.ui.kit.look import make_look
from pegbox_mastermind.input import handle
from pegbox_mastermind.rules import Mastermind
from tests.support.screen import SECRET, centre, focused, lights, pixels, targets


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
        assert "1 in place\n2 elsewhere" in player.text
        player.tap(Action("row", 0))
        player.press("BACK", 1, "OK")
        assert player.moves == ["3526", "3521"]


@pytest.mark.parametrize("size", [(800, 480), (480, 320), (720, 1280)])
def test_the_rows_still_to_come_are_drawn_below_the_one_being_filled(size):
    with Player("mastermind", puzzle=SECRET, size=size) as player:
        player.press(*"1122", "OK", *"3344", "OK")
        player.wait(1)
        picture, (x, y) = player.picture(), centre(player, Action("hole", 0))
        below = (picture.get_at((x, down))[:3] for down in range(y, size[1]))
        holes = [colour for colour, _ in groupby(below)].count(make_look().theme.hole)
        assert holes == 8  # the one being filled, and seven more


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
        assert player.moves == [] and "Try 1123." in player.text
        player.press("HINT")
        assert player.moves == ["1123"]


def test_after_the_game_each_row_is_reviewed():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"1122", "OK", *"1122", "OK")
        assert "codes left" not in player.text
        player.press(*"3632", "OK")
        assert "256 codes left" in player.text and "256 codes left\nignores row 1" in player.text


def test_the_first_screen_has_the_covered_code_and_an_example_that_gives_way_to_the_rows():
    with Player("mastermind", puzzle=SECRET) as player:
        assert player.text.split("\n").count("?") == 4 and "Example" in player.text
        player.press(*"1122", "OK")
        assert "Example" not in player.text and "9 guesses left" in player.text


def test_a_hinted_guess_leaves_the_holes_empty():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"4415", "OK")
        holes = [target.rect for target in targets(player) if target.action.kind == "hole"]
        before = player.picture()
        player.press("HINT")
        assert "Row 1 had no match, so 1, 4 and 5 are not in the code." in player.text
        assert len(holes) == 4
        for hole in holes:
            assert before.subsurface(hole).copy().get_buffer().raw == (
                player.picture().subsurface(hole).copy().get_buffer().raw
            )


def test_a_dragged_colour_lands_in_the_hole_where_it_is_dropped():
    with Player("mastermind", puzzle=SECRET) as player:
        player.drag(Action("peg", 5), Action("hole", 2))
        player.press(1, 2, 3)
        player.drag(Action("peg", 6), Action("hole", 0))
        player.drag(Action("peg", 4), Action("ok"))
        assert player.moves == []
        player.press("OK")
        assert player.moves == ["6253"]


def test_a_crossed_out_colour_is_saved_and_can_still_be_played(tmp_path):
    with Player("mastermind", puzzle=SECRET, data=tmp_path) as player:
        player.press(1)
        player.wait(1)
        plain = pixels(player)
        player.tap(Action("peg", 4), alt=True)
        player.wait(1)
        assert pixels(player) != plain and player.draft == "1... - 0"
    with Player("mastermind", data=tmp_path) as player:
        player.tap(Action("peg", 4), alt=True)
        player.wait(1)
        assert pixels(player) == plain
        player.tap(Action("peg", 4), alt=True)
        player.press(4, 4, 4, "OK")
        assert player.moves == ["1444"]


def test_a_repeated_row_says_so_and_is_still_scored():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"1234", "OK", *"1122", "OK", *"112")
        assert "Same as" not in player.text
        player.press(2)
        assert "Same as row 2" in player.text
        player.press("OK")
        assert player.moves == ["1234", "1122", "1122"]


@pytest.mark.parametrize("no", ["OK", "BACK", 1])
def test_giving_up_asks_first_and_no_keeps_the_row(no):
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(1, 2)
        player.tap("Give up")
        assert "Give up and see the code?" in player.text
        player.press(no)
        assert (player.moves, player.draft) == ([], "12.. - 1")
        player.tap("Give up")
        player.tap("Give up")
        assert player.moves == ["give-up"] and "The code was 3632" in player.text


def test_buttons_alone_can_give_up():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press("RIGHT")
        for _ in range(20):
            if focused(player) != Action("give-up"):
                player.press("LEFT")
        player.press("OK", "DOWN", "OK")
        assert player.moves == ["give-up"]


def test_nothing_on_the_screen_depends_on_a_friends_hidden_code():
    screens = set()
    for code in ("3632", "1145"):
        with Player("mastermind", flags=["--preset", "friend"]) as player:
            player.press("HINT", "HINT", *code)
            player.tap("Hide")
            player.wait(1)
            screens.add(pixels(player))
            player.press(*code, "OK")
            assert player.moves == [f"hide={code}", code] and "Cracked in 1 guess!" in player.text
    assert len(screens) == 1


@pytest.mark.parametrize(
    "board",
    [
        "345670 colours=10",
        "34567 colours=8",
        "3632",
        "3632 easy=yes",
        "312 colours=4 easy=yes",
        "21 colours=2",
    ],
)
def test_no_text_is_under_11_pixels_on_the_smallest_screen_as_the_column_fills(board, monkeypatch):
    sizes, render = set(), lettering.render
    monkeypatch.setattr(
        lettering, "render", lambda text, size, *rest: sizes.add(size) or render(text, size, *rest)
    )
    guess = "1" * len(board.split()[0])
    with Player("mastermind", puzzle=f"secret={board} rows=12", size=(480, 320)) as player:
        for _ in range(11):
            player.press(*guess, "OK")
        player.press("HINT", *guess, "OK")
        player.wait(3)
        assert player.status.phase == "lost" and min(sizes) >= 11


def test_older_rows_stop_being_targets_and_the_holes_never_do():
    with Player("mastermind", puzzle=SECRET) as player:
        for _ in range(7):
            player.press(*"1111", "OK")
        roomy = {target.action for target in targets(player) if min(target.rect.size) >= 48}
        assert {Action("row", 6), *(Action("hole", hole) for hole in range(4))} <= roomy
        assert Action("row", 0) not in [target.action for target in targets(player)]


def test_the_last_code_that_fits_is_neither_printed_nor_drawn_until_it_is_played():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"1122", "OK", *"1344", "OK", *"3526", "OK", *"1462", "OK", "HINT")
        assert "why. The marks now settle the code." in player.text
        assert "3632" not in player.text and "Try" not in player.text
        player.press("HINT")
        assert player.status.phase == "won"


def test_a_slow_press_places_a_colour_on_a_board_with_easy_marks():
    with Player("mastermind", puzzle="secret=312 colours=4 easy=yes") as player:
        for colour in (3, 1, 2):
            player.tap(Action("peg", colour), alt=True)
        player.press("OK")
        assert player.status.phase == "won"


def test_notes_that_release_1_1_saved_are_still_the_crossed_out_colours():
    view = View(Mastermind().start(SECRET), draft="36.. - 1", notes="014")
    assert handle(view, Action("cross", 4)) == Step(draft="36.. - 1", notes="01")
    assert handle(view, Action("hold", 1)).notes == "014 .6.."


def test_a_draft_that_release_1_saved_goes_on_where_it_was():
    view = View(Mastermind().start(SECRET), draft="36.2 0 3")
    assert handle(view, Action("peg", 5)) == Step(draft="56.2 - 0")
