"""The canvas that games and host screens paint on. `pegbox.Canvas` documents its methods."""

import time
from collections.abc import Callable, Hashable, Sequence
from math import ceil, inf
from typing import Any, NamedTuple

import pygame
from pygame import Rect
from pygame.typing import ColorLike, RectLike

from pegbox import Action, View
from pegbox._view import Align, Colour, Point
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.ui.kit import lettering, sprites
from pegbox.ui.kit.icons import Icon
from pegbox.ui.kit.look import Look
from pegbox.ui.kit.sprites import Sprites

FRAME_SECONDS = 1 / 60
_OVER = pygame.BLEND_PREMULTIPLIED


class Target(NamedTuple):
    rect: Rect
    action: Action
    live: bool
    focus: bool
    alt: Action | None = None
    drag: bool = False
    rewind: int = 0
    stroke: bool = False
    area: Rect | None = None  # a game's, within which a touch may miss it
    reach: float = 0  # by this much


class Frame:
    """One painting: what it is told, and what it declares."""

    def __init__(
        self,
        sprites: Sprites,
        look: Look,
        elapsed: float = inf,
        *,
        now: float = 0,
        panel: bool | None = None,
        buttons: bool = False,
        trail: tuple[Action, ...] = (),
        notices: Sequence[str] = (),
    ) -> None:
        self.sprites, self.look = sprites, look
        self.now, self.elapsed = now, elapsed  # the loop's clock, and the seconds since the last change
        self.panel = panel  # whether it is connected; None if none was asked for
        self.buttons = buttons  # whether the player is using buttons
        self.trail = trail  # of the stroke that is being drawn
        self.notices = notices  # for the banner
        self.began = time.monotonic()
        self.next_at = inf  # when the next painting is wanted, even with no input
        self.animations: set[float] = set()  # their lengths in seconds
        self.targets: list[Target] = []
        self.texts: list[tuple[str, Rect]] = []
        self.clipped: list[str] = []

    def repaint_at(self, moment: float) -> None:
        """Minus infinity says that something slow was left for the next painting."""
        self.next_at = min(self.next_at, moment)


