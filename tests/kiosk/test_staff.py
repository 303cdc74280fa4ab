import time
from itertools import combinations

import pytest

from pegbox.kiosk import staff_home as machine
from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.kiosk import kiosk, sign_scores
from tests.support.screen import finger, focused, frame, loop, screen_name, send, targets

PIN = 'pin = "2448"'
MENUS = ["MENU"] * 5
TITLE = (60, 30)


def enter(player):
    player.press(*MENUS, *"2448", "OK")


def choose(player, name):
    """With the panel alone."""
    for _ in targets(player):
        if focused(player).kind != name:
            player.press("RIGHT")
    assert focused(player).kind == name
    player.press("OK")


def initials(folder):
    return sorted(score["initials"] for score in pegbox_json("scores", "--data", folder / "data"))


def test_holding_the_title_for_three_seconds_asks_for_the_pin(tmp_path):
    with kiosk(tmp_path, PIN) as player:
        down, up = finger(TITLE)
        send(player, down, seconds=2.9)
        send(player, up, seconds=1)
        assert screen_name(player) == "Launcher"
        send(player, down, seconds=0)
        player.wait(loop(player).turn())
        send(player, up)
        for digit in "2448":
            player.tap(digit)
        assert "2448" not in player.text
        player.tap("OK")
        assert "Usage" in player.text and "Quit" not in player.text
        player.tap("Back")
        assert screen_name(player) == "Launcher"


@pytest.mark.parametrize(
    ("keys", "presses"),
    [
        ("", MENUS),
        ('pin = "9999"', MENUS),
        (PIN, [*MENUS[:4], "UP", "MENU"]),
        (PIN, ["OK", *MENUS, "MENU"]),
    ],
)
def test_there_is_no_other_way_to_the_pad(tmp_path, keys, presses):
    with kiosk(tmp_path, keys) as player:
        player.press(*presses)
        assert screen_name(player) != "PinPad"


@pytest.mark.parametrize("digits", ["244", "24481", "24498", "8442"])
def test_only_the_whole_pin_opens_it(tmp_path, digits):
    with kiosk(tmp_path, PIN) as player:
        player.press(*MENUS, *digits, "OK")
        assert "Wrong PIN." in player.text
        player.type("2448\n")
        assert "Usage" in player.text


def test_five_wrong_pins_lock_it_for_five_minutes_even_across_visits(tmp_path):
    with kiosk(tmp_path, PIN) as player:
        player.press(*MENUS, *[1, "OK"] * 4, "MENU", *MENUS, 1, "OK")
        assert "Try again in 5 minutes." in player.text
        player.wait(290)
        player.press("OK")
        enter(player)
        assert "Try again in 1 minute." in player.text
        player.wait(10)
        assert "Enter the PIN." in player.text
        player.press(*"2448", "OK")
        assert "Usage" in player.text


def test_a_restart_wins_no_more_tries(tmp_path, monkeypatch):
    for tries in (3, 2):
        with kiosk(tmp_path, PIN) as player:
            player.press(*MENUS, *[1, "OK"] * tries)
    now = time.time()
    for later, words in ((0, "in 5 minutes"), (-1e7, "in 5 minutes"), (200, "in 2 minutes"), (400, "Usage")):
        monkeypatch.setattr(time, "time", lambda later=later: now + later)
        with kiosk(tmp_path, PIN) as player:
            enter(player)
            assert words in player.text


def test_only_staff_read_what_is_wrong_with_the_config(tmp_path):
    with kiosk(tmp_path, f'{PIN}\nblocked = ["BUM", "WEE"') as player:
        assert "BUM" not in player.text and "Staff: please" in player.text
        enter(player)
        assert "config.toml" in player.text and "line 4" in player.text


def test_an_installed_kiosk_can_be_switched_off_after_a_question(tmp_path, monkeypatch):
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        assert "Switch off" not in player.text
        monkeypatch.setenv(machine.SWITCH_OFF, str(sign := tmp_path / "off"))
        player.press("UP")
        choose(player, "Switch off")
        player.press("OK")
        assert not sign.exists()
        player.tap("Switch off")
        choose(player, "Switch off")
        assert sign.exists() and "Switching off" in player.text


