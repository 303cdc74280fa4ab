"""Choosing a face that has a text's letters: the owner's, then Atkinson Hyperlegible, then Fira Sans."""

from functools import lru_cache
from typing import NamedTuple

import fontpkg_atkinson_hyperlegible
import fontpkg_fira_sans
import pygame


class Family(NamedTuple):
    regular: str
    bold: str


class Choice(NamedTuple):
    family: Family
    lacks: str


_ATKINSON, _FIRA = (
    Family(f"{root}/files/{name}-Regular.ttf", f"{root}/files/{name}-Bold.ttf")
    for root, name in (
        (fontpkg_atkinson_hyperlegible.ROOT, "AtkinsonHyperlegible"),
        (fontpkg_fira_sans.ROOT, "FiraSans"),
    )
)
_PLAIN = Choice(_ATKINSON, "")
WESTERN = frozenset(bytes(range(256)).decode("cp1252", "ignore"))  # Atkinson is known to have these
_has: dict[str, dict[str, bool]] = {}  # by font file, then by letter


def for_text(text: str, size: int, bold: bool, font: str) -> pygame.font.Font:
    family = choose(text, font).family
    try:
        face = _open(family, size, bold)
        face.get_height()
    except pygame.error:  # a font does not outlive pygame.quit(), which a plugin may call
        _open.cache_clear()
        face = _open(family, size, bold)
    return face


def choose(text: str, font: str) -> Choice:
    """The first family that has every letter of `text`, or else the one that lacks fewest."""
    return _PLAIN if not font and WESTERN.issuperset(text) else _search(text, font)


@lru_cache(maxsize=512)
def _search(text: str, font: str) -> Choice:
    import unicodedata

    # Line feeds, direction marks and the like are never drawn.
    letters = [letter for letter in dict.fromkeys(text) if unicodedata.category(letter) not in ("Cc", "Cf")]
    choices = []
    for family in (Family(font, font), _ATKINSON, _FIRA)[not font :]:
        choices.append(Choice(family, _lacks(family.regular, letters)))
        if not choices[-1].lacks:
            break
    return min(choices, key=lambda choice: len(choice.lacks))


def _lacks(file: str, letters: list[str]) -> str:
    has = _has.setdefault(file, {})
    if new := "".join(letter for letter in letters if letter not in has):
        from pygame import freetype  # pygame.font does not reveal a missing glyph

        freetype.init()
        try:
            metrics = freetype.Font(file, 16, ucs4=True).get_metrics(new)
        except (OSError, pygame.error):  # the config says so; the other faces take over
            return "".join(letters)
        has.update((letter, found is not None) for letter, found in zip(new, metrics, strict=True))
    return "".join(letter for letter in letters if not has[letter])


@lru_cache(maxsize=24)
def _open(family: Family, size: int, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    try:
        face = pygame.font.Font(family.bold if bold else family.regular, size)
    except OSError:  # the owner has taken the file away since it was chosen
        return pygame.font.Font(_FIRA.bold if bold else _FIRA.regular, size)
    face.bold = bold and family.bold == family.regular  # an owner gives one file, so SDL thickens it
    return face
