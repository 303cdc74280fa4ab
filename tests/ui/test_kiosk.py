import gc
import os
import sys
from random import Random

import pygame
import pytest

from pegbox.config.settings import BUTTONS
from pegbox.devices import backlight
from pegbox.devices.controls import Press
from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.screen import centre, configured, finger, key, lights, pixels, running, send, targets


@pytest.fixture(autouse=True)
def light(tmp_path, monkeypatch):
    """Where the backlight would be. No test touches a real one."""
    monkeypatch.setattr(backlight, "FOLDER", tmp_path / "backlight")
    return tmp_path / "backlight" / "panel"


def kiosk(folder, keys="", **options):
    flags = ["--kiosk", *configured(folder, f"[kiosk]\nidle_seconds = 30\n{keys}")]
    return Player(data=folder / "data", flags=flags, **options)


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
def test_a_bad_config_is_shown_and_the_kiosk_plays(tmp_path, keys, message):
    with kiosk(tmp_path, keys) as player:
        assert message in player.text and "config.toml" in player.text
        player.press("OK")
        assert player.status.phase == "playing"


def test_it_asks_before_it_resets_and_the_answer_does_nothing_else(tmp_path):
    with kiosk(tmp_path) as player:
        player.press("RIGHT", "OK", "OK")
        player.wait(29)
        assert "Still playing?" not in player.text
        player.wait(1)
        assert "15 seconds" in player.text
        player.wait(14)
        player.press(1)
        assert player.moves == ["a1"] and "Tap a lit square" in player.text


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
        assert "Touch to play" in player.text and lights(player) == ("IDLE", "", "") and not targets(player)
        player.tap((400, 300))
        assert player.status is None
        assert looks() == fresh
    assert [score["board"] for score in pegbox_json("scores", "--data", tmp_path / "data")] == ["3x4"]


def test_demos_play_in_turn_without_a_sound_or_a_write(tmp_path, monkeypatch):
    write_plugin(tmp_path / "plugins", "def paint(canvas, view): view.preview or 1 / 0")
    with kiosk(tmp_path) as player:
        monkeypatch.setattr(player._app.sound, "cue", pytest.fail)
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


def brightness(player):
    return sum(pygame.transform.average_color(player.picture())[:3])


def test_with_no_backlight_the_picture_dims_and_then_goes_black(tmp_path):
    with kiosk(tmp_path, "dim_seconds = 100\nblank_seconds = 200") as player:
        full = brightness(player)
        player.wait(45)
        player.wait(100)
        assert 0 < brightness(player) < full / 2
        player.wait(100)
        assert brightness(player) == 0 and player._loop.turn() >= 0.2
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


def test_random_inputs_never_raise_exit_or_reach_a_dead_end(tmp_path, caplog):
    inputs = 100_000 if os.environ.get("PEGBOX_FULL_TESTS") else 10_000
    rng, seen, blocks = Random(5), set(), []
    keys = [*"abhnqyz0123456789", "escape", "return", "backspace", "f1", "f11", "f4", "tab", "left alt"]
    with kiosk(tmp_path, "dim_seconds = 10\nblank_seconds = 20", size=(480, 320)) as player:
        player._app.store.db.read(
            "PRAGMA synchronous = OFF"
        )  # tens of thousands of fsyncs would take minutes
        for step in range(inputs):
            roll, seconds = rng.random(), rng.choice((31, 46, 80)) if step % 400 == 399 else 0.3
            if roll < 0.35 and targets(player):
                events = finger(rng.choice(targets(player)).rect.center)
            elif roll < 0.45:
                events = finger((rng.uniform(-10, 490), rng.uniform(-10, 330)))
            elif roll < 0.6:
                events = [key(rng.choice(keys), rng.choice((0, 0, pygame.KMOD_LCTRL, pygame.KMOD_LALT)))]
            else:
                events = []
                player._loop.take(Press(rng.choice(BUTTONS)))
            for kind, fields in events:
                pygame.event.post(pygame.Event(kind, fields))
            player._now += seconds
            player._loop.turn()
            screen = type(player._app.screen).__name__
            seen.add(screen)
            assert running(player)
            assert screen == "Attract" or any(target.live for target in targets(player)), player.text
            if (step + 1) % (inputs // 10) == 0:
                for _ in range(2):
                    player.wait(46)
                player.press("OK")
                assert "Crack the hidden code." in player.text and "Continue" not in player.text
                gc.collect()
                blocks.append(sys.getallocatedblocks())
    assert [record.message for record in caplog.records if record.levelname != "INFO"] == []
    assert seen == {
        *("Launcher", "GameScreen", "Menu", "HelpScreen", "ChooseBoard", "CustomBoard"),
        *("ScoreScreen", "Initials", "Question", "StillThere", "Attract"),
    }
    # Bounded caches come and go. Over 100,000 inputs, a leak of one object in five would be more than this.
    assert min(blocks[-3:]) - max(blocks[:3]) < 10_000, blocks
