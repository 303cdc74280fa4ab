"""Measuring, wrapping and rendering text. `font` is the owner's font, and is empty if there is none."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import pygame

from pegbox._view import Align, Colour
from pegbox.ui.kit import faces, scripts

SMALLEST = 8  # pixels; text that needs less is clipped
ALIGNMENTS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}
_LINE_SPACING = 1.2
# SDL_ttf raises on some of these.
_UNPRINTABLE = dict.fromkeys([*range(10), *range(11, 32), *range(0x7F, 0xA0)], " ")
_UNPRINTABLE |= {0x2009: " ", 0x2011: "-", 0x202F: "\xa0", 0xFE0F: ""}  # and the faces lack some of these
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


@lru_cache(maxsize=256)
def width(text: str, size: int, bold: bool = False, font: bytes = b"") -> int:
    """The width of the widest line, in pixels."""
    text = _printable(text)
    return max(map(faces.Setter(text, size, bold, font).width, text.split("\n")))


def missing(text: str, font: bytes = b"") -> str:
    """The letters that draw as boxes, because no typeface has them."""
    return "".join(letter for letter in dict.fromkeys(_printable(text)) if not faces.having(letter, font))


@lru_cache(maxsize=128)
def wrap(text: str, width: int, size: int, bold: bool = False, font: bytes = b"") -> tuple[str, ...]:
    """Lines no wider than `width`, broken between words where they can be."""
    text = _printable(text)
    measure, lines = faces.Setter(text, size, bold, font).width, list[str]()
    for paragraph in text.split("\n"):
        line, first = "", len(lines)
        for space, piece in _pieces(paragraph):
            if line and measure(longer := line + space + piece) <= width:
                line = longer
                continue
            if line:
                lines.append(line)
            line = piece
            while len(line) > 1 and measure(line[:400]) > width:
                cut = next(n for n in range(1, len(line)) if measure(line[: n + 1]) > width)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
        if scripts.needs_shaping(paragraph):
            lines[first:] = [scripts.in_direction_of(paragraph, line) for line in lines[first:]]
    return tuple(lines)


@lru_cache(maxsize=512)
def fit(text: str, width: int, height: int, size: int, bold: bool, wrapped: bool, font: bytes = b"") -> Fit:
    """The largest size up to `size` at which the text fits."""
    text = _printable(text)
    size = max(SMALLEST, min(size, height))
    pieces = _pieces(text.replace("\n", " ")) if wrapped else []
    words = [piece for _space, piece in pieces if len(piece) <= _LONGEST_WORD]
    while True:
        lines = wrap(text, width, size, bold, font) if wrapped else tuple(text.split("\n"))
        measure = faces.Setter(text, size, bold, font).width
        # A word is broken only as a last resort.
        unbroken = words if words and size > SMALLEST else lines
        widest = max(measure(piece) for piece in unbroken)
        tall = size + (len(lines) - 1) * line_height(size)
        if widest <= width and tall <= height:
            return Fit("\n".join(lines), size, False)
        if size == SMALLEST:
            return Fit("\n".join(line[:400] for line in lines[: max(1, height // size)]), size, True)
        size = max(SMALLEST, min(size - 1, size * width // widest if widest > width else size * 15 // 16))


def render(
    text: str, size: int, colour: Colour, bold: bool, align: Align, font: bytes = b""
) -> pygame.Surface:
    """The lines of `text`, with premultiplied alpha."""
    text = _printable(text)
    setter = faces.Setter(text, size, bold, font)
    lines, step = [setter.render(line, colour) for line in text.split("\n")], line_height(size)
    widths = [sum(picture.width for picture, _ascent in line) for line in lines]
    above = max(ascent for line in lines for _picture, ascent in line)
    below = max(picture.height - ascent for picture, ascent in lines[-1])
    block = pygame.Surface((max(widths), above + (len(lines) - 1) * step + below), pygame.SRCALPHA)
    for number, line in enumerate(lines):
        left = (block.width - widths[number]) * ALIGNMENTS[align]
        for picture, ascent in line:
            left = block.blit(picture, (left, above - ascent + number * step)).right
    return block.premul_alpha_ip()


def _pieces(paragraph: str) -> list[tuple[str, str]]:
    """What a line may not be broken inside, each with the space before it. A no-break space is inside."""
    if max(paragraph, default="") < _UNSPACED[0]:  # the pattern takes milliseconds to compile
        return [(" ", word) for word in paragraph.split(" ") if word]
    return [(space[:1], piece) for space, piece in re.findall(_PIECE, paragraph)]


def _printable(text: str) -> str:
    """With each accent joined to its letter: Atkinson has accented letters, but few loose accents."""
    whole = text[:_LONGEST].encode(errors="replace").decode()  # a file's name may hold half a character
    return unicodedata.normalize("NFC", whole.translate(_UNPRINTABLE))