class SurfaceCanvas:
    def __init__(
        self, surface: pygame.Surface, frame: Frame, area: Rect | None = None, unit: int = 0
    ) -> None:
        self.surface, self.frame = surface, frame
        self.look, self.theme = frame.look, frame.look.theme
        self.area = surface.get_rect() if area is None else area.copy()
        self.unit = unit or ceil(min(surface.get_size()) / 10)
        self.margin, self.gap = self.unit // 4, self.unit // 6  # the host's spacing
        self.wide = self.area.width >= 13 * self.unit  # there is room for things side by side
        self._sprite = frame.sprites.get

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
        _check_action(action)
        if alt is not None:
            _check_action(alt)
        if not isinstance(rewind, int) or rewind < 0:
            raise ValueError(f"rewind is a number of moves to take back, not {rewind!r}")
        self.frame.targets.append(
            Target(Rect(rect), action, bool(live), bool(focus), alt, bool(drag), rewind, bool(stroke))
        )

    def progress(self, seconds: float) -> float:
        self.frame.animations.add(seconds)
        if self.frame.elapsed >= seconds:
            return 1.0
        self.frame.repaint_at(self.frame.now + FRAME_SECONDS)
        return self.frame.elapsed / seconds

    def grid(
        self, rect: RectLike, cols: int, rows: int, *, gap: float = 0, square: bool = False
    ) -> list[Rect]:
        rect, gap = Rect(rect), round(gap)
        width, height = max(1, (rect.width + gap) // cols - gap), max(1, (rect.height + gap) // rows - gap)
        if square:
            width = height = min(width, height)
        left = rect.left + (rect.width + gap - cols * (width + gap)) // 2
        top = rect.top + (rect.height + gap - rows * (height + gap)) // 2
        return [
            Rect(left + col * (width + gap), top + row * (height + gap), width, height)
            for row in range(rows)
            for col in range(cols)
        ]

    def box(
        self, rect: RectLike, colour: ColorLike, *, radius: float | None = None, width: float = 0
    ) -> None:
        """Four corners cut from a cached circle, and plain fills between them."""
        (x, y, w, h), colour, width = Rect(rect), _rgb(colour), round(width)
        r = min(max(round(self.unit * 0.2 if radius is None else radius), width), w // 2, h // 2)
        if r > 0:
            circle = self._sprite(sprites.disc, 2 * r, colour, width)
            right, bottom = x + w - r, y + h - r
            corners = (
                (circle, (x, y), (0, 0, r, r), _OVER),
                (circle, (right, y), (r, 0, r, r), _OVER),
                (circle, (x, bottom), (0, r, r, r), _OVER),
                (circle, (right, bottom), (r, r, r, r), _OVER),
            )
            self.surface.blits(corners, False)
        # draw.rect, since Surface.fill shifts a rectangle that starts off the surface instead of cutting it.
        fill, surface, edge = pygame.draw.rect, self.surface, width or r
        if r > 0:
            fill(surface, colour, (x + r, y, w - 2 * r, edge))
            fill(surface, colour, (x + r, y + h - edge, w - 2 * r, edge))
        if width:
            fill(surface, colour, (x, y + r, width, h - 2 * r))
            fill(surface, colour, (x + w - width, y + r, width, h - 2 * r))
        elif r >= 0:
            fill(surface, colour, (x, y + r, w, h - 2 * r))

    def disc(self, centre: Point, radius: float, colour: ColorLike, *, width: float = 0) -> None:
        if (r := round(radius)) > 0:
            sprite = self._sprite(sprites.disc, 2 * r, _rgb(colour), round(width))
            self.surface.blit(sprite, (centre[0] - r, centre[1] - r), None, _OVER)

    def line(self, start: Point, end: Point, colour: ColorLike, *, width: float = 1) -> None:
        (x, y), (to_x, to_y) = (start, end) if start[0] <= end[0] else (end, start)
        width = max(1, round(width))
        sprite = self._sprite(sprites.line, round(to_x - x), round(to_y - y), _rgb(colour), width)
        self.surface.blit(sprite, (x - width, min(y, to_y) - width), None, _OVER)

    def peg(self, rect: RectLike, number: int, *, faded: bool = False) -> None:
        _check_peg(number)
        rect = Rect(rect)
        if (side := min(rect.size)) > 0:
            sprite = self._sprite(sprites.peg, side, number, faded, self.theme)
            self.surface.blit(sprite, sprite.get_rect(center=rect.center), None, _OVER)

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
        if align not in lettering.ALIGNMENTS:
            raise ValueError(f"align must be 'left', 'centre' or 'right', not {align!r}")
        rect, text, ink = Rect(rect), str(text), self.theme.text if colour is None else _rgb(colour)
        wanted = round(self.unit * 0.42 if size is None else size)
        fit = lettering.fit(text, max(1, rect.width), rect.height, wanted, bold, wrap, self.look.font)
        sprite = self._sprite(lettering.render, fit.text, fit.size, ink, bold, align, self.look.font)
        place = sprite.get_rect(center=rect.center)
        if align == "left" or place.width > rect.width:
            place.left = rect.left
        elif align == "right":
            place.right = rect.right
        place.width = min(place.width, rect.width)
        self.surface.blit(sprite, place, (0, 0, *place.size), _OVER)
        self.frame.texts.append((text, place.clip(rect)))
        if fit.clipped:
            self.frame.clipped.append(text)
        return place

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
        self.button_face(Rect(rect), label, live=live, primary=primary)
        self.target(rect, action, live=live, focus=focus, alt=alt, drag=drag)

    def button_face(self, rect: Rect, label: str, *, live: bool = True, primary: bool = False) -> Colour:
        """A button with no target. Returns the colour of its label."""
        look, theme, lit = self.look, self.theme, primary and live
        self.box(rect, look.fill if lit else theme.button if live else look.idle)
        if (lit and look.fill != theme.accent) or (live and not lit and look.outlined):
            self.box(rect, theme.accent if lit else theme.soft, width=max(1, self.unit // 32))
        ink = look.on_fill if lit else theme.text if live else look.disabled
        if label:
            size, room = min(rect.height * 0.42, self.unit * 0.52), rect.inflate(-self.unit // 4, 0)
            long = self.text_width(str(label), size) * 0.85 > room.width  # two lines beat one tiny one
            self.text(room, label, size=size * (0.9 if long else 1), colour=ink, bold=True, wrap=long)
        return ink

    def icon(self, rect: Rect, icon: Icon, colour: Colour, share: float = 1) -> None:
        """In the middle of `rect`, across this share of its shorter side."""
        if (side := round(min(rect.size) * share)) > 0:
            sprite = self._sprite(sprites.icon, side, icon, colour)
            self.surface.blit(sprite, sprite.get_rect(center=rect.center), None, _OVER)

    def text_width(self, text: str, size: float, *, bold: bool = True) -> int:
        return lettering.width(text, max(lettering.SMALLEST, round(size)), bold, self.look.font)

    def picture(self, rect: RectLike, paint: Callable[..., None], *args: Hashable) -> None:
        if min((rect := Rect(rect)).size) > 0:
            self.surface.blit(self._sprite(sprites.smoothed, rect.size, paint, *args), rect, None, _OVER)


def paint_game(canvas: SurfaceCanvas, area: Rect, game: Game, view: View[Any]) -> None:
    canvas.surface.set_clip(area)
    try:
        game.paint(SurfaceCanvas(canvas.surface, canvas.frame, area, canvas.unit), view)
    finally:
        canvas.surface.set_clip(None)
    if canvas.surface.get_locked():
        raise PluginFault("the painter left canvas.surface locked; close each PixelArray of it")


def _rgb(colour: ColorLike) -> Colour:
    """Any colour that pygame takes, in a form that can be a cache's key."""
    red, green, blue, _ = pygame.Color(colour)
    return red, green, blue


def _check_action(action: Action) -> None:
    if not (isinstance(action, Action) and isinstance(action.kind, str) and isinstance(action.index, int)):
        raise TypeError(f"a target needs Action(kind: str, index: int), not {action!r}")
    if action.kind == "peg":
        _check_peg(action.index)


def _check_peg(number: int) -> None:
    if not 1 <= number <= 10:
        raise ValueError(f"pegs are numbered 1 to 10, not {number}")
