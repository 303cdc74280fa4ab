import time
from datetime import datetime

import pygame
import pytest

from pegbox.devices.sound import Sound
from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.kiosk import brightness, kiosk, sign_scores
from tests.support.screen import (
    SECRET,
    centre,
    finger,
    key,
    lights,
    loop,
    pixels,
    running,
    screen_name,
    send,
    targets,
)


def stored(folder):
    return {
        path.name: (path.stat().st_mtime_ns, path.read_bytes()) for path in (folder / "data").glob("*.db*")
    }


def test_nothing_quits(tmp_path):
    with kiosk(tmp_path) as player:
        assert "Quit" not in player.text and not pygame.mouse.get_visible()
        player.press("OK", "MENU")
        assert "Resume" in player.text and "Quit" not in player.text
        send(player, key("q", pygame.KMOD_LCTRL), (pygame.QUIT, {}), key("f11"))
        assert running(player)


def test_the_owner_chooses_the_games_and_their_order_and_hidden_saves_stay(tmp_path):
    with Player("mastermind", data=tmp_path / "data") as player:
        player.press(1)
    with kiosk(tmp_path, 'games = ["codemaker", "eptaxia"]') as player:
        assert "Mastermind" not in player.text and "put away" not in player.text
        assert centre(player, "Codemaker") < centre(player, "Eptaxia")
        player.wait(45)
        assert "Touch to play" in player.text
    with Player(data=tmp_path / "data") as player:
        assert "Continue" in player.text


@pytest.mark.parametrize(
    ("keys", "message"), [('games = ["eptaxa"]', "Did you mean 'eptaxia'"), ("idle = 1", "line 3")]
)
def test_a_bad_config_is_logged_and_not_shown_and_the_kiosk_plays(tmp_path, caplog, keys, message):
    with kiosk(tmp_path, keys) as player:
        assert message in caplog.text and "config.toml" not in player.text and "Staff: please" in player.text
        player.press("OK")
        assert player.status.phase == "playing"


def test_it_asks_before_it_resets_and_the_answer_does_nothing_else(tmp_path):
    with kiosk(tmp_path) as player:
        player.press("RIGHT", "OK", "OK")
        player.wait(29)
        before = player.picture().subsurface(0, 60, 800, 420)
        assert "Still playing?" not in player.text
        player.wait(1)
        assert "15 seconds" in player.text
        board = player.picture().subsurface(0, 60, 800, 420)
        assert pygame.image.tobytes(board, "RGB") == pygame.image.tobytes(before, "RGB")
        player.wait(14)
        player.press(1)
        assert player.moves == ["a1"] and "Still playing?" not in player.text


def test_a_reset_leaves_only_the_scores(tmp_path):
    def looks():
        seen = [pixels(player)]
        for label in ("Eptaxia", "Menu", "Choose board"):
            player.tap(label)
            seen.append(pixels(player))
        return seen

    with kiosk(tmp_path, "initials = false") as player:
        fresh = looks()
        player.tap("3 x 4")
        player.press(*["HINT"] * 24)
        for label in ("Menu", "Sound", "All games", "Mastermind"):
            player.tap(label)
        player.press(1)
        player.wait(30)
        player.wait(15)
        assert (
            "Touch to play" in player.text
            and lights(player) == ("IDLE", "12345678", "")
            and not targets(player)
        )
        player.tap((400, 300))
        assert player.status is None
        assert looks() == fresh
    assert [score["board"] for score in pegbox_json("scores", "--data", tmp_path / "data")] == ["3x4"]


def test_demos_play_in_turn_without_a_sound_or_a_write(tmp_path, monkeypatch):
    write_plugin(tmp_path / "plugins", "def paint(canvas, view): view.preview or 1 / 0")
    with kiosk(tmp_path) as player:
        monkeypatch.setattr(Sound, "cue", pytest.fail)
        player.wait(10)  # for the launch's own writes to be checkpointed
        before, seen = stored(tmp_path), []
        for _ in range(160):
            player.wait(1)
            seen += [
                name
                for name in ("Mastermind", "Eptaxia", "Codemaker")
                if name in player.text and name not in seen[-1:]
            ]
        assert seen[-6:] in [(["Mastermind", "Eptaxia", "Codemaker"] * 3)[n : n + 6] for n in range(3)]
        assert stored(tmp_path) == before


def test_with_no_backlight_the_picture_dims_and_then_goes_black(tmp_path):
    with kiosk(tmp_path, "dim_seconds = 100\nblank_seconds = 200") as player:
        full = brightness(player)
        player.wait(45)
        player.wait(100)
        assert 0 < brightness(player) < full / 2
        player.wait(100)
        assert brightness(player) == 0 and loop(player).turn() >= 60
        player.press("OK")
        assert brightness(player) == full and player.status is None


def test_a_backlight_is_dimmed_blanked_and_lit_again(tmp_path, light):
    light.mkdir(parents=True)
    (light / "max_brightness").write_text("31\n")
    levels = []
    with kiosk(tmp_path, "dim_seconds = 100\ndim_percent = 50\nblank_seconds = 200") as player:
        for step in (45, 100, 100):
            player.wait(step)
            levels.append((light / "brightness").read_text())
        player.tap((5, 5))
    assert [*levels, (light / "brightness").read_text()] == ["31", "16", "0", "31"]


