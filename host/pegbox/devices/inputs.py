"""What a player can do, whatever the device."""

from typing import Literal, NamedTuple

Pixel = tuple[int, int]  # of the upright picture


class Press(NamedTuple):
    """`button` is one of BUTTONS, a desktop shortcut such as "UNDO", or "" for a key that means nothing."""

    button: str
    letter: str = ""  # what the key types, in lower case, in any alphabet; never for a chord
    initial: str = ""  # its capital from A to Z, or else that of the same key on a US keyboard
    source: str = ""  # names the physical key or pad button; empty for the serial panel
    wired: bool = False  # the pad is a panel of buttons that an owner has wired


class Down(NamedTuple):
    """A finger or a mouse button comes down. Only one pointer is down at a time."""

    point: Pixel
    kind: Literal["touch", "right click", "deliberate"] = "touch"


class Move(NamedTuple):
    """The pointer that is down moves."""

    point: Pixel


class Up(NamedTuple):
    point: Pixel


class Hover(NamedTuple):
    """The mouse moves with no button down, or leaves the window."""

    point: Pixel | None


class Window(NamedTuple):
    """The window changed size, was uncovered, or was minimised or restored."""

    shown: bool = True


Input = Press | Down | Move | Up | Hover | Window
