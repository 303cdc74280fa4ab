"""The host's screens, and the ways between them."""

from math import inf

import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.counter import write_plugin
from tests.support.screen import (
    SECRET,
    configured,
    focused,
    frame,
    lights,
    pixels,
    running,
    secret_of,
    targets,
)

SIZES = [(800, 480), (720, 1280), (1280, 720), (1024, 600), (1920, 1080), (480, 320), (320, 480)]


def every_screen(player):
    """Visits each screen, and yields there."""
    yield
    for step in (
        *(
            "Scores",
            "Back",
            "Eptaxia",
            "Menu",
            "Choose board",
            "Custom",
            "Closed tour",
            "Start",
            "Back",
            "Back",
        ),
        *("Help", "Back", "Resume", Action("square", 1), "Hint", "Menu", "New game", "Keep playing", "Menu"),
        *("All games", "Codemaker", "Menu", "All games", "Mastermind", "Help", "Back", "Hint"),
    ):
        player.tap(step)
        yield
    while player.status.phase == "playing":
        player.press("HINT")
    player.wait(2)
    for step in ("Add initials", "Z", "Save", "Menu", "Scores"):
        yield
        player.tap(step)
    yield


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_screen_is_whole_and_reachable_at_every_size(size):
    with Player(size=size) as player:
        screen = player.picture().get_rect()
        for _ in every_screen(player):
            assert frame(player).clipped == [], player.text
            every = targets(player)
            rects, live = [target.rect for target in every], [target for target in every if target.live]
            assert all(screen.contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects), (
                player.text
            )
            roomy = {target.action for target in live if min(target.rect.size) >= min(size) / 10}
            assert roomy == {target.action for target in live}, player.text


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
@pytest.mark.parametrize("arrow", ["LEFT", "RIGHT"])
def test_one_arrow_reaches_every_live_target_on_every_screen(size, arrow):
    with Player(size=size) as player:
        for _ in every_screen(player):
            player.press(arrow)  # a game may show more to someone who uses buttons
            live, seen = [target.action for target in targets(player) if target.live], set()
            for _ in range(len(live) + 1):
                player.press(arrow)
                seen.add(focused(player))
            assert seen == set(live), player.text


def test_a_peg_or_a_tap_hides_the_focus_in_a_game():
    with Player("mastermind") as player:
        assert focused(player) is None
        player.press("RIGHT")
        assert focused(player) == Action("peg", 1)
        player.press(2)
        assert focused(player) is None
        player.press("UP", 9)
        assert focused(player) is None
        player.press("UP")
        player.tap(Action("peg", 3))
        assert focused(player) is None


def test_quit_is_on_the_launcher_and_in_the_menu():
    for game, taps in ((None, ["Quit"]), ("mastermind", ["Menu", "Quit"])):
        with Player(game) as player:
            for label in taps:
                player.tap(label)
            assert not running(player)


def test_a_double_press_does_not_dismiss_the_result():
    with Player("mastermind", puzzle="secret=3632 rows=1") as player:
        player.press(*"1111", "OK", "OK")
        player.tap("Play again")
        assert "The code was 3632" in player.text
        player.wait(1)
        player.press("OK")
        assert (player.status.phase, player.moves) == ("playing", [])


def test_a_finished_game_takes_no_more_moves():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"3632", "OK", *"1111", "BACK", "HINT")
        assert (player.moves, lights(player)) == (["3632"], ("WON", "", "BBBB"))


def test_new_game_asks_first_only_when_progress_would_be_lost():
    with Player("eptaxia") as player:
        player.press("MENU", "RIGHT", "OK")
        assert "green dot" in player.text
        player.press("OK", "MENU", "RIGHT", "OK", "OK")
        assert player.moves == ["a1"]
        player.press("MENU", "RIGHT", "OK", "RIGHT", "OK")
        assert player.moves == []


