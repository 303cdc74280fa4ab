"""The canvas that games and host screens paint on. `pegbox.Canvas` documents its methods."""

from collections.abc import Callable, Hashable
from math import ceil, inf
from typing import NamedTuple

import pygame
from pygame import Rect
from pygame.typing import ColorLike, RectLike

from pegbox import Action
from pegbox._view import Align, Colour, Point
from pegbox.ui.kit import lettering, shapes
from pegbox.ui.kit.look import DISABLED, IDLE_BUTTON, THEME
from pegbox.ui.kit.sprites import Sprites

_OVER = pygame.BLEND_PREMULTIPLIED


class Target(NamedTuple):
    rect: Rect
    action: Action
    live: bool
    focus: bool


class Frame:
    """What one painting declared."""

    def __init__(self, sprites: Sprites, elapsed: float = inf) -> None:
        self.sprites = sprites
        self.elapsed = elapsed  # seconds since the last change
        self.animating = False
        self.targets: list[Target] = []
        self.texts: list[tuple[str, Rect]] = []
        self.clipped: list[str] = []


class SurfaceCanvas:
    theme = THEME

    def __init__(
        self, surface: pygame.Surface, frame: Frame, area: Rect | None = None, unit: int = 0
    ) -> None:
        self.surface, self.frame = surface, frame
        self.area = surface.get_rect() if area is None else area.copy()
        self.unit = unit or ceil(min(surface.get_size()) / 10)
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
    ) -> None:
        if not (
            isinstance(action, Action) and isinstance(action.kind, str) and isinstance(action.index, int)
        ):
            raise TypeError(f"a target needs Action(kind: str, index: int), not {action!r}")
        if action.kind == "peg":
            _check_peg(action.index)
        self.frame.targets.append(Target(Rect(rect), action, bool(live), bool(focus)))

    def progress(self, seconds: float) -> float:
        if self.frame.elapsed >= seconds:
            return 1.0
        self.frame.animating = True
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
            circle = self._sprite(shapes.disc, 2 * r, colour, width)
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
            sprite = self._sprite(shapes.disc, 2 * r, _rgb(colour), round(width))
            self.surface.blit(sprite, (centre[0] - r, centre[1] - r), None, _OVER)

    def line(self, start: Point, end: Point, colour: ColorLike, *, width: float = 1) -> None:
        (x, y), (to_x, to_y) = (start, end) if start[0] <= end[0] else (end, start)
        width = max(1, round(width))
        sprite = self._sprite(shapes.line, round(to_x - x), round(to_y - y), _rgb(colour), width)
        self.surface.blit(sprite, (x - width, min(y, to_y) - width), None, _OVER)

    def peg(self, rect: RectLike, number: int, *, faded: bool = False) -> None:
        _check_peg(number)
        rect = Rect(rect)
        if (side := min(rect.size)) > 0:
            sprite = self._sprite(shapes.peg, side, number, faded)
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
        rect, text, ink = Rect(rect), str(text), THEME.text if colour is None else _rgb(colour)
        wanted = round(self.unit * 0.42 if size is None else size)
        fit = lettering.fit(text, max(1, rect.width), rect.height, wanted, bold, wrap)
        sprite = self._sprite(lettering.render, fit.text, fit.size, ink, bold, align)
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
        rect, lit = Rect(rect), primary and live
        self.box(rect, THEME.accent if lit else THEME.button if live else IDLE_BUTTON)
        if label:
            ink = THEME.hole if lit else THEME.text if live else DISABLED
            size = min(rect.height * 0.42, self.unit * 0.52)
            self.text(rect.inflate(-self.unit // 4, 0), label, size=size, colour=ink, bold=True)
        self.target(rect, action, live=live, focus=focus)

    def picture(self, rect: RectLike, paint: Callable[..., None], *args: Hashable) -> None:
        if min((rect := Rect(rect)).size) > 0:
            self.surface.blit(self._sprite(shapes.smoothed, rect.size, paint, *args), rect, None, _OVER)


def _rgb(colour: ColorLike) -> Colour:
    """Any colour that pygame takes, in a form that can be a cache's key."""
    red, green, blue, _ = pygame.Color(colour)
    return red, green, blue


def _check_peg(number: int) -> None:
    if not 1 <= number <= len(THEME.pegs):
        raise ValueError(f"pegs are numbered 1 to {len(THEME.pegs)}, not {number}")
