import math
import os
import subprocess
import sys
from array import array

import pygame
import pytest

from pegbox.devices import sound
from pegbox.testing import Player
from tests.support.command import pegbox
from tests.support.counter import write_plugin
from tests.support.screen import SECRET, configured
from tests.support.systems import windows_lacks
from tests.support.tone import LOUDNESS, write_tone


def loud(device=""):
    speaker = sound.Sound(device)
    speaker.volume = 70
    return speaker


@pytest.fixture
def heard(monkeypatch):
    pygame.mixer.quit()
    names, play = [], sound.Sound._play
    monkeypatch.setattr(sound.Sound, "_play", lambda self, name: names.append(name) or play(self, name))
    yield names
    pygame.mixer.quit()


def test_each_event_has_its_sound(heard):
    with Player("mastermind", puzzle="secret=11 rows=2") as player:
        player.press("OK", 2, 2, "OK", 1, 1, "OK")
    with Player("mastermind", puzzle="secret=11 rows=1") as player:
        player.press(2, 2, "OK")
    assert heard == ["refusal", "place", "place", "move", "place", "place", "win", "place", "place", "loss"]


def test_the_sounds_differ_and_neither_clip_nor_click():
    waves = [array("h", sound.tune(name)[44:]) for name in sound.TUNES]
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
    assert speaker.deadline == pytest.approx(4.05, abs=0.01)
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


def chiming(folder, file="chime.wav"):
    more = f"def handle(view, action): return Step(move='up', sound={file!r}) if action.index == 1 else None"
    return write_plugin(folder, more)


@pytest.mark.parametrize("volume", [100, 30])
def test_a_games_sound_takes_the_place_of_the_cue_at_the_chosen_volume(heard, tmp_path, volume):
    file = write_tone(tmp_path / "chime.wav", 2)
    with Player(chiming(tmp_path), flags=configured(tmp_path, f"[sound]\nvolume = {volume}")) as player:
        player.press(1)
        clip = pygame.mixer.Channel(0).get_sound()
        assert heard == [file] and clip.get_length() == pytest.approx(2, abs=0.01)
        assert clip.get_volume() == pytest.approx(volume / 100, abs=0.01)
        assert array("h", clip.get_raw())[100] == pytest.approx(LOUDNESS, rel=0.05)


def test_an_ogg_file_plays_to_its_end_unless_it_is_muted(heard, tmp_path):
    seven_seconds = f"{pygame.__path__[0]}/examples/data/house_lo.ogg"
    with Player(chiming(tmp_path, seven_seconds)) as player:
        player.press(1, "BACK")
        player.wait(7)
        assert pygame.mixer.get_busy()
        player.press("MENU")
        player.tap("Sound")
        assert not pygame.mixer.get_init()
        player.press("BACK", 1)
    assert len(heard) == 2


def test_a_games_sound_is_not_played_by_its_demo_or_by_replay(heard, tmp_path, monkeypatch):
    write_tone(tmp_path / "chime.wav")
    with Player(plugin := chiming(tmp_path)) as player:
        player.tap("Help")
        for _ in range(10):
            player.wait(2)
    assert heard == []
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    assert pegbox("replay", plugin, "--puzzle", "", "up", cwd=tmp_path).returncode == 0
    assert pegbox("check", plugin, cwd=tmp_path).returncode == 0
    assert not list(tmp_path.glob("*.raw"))


@pytest.mark.parametrize("content", [None, b"", b"RIFF junk", "empty", "folder"])
def test_a_missing_or_damaged_sound_is_logged_once_and_play_goes_on(heard, tmp_path, caplog, content):
    file = tmp_path / "chime.wav"
    if isinstance(content, bytes):
        file.write_bytes(content)
    elif content:
        write_tone(file, 0) if content == "empty" else file.mkdir()
    with Player(chiming(tmp_path)) as player:
        player.press(1, 1, "BACK")
        player.press(1, 1)
        assert player.status.phase == "won"
    assert [str(file) in record.message for record in caplog.records] == [True]


def test_a_cue_keeps_its_length_on_a_mixer_that_a_plugin_opened(heard):
    pygame.mixer.init(48000, 32, 2)
    speaker = loud()
    speaker.cue("win")
    speaker.tick(0)
    assert pygame.mixer.Channel(0).get_sound().get_length() == pytest.approx(0.7, abs=0.01)
    speaker.tick(60)
    assert pygame.mixer.get_init() and speaker.deadline == math.inf


