"""The input devices that Linux has found. With no desktop, SDL reads these directly."""

import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/sys/class/input")

# The kernel's key codes that mark each kind of device. The first kind that fits is taken.
_KINDS = {
    "touchscreen": {0x14A},
    "mouse": {0x110},
    "gamepad": set(range(0x120, 0x140)),
    "keyboard": {*range(1, 112), 125, 126},  # not Power or the volume, which a bare board has too
}
_WORD_BITS = struct.calcsize("l") * 8


class Attached(NamedTuple):
    kind: str
    name: str
    node: str  # its file in /dev/input


def attached() -> list[Attached]:
    """Those that a game can be played with. A button on a Pi's pin is a keyboard with one key."""
    found = []
    for event in sorted(FOLDER.glob("event*")):
        with suppress(OSError, ValueError):  # it may leave while it is being read
            words = (event / "device/capabilities/key").read_text().split()
            keys = sum(int(word, 16) << place * _WORD_BITS for place, word in enumerate(reversed(words)))
            kinds = [kind for kind, codes in _KINDS.items() if any(keys >> code & 1 for code in codes)]
            name = (event / "device/name").read_text(errors="replace").strip()
            # An HDMI port offers the keys of a television's remote, whether or not there is one.
            if kinds and not name.startswith("vc4"):
                found.append(Attached(kinds[0], name, event.name))
    return found
