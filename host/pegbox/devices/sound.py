"""Five sounds, synthesised when first wanted."""

import logging
import math
from array import array
from functools import cache

import pygame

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


class Sound:
    """`cue` only notes a sound. The loop plays it after drawing, since opening the mixer can be slow."""

    def __init__(self, device: str) -> None:
        self.volume = 0  # in percent, and 0 while it is muted
        self.deadline = math.inf  # when `tick` has the mixer to close
        self._device = device
        self._cued = ""
        self._quiet_at: float | None = None  # None while the mixer is closed
        self._retry_at = -math.inf
        self._warned = False

    def cue(self, name: str) -> None:
        if self.volume:
            self._cued = name

    def tick(self, now: float, *, hold: bool = False) -> None:
        """`hold` keeps an open mixer open: an HDMI screen swallows the start of each new stream."""
        name, self._cued = self._cued, ""
        if name and now >= self._retry_at:
            try:
                self._play(name)
                self._quiet_at = now + _OPEN_SECONDS
            except (pygame.error, NotImplementedError) as error:
                self._warn(f"There is no sound ({error}).")
                self._retry_at = now + _RETRY_SECONDS
        held = hold and self.volume
        self.deadline = math.inf if held or self._quiet_at is None else self._quiet_at
        if now >= self.deadline:
            self._quiet_at, self.deadline = None, math.inf
            pygame.mixer.quit()

    def _play(self, name: str) -> None:
        if not pygame.mixer.get_init():
            device = find_speaker(self._device)
            open_mixer(device)
            if self._device and not device:
                self._warn(f"There is no sound device {quoted(self._device)}, so the default one plays.")
        sound = pygame.mixer.Sound(buffer=samples(name))
        sound.set_volume(self.volume / 100)
        sound.play()

    def _warn(self, trouble: str) -> None:
        if not self._warned:
            self._warned = True
            log.warning("%s `pegbox doctor` lists the names for [sound] device.", trouble)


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
    with silenced():  # with no sound card, ALSA prints eight lines
        pygame.mixer.init(RATE, -16, 1, 512, devicename=device, allowedchanges=0)


@cache
def samples(name: str) -> bytes:
    """Struck notes: a sine and its octave, with a soft edge at both ends so that they do not click."""
    wave = array("h")
    for hertz, seconds in TUNES[name]:
        length, turn = int(seconds * RATE), 2 * math.pi * hertz / RATE
        wave.extend(
            int(
                14000
                * min(1, n / 60)
                * (1 - n / length) ** 2
                * (math.sin(turn * n) + math.sin(2 * turn * n) / 4)
            )
            for n in range(length)
        )
    return wave.tobytes()