KEEP = "kept.append(pygame.mixer.Sound(buffer=bytes(400)))"
# What a plugin does: as it loads, at its second press, and at its third, which follows a quiet minute.
MIXER_HABITS = {
    "keeps a sound from the start": (f"pygame.mixer.init(); {KEEP}", "", "assert kept[0].play()"),
    "calls pygame.init": ("pygame.init()", "", f"{KEEP}; assert kept[0].play()"),
    "borrows the open mixer": ("", KEEP.replace("mixer.", ""), "assert kept[0].play()"),
    "opens it late": ("", "pygame.mixer.init()", f"{KEEP}; assert kept[0].play()"),
    "keeps a channel": ("", f"{KEEP}; kept.append(kept[0].play())", "kept[1].play(kept[0])"),
    "closes it": ("", f"{KEEP}; pygame.mixer.quit()", "pygame.mixer.quit(); kept[0].play()"),
    "takes every channel": ("", "pygame.mixer.set_num_channels(1); pygame.mixer.set_reserved(1)", ""),
}


@pytest.mark.parametrize("habit", MIXER_HABITS)
def test_no_use_of_the_mixer_by_a_plugin_ends_the_process(tmp_path, habit):
    loading, *presses = MIXER_HABITS[habit]
    more = f"""
        import pygame
        kept = []
        {loading}
        def handle(view, action):
            exec(["", *{presses}][view.state[0]])
            return Step(move="up")
    """
    code = """if True:
        import sys, pegbox.testing
        with pegbox.testing.Player(sys.argv[1]) as player:
            player.press(1, 1)
            player.wait(60)
            player.press(1)
            assert player.status.phase == "won"
    """
    done = subprocess.run([sys.executable, "-c", code, write_plugin(tmp_path, more)], capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("channel", "closing"),
    [
        ("pygame.mixer.Channel(0)", "sound.close_mixer()"),
        ("pygame.mixer.find_channel()", "sound.close_mixer()"),
        ("pygame.Channel(99)", "sound.close_mixer(); sound.open_mixer(None)"),
        ("pygame.Sound(buffer=bytes(400)).play()", "pygame.mixer.quit()"),
    ],
)
def test_a_channel_that_has_gone_raises_instead_of_crashing(channel, closing):
    code = f"""if True:
        import pygame, pytest
        from pegbox.devices import sound
        sound.open_mixer(None)
        pygame.mixer.set_num_channels(100)
        clip, channel = sound.Clip(buffer=bytes(400)), {channel}
        channel.play(clip)
        {closing}
        for use in ("play(clip)", "queue(clip)", "get_sound()", "get_queue()", "set_endevent(1)"):
            with pytest.raises(pygame.error):
                eval("channel." + use)
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_a_closed_mixer_refuses_to_find_a_channel_as_in_plain_pygame(heard):
    with pytest.raises(pygame.error, match="not initialized"):
        pygame.mixer.find_channel(force=True)


@pytest.mark.parametrize("closing", ["sound.close_mixer()", "pygame.quit()"])
def test_closing_the_mixer_just_as_a_sound_ends_does_not_freeze(closing):
    """A busy thread makes that instant long, and a sound ends in each buffer that SDL mixes."""
    code = f"""if True:
        import sys, threading, pygame
        from pegbox.devices import sound
        def keep_busy():
            while not closed:
                pass
        sys.setswitchinterval(0.03)
        for _ in range(5):
            sound.open_mixer(None)
            for buffers in range(1, 9):
                sound.Clip(buffer=bytes(1024 * buffers)).play()
            closed = False
            (busy := threading.Thread(target=keep_busy)).start()
            {closing}
            closed = True
            busy.join()
            assert not pygame.mixer.get_init()
    """
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


def test_once_the_mixer_is_closed_the_next_sound_opens_it_afresh(heard):
    speaker = loud()
    for _ in range(2):
        speaker.cue("win")
        speaker.tick(0, hold=True)
        assert pygame.mixer.get_busy()
        sound.close_mixer()
        assert not pygame.mixer.get_init()


def test_a_pis_hdmi_is_opened_through_alsas_converter(tmp_path):
    """The stand-in's raw device cannot be opened, and its sysdefault writes to a file named by the card."""
    windows_lacks("ALSA")
    (tmp_path / "alsa.conf").write_text("""
        namehint.pcm.raw "hw:CARD=vc4hdmi1,DEV=0|vc4-hdmi-1, MAI PCM i2s-hifi-0"
        pcm.sysdefault { @args [ CARD ]; @args.CARD.type string; type file; file $CARD; slave.pcm.type null }
    """)
    code = """if True:
        from pegbox.devices import sound
        sound.open_mixer(sound.find_speaker("VC4-HDMI-1, MAI PCM i2s-hifi-0"))
        sound.pygame.time.wait(50)
        sound.close_mixer()
    """
    env = os.environ | {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    subprocess.run([sys.executable, "-c", code], env=env, cwd=tmp_path, check=True)
    assert (tmp_path / "vc4hdmi1").exists()


def test_an_unplugged_speaker_closes_the_mixer(bench):
    screen = bench()
    sound.open_mixer(None)
    screen.send((pygame.AUDIODEVICEREMOVED, {"which": 2, "iscapture": 0}))
    assert not pygame.mixer.get_init()
