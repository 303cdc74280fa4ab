"""The knight, the markers and the book ornament. Each function fills the surface that it is given."""

import math

import pygame
from pygame import Surface, Vector2

Colour = tuple[int, int, int]
# The board is an object with colours of its own, the same in every theme.
LEATHER, GOLD, INK = (84, 48, 32), (222, 180, 92), (34, 22, 14)
LIGHT, DARK, GREEN = (240, 231, 210), (217, 197, 155), (24, 110, 72)

# The knight's outline, facing left in a unit square: each four points are a cubic curve.
_KNIGHT = (
    ((0.29, 0.80), (0.29, 0.66), (0.47, 0.60), (0.48, 0.45)),
    ((0.48, 0.45), (0.43, 0.50), (0.37, 0.49), (0.33, 0.52)),
    ((0.33, 0.52), (0.30, 0.55), (0.28, 0.60), (0.22, 0.59)),
    ((0.22, 0.59), (0.16, 0.58), (0.12, 0.53), (0.14, 0.47)),
    ((0.14, 0.47), (0.17, 0.40), (0.25, 0.31), (0.29, 0.22)),
    ((0.29, 0.22), (0.31, 0.18), (0.29, 0.12), (0.31, 0.07)),
    ((0.31, 0.07), (0.35, 0.10), (0.37, 0.13), (0.40, 0.16)),
    ((0.40, 0.16), (0.42, 0.12), (0.44, 0.08), (0.47, 0.06)),
    ((0.47, 0.06), (0.49, 0.09), (0.50, 0.12), (0.51, 0.16)),
    ((0.51, 0.16), (0.76, 0.20), (0.82, 0.48), (0.78, 0.80)),
)
_MANE = ((0.54, 0.24), (0.69, 0.31), (0.73, 0.52), (0.71, 0.74))


def knight(surface: Surface, colour: Colour, detail: Colour) -> None:
    side = surface.width
    pygame.draw.polygon(surface, colour, [point * side for curve in _KNIGHT for point in _along(curve)])
    for left, top, width in ((0.24, 0.79, 0.59), (0.18, 0.86, 0.71)):
        base = pygame.Rect(left * side, top * side, width * side, 0.08 * side)
        pygame.draw.rect(surface, colour, base, border_radius=round(0.03 * side))
    pygame.draw.circle(surface, detail, (0.35 * side, 0.31 * side), 0.028 * side)
    pygame.draw.lines(
        surface, detail, False, [point * side for point in _along(_MANE)], max(1, round(0.022 * side))
    )


def tile(surface: Surface, colour: Colour) -> None:
    pygame.draw.rect(surface, colour, surface.get_rect(), border_radius=surface.width // 5)


def house(surface: Surface, colour: Colour) -> None:
    outline = ((0.5, 0), (1, 0.36), (0.92, 0.36), (0.92, 1), (0.08, 1), (0.08, 0.36), (0, 0.36))
    pygame.draw.polygon(surface, colour, [Vector2(point) * surface.width for point in outline])


def cross(surface: Surface, colour: Colour) -> None:
    centre = Vector2(surface.get_size()) / 2
    for slant in (45, -45):
        along, across = (Vector2(size).rotate(slant) * surface.width for size in ((0.56, 0), (0, 0.13)))
        corners = (along + across, along - across, -along - across, across - along)
        pygame.draw.polygon(surface, colour, [centre + corner for corner in corners])


def vine(surface: Surface) -> None:
    """One side of the frame, lying or standing: a running vine between two gold rules."""
    band, length = sorted(surface.get_size())
    waves = 2 * max(1, round(length / band / 2.6))

    def at(along: float, across: float) -> Vector2:
        point = Vector2(along * length / waves, across * band)
        return point if surface.width > surface.height else point.yx

    surface.fill(LEATHER)
    pen = max(1, round(band * 0.07))
    for rule in (0.09, 0.91):
        pygame.draw.line(surface, GOLD, at(0, rule), at(waves, rule), pen)
    stem = [at(n / 8, 0.5 + 0.19 * math.sin(n * math.pi / 8)) for n in range(waves * 8 + 1)]
    pygame.draw.lines(surface, GOLD, False, stem, pen)
    for first, way in enumerate((-1, 1)):  # each leaf grows into the hollow of its wave
        leaf = _petal(at(0.08, 0.5), at(0.66, 0.5 + 0.25 * way), 0.2)
        for wave in range(first, waves, 2):
            start = at(wave, 0)
            pygame.draw.polygon(surface, GOLD, [start + point for point in leaf])
            pygame.draw.circle(surface, GOLD, at(wave + 0.98, 0.5 - 0.25 * way), band * 0.055)


def rosette(surface: Surface) -> None:
    """A corner of the frame: an eight-petalled flower in a ruled square."""
    whole, centre = surface.get_rect(), Vector2(surface.get_size()) / 2
    pygame.draw.rect(surface, GOLD, whole)
    pygame.draw.rect(surface, LEATHER, whole.scale_by(0.88))
    for petal in range(8):
        reach = Vector2(0, whole.width * (0.52 if petal % 2 else 0.39)).rotate(45 * petal)
        pygame.draw.polygon(surface, GOLD, _petal(centre + reach * 0.22, centre + reach, 0.22))
    pygame.draw.circle(surface, GOLD, centre, whole.width * 0.06)


def _petal(root: Vector2, tip: Vector2, plumpness: float) -> list[Vector2]:
    """Its outline."""
    across = (tip - root).rotate(90) * plumpness
    edge = [(root.lerp(tip, n / 6), across * math.sin(n * math.pi / 6)) for n in range(7)]
    return [at + out for at, out in edge] + [at - out for at, out in reversed(edge)]


def _along(curve: tuple[tuple[float, float], ...]) -> list[Vector2]:
    a, b, c, d = map(Vector2, curve)
    steps = (n / 10 for n in range(11))
    return [a * (1 - t) ** 3 + b * 3 * t * (1 - t) ** 2 + c * 3 * t * t * (1 - t) + d * t**3 for t in steps]