def set_clock(monkeypatch, hour, minute):
    moment = datetime(2027, 1, 12, hour, minute).timestamp()
    monkeypatch.setattr(time, "time", lambda: moment)


@pytest.mark.parametrize(("hours", "opens"), [("09:00-17:00", 9), ("20:00-04:00", 20), ("16:00-24:00", 16)])
def test_it_is_bright_through_its_hours_and_dark_outside_them(tmp_path, monkeypatch, hours, opens):
    set_clock(monkeypatch, opens - 1, 58)
    with kiosk(tmp_path, f'open = "{hours}"') as player:
        player.wait(45)
        assert brightness(player) == 0
        for _ in range(2):  # it asks to be woken, by the minute
            player.wait(loop(player).turn())
        assert "Touch to play" in player.text
        player.wait(8 * 3600 - 1)
        assert player.picture().get_at((0, 0))[:3] == loop(player).frame.look.theme.back
        player.wait(2)
        assert brightness(player) == 0


def test_a_touch_wakes_it_outside_its_hours_for_as_long_as_someone_plays(tmp_path, monkeypatch):
    set_clock(monkeypatch, 3, 0)
    with kiosk(tmp_path, 'open = "09:00-17:00"') as player:
        full = brightness(player)
        player.wait(45)
        player.tap((400, 300))
        player.wait(29)
        assert brightness(player) == full and player.status is None
        player.wait(16)
        assert brightness(player) == 0
        set_clock(monkeypatch, 10, 0)  # the network has come back
        player.wait(60)
        assert brightness(player) > 0


def test_it_asks_for_a_button_until_a_touchscreen_comes(tmp_path, monkeypatch):
    devices = []
    monkeypatch.setattr("pegbox.kiosk.duty.has_touchscreen", lambda: bool(devices))
    with kiosk(tmp_path) as player:
        loop(player).display.driver = "kmsdrm"
        player.wait(45)
        assert "Press a button to play" in player.text and "Touch" not in player.text
        devices.append("touchscreen")
        player.wait(10)
        assert "Touch to play" in player.text


def test_with_no_demo_it_shows_the_owners_title(tmp_path):
    write_plugin(tmp_path / "plugins", "Counter.demo = None")
    with kiosk(tmp_path, 'games = ["counter"]\n[look]\ntitle = "Our Museum"') as player:
        player.wait(45)
        assert player.text == "Our Museum\nTouch to play"


@pytest.mark.parametrize("initials", ["ass", "fdp", "huj", "amk", "xyz"])
def test_rude_initials_are_refused_and_others_taken(tmp_path, initials):
    with kiosk(tmp_path, 'blocked = ["xyz"]', game="mastermind", puzzle=SECRET) as player:
        player.press(*"3632", "OK")
        player.wait(2)
        player.tap("Add initials")
        player.type(f"{initials}\n")
        assert "other initials" in player.text
        player.type("ssa\n")
    assert [score["initials"] for score in pegbox_json("scores", "--data", tmp_path / "data")] == ["SSA"]


def test_rude_initials_that_are_stored_already_are_hidden(tmp_path):
    sign_scores(tmp_path, "ass", "xyz", "amy")
    with kiosk(tmp_path, 'blocked = ["xyz"]') as player:
        player.tap("Scores")
        assert {"ASS", "XYZ", "AMY"} & set(player.text.split()) == {"AMY"}


FAULTS = {
    "panel": lambda player, count: player.press("LEFT"),
    "key": lambda player, count: send(player, key("left")),
    "wandering spot": lambda player, count: send(player, *finger((4 + count % 9, 300 + count % 7))),
}


@pytest.mark.parametrize("fire", FAULTS.values(), ids=FAULTS)
def test_a_faulty_input_is_ignored_after_ten_minutes_and_logged_once(tmp_path, caplog, fire):
    with kiosk(tmp_path, idle=90, game="mastermind") as player:
        player.press(1)
        for minute in range(80):
            fire(player, minute)
            player.wait(60)
            assert player.status or minute > 9
        assert player.status is None and brightness(player) == 0
        assert ["Ignoring" in message for message in caplog.messages] == [True]
        player.press("OK")
        assert screen_name(player) == "Launcher"


@pytest.mark.parametrize("cure", [lambda player: player.press("UP"), lambda player: player.wait(106)])
def test_other_input_or_silence_brings_a_button_back(tmp_path, cure):
    with kiosk(tmp_path, idle=90) as player:
        for _ in range(13):
            player.press("BACK")
            player.wait(60)
        assert screen_name(player) == "Attract"
        cure(player)
        player.wait(91)
        player.press("BACK")
        assert screen_name(player) == "Launcher"


def test_visitors_who_each_wake_it_with_ok_are_not_a_fault(tmp_path, caplog):
    with kiosk(tmp_path, idle=90) as player:
        for _ in range(30):
            player.wait(110)
            player.press("OK", "OK")
            assert player.status.phase == "playing"
    assert caplog.messages == []
