"""The host's icons, for `canvas.icon`."""

from typing import NamedTuple


class Icon(NamedTuple):
    """Two SVG paths in a square of 100: one that is drawn with a round pen, and one that is filled."""

    drawn: str
    filled: str = ""
    pen: int = 11


_SPEAKER = "M10 37 H28 L52 16 V84 L28 63 H10 Z"

undo = Icon("M24 38 H56 A20 20 0 0 1 56 78 H40 M40 22 L23 38 L40 54")
redo = Icon("M76 38 H44 A20 20 0 0 0 44 78 H60 M60 22 L77 38 L60 54")
previous = Icon("M60 24 L34 50 L60 76")
following = Icon("M40 24 L66 50 L40 76")
down = Icon("M24 38 L50 64 L76 38")
minus = Icon("M26 50 H74")
plus = Icon("M26 50 H74 M50 26 V74")
cross = Icon("M26 26 L74 74 M74 26 L26 74")
tick = Icon("M28 52 L44 68 L73 35")
slash = Icon("M10 90 L90 10")
menu = Icon("M20 26 H80 M20 50 H80 M20 74 H80")
question = Icon("M32 34 A18 18 0 1 1 59 50 L50 56 V63 M50 82 V83")
bulb = Icon("M39 68 L35 54 A24 24 0 1 1 65 54 L61 68 Z M42 86 H58")
power = Icon("M69 31 A30 30 0 1 1 31 31 M50 14 V50")
keypad = Icon("M43 18 L33 82 M67 18 L57 82 M18 38 H82 M18 62 H82", pen=9)
globe = Icon("M12 50 H88 A38 38 0 0 0 12 50 A38 38 0 0 0 88 50 M50 12 Q18 50 50 88 Q82 50 50 12", pen=7)
sound = Icon("M63 37 A18 18 0 0 1 63 63 M75 25 A35 35 0 0 1 75 75", _SPEAKER, pen=8)
muted = Icon("M66 39 L88 61 M88 39 L66 61", _SPEAKER, pen=8)
podium = Icon("", "M12 42 H35 V82 H12 Z M38.5 18 H61.5 V82 H38.5 Z M65 56 H88 V82 H65 Z")
star = Icon("", "M50 4 L63 36 L98 39 L71 61 L79 94 L50 76 L21 94 L29 61 L2 39 L37 36 Z")
# The panel's ring of eight buttons.
panel = Icon("M37 20 h1 M62 20 h1 M80 37 h1 M80 63 h1 M62 80 h1 M37 80 h1 M19 63 h1 M19 37 h1", pen=20)
