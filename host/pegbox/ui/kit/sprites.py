"""The sprites behind the canvas's shapes, and their cache. Blitting one is many times faster than drawing it.

All have premultiplied alpha, which scales without dark fringes.
"""

from collections.abc import Callable, Hashable
from io import BytesIO

import pygame
from pygame import Surface

from pegbox import Theme
from pegbox._view import Colour
from pegbox.ui.kit import lettering
from pegbox.ui.kit.icons import Icon
from pegbox.ui.kit.look import BLACK, INK, WHITE, contrast, mix

Maker = Callable[..., Surface]
_ENTRY_PIXELS = 100  # what an entry costs besides its pixels, so that tiny ones are bounded too


class Sprites:
    """Bounded by two generations. When the young one is full it becomes the old one, and the old one goes."""

    def __init__(self) -> None:
        self._young: dict[Hashable, Surface] = {}
        self._old: dict[Hashable, Surface] = {}
        self._pixels = 0
        self._purpose: Hashable = None
        self._budget = 0

    def fit(self, size: tuple[int, int], subject: Hashable = None) -> None:
        """Size the cache for a screen. Little that was drawn for another size or subject is of use."""
        if (size, subject) != self._purpose:
            self._young, self._old, self._pixels = {}, {}, 0
            self._purpose, self._budget = (size, subject), size[0] * size[1] * 3 // 2

    def get(self, make: Maker, *args: Hashable) -> Surface:
        """What `make(*args)` returns."""
        key = (make, args)
        return self._young.get(key) or self.keep(key, self.find(key) or make(*args))

    def find(self, key: Hashable) -> Surface | None:
        return self._young.get(key) or self._old.get(key)

    def keep(self, key: Hashable, sprite: Surface) -> Surface:
        if key not in self._young:
            self._pixels += sprite.width * sprite.height + _ENTRY_PIXELS
            if self._pixels > self._budget:
                self._young, self._old, self._pixels = {}, self._young, 0
            self._young[key] = sprite
        return sprite


def smoothed(size: tuple[int, int], paint: Callable[..., None], *args: Hashable) -> Surface:
    """What `paint(surface, *args)` draws, drawn large and scaled down."""
    area = size[0] * size[1]
    scale = 4 if area < 10_000 else 3 if area < 40_000 else 2 if area < 1_000_000 else 1
    large = Surface((size[0] * scale, size[1] * scale), pygame.SRCALPHA)
    paint(large, *args)
    return pygame.transform.smoothscale(large.premul_alpha_ip(), size)


def disc(diameter: int, colour: Colour, width: int) -> Surface:
    """Filled, or a ring that is `width` thick."""
    middle, ring = diameter / 2, 0 < 2 * width < diameter
    paint = _pen(colour, width) if ring else _fill(colour)
    radius = middle - width / 2 if ring else middle
    return _svg((diameter, diameter), f'<circle cx="{middle}" cy="{middle}" r="{radius}" {paint}/>')


def line(across: int, down: int, colour: Colour, width: int) -> Surface:
    """A line to the right, with `width` pixels of margin around its ends."""
    path = f"M{width} {width - min(0, down)} l{across or 0.1} {down}"  # with no length it would have no ends
    return _svg((across + 2 * width, abs(down) + 2 * width), f'<path d="{path}" {_pen(colour, width)}/>')


def icon(side: int, shape: Icon, colour: Colour) -> Surface:
    paths = f'<path d="{shape.drawn}" {_pen(colour, shape.pen)}/><path d="{shape.filled}" {_fill(colour)}/>'
    return _svg((side, side), paths, scale=side / 100)


def peg(diameter: int, number: int, faded: bool, theme: Theme) -> Surface:
    colour = mix(theme.pegs[number - 1], theme.card, 0.68 if faded else 0)
    rim = not faded and contrast(colour, theme.card) < 3  # on a light card a pale peg needs one
    layers = (
        (mix(colour, BLACK, 0.38), 52, 48),
        (mix(colour, BLACK, 0.5 if rim else 0), 48, 48),
        (colour, 48, 45),
        (mix(colour, WHITE, 0.04 if faded else 0.2), 48, 37),
    )
    circles = (f'<circle cx="50" cy="{down}" r="{radius}" {_fill(shade)}/>' for shade, down, radius in layers)
    sprite = _svg((diameter, diameter), "".join(circles), scale=diameter / 100)
    if diameter >= 12:
        ink = theme.text if faded else INK
        digit = lettering.render(str(number % 10), round(diameter * 0.56), ink, True, "centre")
        place = digit.get_rect(center=(diameter // 2, round(diameter * 0.48)))
        sprite.blit(digit, place, special_flags=pygame.BLEND_PREMULTIPLIED)
    return sprite


def window_icon(theme: Theme) -> Surface:
    picture = Surface((64, 64), pygame.SRCALPHA)
    for colour, centre in zip(theme.pegs, ((16, 16), (48, 16), (16, 48), (48, 48)), strict=False):
        pygame.draw.aacircle(picture, colour, centre, 14)
    return picture


def _svg(size: tuple[int, int], shapes: str, scale: float = 1) -> Surface:
    """SDL draws these smoothly, and several times faster than `smoothed` can."""
    text = f'<svg width="{size[0]}" height="{size[1]}"><g transform="scale({scale})">{shapes}</g></svg>'
    sprite = Surface(size, pygame.SRCALPHA)  # in the order of colours that blits fastest
    sprite.blit(pygame.image.load(BytesIO(text.encode()), "shapes.svg"))
    return sprite.premul_alpha_ip()


def _fill(colour: Colour) -> str:
    return f'fill="rgb{colour}"'


def _pen(colour: Colour, width: int) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'fill="none" stroke="rgb{colour}" stroke-width="{width}" {ends}'
