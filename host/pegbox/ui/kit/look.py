"""The themes, and what an owner adds to them."""

from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame import Surface

from pegbox import Theme, gettext
from pegbox._view import Colour

BLACK, WHITE, INK = (0, 0, 0), (255, 255, 255), (14, 17, 23)
_GREY = (140, 140, 140)
WON, LOST = (27, 104, 74), (142, 44, 48)  # behind white text, in every theme
_PEGS = "E5484D F5D63D 2FB380 3E7BFA F58A2E B57BEE 7FDDF0 F7A8CF B08968 E8E8E8"
_FIELDS = ("back", "card", "hole", "button", "text", "soft", "accent", "good", "warning", "highlight")
# The colours in _FIELDS, then the fill of a primary button.
_THEMES = {
    "dark": "161A23 202633 0E1117 2F3749 F2F0E9 A3ABBD F2B441 4CCB97 FF9C8F 7FDDF0 F2B441",
    "light": "F3F0E8 FFFFFF E6E2D7 DCD8CC 1B1F29 4B5262 854800 14653F A8231B 0B5E85 F2B441",
    "contrast": "000000 161616 000000 2E2E2E FFFFFF E0E0E0 FFE14D 66FFB0 FFADA3 7FF0FF FFE14D",
}
THEMES = tuple(_THEMES)


class Look(NamedTuple):
    """`theme.accent` reads as text on any background. `fill`, which is the owner's exact colour, may not."""

    theme: Theme
    fill: Colour
    on_fill: Colour
    idle: Colour  # a button that cannot be pressed now
    disabled: Colour  # and its label
    outlined: bool  # whether buttons have a rim
    owners_title: str
    logo: Surface | None
    font: bytes

    @property
    def title(self) -> str:
        return gettext(self.owners_title)


def make_look(
    name: str = "dark",
    accent: str = "",
    title: str = "Pegbox",
    logo: Surface | None = None,
    font: bytes = b"",
) -> Look:
    *colours, fill = map(_colour, _THEMES[name].split())
    theme = Theme(**dict(zip(_FIELDS, colours, strict=True)), pegs=tuple(map(_colour, _PEGS.split())))
    if accent:
        fill = _colour(accent.removeprefix("#"))
        theme = replace(theme, accent=readable(fill, [theme.back, theme.card, theme.hole, theme.button]))
    on_fill = next(ink for ink in (INK, WHITE, BLACK) if contrast(ink, fill) >= 4.5)
    idle = mix(theme.button, theme.card, 0.55)
    disabled = readable(mix(theme.soft, idle, 0.4), [idle, theme.card, theme.hole])
    if logo and _is_lost(logo, theme.back):  # grey is for a logo with both black and white shapes
        logo = _on_plate(logo, _GREY if _is_lost(logo, theme.text) else theme.text)
    return Look(theme, fill, on_fill, idle, disabled, name == "contrast", title, logo, font)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def contrast(one: Colour, other: Colour) -> float:
    """The ratio that WCAG defines, from 1 to 21."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def readable(colour: Colour, backs: list[Colour]) -> Colour:
    """`colour`, made just light or dark enough for text on each of these backgrounds."""
    pole = max(BLACK, WHITE, key=lambda c: contrast(c, backs[0]))
    shades = (mix(colour, pole, step / 20) for step in range(20))
    return next((shade for shade in shades if min(contrast(shade, back) for back in backs) >= 4.5), pole)


def _is_lost(logo: Surface, back: Colour) -> bool:
    """Whether a tenth of the logo is in shapes, such as a name's letters, of which next to nothing shows."""
    small, seen = pygame.transform.scale(logo, (128, 128)), Surface((128, 128))
    seen.fill(back)
    seen.blit(small)
    faint = pygame.mask.from_threshold(
        pygame.transform.grayscale(seen), pygame.Color(back).grayscale(), (45,) * 3
    )
    shapes = pygame.mask.from_surface(small, 32).connected_components()
    lost = [shape for shape in shapes if shape.overlap_area(faint, (0, 0)) > shape.count() * 0.98]
    return sum(shape.count() for shape in lost) > sum(shape.count() for shape in shapes) / 10


def _on_plate(logo: Surface, colour: Colour) -> Surface:
    margin = min(logo.size) // 6
    plate = Surface(logo.get_rect().inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
    pygame.draw.rect(plate, colour, plate.get_rect(), border_radius=margin)
    plate.blit(logo, (margin, margin))
    return plate


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue
