"""Small pictures for `canvas.picture`, each drawn to fill a square surface."""

import math
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from pegbox import Theme
from pegbox._view import Colour, Point


def undo(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, (0.24, 0.38), *_arc((0.56, 0.58), 0.2, -90, 90), (0.4, 0.78))
    _stroke(surface, colour, (0.4, 0.22), (0.23, 0.38), (0.4, 0.54))


def redo(surface: Surface, colour: Colour) -> None:
    undo(surface, colour)
    _mirror(surface)


def previous(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, (0.6, 0.24), (0.34, 0.5), (0.6, 0.76))


def following(surface: Surface, colour: Colour) -> None:
    previous(surface, colour)
    _mirror(surface)


def minus(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, (0.26, 0.5), (0.74, 0.5))


def plus(surface: Surface, colour: Colour) -> None:
    minus(surface, colour)
    _stroke(surface, colour, (0.5, 0.26), (0.5, 0.74))


def down(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, (0.24, 0.38), (0.5, 0.64), (0.76, 0.38))


def cross(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, (0.26, 0.26), (0.74, 0.74))
    _stroke(surface, colour, (0.74, 0.26), (0.26, 0.74))


def menu(surface: Surface, colour: Colour) -> None:
    for height in (0.26, 0.5, 0.74):
        _stroke(surface, colour, (0.2, height), (0.8, height))


def question(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, *_arc((0.5, 0.34), 0.18, 180, 420), (0.5, 0.56), (0.5, 0.63))
    pygame.draw.circle(surface, colour, (surface.width * 0.5, surface.width * 0.82), surface.width * 0.07)


def bulb(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, (0.39, 0.68), *_arc((0.5, 0.36), 0.24, 130, 410), (0.61, 0.68), (0.39, 0.68))
    _stroke(surface, colour, (0.42, 0.86), (0.58, 0.86))


def power(surface: Surface, colour: Colour) -> None:
    _stroke(surface, colour, *_arc((0.5, 0.54), 0.3, -50, 230))
    _stroke(surface, colour, (0.5, 0.14), (0.5, 0.5))


def podium(surface: Surface, colour: Colour) -> None:
    for left, top in ((0.12, 0.42), (0.385, 0.18), (0.65, 0.56)):
        _fill(surface, colour, (left, top), (left + 0.23, top), (left + 0.23, 0.82), (left, 0.82))


def globe(surface: Surface, colour: Colour) -> None:
    outline = _arc((0.5, 0.5), 0.38, 0, 360)
    for points in (outline, [(0.5 + (x - 0.5) * 0.42, y) for x, y in outline], [(0.12, 0.5), (0.88, 0.5)]):
        _stroke(surface, colour, *points, pen=0.035)


def muted(surface: Surface, colour: Colour) -> None:
    _speaker(surface, colour)
    _stroke(surface, colour, (0.66, 0.39), (0.88, 0.61), pen=0.04)
    _stroke(surface, colour, (0.88, 0.39), (0.66, 0.61), pen=0.04)


def sound(surface: Surface, colour: Colour) -> None:
    _speaker(surface, colour)
    for radius in (0.18, 0.35):
        _stroke(surface, colour, *_arc((0.5, 0.5), radius, -45, 45), pen=0.04)


def keypad(surface: Surface, colour: Colour) -> None:
    for place in (0.38, 0.62):
        _stroke(surface, colour, (place + 0.05, 0.18), (place - 0.05, 0.82), pen=0.045)
        _stroke(surface, colour, (0.18, place), (0.82, place), pen=0.045)


def star(surface: Surface, colour: Colour) -> None:
    tips = (Vector2(0, -0.22 if n % 2 else -0.5).rotate(36 * n) for n in range(10))
    _fill(surface, colour, *((0.5 + tip.x, 0.54 + tip.y) for tip in tips))


def tick(surface: Surface, theme: Theme) -> None:
    pygame.draw.circle(surface, theme.good, surface.get_rect().center, surface.width / 2)
    _stroke(surface, theme.hole, (0.28, 0.52), (0.44, 0.68), (0.73, 0.35))


def panel(surface: Surface, theme: Theme, connected: bool) -> None:
    """The panel's ring of buttons, struck through while it is away."""
    side = surface.width
    pygame.draw.circle(surface, theme.back, (side / 2, side / 2), side / 2)  # for a coloured bar
    for button in range(8):
        centre = Vector2(side / 2, side / 2) + Vector2(0, side * 0.33).rotate(22.5 + 45 * button)
        pygame.draw.circle(surface, theme.good if connected else theme.soft, centre, side * 0.1)
    if not connected:
        _stroke(surface, theme.warning, (0.1, 0.9), (0.9, 0.1))


def window_icon(theme: Theme) -> Surface:
    icon = Surface((64, 64), pygame.SRCALPHA)
    for colour, centre in zip(theme.pegs, ((16, 16), (48, 16), (16, 48), (48, 48)), strict=False):
        pygame.draw.aacircle(icon, colour, centre, 14)
    return icon


def _speaker(surface: Surface, colour: Colour) -> None:
    _fill(surface, colour, (0.1, 0.37), (0.28, 0.37), (0.52, 0.16), (0.52, 0.84), (0.28, 0.63), (0.1, 0.63))


def _arc(centre: Point, radius: float, start: int, end: int) -> list[Point]:
    """Clockwise, in degrees from the right."""
    angles = (math.radians(start + (end - start) * n / 24) for n in range(25))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _fill(surface: Surface, colour: Colour, *points: Point) -> None:
    pygame.draw.polygon(surface, colour, [Vector2(point) * surface.width for point in points])


def _stroke(surface: Surface, colour: Colour, *points: Point, pen: float = 0.055) -> None:
    """A round pen, through points given in fractions of the side."""
    path, pen = [Vector2(point) * surface.width for point in points], surface.width * pen
    for start, end in pairwise(path):
        side = (end - start).normalize().rotate(90) * pen
        pygame.draw.polygon(surface, colour, [start - side, start + side, end + side, end - side])
    for point in path:
        pygame.draw.circle(surface, colour, point, pen)


def _mirror(surface: Surface) -> None:
    flipped = pygame.transform.flip(surface, True, False)
    surface.fill((0, 0, 0, 0))
    surface.blit(flipped, (0, 0))
