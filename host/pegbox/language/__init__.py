"""The language in force, and the languages that there are to choose from."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pegbox import _words
from pegbox.errors import UserError, quoted
from pegbox.language import files, locales

if TYPE_CHECKING:
    from pegbox.language.catalogue import Catalogue

log = logging.getLogger(__name__)
T = TypeVar("T")
_FIELD = r"\{\w+\}"

_home: ContextVar[Path | None] = ContextVar("home", default=None)
_untranslated = ContextVar("untranslated", default=False)


class Language:
    """One language's catalogues. A plugin's are read when they are first asked for."""

    def __init__(self, code: str, owner: Path | None) -> None:
        self.code, self._owner = locales.normal(code) or "en", owner
        self.read: dict[Path, Catalogue] = {}
        self._by_home: dict[Path | None, list[Catalogue]] = {}

    def catalogues(self, home: Path | None) -> "list[Catalogue]":
        """The owner's, then the game's, then the host's."""
        if (found := self._by_home.get(home)) is None:
            read = {path: _read(path, self.code) for path in files.in_language(self.code, self._owner, home)}
            self.read |= read
            found = self._by_home[home] = list(read.values())
        return found

    def find(self, home: Path | None, text: str, plural: str | None, n: int) -> str | None:
        for catalogue in self.catalogues(home):
            if found := catalogue.find(text, plural, n):
                return found
        return None

    def look_up(self, text: str, plural: str | None, n: int) -> str | None:
        return None if _untranslated.get() else self.find(_home.get(), text, plural, n)


_spoken = Language("en", None)


def speak(code: str, owner: Path | None = None, homes: Iterable[Path | None] = ()) -> list[str]:
    """Put a language in force for the whole process, and return what is wrong in its catalogues.

    `owner` is the folder of the config file, and `homes` are the files of the games' modules.
    """
    global _spoken
    _spoken = Language(code, owner)
    for home in (None, *homes):
        _spoken.catalogues(home)
    _words.look_up = _spoken.look_up
    return [problem for catalogue in _spoken.read.values() for problem in catalogue.problems]


def current() -> str:
    """The code of the language in force, as `locales.normal` spells it."""
    return _spoken.code


def translating() -> bool:
    """Whether any text may differ from its original."""
    return _spoken.code != "en" or bool(_spoken.read)


def within(home: Path | None) -> AbstractContextManager[None]:
    """Also look in the catalogues of the plugin whose module is the file `home`."""
    return _set(_home, home)


def untranslated() -> AbstractContextManager[None]:
    """For importing a plugin, and for whatever is stored. It holds through any `within` inside it."""
    return _set(_untranslated, True)


@contextmanager
def _set(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def translate_filled(text: str, home: Path | None) -> str:
    """A marked text whose fields have already been filled with numbers, such as "4 guesses"."""
    numbers, shape = re.findall("[0-9]{1,9}", text), re.sub("[0-9]{1,9}", "{}", text)
    for catalogue in _spoken.catalogues(home):
        for key, english in ((pair, text) for pair in catalogue.texts for text in pair if text):
            names = re.findall(_FIELD, english)
            if re.sub(_FIELD, "{}", english) == shape and len(names) == len(numbers):
                found = catalogue.find(*key, int(numbers[0]) if numbers else 1) or text
                for name, number in zip(names, numbers, strict=True):
                    found = found.replace(name, number)
                return found
    return text


def offered(codes: Sequence[str], owner: Path) -> dict[str, str]:
    """Each of these languages by its own name; with no codes, every one that has a catalogue."""
    owners = files.of_owner(owner)
    wanted = map(locales.normal, codes) if codes else ["en", *sorted({*files.of_host(), *owners})]
    return {code: _own_name(code, owners.get(code)) for code in wanted if code}


def require(code: str, owner: Path, homes: Iterable[Path | None] = ()) -> str:
    """The usual spelling of `code`.

    Raises UserError unless it is English, or the host, the owner or one of these plugins has texts in it.
    """
    usual = locales.normal(code)
    if locales.bare(usual) == "en" or any(files.in_language(usual, owner, home) for home in (None, *homes)):
        return usual
    raise UserError(
        f"there is no language {quoted(code)}. Choose from {', '.join(offered((), owner))}, "
        f"or add one to {owner / 'locale'} with `pegbox texts`."
    )


def of_system(codes: Sequence[str]) -> str:
    """The one of `codes` that the system prefers, or else English."""
    for wanted in locales.preferred():
        if found := files.suited(wanted, {locales.normal(code): code for code in codes}, any_region=True):
            return found[0]
    return "en"


def _own_name(code: str, path: Path | None) -> str:
    """A language that `locales` does not know may be named in the header of the owner's catalogue."""
    named = path and locales.bare(code) not in locales.KNOWN and _read(path, code).language_name
    return named or locales.facts(code).name


def _read(path: Path, code: str) -> "Catalogue":
    try:
        facts = path.stat()
    except OSError:  # reading it will say why
        return _read_version(path, code, None)
    return _read_version(path, code, (facts.st_mtime_ns, facts.st_size))


@lru_cache(maxsize=64)
def _read_version(path: Path, code: str, _version: object) -> "Catalogue":
    from pegbox.language import catalogue  # here, so that plain English never imports polib

    found = catalogue.read(path, code)
    for problem in found.problems:
        log.warning("%s", problem)
    return found
