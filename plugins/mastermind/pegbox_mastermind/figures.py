"""Pictures that say who does what, for a player who reads little. Each fills a square `canvas.picture`."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from pegbox import Canvas
from pegbox_mastermind.layout import cut_right, square
from pegbox_mastermind.pieces import BLACK, LID_INK, WHITE, Colour

STEEL, DARK_STEEL, CLOTH = (176, 196, 216), (96, 116, 140), (160, 48, 64)


def paint_captioned(
    canvas: Canvas, rect: Rect, caption: str, size: float, figure: Callable[..., None], *args: Colour | bool
) -> None:
    """A figure at the left, and bold words beside it."""
    side = min(rect.height, rect.width * 0.3)
    canvas.picture(square(side, rect.center).move_to(left=rect.left), figure, *args)
    words = cut_right(rect, rect.width - side * 1.2)[1]
    canvas.text(words, caption, size=size, bold=True, align="left", wrap=True)


def robot(surface: Surface, blindfolded: bool = False) -> None:
    _shape(surface, DARK_STEEL, (47, 10, 6, 20))
    _shape(surface, DARK_STEEL, (41, 2, 18, 18), 9)
    _shape(surface, DARK_STEEL, (2, 48, 96, 26), 6)
    _shape(surface, DARK_STEEL, (10, 26, 80, 70), 16)
    _shape(surface, STEEL, (13, 29, 74, 64), 13)
    for left in (30, 44, 58):
        _shape(surface, BLACK, (left, 73, 12, 10), 2)
    if blindfolded:
        _blindfold(surface, 8, 41)
        return
    for left in (23, 55):
        _shape(surface, BLACK, (left, 41, 22, 22), 11)
        _shape(surface, WHITE, (left + 5, 45, 7, 7), 4)


def friend(surface: Surface) -> None:
    """A smiling face in a blindfold."""
    _shape(surface, BLACK, (2, 6, 88, 88), 44)
    _shape(surface, LID_INK, (4, 8, 84, 84), 42)
    _shape(surface, BLACK, (30, 56, 32, 26), 13)
    _shape(surface, LID_INK, (28, 52, 36, 19))
    _blindfold(surface, 2, 32)


def padlock(surface: Surface, ink: Colour) -> None:
    clear = (*ink, 0)
    _shape(surface, ink, (26, 8, 48, 70), 24)
    _shape(surface, clear, (37, 19, 26, 50), 13)
    _shape(surface, ink, (15, 44, 70, 48), 9)
    _shape(surface, clear, (44, 56, 12, 24), 6)


def _blindfold(surface: Surface, left: int, top: int) -> None:
    """A band with its two ends flying from a knot at the right."""
    scale = surface.width / 100
    _shape(surface, CLOTH, (left, top, 90 - left, 24), 5)
    for end in (((92, -18), (100, -2)), ((100, 26), (92, 42))):
        pygame.draw.polygon(surface, CLOTH, [(x * scale, (top + y) * scale) for x, y in ((82, 12), *end)])


def _shape(surface: Surface, colour: tuple[int, ...], place: tuple[int, ...], radius: int = 0) -> None:
    """A rounded rectangle, measured in hundredths of the surface."""
    scale = surface.width / 100
    pygame.draw.rect(surface, colour, [n * scale for n in place], border_radius=round(radius * scale))
