"""The host's colours."""

from pegbox import Theme
from pegbox._view import Colour


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


_PEGS = "E5484D F5D63D 2FB380 3E7BFA F58A2E B57BEE 7FDDF0 F7A8CF B08968 E8E8E8"

THEME = Theme(
    back=_colour("161A23"),
    card=_colour("202633"),
    hole=_colour("0E1117"),
    button=_colour("2F3749"),
    text=_colour("F2F0E9"),
    soft=_colour("A3ABBD"),
    accent=_colour("F2B441"),
    pegs=tuple(map(_colour, _PEGS.split())),
)
IDLE_BUTTON = _colour("262D3C")
DISABLED = _colour("626B80")
WARNING = _colour("FF9C8F")
WARNING_BACK = _colour("4A2429")
GOOD = THEME.pegs[2]


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