def test_custom_builds_a_board_from_the_options_and_explains_a_refusal():
    with Player("eptaxia", flags=["--preset", "3x4"]) as player:
        for label in ("Menu", "Choose board", "Custom", "Fewer Columns", "More Rows", "Start"):
            player.tap(label)
        assert "A 3x5 board has no tour" in player.text
        for label in ("More Columns", "Start"):
            player.tap(label)
        assert "of 20" in player.text


def test_the_chooser_ticks_a_board_that_was_won(tmp_path):
    def chooser():
        with Player("eptaxia", data=tmp_path, flags=["--preset", "3x4"]) as player:
            player.tap("Menu")
            player.tap("Choose board")
            return pixels(player)

    before = chooser()
    assert chooser() == before
    with Player("eptaxia", data=tmp_path) as player:
        player.press(*["HINT"] * 24)
        assert player.status.phase == "won"
    assert chooser() != before


def test_the_lit_buttons_are_those_that_work():
    with Player("mastermind", puzzle=SECRET) as player:
        player.press(*"3526", "OK")
        assert lights(player) == ("PLAY", "123456", "BWW")
        player.press("MENU")
        assert lights(player) == ("PLAY", "", "BWW")
        player.tap("Choose board")
        player.tap("Play a number")
        assert lights(player)[1] == "12345678"
        player.press("BACK", "BACK")
        player.tap("All games")
        assert lights(player) == ("IDLE", "123", "")


def test_an_animation_runs_and_then_nothing_is_drawn():
    with Player("eptaxia") as player:
        player.press("OK", 1)
        flying = pixels(player)
        player.wait(1)
        still = frame(player)
        assert pixels(player) != flying
        player.wait(100)
        assert frame(player) is still


def test_new_input_ends_an_animation():
    with Player("eptaxia") as player:
        player.press("OK", 1)
        assert frame(player).next_at < inf
        player.press("UP")
        assert frame(player).next_at == inf


def test_a_long_status_and_a_long_help_are_never_cut_off(tmp_path):
    more = """
        Counter.status = lambda self, state: Status("A long tale. " * 40 + "The\\x00end")
        Counter.help = " ".join(f"word{n}" for n in range(600))
    """
    with Player(write_plugin(tmp_path, more), size=(480, 320)) as player:
        assert "A long tale" in player.text and frame(player).clipped == []
        player.tap("Help")
        words = set()
        for _ in range(20):
            words.update(player.text.split())
            player.tap("Next page")
        assert words >= {f"word{n}" for n in range(600)}


@pytest.mark.parametrize("size", [(800, 480), (480, 320), (480, 800)], ids=str)
def test_the_launcher_pages_through_fifty_plugins(tmp_path, size):
    for number in range(50):
        write_plugin(tmp_path / "plugins", f"Counter.title = 'Game {number}'", f"game{number:02}")
    with Player(size=size, flags=configured(tmp_path, "")) as player:
        assert all(min(target.rect.size) >= min(size) / 10 for target in targets(player))
        player.tap("Previous page")
        assert "7 of 7" in player.text
        player.tap("Next page")
        player.tap("Mastermind")
        player.tap("Menu")
        player.tap("All games")
        player.press(*["RIGHT"] * 52, "OK", 1, "MENU")
        assert "Game 49" in player.text
        player.tap("All games")
        assert "7 of 7" in player.text and "Continue" in player.text


def test_on_the_custom_screen_the_focus_stays_on_a_button_at_its_limit():
    with Player("mastermind") as player:
        for label in ("Menu", "Choose board", "Custom"):
            player.tap(label)
        player.press(*["OK"] * 5, "LEFT", "OK", "OK", "OK")
        player.tap("Start")
        assert len(secret_of(player)) == 3 and "colours=6 rows=10" in player.puzzle


def test_text_with_no_width_is_no_fault(tmp_path):
    plugin = write_plugin(
        tmp_path, r"Counter.title, Counter.tagline, Counter.demo = '\u200fAbc', '\u2060', None"
    )
    with Player(flags=["--plugin", plugin]) as player:
        assert "Abc" in player.text
