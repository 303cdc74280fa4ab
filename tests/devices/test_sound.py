import math
from array import array

import pygame
import pytest

from pegbox.devices import sound
from pegbox.testing import Player
from tests.support.screen import SECRET


def loud(device=""):
    speaker = sound.Sound(device)
    speaker.volume = 70
    return speaker


@pytest.fixture
def heard(monkeypatch):
    pygame.mixer.quit()
    names, play = [], sound.Sound._play
    monkeypatch.setattr(sound.Sound, "_play", lambda self, name: (names.append(name), play(self, name)))
    yield names
    pygame.mixer.quit()


def test_each_event_has_its_sound(heard):
    with Player("mastermind", puzzle="secret=11 rows=2") as player:
        player.press("OK", 2, 2, "OK", 1, 1, "OK")
    with Player("mastermind", puzzle="secret=11 rows=1") as player:
        player.press(2, 2, "OK")
    assert heard == ["refusal", "place", "place", "move", "place", "place", "win", "place", "place", "loss"]


def test_the_sounds_differ_and_neither_clip_nor_click():
    waves = [array("h", sound.samples(name)) for name in sound.TUNES]
    assert len({wave.tobytes() for wave in waves}) == 5
    assert all(5000 < max(wave) < 32767 and abs(wave[0]) + abs(wave[-1]) < 50 for wave in waves)


def test_mute_is_silent_and_remembered_but_the_flag_is_not(heard, tmp_path):
    with Player("mastermind", data=tmp_path, flags=["--mute"]) as player:
        player.press(1)
    with Player(data=tmp_path) as player:
        player.tap("Mute")
    with Player(data=tmp_path) as player:
        assert "Unmute" in player.text
        player.press("OK", 1)
    assert heard == []


def test_the_mixer_is_open_only_around_a_sound(heard):
    with Player("mastermind", puzzle=SECRET) as player:
        assert not pygame.mixer.get_init()
        player.press(1)
        assert pygame.mixer.get_init()
        player.wait(5)
        assert not pygame.mixer.get_init()


def test_a_held_mixer_stays_open_and_needs_no_deadline(heard):
    speaker = loud()
    speaker.cue("place")
    speaker.tick(0)
    assert speaker.deadline == 4
    speaker.tick(60, hold=True)
    assert pygame.mixer.get_init() and speaker.deadline == math.inf
    speaker.tick(61)
    assert not pygame.mixer.get_init() and speaker.deadline == math.inf


@pytest.mark.parametrize(
    ("device", "opened", "warnings"), [("", None, 0), ("usb  AUDIO", "USB Audio", 0), ("HDMI", None, 1)]
)
def test_the_chosen_device_plays_or_else_the_default(heard, monkeypatch, caplog, device, opened, warnings):
    asked, init = [], pygame.mixer.init
    monkeypatch.setattr(sound, "speakers", lambda: ["Headphones", "USB Audio"])
    monkeypatch.setattr(pygame.mixer, "init", lambda *_, devicename, **__: (asked.append(devicename), init()))
    speaker = loud(device)
    for now in (0, 100):
        speaker.cue("place")
        speaker.tick(now)
        speaker.tick(now + 10)
    assert (asked, len(caplog.records)) == ([opened] * 2, warnings)


def test_a_device_that_sdl_lists_can_be_opened(heard, caplog):
    speaker = loud(sound.speakers()[0])
    speaker.cue("win")
    speaker.tick(0)
    assert pygame.mixer.get_busy() and not caplog.records


@pytest.mark.parametrize("device", ["", "HDMI"])
def test_no_sound_at_all_is_one_warning(heard, monkeypatch, caplog, device):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonesuch")
    speaker = loud(device)
    for now in (0, 100, 200):
        speaker.cue("place")
        speaker.tick(now)
    assert ["pegbox doctor" in record.message for record in caplog.records] == [True]
