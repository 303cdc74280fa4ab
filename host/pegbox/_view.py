"""The part of the plugin API that paints a game and reads presses."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import TYPE_CHECKING, Generic, Literal, Protocol, TypeVar

from pegbox._rules import Hint

if TYPE_CHECKING:
    from pygame import Rect, Surface
    from pygame.typing import ColorLike, RectLike

S = TypeVar("S")
Colour = tuple[int, int, int]
Point = tuple[float, float]
Align = Literal["left", "centre", "center", "right"]


@dataclass(frozen=True)
class Action:
    """What a press means: "peg" (1 to 10), "ok", "back", or a kind of the game's own."""

    kind: str
    index: int = 0


@dataclass(frozen=True, kw_only=True)
class Step:
    """The input hook's answer: the draft to keep, a move to play if one is complete, and any new notes.

    `sound` is a WAV or OGG file to play in place of the host's cue.
    """

    draft: str = ""
    move: str | None = None
    notes: str | None = None
    sound: str | PathLike[str] | None = None


@dataclass(frozen=True)
class View(Generic[S]):
    """All that a painter or an input handler may know. `previous` is the state before a fresh move."""

    state: S
    _: KW_ONLY
    draft: str = ""
    previous: S | None = None
    hint: Hint | None = None
    preview: bool = False
    move: str | None = None
    focus: Action | None = None
    dragged: Action | None = None
    buttons: bool = False
    notes: str = ""
    trail: tuple[Action, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Theme:
    """The host's colours. Peg n is `pegs[n - 1]`."""

    back: Colour
    card: Colour
    hole: Colour
    button: Colour
    text: Colour
    soft: Colour
    accent: Colour
    pegs: tuple[Colour, ...]
    good: Colour = (76, 203, 151)
    warning: Colour = (255, 156, 143)
    highlight: Colour = (127, 221, 240)


class Canvas(Protocol):
    """What a painter draws on. Sizes are pixels; `unit` is the least side of a target on a default board."""

    area: Rect
    unit: int
    theme: Theme
    surface: Surface

    def target(
        self,
        rect: RectLike,
        action: Action,
        *,
        live: bool = True,
        focus: bool = False,
        alt: Action | None = None,
        drag: bool = False,
        rewind: int = 0,
        stroke: bool = False,
    ) -> None:
        """Make `rect` pressable. `alt` is for a right click or a long press.

        With `rewind`, a press takes back that many moves. With `stroke`, the finger is followed until it
        lifts, and `View.trail` has what it crossed.
        """

    def progress(self, seconds: float) -> float:
        """From 0 to 1 in the `seconds` after the last change. Frames keep coming until it is 1."""

    def grid(
        self, rect: RectLike, cols: int, rows: int, *, gap: float = 0, square: bool = False
    ) -> list[Rect]:
        """Equal cells centred in `rect`, row by row from the top left."""

    def box(
        self, rect: RectLike, colour: ColorLike, *, radius: float | None = None, width: float = 0
    ) -> None:
        """A rounded rectangle: filled, or an outline `width` thick."""

    def disc(self, centre: Point, radius: float, colour: ColorLike, *, width: float = 0) -> None:
        """A circle: filled, or a ring `width` thick."""

    def line(self, start: Point, end: Point, colour: ColorLike, *, width: float = 1) -> None:
        """A straight line."""

    def peg(self, rect: RectLike, number: int, *, faded: bool = False) -> None:
        """Peg 1 to 10, with its digit, as large as `rect` allows."""

    def text(
        self,
        rect: RectLike,
        text: str,
        *,
        size: float | None = None,
        colour: ColorLike | None = None,
        bold: bool = False,
        align: Align = "centre",
        wrap: bool = False,
    ) -> Rect:
        """Text at `size`, or smaller if it must be to fit `rect`. Returns the area that it covers."""

    def button(
        self,
        rect: RectLike,
        label: str,
        action: Action,
        *,
        live: bool = True,
        primary: bool = False,
        focus: bool = False,
        alt: Action | None = None,
        drag: bool = False,
    ) -> None:
        """A labelled button and its target."""

    def picture(self, rect: RectLike, paint: Callable[..., None], *args: Hashable) -> None:
        """Show what `paint(surface, *args)` draws on a clear surface, smoothed and cached."""
