"""Small pictures for `canvas.picture`, each drawn to fill a square surface."""

import math
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from pegbox._view import Colour, Point
from pegbox.ui.kit.look import DISABLED, GOOD, THEME, WARNING


def undo(surface: Surface, colour: Colour) -> None:
    bend = [
        (0.56 + 0.2 * math.sin(n * math.pi / 12), 0.58 - 0.2 * math.cos(n * math.pi / 12)) for n in range(13)
    ]
    _stroke(surface, colour, (0.24, 0.38), *bend, (0.4, 0.78))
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


def tick(surface: Surface) -> None:
    pygame.draw.circle(surface, GOOD, surface.get_rect().center, surface.width / 2)
    _stroke(surface, THEME.hole, (0.28, 0.52), (0.44, 0.68), (0.73, 0.35))


def panel(surface: Surface, connected: bool) -> None:
    """The panel's ring of buttons, struck through while it is away."""
    side = surface.width
    for button in range(8):
        centre = Vector2(side / 2, side / 2) + Vector2(0, side * 0.38).rotate(22.5 + 45 * button)
        pygame.draw.circle(surface, GOOD if connected else DISABLED, centre, side * 0.11)
    if not connected:
        _stroke(surface, WARNING, (0.1, 0.9), (0.9, 0.1))


def window_icon() -> Surface:
    icon = Surface((64, 64), pygame.SRCALPHA)
    for colour, centre in zip(THEME.pegs, ((16, 16), (48, 16), (16, 48), (48, 48)), strict=False):
        pygame.draw.aacircle(icon, colour, centre, 14)
    return icon


def _stroke(surface: Surface, colour: Colour, *points: Point) -> None:
    """A round pen, through points given in fractions of the side."""
    path, pen = [Vector2(point) * surface.width for point in points], surface.width * 0.055
    for start, end in pairwise(path):
        side = (end - start).normalize().rotate(90) * pen
        pygame.draw.polygon(surface, colour, [start - side, start + side, end + side, end - side])
    for point in path:
        pygame.draw.circle(surface, colour, point, pen)


def _mirror(surface: Surface) -> None:
    flipped = pygame.transform.flip(surface, True, False)
    surface.fill((0, 0, 0, 0))
    surface.blit(flipped, (0, 0))
