"""Which language is in force, and where its catalogues are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


def speak(code: str, owner: Path | None = None) -> None:
    """Put a language in force for the whole process. `owner` is the folder of the config file."""


def current() -> str:
    """The code of the language in force."""
    return "en"


def translating() -> bool:
    """Whether any text may differ from its original."""
    return False


@contextmanager
def within(home: Path | None) -> Iterator[None]:
    """Also look in the catalogues of the plugin whose module is the file `home`."""
    yield


@contextmanager
def untranslated() -> Iterator[None]:
    """For importing a plugin, and for whatever is stored."""
    yield


def offered(codes: Sequence[str], owner: Path) -> dict[str, str]:
    """Each of these languages by its own name; with no codes, every one that has a catalogue."""
    return {"en": "English"}


def of_system(codes: Sequence[str]) -> str:
    """The one of `codes` that the system prefers, or else English."""
    return "en"


def problems() -> list[str]:
    """What is wrong in the catalogues that have been read so far, each naming its file and line."""
    return []
