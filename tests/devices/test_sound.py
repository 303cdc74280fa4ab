from array import array

import pygame
import pytest

from pegbox.devices import sound
from pegbox.testing import Player
from tests.support.screen import SECRET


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
