"""Which language is in force, and where its catalogues are."""

import logging
import os
import re
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pegbox import _words
from pegbox.errors import UserError, printable, quoted
from pegbox.language import locales
from pegbox.language.text_file import read_text

if TYPE_CHECKING:
    from pegbox.language.catalogue import Catalogue

log = logging.getLogger(__name__)
T = TypeVar("T")
SHIPPED = Path(__file__).with_name("locale")
Shelf = tuple[Path, str]  # a folder of catalogues, and what their names begin with
_FIELD = r"\{\w+\}"
_MOST_PROBLEMS = 20  # told of one file

_shipped = {SHIPPED}  # the folders of Pegbox's own catalogues
_home: ContextVar[Path | None] = ContextVar("home", default=None)
_untranslated = ContextVar("untranslated", default=False)


class Language:
    """One language's catalogues. Each is read when a text is first looked for in it."""

    def __init__(self, code: str, owner: Path | None) -> None:
        self.code, self._owner = locales.normal(code) or "en", owner
        self.read: dict[Path, Catalogue] = {}
        self._by_home: dict[Path | None, list[Catalogue]] = {}

    def catalogues(self, home: Path | None) -> "list[Catalogue]":
        """The owner's, then the game's, then the host's."""
        if (found := self._by_home.get(home)) is None:
            shelves = [(self._owner / "locale", "")] if self._owner else []
            shelves += [*shelves_of(home), (SHIPPED, "")]
            paths = [path for shelf in shelves for path in _matching(shelf, self.code)]
            for path in paths:
                if path not in self.read:
                    self.read[path] = _read(path, self.code)
            found = self._by_home[home] = [self.read[path] for path in paths]
        return found

    def find(self, home: Path | None, text: str, plural: str | None, n: int) -> str | None:
        for catalogue in self.catalogues(home):
            if found := catalogue.find(text, plural, n):
                return found
        return None

    def look_up(self, text: str, plural: str | None, n: int) -> str | None:
        return None if _untranslated.get() else self.find(_home.get(), text, plural, n)


class _Setting:
    """Sets a variable during a `with` block. Every plugin call is inside one, and a generator is slower."""

    __slots__ = ("_token", "_value", "_variable")

    def __init__(self, variable: ContextVar[Any], value: object) -> None:
        self._variable, self._value = variable, value

    def __enter__(self) -> None:
        self._token = self._variable.set(self._value)

    def __exit__(self, *_error: object) -> None:
        self._variable.reset(self._token)


_spoken = Language("en", None)


def speak(code: str, owner: Path | None = None) -> None:
    """Put a language in force for the whole process. `owner` is the folder of the config file."""
    global _spoken
    _spoken = Language(code, owner)
    _spoken.catalogues(None)
    _words.look_up = _spoken.look_up


def count_as_shipped(home: Path | None) -> None:
    """For a game that comes with Pegbox, whose catalogues no user has saved."""
    _shipped.update(folder for folder, _prefix in shelves_of(home))


def current() -> str:
    """The code of the language in force, as `locales.normal` spells it."""
    return _spoken.code


def translating() -> bool:
    """Whether any text may differ from its original."""
    return _spoken.code != "en" or bool(_spoken.read)


def within(home: Path | None) -> _Setting:
    """Also look in the catalogues of the plugin whose module is the file `home`."""
    return _Setting(_home, home)


def untranslated() -> _Setting:
    """For importing a plugin, and for whatever is stored. It holds through any `within` inside it."""
    return _Setting(_untranslated, True)


def translate_filled(text: str, home: Path | None) -> str:
    """A marked text whose fields have already been filled with numbers, such as "4 guesses"."""
    numbers, shape = re.findall("[0-9]{1,9}", text), re.sub("[0-9]{1,9}", "{}", text)
    for catalogue in _spoken.catalogues(home):
        for key, english in ((pair, text) for pair in catalogue.texts for text in pair if text):
            if re.sub(_FIELD, "{}", english) == shape and len(names := re.findall(_FIELD, english)) == len(
                numbers
            ):
                found = catalogue.find(*key, int(numbers[0]) if numbers else 1) or text
                for name, number in zip(names, numbers, strict=True):
                    found = found.replace(name, number)
                return found
    return text


def offered(codes: Sequence[str], owner: Path) -> dict[str, str]:
    """Each of these languages by its own name; with no codes, every one that has a catalogue."""
    owners = _files((owner / "locale", ""))
    wanted = map(locales.normal, codes) if codes else ["en", *sorted({*_files((SHIPPED, "")), *owners})]
    return {code: _name_in(owners.get(code)) or locales.facts(code).name for code in wanted if code}


def exists(code: str, owner: Path, homes: Iterable[Path | None] = ()) -> bool:
    """Whether it is English, or the host, the owner or one of these plugins has a catalogue in it."""
    usual = locales.normal(code)
    shelves = [
        (SHIPPED, ""),
        (owner / "locale", ""),
        *(shelf for home in homes for shelf in shelves_of(home)),
    ]
    return locales.bare(usual) == "en" or any(_matching(shelf, usual) for shelf in shelves)


