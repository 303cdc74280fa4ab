"""The settings in force. Each class is a table of the config file, and each field a key."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

PEG_BUTTONS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0")
BUTTONS = (*PEG_BUTTONS, "UP", "DOWN", "LEFT", "RIGHT", "OK", "BACK", "HINT", "MENU")
SMALLEST_SIDE, LARGEST_SIDE = 320, 8192


class DisplaySettings(NamedTuple):
    size: tuple[int, int] = (800, 480)
    fullscreen: bool = False
    rotate: int = 0  # clockwise
    languages: tuple[str, ...] = ()


class LookSettings(NamedTuple):
    theme: str = "dark"
    title: str = "Pegbox"
    logo: str = ""  # this and the font are relative to the config file
    accent: str = ""
    font: str = ""


class TouchSettings(NamedTuple):
    """Corrections to the touch device's axes: swapped first, then flipped, before any rotation."""

    swap_axes: bool = False
    flip_x: bool = False
    flip_y: bool = False


class SoundSettings(NamedTuple):
    volume: int = 70  # percent
    mute: bool = False
    device: str = ""


class PanelSettings(NamedTuple):
    port: str = ""
    baud: int = 115200


class KioskSettings(NamedTuple):
    enabled: bool = False
    idle_seconds: int = 90
    initials: bool = True
    games: tuple[str, ...] = ()
    dim_seconds: int = 600  # of the attract loop; 0 is never
    dim_percent: int = 30
    blank_seconds: int = 3600  # of the attract loop; 0 is never
    open: str = ""
    scores: str = "all"
    blocked: tuple[str, ...] = ()
    pin: str = ""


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
