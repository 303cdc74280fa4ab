"""The settings in force. Each class is a table of the config file, and each field a key.

A field is all that declares a setting: its name, its type, the reader of its value, and its default.
"""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from pegbox.config import values
from pegbox.errors import UserError, quoted

PEG_BUTTONS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0")
BUTTONS = (*PEG_BUTTONS, "UP", "DOWN", "LEFT", "RIGHT", "OK", "BACK", "HINT", "MENU")
SMALLEST_SIDE, LARGEST_SIDE = 320, 8192
WEEK = 7 * 24 * 3600  # seconds


def read_size(value: object) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,5})\s*[x*\u00d7]\s*(\d{1,5})", values.word(value)):
        size = int(match[1]), int(match[2])
        if min(size) >= SMALLEST_SIDE and max(size) <= LARGEST_SIDE:
            return size
    raise UserError(
        f"{quoted(str(value))} is not a usable size. "
        f"Use WIDTHxHEIGHT, such as 800x480, with {SMALLEST_SIDE} to {LARGEST_SIDE} pixels a side."
    )


class DisplaySettings(NamedTuple):
    size: Annotated[tuple[int, int], read_size] = (800, 480)
    fullscreen: Annotated[bool, values.switch] = False
    rotate: Annotated[int, values.turn] = 0  # clockwise
    languages: Annotated[tuple[str, ...], values.languages] = ()


class LookSettings(NamedTuple):
    theme: Annotated[str, values.one_of("dark", "light", "contrast")] = "dark"
    title: Annotated[str, values.title] = "Pegbox"
    logo: Annotated[str, values.text(1000)] = ""  # this and the font are relative to the config file
    accent: Annotated[str, values.colour] = ""
    font: Annotated[str, values.text(1000)] = ""


class TouchSettings(NamedTuple):
    """Corrections to the touch device's axes: swapped first, then flipped, before any rotation."""

    swap_axes: Annotated[bool, values.switch] = False
    flip_x: Annotated[bool, values.switch] = False
    flip_y: Annotated[bool, values.switch] = False


class SoundSettings(NamedTuple):
    volume: Annotated[int, values.between(0, 100)] = 70  # percent
    mute: Annotated[bool, values.switch] = False
    device: Annotated[str, values.text(200)] = ""


class PanelSettings(NamedTuple):
    port: Annotated[str, values.port] = ""
    baud: Annotated[int, values.between(2400, 4_000_000)] = 115200  # 1200 would start a board's bootloader


class KioskSettings(NamedTuple):
    enabled: Annotated[bool, values.switch] = False
    idle_seconds: Annotated[int, values.between(5, WEEK)] = 90
    initials: Annotated[bool, values.switch] = True
    games: Annotated[tuple[str, ...], values.games] = ()
    dim_seconds: Annotated[int, values.between(0, WEEK)] = 600  # of the attract loop; 0 is never
    dim_percent: Annotated[int, values.between(0, 100)] = 30
    blank_seconds: Annotated[int, values.between(0, WEEK)] = 3600  # of the attract loop; 0 is never
    open: Annotated[str, values.hours] = ""
    scores: Annotated[str, values.one_of("all", "day", "week")] = "all"
    blocked: Annotated[tuple[str, ...], values.initials] = ()
    pin: Annotated[str, values.pin] = ""


class Settings(NamedTuple):
    display: DisplaySettings = DisplaySettings()
    look: LookSettings = LookSettings()
    touch: TouchSettings = TouchSettings()
    sound: SoundSettings = SoundSettings()
    panel: PanelSettings = PanelSettings()
    kiosk: KioskSettings = KioskSettings()
    boards: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # by game, in lower case
    # Additions to the built-in maps: an SDL key name or a gamepad button's number, to one of BUTTONS.
    keys: Mapping[str, str] = MappingProxyType({})
    gamepad: Mapping[int, str] = MappingProxyType({})


# By table and key, for the tables whose keys are fixed.
READERS: dict[str, dict[str, values.Reader]] = {
    name: {key: declared.__metadata__[0] for key, declared in table.__annotations__.items()}
    for name, table in Settings.__annotations__.items()
    if hasattr(table, "_fields")
}