@pytest.mark.parametrize(("idle", "closes"), [(30, 30), (600, 60)])
def test_left_alone_it_closes_without_asking(tmp_path, idle, closes):
    with kiosk(tmp_path, PIN, idle=idle) as player:
        enter(player)
        player.tap("Usage")
        player.wait(closes - 1)
        assert "Visits" in player.text
        player.wait(1)
        player.press("BACK", "BACK")
        assert screen_name(player) == "Launcher"


def test_the_volume_outlasts_the_visit_and_a_restart(tmp_path):
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        for name in ["Louder"] * 4 + ["Quieter"]:
            choose(player, name)
        player.wait(45)
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        assert "90%" in player.text


def test_it_tells_the_state_of_the_machine(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "THERMOMETER", tmp_path / "temp")
    (tmp_path / "temp").write_text("51234\n")
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins" / "broken.py").write_text("1 / 0")
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        today = loop(player).flow.visit.today()
        assert all(part in player.text for part in (today, "3 / 4", "51 \u00b0C", " MB"))


def test_usage_totals_each_game_and_outlives_the_scores(tmp_path):
    sign_scores(tmp_path, "amy", "bob")
    with Player("eptaxia", data=tmp_path / "data") as player:
        player.press("HINT", "HINT")
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        for name in ("Scores", "Clear table", "Clear table", "Back", "Back", "Usage"):
            choose(player, name)
        assert "3\nVisits\n3\nGames started\n2\nGames won\n1\nHints" in player.text
        for name in ("By month", "Game", "won"):
            choose(player, name)
        assert "Mastermind\n2\nVisits\n2\nGames started\n2\nGames won\n0\nHints" in player.text
        assert player.text.endswith("\n2")  # on the last bar
    assert initials(tmp_path) == []


@pytest.mark.parametrize("use", [Player.tap, choose])
@pytest.mark.parametrize(
    ("steps", "left"),
    [
        (("Score 1", "Remove initials"), [""]),
        (("Score 1", "Remove score"), []),
        (("Score 1", "Back", "Clear table", "Back"), ["ASS"]),
    ],
)
def test_staff_remove_a_score_or_its_initials(tmp_path, use, steps, left):
    sign_scores(tmp_path, "ass")
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        use(player, "Scores")
        assert "ASS" in player.text
        for name in steps:
            use(player, name)
        assert ("ASS" in player.text) == (left == ["ASS"])
    assert initials(tmp_path) == left


def test_clearing_a_table_leaves_the_others(tmp_path):
    sign_scores(tmp_path, "amy", "bob")
    with Player("eptaxia", data=tmp_path / "data", flags=["--preset", "3x4"]) as player:
        player.press(*["HINT"] * 24)
    with kiosk(tmp_path, PIN) as player:
        enter(player)
        for name in ("Scores", "Clear table", "Clear table"):
            player.tap(name)
    assert [score["board"] for score in pegbox_json("scores", "--data", tmp_path / "data")] == ["3x4"]


@pytest.mark.parametrize("size", [(800, 480), (480, 320), (720, 1280), (1920, 1080)])
def test_every_screen_fits_and_has_targets_for_a_finger(tmp_path, size):
    sign_scores(tmp_path, "www")
    with kiosk(tmp_path, PIN, size=size) as player:
        player.press(*MENUS, *"2448")
        for name in ("OK", "Usage", "Back", "Scores", "Score 1", "Back", "Clear table", "Back"):
            rects = [target.rect for target in targets(player)]
            assert frame(player).clipped == []
            assert all(player.picture().get_rect().contains(rect) for rect in rects)
            assert min(min(rect.size) for rect in rects) >= min(size) // 10, screen_name(player)
            assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
            player.tap(name)


def test_of_the_staffs_volume_and_the_configs_the_later_wins(tmp_path):
    for configured, presses, shown in ((50, 1, 60), (50, 0, 60), (20, 0, 20), (50, 0, 50), (50, 2, 70)):
        with kiosk(tmp_path, f"{PIN}\n[sound]\nvolume = {configured}") as player:
            enter(player)
            for _ in range(presses):
                choose(player, "Louder")
            assert f"{shown}%" in player.text
