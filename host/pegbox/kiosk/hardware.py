"""What Linux tells of a machine with no desktop: its backlight and its input devices."""

import struct
from contextlib import suppress
from math import ceil
from pathlib import Path

BACKLIGHTS = Path("/sys/class/backlight")
_X_AND_Y = 0b11
_WORD_BITS = struct.calcsize("l") * 8


def set_backlight(percent: int) -> bool:
    """Returns whether any backlight took it. Names and ranges vary, and HDMI has none."""
    done = False
    for light in BACKLIGHTS.glob("*"):
        with suppress(OSError, ValueError):
            most = int((light / "max_brightness").read_text())
            (light / "brightness").write_text(str(ceil(most * percent / 100)))
            done = True
    return done


def has_touchscreen() -> bool:
    return any(is_touchscreen(event, Path("/")) for event in Path("/sys/class/input").glob("event*"))


def is_touchscreen(event: Path, root: Path) -> bool:
    """Many pose as a mouse, but give a position where a real one gives a movement."""
    facts = udev_facts(event, root)
    posing = "ID_INPUT_MOUSE=1" in facts and abilities(event, "abs") & _X_AND_Y == _X_AND_Y
    return posing or "ID_INPUT_TOUCHSCREEN=1" in facts


def udev_facts(event: Path, root: Path) -> str:
    return read(root / f"run/udev/data/c{read(event / 'dev')}")


def read(path: Path) -> str:
    """Empty if it cannot be read: files in /sys leave with their device."""
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""


def abilities(event: Path, name: str) -> int:
    """A bit for each code that the device can send. The kernel prints them as words, the highest first."""
    words = read(event / "device/capabilities" / name).split()
    return sum(int(word, 16) << place * _WORD_BITS for place, word in enumerate(reversed(words)))
