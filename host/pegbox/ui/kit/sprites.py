"""The sprites behind the canvas's shapes, and their cache. Blitting one is many times faster than drawing it.

All have premultiplied alpha, which scales without dark fringes.
"""

import math
from collections.abc import Callable, Hashable

import pygame
from pygame import Surface

from pegbox import Theme
from pegbox._view import Colour
from pegbox.ui.kit import lettering
from pegbox.ui.kit.look import BLACK, INK, WHITE, contrast, mix

Maker = Callable[..., Surface]
_ENTRY_PIXELS = 100  # what an entry costs besides its pixels, so that tiny ones are bounded too


class Sprites:
    """Bounded by two generations. When the young one is full it becomes the old one, and the old one goes."""

    def __init__(self) -> None:
        self._young: dict[Hashable, Surface] = {}
        self._old: dict[Hashable, Surface] = {}
        self._pixels = 0
        self._size = (0, 0)
        self._budget = 0

    def fit(self, size: tuple[int, int]) -> None:
        """Size the cache for a screen. Nothing drawn for another size is of use."""
        if size != self._size:
            self._young, self._old, self._pixels = {}, {}, 0
            self._size, self._budget = size, size[0] * size[1] * 3 // 2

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
    return pygame.transform.smoothscale(large.premul_alpha(), size)


def disc(diameter: int, colour: Colour, width: int) -> Surface:
    return smoothed((diameter, diameter), _paint_disc, colour, width / diameter)


def line(across: int, down: int, colour: Colour, width: int) -> Surface:
    """A line with `width` pixels of margin around its ends."""
    return smoothed(
        (abs(across) + 2 * width, abs(down) + 2 * width), _paint_line, across, down, colour, width
    )


def peg(diameter: int, number: int, faded: bool, theme: Theme) -> Surface:
    colour = mix(theme.pegs[number - 1], theme.card, 0.68 if faded else 0)
    # On a light card a pale peg needs a rim.
    rim = not faded and contrast(colour, theme.card) < 3
    sprite = smoothed((diameter, diameter), _paint_peg, colour, mix(colour, BLACK, 0.5 if rim else 0), faded)
    if diameter >= 12:
        ink = theme.text if faded else INK
        digit = lettering.render(str(number % 10), round(diameter * 0.56), ink, True, "centre")
        place = digit.get_rect(center=(diameter // 2, round(diameter * 0.48)))
        sprite.blit(digit, place, special_flags=pygame.BLEND_PREMULTIPLIED)
    return sprite


def _paint_disc(surface: Surface, colour: Colour, ring: float) -> None:
    whole = surface.get_rect()
    pygame.draw.circle(surface, colour, whole.center, whole.width / 2)
    if ring:
        pygame.draw.circle(surface, (0, 0, 0, 0), whole.center, whole.width * (0.5 - ring))


def _paint_line(surface: Surface, across: int, down: int, colour: Colour, width: int) -> None:
    scale = surface.width / (abs(across) + 2 * width)
    middle, half = pygame.Vector2(surface.get_size()) / 2, pygame.Vector2(across, down) * scale / 2
    side = half.rotate(90) * (width / (math.hypot(across, down) or 1))
    start, end = middle - half, middle + half
    pygame.draw.polygon(surface, colour, [start - side, start + side, end + side, end - side])
    for tip in (start, end):
        pygame.draw.circle(surface, colour, tip, width * scale / 2)


def _paint_peg(surface: Surface, colour: Colour, rim: Colour, faded: bool) -> None:
    side = surface.width
    for shade, down, radius in (
        (mix(colour, BLACK, 0.38), 0.52, 0.48),
        (rim, 0.48, 0.48),
        (colour, 0.48, 0.45),
        (mix(colour, WHITE, 0.04 if faded else 0.2), 0.48, 0.37),
    ):
        pygame.draw.circle(surface, shade, (side / 2, side * down), side * radius)
