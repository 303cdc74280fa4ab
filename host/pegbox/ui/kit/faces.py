"""Setting a text in faces that have its letters: the owner's, Atkinson Hyperlegible or Fira Sans."""

import unicodedata
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import fontpkg_atkinson_hyperlegible
import fontpkg_fira_sans
import pygame

from pegbox._view import Colour
from pegbox.ui.kit import scripts


class Family(NamedTuple):
    regular: Path | bytes  # a file, or what is in it
    bold: Path | bytes


_ATKINSON, _FIRA = (
    Family(root / f"files/{name}-Regular.ttf", root / f"files/{name}-Bold.ttf")
    for root, name in (
        (fontpkg_atkinson_hyperlegible.ROOT, "AtkinsonHyperlegible"),
        (fontpkg_fira_sans.ROOT, "FiraSans"),
    )
)
WESTERN = frozenset(bytes(range(256)).decode("cp1252", "ignore"))  # Atkinson is known to have these
_known: dict[Family, dict[str, bool]] = {}  # whether it has a letter


class Setter:
    """Sets the lines of one text: all in one face if one has every letter, or else letter by letter."""

    def __init__(self, text: str, size: int, bold: bool, font: bytes) -> None:
        self._font, self._family, self._shaped = font, having(text, font), scripts.needs_shaping(text)
        self._style = size, bold and not self._shaped  # thickened, Arabic's dots would run together

    def width(self, line: str) -> int:
        return sum(face.size(run)[0] for face, run in self._runs(line))

    def render(self, line: str, colour: Colour) -> list[tuple[pygame.Surface, int]]:
        """The picture of each run, and how far it reaches above the baseline."""
        # SDL_ttf refuses a run that has no width, such as one of direction marks alone.
        runs = [(face, run) for face, run in self._runs(line) if face.size(run)[0]] or self._runs(" ")
        return [(face.render(run, True, colour), face.get_ascent()) for face, run in runs]

    def _runs(self, line: str) -> list[tuple[pygame.font.Font, str]]:
        """From left to right, what can be drawn in one face and one direction."""
        if self._family and not self._shaped:
            return [(_face(self._family, *self._style), line)]
        runs = []
        for stretch, leftward in scripts.stretches(line, scripts.is_right_to_left(line)):
            groups = groupby(stretch, lambda letter: self._family or having(letter, self._font) or _ATKINSON)
            pieces = [(family, "".join(letters)) for family, letters in groups]
            for family, run in reversed(pieces) if leftward else pieces:
                runs.append((_face(family, *self._style, scripts.tag(run), leftward), run))
        return runs


@lru_cache(maxsize=512)
def having(text: str, font: bytes) -> Family | None:
    """The first family that has every letter of `text`."""
    if not font and WESTERN.issuperset(text):
        return _ATKINSON
    # Line feeds, direction marks and the like are never drawn.
    letters = {letter for letter in text if unicodedata.category(letter) not in ("Cc", "Cf")}
    families = (Family(font, font), _ATKINSON, _FIRA) if font else (_ATKINSON, _FIRA)
    return next((family for family in families if _has(family, letters)), None)


def _has(family: Family, letters: set[str]) -> bool:
    known = _known.setdefault(family, {})
    if new := "".join(letters - known.keys()):
        from pygame import freetype  # pygame.font does not reveal a missing glyph

        freetype.init()
        metrics = freetype.Font(_source(family.regular), 16, ucs4=True).get_metrics(new)
        known.update((letter, found is not None) for letter, found in zip(new, metrics, strict=True))
    return all(known[letter] for letter in letters)


def _face(
    family: Family, size: int, bold: bool, script: str = "", leftward: bool = False
) -> pygame.font.Font:
    """One font serves every size, so use it before asking for another size."""
    try:
        _open(family, bold, script, leftward).get_height()
    except pygame.error:  # a font does not outlive pygame.quit(), which a plugin may call
        _open.cache_clear()
    face = _open(family, bold, script, leftward)
    if face.point_size != size:  # setting it forgets the glyphs
        face.point_size = size
    return face


@lru_cache(maxsize=24)
def _open(family: Family, bold: bool, script: str, leftward: bool) -> pygame.font.Font:
    pygame.font.init()
    face = pygame.font.Font(_source(family.bold if bold else family.regular))
    face.bold = bold and family.bold is family.regular  # an owner gives one file, so SDL thickens it
    if script:
        face.set_script(script)
    if leftward:
        face.set_direction(pygame.DIRECTION_RTL)
    return face


def _source(file: Path | bytes) -> BytesIO:
    """Given a path, SDL would go back to the disk for every glyph."""
    return BytesIO(file if isinstance(file, bytes) else file.read_bytes())
