"""Five sounds, synthesised when first wanted."""

import logging
import math
from array import array
from functools import cache

import pygame

from pegbox.devices.stderr import silenced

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

    def __init__(self, volume: int, *, muted: bool) -> None:
        self.muted = muted
        self._volume = volume / 100
        self._cued = ""
        self._close_at = self._retry_at = -math.inf

    def cue(self, name: str) -> None:
        if self._volume and not self.muted:
            self._cued = name

    def tick(self, now: float) -> None:
        name, self._cued = self._cued, ""
        if name and now >= self._retry_at:
            try:
                self._play(name)
                self._close_at = now + _OPEN_SECONDS
            except (pygame.error, NotImplementedError) as error:
                log.debug("No sound: %s", error)
                self._retry_at = now + _RETRY_SECONDS
        elif -math.inf < self._close_at <= now:
            self._close_at = -math.inf
            pygame.mixer.quit()

    def _play(self, name: str) -> None:
        if not pygame.mixer.get_init():
            with silenced():  # with no sound card, ALSA prints eight lines
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        sound = pygame.mixer.Sound(buffer=samples(name))
        sound.set_volume(self._volume)
        sound.play()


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
