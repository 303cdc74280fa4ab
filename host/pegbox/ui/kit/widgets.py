"""The parts that host screens share: buttons that run something, the top bar and the pager."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

from pegbox import Action
from pegbox.ui.kit import icons, lettering
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import DISABLED, THEME


@dataclass(frozen=True)
class Command(Action):
    """The action of a host's target. It never equals a game's, whatever their kinds."""

    run: Callable[[], object] = field(compare=False, kw_only=True)


class Button(NamedTuple):
    label: str
    run: Callable[[], object]
    live: bool = True
    primary: bool = False
    focus: bool = False
    # Either stands in for the label, which still names the button, so that it keeps the focus.
    icon: Callable[..., None] | None = None
    shown: str = ""

    def draw(self, canvas: SurfaceCanvas, rect: Rect) -> None:
        label, command = "" if self.icon else self.shown or self.label, Command(self.label, run=self.run)
        canvas.button(rect, label, command, live=self.live, primary=self.primary, focus=self.focus)
        if self.icon:
            canvas.picture(square(rect, 0.72), self.icon, THEME.text if self.live else DISABLED)


def margin(canvas: SurfaceCanvas) -> int:
    return canvas.unit // 4


def gap(canvas: SurfaceCanvas) -> int:
    return canvas.unit // 6


def is_wide(canvas: SurfaceCanvas) -> bool:
    """Whether there is room for things side by side."""
    return canvas.area.width >= 13 * canvas.unit


def square(rect: Rect, share: float = 1) -> Rect:
    side = round(min(rect.size) * share)
    return Rect(0, 0, side, side).move_to(center=rect.center)


def cut_top(rect: Rect, height: float, space: int = 0) -> Rect:
    """Take a strip off `rect`, which shrinks."""
    strip = rect.move_to(height=round(height))
    rect.update(rect.left, strip.bottom + space, rect.width, rect.height - strip.height - space)
    return strip


def cut_bottom(rect: Rect, height: float, space: int = 0) -> Rect:
    strip = Rect(rect.left, rect.bottom - round(height), rect.width, round(height))
    rect.height -= strip.height + space
    return strip


def cut_left(rect: Rect, width: float, space: int = 0) -> Rect:
    strip = rect.move_to(width=round(width))
    rect.update(strip.right + space, rect.top, rect.width - strip.width - space, rect.height)
    return strip


def cut_right(rect: Rect, width: float, space: int = 0) -> Rect:
    strip = Rect(rect.right - round(width), rect.top, round(width), rect.height)
    rect.width -= strip.width + space
    return strip


def centred(rect: Rect, width: float, height: float) -> Rect:
    """The middle of `rect`, no larger than this."""
    return Rect(0, 0, min(rect.width, width), min(rect.height, height)).move_to(center=rect.center)


def prose_height(canvas: SurfaceCanvas, text: str, width: int) -> int:
    """The height that wrapped text needs at the smallest size that is still easy to read."""
    size = max(12, canvas.unit // 3)
    return len(lettering.wrap(text, width, size)) * lettering.line_height(size) + gap(canvas)


def below_top_bar(canvas: SurfaceCanvas) -> Rect:
    body = canvas.area.inflate(-2 * margin(canvas), 0)
    cut_top(body, canvas.unit + 2 * (canvas.unit // 8))
    body.height -= margin(canvas)
    return body


def top_bar(canvas: SurfaceCanvas, left: Button | None, right: Sequence[Button], panel: bool | None) -> Rect:
    """Paint the buttons and the panel's indicator, and return the room that is left for a title."""
    unit, space = canvas.unit, canvas.unit // 8
    bar = Rect(canvas.area.left, canvas.area.top + space, canvas.area.width, unit).inflate(
        -2 * margin(canvas), 0
    )

    def width(button: Button) -> float:
        if button.icon or len(button.label) == 1:
            return unit
        return unit * (0.26 * max(4, len(button.label)) + (0.7 if is_wide(canvas) else 0.4))

    if left:
        left.draw(canvas, cut_left(bar, width(left), margin(canvas)))
    for button in reversed(right):
        button.draw(canvas, cut_right(bar, width(button), space))
    if panel is not None:
        canvas.picture(square(cut_right(bar, unit * 0.5, space)), icons.panel, panel)
    return bar


def heading(canvas: SurfaceCanvas, room: Rect, title: str, subtitle: str = "") -> None:
    """The subtitle goes beside the title if it can, else below it."""
    size, small = round(canvas.unit * 0.54), round(canvas.unit * 0.36)
    if subtitle and (len(title) * size + len(subtitle) * small) * 0.58 + gap(canvas) > room.width:
        canvas.text(
            cut_bottom(room, room.height * 0.42), subtitle, size=small * 0.9, colour=THEME.soft, align="left"
        )
        size, subtitle = size * 5 // 6, ""
    used = canvas.text(room, title, size=size, bold=True, align="left")
    if subtitle:
        cut_left(room, used.width, margin(canvas))
        canvas.text(room.move(0, size // 10), subtitle, size=small, colour=THEME.soft, align="left")


class Pager:
    """Which page of a long list shows."""

    def __init__(self) -> None:
        self.page = 0
        self.pages = 1

    def turn(self, way: int) -> None:
        self.page = (self.page + way) % self.pages

    def draw(self, canvas: SurfaceCanvas, body: Rect, pages: int) -> None:
        """Takes its strip off the bottom of `body`, if there is more than one page."""
        self.pages = max(1, pages)
        self.page = min(self.page, self.pages - 1)
        if self.pages == 1:
            return
        unit = canvas.unit
        strip = centred(cut_bottom(body, unit, gap(canvas)), unit * 9, unit)
        Button("Previous page", lambda: self.turn(-1), icon=icons.previous).draw(
            canvas, cut_left(strip, unit * 2)
        )
        Button("Next page", lambda: self.turn(1), icon=icons.following).draw(
            canvas, cut_right(strip, unit * 2)
        )
        canvas.text(strip, f"{self.page + 1} of {self.pages}", colour=THEME.soft)
