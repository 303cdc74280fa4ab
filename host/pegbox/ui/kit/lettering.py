"""Measuring, wrapping and rendering text."""

import re
from functools import lru_cache
from typing import NamedTuple

import fontpkg_atkinson_hyperlegible as typeface
import pygame

from pegbox._view import Align, Colour

SMALLEST = 8  # pixels; text that needs less is clipped
ALIGNMENTS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}
_LINE_SPACING = 1.2
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")  # SDL_ttf raises on some of these
_LONGEST = 20_000


class Fit(NamedTuple):
    text: str  # with a line feed at each break
    size: int
    clipped: bool


@lru_cache(maxsize=16)
def font(size: int, bold: bool) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
        pygame.register_quit(font.cache_clear)  # a font does not outlive pygame.quit()
    name = f"AtkinsonHyperlegible-{'Bold' if bold else 'Regular'}.ttf"
    return pygame.font.Font(typeface.ROOT / "files" / name, size)


def line_height(size: int) -> int:
    return round(size * _LINE_SPACING)


@lru_cache(maxsize=128)
def wrap(text: str, width: int, size: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `width`, broken between words where they can be."""
    measure, lines = font(size, bold).size, []
    for paragraph in _printable(text).split("\n"):
        line = ""
        for word in paragraph.split():
            if line and measure(f"{line} {word}")[0] <= width:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and measure(line[:400])[0] > width:
                cut = next(n for n in range(1, len(line)) if measure(line[: n + 1])[0] > width)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=512)
def fit(text: str, width: int, height: int, size: int, bold: bool, wrapped: bool) -> Fit:
    """The largest size up to `size` at which the text fits."""
    text = _printable(text)
    size = max(SMALLEST, min(size, height))
    while True:
        lines = wrap(text, width, size, bold) if wrapped else tuple(text.split("\n"))
        # A word is broken only as a last resort.
        pieces = text.split() if wrapped and size > SMALLEST else lines
        widest = max((font(size, bold).size(piece)[0] for piece in pieces), default=0)
        tall = size + (len(lines) - 1) * line_height(size)
        if widest <= width and tall <= height:
            return Fit("\n".join(lines), size, False)
        if size == SMALLEST:
            return Fit("\n".join(line[:400] for line in lines[: max(1, height // size)]), size, True)
        size = max(SMALLEST, min(size - 1, size * width // widest if widest > width else size * 15 // 16))


def render(text: str, size: int, colour: Colour, bold: bool, align: Align) -> pygame.Surface:
    """The lines of `text`, with premultiplied alpha."""
    face = font(size, bold)
    # SDL_ttf refuses a line that has no width, such as one of direction marks alone.
    lines = [face.render(line if face.size(line)[0] else " ", True, colour) for line in text.split("\n")]
    step = line_height(size)
    width, height = max(line.width for line in lines), lines[0].height + (len(lines) - 1) * step
    block = pygame.Surface((width, height), pygame.SRCALPHA)
    share = ALIGNMENTS[align]
    for number, line in enumerate(lines):
        block.blit(line, ((width - line.width) * share, number * step))
    return block.premul_alpha()


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text[:_LONGEST])
