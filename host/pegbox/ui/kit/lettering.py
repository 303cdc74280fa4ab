"""Measuring, wrapping and rendering text. `font` is the path of the owner's font, or "" for none."""

import re
from functools import lru_cache
from typing import NamedTuple

import pygame

from pegbox._view import Align, Colour
from pegbox.ui.kit import faces

SMALLEST = 8  # pixels; text that needs less is clipped
ALIGNMENTS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}
_LINE_SPACING = 1.2
# SDL_ttf raises on some of these.
_UNPRINTABLE = dict.fromkeys([*range(10), *range(11, 32), *range(0x7F, 0xA0), *range(0xD800, 0xE000)], " ")
_LONGEST = 20_000
_LONGEST_WORD = 30  # letters; a longer run is text without spaces, and is broken rather than shrunk
# Chinese and Japanese may break after any letter, but not before closing punctuation.
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f"
_CLOSING = "\u3001\u3002\u300d\u300f\u30fc\uff01\uff09\uff0c\uff1a\uff1f"
_PIECE = f"( *)([{_UNSPACED}][{_CLOSING}]*|[^ {_UNSPACED}]+)"


class Fit(NamedTuple):
    text: str  # with a line feed at each break
    size: int
    clipped: bool


def line_height(size: int) -> int:
    return round(size * _LINE_SPACING)


def width(text: str, size: int, bold: bool = False, font: str = "") -> int:
    """The width of the widest line, in pixels."""
    text = _printable(text)
    measure = faces.for_text(text, size, bold, font).size
    return max(measure(line)[0] for line in text.split("\n"))


def missing(text: str, font: str = "") -> str:
    """The letters that draw as boxes, because the face that suits `text` best does not have them."""
    return faces.choose(_printable(text), font).lacks


@lru_cache(maxsize=128)
def wrap(text: str, width: int, size: int, bold: bool = False, font: str = "") -> tuple[str, ...]:
    """Lines no wider than `width`, broken between words where they can be."""
    text = _printable(text)
    measure, lines = faces.for_text(text, size, bold, font).size, []
    for paragraph in text.split("\n"):
        line = ""
        for space, piece in _pieces(paragraph):
            if line and measure(longer := line + space + piece)[0] <= width:
                line = longer
                continue
            if line:
                lines.append(line)
            line = piece
            while len(line) > 1 and measure(line[:400])[0] > width:
                cut = next(n for n in range(1, len(line)) if measure(line[: n + 1])[0] > width)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=512)
def fit(text: str, width: int, height: int, size: int, bold: bool, wrapped: bool, font: str = "") -> Fit:
    """The largest size up to `size` at which the text fits."""
    text = _printable(text)
    size = max(SMALLEST, min(size, height))
    pieces = _pieces(text.replace("\n", " ")) if wrapped else []
    words = [piece for _space, piece in pieces if len(piece) <= _LONGEST_WORD]
    while True:
        lines = wrap(text, width, size, bold, font) if wrapped else tuple(text.split("\n"))
        measure = faces.for_text(text, size, bold, font).size
        # A word is broken only as a last resort.
        unbroken = words if words and size > SMALLEST else lines
        widest = max(measure(piece)[0] for piece in unbroken)
        tall = size + (len(lines) - 1) * line_height(size)
        if widest <= width and tall <= height:
            return Fit("\n".join(lines), size, False)
        if size == SMALLEST:
            return Fit("\n".join(line[:400] for line in lines[: max(1, height // size)]), size, True)
        size = max(SMALLEST, min(size - 1, size * width // widest if widest > width else size * 15 // 16))


def render(text: str, size: int, colour: Colour, bold: bool, align: Align, font: str = "") -> pygame.Surface:
    """The lines of `text`, with premultiplied alpha."""
    text = _printable(text)
    face = faces.for_text(text, size, bold, font)
    # SDL_ttf refuses a line that has no width, such as one of direction marks alone.
    lines = [face.render(line if face.size(line)[0] else " ", True, colour) for line in text.split("\n")]
    step = line_height(size)
    width, height = max(line.width for line in lines), lines[-1].height + (len(lines) - 1) * step
    block = pygame.Surface((width, height), pygame.SRCALPHA)
    share = ALIGNMENTS[align]
    for number, line in enumerate(lines):
        block.blit(line, ((width - line.width) * share, number * step))
    return block.premul_alpha()


def _pieces(paragraph: str) -> list[tuple[str, str]]:
    """What a line may not be broken inside, each with the space before it. A no-break space is inside."""
    if max(paragraph, default="") < _UNSPACED[0]:  # the pattern takes milliseconds to compile
        return [(" ", word) for word in paragraph.split(" ") if word]
    return [(space[:1], piece) for space, piece in re.findall(_PIECE, paragraph)]


def _printable(text: str) -> str:
    text = text[:_LONGEST].translate(_UNPRINTABLE)
    if text.isascii():
        return text
    import unicodedata

    # Atkinson has accented letters but few loose accents. Neither face has every narrow space and hyphen.
    return unicodedata.normalize("NFC", text).translate({0x2009: " ", 0x2011: "-", 0x202F: "\xa0"})
