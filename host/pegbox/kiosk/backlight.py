"""The display's backlight, where it has one that may be written."""

from contextlib import suppress
from math import ceil
from pathlib import Path

FOLDER = Path("/sys/class/backlight")


def set_backlight(percent: int) -> bool:
    """Returns whether any backlight took it. Names and ranges vary, and HDMI has none."""
    done = False
    for light in FOLDER.glob("*"):
        with suppress(OSError, ValueError):
            most = int((light / "max_brightness").read_text())
            (light / "brightness").write_text(str(ceil(most * percent / 100)))
            done = True
    return done
