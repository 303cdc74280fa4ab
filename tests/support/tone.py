"""A sound file for a plugin to play."""

import wave
from array import array

LOUDNESS = 10_000


def write_tone(path, seconds=0.2):
    """A square wave, in stereo at 44.1 kHz, which is not the mixer's own format."""
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes(array("h", ([LOUDNESS] * 882 + [-LOUDNESS] * 882) * round(seconds * 50)))
    return path
