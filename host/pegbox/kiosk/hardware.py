"""What Linux tells of a machine with no desktop: its backlight and its input devices."""

import struct
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple

BACKLIGHTS = Path("/sys/class/backlight")
Kind = Literal["touchscreen", "mouse", "gamepad", "keys"]

_GAME_KEYS = sum(1 << code for code in range(1, 112))  # Esc to Delete; a bare board has Power and the volume
_X_AND_Y = 0b11
_WORD_BITS = struct.calcsize("l") * 8


class Attached(NamedTuple):
    kind: Kind
    name: str


def set_backlight(percent: int) -> bool:
    """Returns whether any backlight took it. Names and ranges vary, and HDMI has none."""
    done = False
    for light in BACKLIGHTS.glob("*"):
        with suppress(OSError, ValueError):
            most = int((light / "max_brightness").read_text())
            (light / "brightness").write_text(str(ceil(most * percent / 100)))
            done = True
    return done


def attached(root: Path = Path("/")) -> list[Attached]:
    """Those that a game can be played with, as udev classes them, and as SDL then reads them.

    A button on a Pi's pin is a keyboard with one key.
    """
    found = []
    for event in sorted(root.glob("sys/class/input/event*")):
        name, facts = read(event / "device/name"), read(root / f"run/udev/data/c{read(event / 'dev')}")
        if "ID_INPUT_TOUCHSCREEN=1" in facts:
            found.append(Attached("touchscreen", name))
        elif "ID_INPUT_MOUSE=1" in facts:
            # Many touchscreens pose as a mouse, but give a position where a real one gives a movement.
            posing = _abilities(event, "abs") & _X_AND_Y == _X_AND_Y
            found.append(Attached("touchscreen" if posing else "mouse", name))
        elif "ID_INPUT_JOYSTICK=1" in facts:
            found.append(Attached("gamepad", name))
        # A Pi's HDMI port offers the keys of a television's remote, whether or not there is one.
        elif "ID_INPUT_KEY=1" in facts and _abilities(event, "key") & _GAME_KEYS and name[:3] != "vc4":
            found.append(Attached("keys", name))
    return found


def read(path: Path) -> str:
    """Empty if it cannot be read: files in /sys leave with their device."""
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""


def _abilities(event: Path, name: str) -> int:
    """A bit for each code that the device can send. The kernel prints them as words, the highest first."""
    words = read(event / "device/capabilities" / name).split()
    return sum(int(word, 16) << place * _WORD_BITS for place, word in enumerate(reversed(words)))
