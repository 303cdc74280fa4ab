"""Five cues, synthesised when first wanted, and the sound files that games ask for."""

import logging
import math
import os
import re
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import pygame
from pygame.mixer import Sound as Clip

from pegbox.devices.window import silenced
from pegbox.errors import quoted

log = logging.getLogger(__name__)

RATE = 22050
# Each note is (hertz, seconds).
TUNES = {
    "place": ((880, 0.05),),
    "move": ((523, 0.05), (784, 0.09)),
    "refusal": ((196, 0.07), (175, 0.12)),
    "win": ((523, 0.1), (659, 0.1), (784, 0.1), (1047, 0.4)),
    "loss": ((392, 0.16), (330, 0.16), (262, 0.36)),
}
_OPEN_SECONDS = 4.0  # an open mixer wakes the processor dozens of times a second
_RETRY_SECONDS = 60.0
_DOCTOR = "`pegbox doctor` lists the names for [sound] device."
_ours = False  # whether the host opened the mixer, and no plugin has come to rely on it since


def _keeping_open(call: Callable[..., None]) -> Callable[..., None]:
    def called(*args: Any, **kwargs: Any) -> None:
        global _ours
        _ours = False
        call(*args, **kwargs)

    return called


class _PluginsClip(Clip):
    __init__ = _keeping_open(Clip.__init__)

    def play(self, *args: Any, **kwargs: Any) -> Any:
        channel = super().play(*args, **kwargs) if pygame.mixer.get_init() else None
        return channel and _PluginsChannel(channel.id)


class _PluginsChannel(pygame.mixer.Channel):
    def __getattribute__(self, name: str) -> Any:
        is_method = name != "id" and not name.startswith("_")
        if is_method and not (pygame.mixer.get_init() and self.id < pygame.mixer.get_num_channels()):
            raise pygame.error("the mixer no longer has this channel")
        return super().__getattribute__(name)


def _find_channel(force: bool = False, find: Callable[[bool], Any] = pygame.mixer.find_channel) -> Any:
    channel = find(force)
    return channel and _PluginsChannel(channel.id)


def _stop_and_quit(quit_mixer: Callable[[], None] = pygame.mixer.quit) -> None:
    """pygame deadlocks if a sound ends as the mixer closes. pygame.quit(), at exit too, comes here."""
    if pygame.mixer.get_init():
        pygame.mixer.stop()
    quit_mixer()


pygame.mixer.quit = _stop_and_quit
# A Sound or a Channel of a closed mixer can kill the process, and pygame does not tell who uses the mixer.
pygame.Sound = pygame.mixer.Sound = _PluginsClip  # type: ignore[misc]
pygame.Channel = pygame.mixer.Channel = _PluginsChannel  # type: ignore[misc]
pygame.mixer.find_channel = _find_channel
pygame.mixer.init = _keeping_open(pygame.mixer.init)


class Sound:
    """`cue` only notes a sound. The loop plays it after drawing, since opening the mixer can be slow."""

    def __init__(self, device: str) -> None:
        self.volume = 0  # in percent, and 0 while it is muted
        self.deadline = math.inf  # when `tick` has the mixer to close
        self._device = device
        self._cued: str | Path = ""
        self._quiet_at = self._retry_at = -math.inf
        self._warn_once = cache(log.warning)

    def cue(self, what: str | Path) -> None:
        """The name of one of TUNES, or a game's own file."""
        if self.volume:
            self._cued = what

    def tick(self, now: float, *, hold: bool = False) -> None:
        """`hold` keeps an open mixer open: an HDMI screen swallows the start of each new stream."""
        what, self._cued = self._cued, ""
        if what and now >= self._retry_at:
            try:
                self._quiet_at = max(self._quiet_at, now + self._play(what) + _OPEN_SECONDS)
            except pygame.error as error:
                self._warn_once("There is no sound (%s). %s", str(error), _DOCTOR)
                self._retry_at = now + _RETRY_SECONDS
        if not self.volume or (now >= self._quiet_at and not hold):
            close_mixer()
        self.deadline = self._quiet_at if _ours and not hold else math.inf

    def _play(self, what: str | Path) -> float:
        """Returns how long it lasts."""
        if not pygame.mixer.get_init():
            device = find_speaker(self._device)
            open_mixer(device)
            if self._device and not device:
                missing = f"There is no sound device {quoted(self._device)}, so the default one plays."
                self._warn_once("%s %s", missing, _DOCTOR)
        try:
            clip = load(what) if isinstance(what, Path) else Clip(file=BytesIO(tune(what)))
        except ValueError as error:
            self._warn_once("%s", str(error))
            return 0
        clip.set_volume(self.volume / 100)
        clip.play()
        return clip.get_length()


def load(file: Path) -> Clip:
    """A game's sound, for the open mixer. Raises ValueError, which names the file and the cause."""
    try:
        data = file.read_bytes()
        frames = data.partition(b"data")[2]  # in a WAV file, their length and then themselves
        if data.startswith(b"RIFF") and min(int.from_bytes(frames[:4], "little"), len(frames)) < 256:
            raise ValueError("it is empty")  # SDL_mixer kills the process when it converts no frames
        return Clip(file=BytesIO(data))
    except (OSError, ValueError, pygame.error) as error:
        cause = getattr(error, "strerror", error)
        raise ValueError(f"The sound {file} cannot be played ({cause}). Use a whole WAV or OGG.") from None


def speakers() -> list[str]:
    """The names of the sound devices. This closes the mixer. Raises pygame.error."""
    from pygame._sdl2 import audio, sdl2  # here, to keep them out of start-up

    try:
        with silenced():
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            return audio.get_audio_device_names(False)
    except sdl2.error as error:
        raise pygame.error(str(error)) from error
    finally:
        pygame.mixer.quit()  # the mixer opens no device while SDL's audio is running already


def find_speaker(name: str) -> str | None:
    """The device that has this name, in any letter case and spacing."""
    wanted = name.casefold().split()
    return next((found for found in speakers() if found.casefold().split() == wanted), None) if name else None


def open_mixer(device: str | None) -> None:
    """None is the system's default device. Raises pygame.error."""
    global _ours
    if pygame.mixer.get_init():
        return  # and if a plugin opened it, it stays that plugin's
    if card := re.match(r"vc4-hdmi[-\d]*", device or ""):
        # SDL would open a Pi's HDMI raw, and it takes only IEC958 frames. ALSA's sysdefault makes those.
        os.environ["AUDIODEV"], device = f"sysdefault:CARD={card[0].replace('-', '')}", None
    with silenced():  # with no sound card, ALSA prints eight lines
        pygame.mixer.init(RATE, -16, 1, 512, devicename=device, allowedchanges=0)
    _ours = True


def close_mixer() -> None:
    """Unless a plugin relies on it. The next sound opens it again, on whatever device is there then."""
    global _ours
    if _ours:
        _ours = False
        pygame.mixer.quit()


@cache
def tune(name: str) -> bytes:
    """Struck notes: a sine and its octave, with a soft edge at both ends so that they do not click."""
    import wave  # here, to keep these out of start-up
    from array import array

    samples = array("h")
    for hertz, seconds in TUNES[name]:
        length, turn = int(seconds * RATE), 2 * math.pi * hertz / RATE
        for n in range(length):
            loudness = 14000 * min(1, n / 60) * (1 - n / length) ** 2
            samples.append(int(loudness * (math.sin(turn * n) + math.sin(2 * turn * n) / 4)))
    with wave.open(file := BytesIO(), "wb") as writer:  # a plugin may have opened the mixer in another format
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()