def require(code: str, owner: Path, homes: Iterable[Path | None] = ()) -> str:
    """The usual spelling of `code`. Raises UserError if no catalogue is in that language."""
    if exists(code, owner, homes):
        return locales.normal(code)
    raise UserError(
        f"there is no language {quoted(code)}. Choose from {', '.join(offered((), owner))}, "
        f"or add one to {owner / 'locale'} with `pegbox texts`."
    )


def of_system(codes: Sequence[str]) -> str:
    """The one of `codes` that the system prefers, or else English."""
    for wanted in locales.preferred():
        if found := _suited(wanted, {locales.normal(code): code for code in codes}, any_region=True):
            return found[0]
    return "en"


def problems() -> list[str]:
    """What is wrong in this language's catalogues that have been read so far, by file and line."""
    return [problem for catalogue in _spoken.read.values() for problem in _told(catalogue)]


def check_owner(owner: Path) -> list[str]:
    """What is wrong in any catalogue in the owner's locale/ folder."""
    folder = owner / "locale"
    known = _files((folder, "")).values()
    strays = [path for path in sorted(folder.glob("[!.]*")) if path not in known]
    return _check([(folder, "")]) + [
        f"{path} is not used. Name a catalogue by its language alone, as in fr.po, and keep one for each."
        for path in strays
        if path.name.lower().endswith((".po", ".po.txt"))
    ]


def check_plugin(home: Path | None) -> list[str]:
    """What is wrong in any catalogue of the plugin whose module is the file `home`."""
    return _check(shelves_of(home))


def packages_of(home: Path) -> list[Path]:
    """The folders of the packages that hold a module, innermost first."""
    folders = []
    for folder in home.absolute().parents:
        if not os.path.isfile(folder / "__init__.py"):  # noqa: PTH113  # Path.is_file raises if it may not look
            break
        folders.append(folder)
    return folders


def shelves_of(home: Path | None) -> list[Shelf]:
    if home is None:
        return []
    names = dict.fromkeys([home.stem, f"pegbox_{home.stem.removeprefix('pegbox_')}"])
    beside = [] if home.stem == "__init__" else [(home.parent, f"{name}.") for name in names]
    return beside + [(package / "locale", "") for package in packages_of(home)]


def _files(shelf: Shelf) -> dict[str, Path]:
    folder, prefix = shelf
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208  # most names never need to become a Path
    except OSError:  # there is no such folder, or it is inside a zip file
        return {}
    found = {
        locales.normal(middle): folder / name
        for name in names
        if name.lower().startswith(prefix.lower())
        and name.lower().endswith(".po")
        and "." not in (middle := name[len(prefix) : -3])
    }
    found.pop("", None)
    return found


def _matching(shelf: Shelf, code: str) -> list[Path]:
    return _suited(code, _files(shelf), any_region=code == locales.bare(code))


def _suited(code: str, choices: dict[str, T], *, any_region: bool) -> list[T]:
    """For pt_BR, pt_BR and then pt. Failing those, another region may stand in: Poedit suggests fr_FR.po."""
    language = locales.bare(code)
    exact = [choices[each] for each in dict.fromkeys([code, language]) if each in choices]
    return exact or [choices[each] for each in choices if any_region and locales.bare(each) == language][:1]


def _name_in(path: Path | None) -> str:
    """What the header calls its language, which matters only for one that `locales` does not know."""
    if path is None or locales.bare(locales.normal(path.stem)) in locales.KNOWN:
        return ""
    try:
        found = re.search(r'X-Language-Name: *([^"\\\n]{1,40})', read_text(path, 2_000_000), re.I)
    except (OSError, UserError):  # told of when the catalogue is read
        return ""
    return found[1].strip() if found else ""


def _check(shelves: Iterable[Shelf]) -> list[str]:
    from pegbox.language import catalogue

    files = (item for shelf in shelves for item in _files(shelf).items())
    return [problem for code, path in files for problem in _told(catalogue.read(path, code))]


def _told(catalogue: "Catalogue") -> list[str]:
    first, rest = catalogue.problems[:_MOST_PROBLEMS], catalogue.problems[_MOST_PROBLEMS:]
    if rest:
        first.append(f"{rest[0]} There are {len(rest) - 1} more after this.")
    return [printable(problem) for problem in first]


def _read(path: Path, code: str) -> "Catalogue":
    try:
        facts = path.stat()
    except OSError:  # reading it will say why
        return _read_version(path, code, None)
    return _read_version(path, code, (facts.st_mtime_ns, facts.st_size))


@lru_cache(maxsize=64)
def _read_version(path: Path, code: str, _version: object) -> "Catalogue":
    from pegbox.language import catalogue  # here, so that plain English never imports polib

    found = catalogue.read(path, code, shipped=path.parent in _shipped)
    for problem in _told(found):
        log.warning("%s", problem)
    return found
