"""The settings in force. Each class is a table of the config file, and each field a key."""

from collections.abc import Mapping
from dataclasses import dataclass, field

PEG_BUTTONS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0")
BUTTONS = (*PEG_BUTTONS, "UP", "DOWN", "LEFT", "RIGHT", "OK", "BACK", "HINT", "MENU")
SMALLEST_SIDE, LARGEST_SIDE = 320, 8192


@dataclass(frozen=True)
class DisplaySettings:
    size: tuple[int, int] = (800, 480)
    fullscreen: bool = False
    rotate: int = 0  # clockwise


@dataclass(frozen=True)
class TouchSettings:
    """Corrections to the touch device's axes: swapped first, then flipped, before any rotation."""

    swap_axes: bool = False
    flip_x: bool = False
    flip_y: bool = False


@dataclass(frozen=True)
class SoundSettings:
    volume: int = 70  # percent
    mute: bool = False


@dataclass(frozen=True)
class PanelSettings:
    port: str = ""
    baud: int = 115200


@dataclass(frozen=True)
class KioskSettings:
    enabled: bool = False
    idle_seconds: int = 90
    initials: bool = True
    games: tuple[str, ...] = ()
    dim_seconds: int = 600  # of the attract loop; 0 is never
    dim_percent: int = 30
    blank_seconds: int = 3600  # of the attract loop; 0 is never


@dataclass(frozen=True)
class Settings:
    display: DisplaySettings = DisplaySettings()
    touch: TouchSettings = TouchSettings()
    sound: SoundSettings = SoundSettings()
    panel: PanelSettings = PanelSettings()
    kiosk: KioskSettings = KioskSettings()
    # Additions to the built-in maps: an SDL key name or a gamepad button's number, to one of BUTTONS.
    keys: Mapping[str, str] = field(default_factory=dict)
    gamepad: Mapping[int, str] = field(default_factory=dict)
