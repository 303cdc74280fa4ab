"""Where catalogues are kept, and which of them suit a language."""

import os
from pathlib import Path
from typing import TypeVar

from pegbox.language import locales

T = TypeVar("T")
SHIPPED = Path(__file__).with_name("locale")
Catalogues = dict[str, Path]  # the files of one folder, by language code


def in_folder(folder: Path, prefix: str = "") -> Catalogues:
    """The files named `prefix`, a language code and .po, in any letter case."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208  # most names never need to become a Path
    except OSError:  # there is no such folder, or it is inside a zip file
        return {}
    return {
        code: folder / name
        for name in names
        if name.lower().startswith(prefix.lower())
        and name.lower().endswith(".po")
        and "." not in (middle := name[len(prefix) : -3])
        and (code := locales.normal(middle))
    }


def of_host() -> Catalogues:
    return in_folder(SHIPPED)


def of_owner(owner: Path | None) -> Catalogues:
    return in_folder(owner / "locale") if owner else {}


def of_plugin(home: Path | None) -> list[Catalogues]:
    """Those beside the module in the file `home`, and then those in each package that holds it."""
    if home is None:
        return []
    names = dict.fromkeys([home.stem, f"pegbox_{home.stem.removeprefix('pegbox_')}"])
    beside = [] if home.stem == "__init__" else [in_folder(home.parent, f"{name}.") for name in names]
    return beside + [in_folder(package / "locale") for package in packages_of(home)]


def packages_of(home: Path) -> list[Path]:
    """The folders of the packages that hold a module, innermost first."""
    folders = []
    for folder in home.absolute().parents:
        if not os.path.isfile(folder / "__init__.py"):  # noqa: PTH113  # Path.is_file raises if it may not look
            break
        folders.append(folder)
    return folders


def in_language(code: str, owner: Path | None, home: Path | None) -> list[Path]:
    """The files to look for a text in: the owner's, then the plugin's, then the host's."""
    folders = of_owner(owner), *of_plugin(home), of_host()
    return [path for each in folders for path in suited(code, each, any_region=not locales.region(code))]


def suited(code: str, choices: dict[str, T], *, any_region: bool) -> list[T]:
    """For pt_BR, pt_BR and then pt. Failing those, another region may stand in: Poedit suggests fr_FR.po.

    Another script stands in only where one of the two codes is bare, as zh is, and so may mean either.
    """
    alike = [each for each in choices if locales.writing(each) == locales.writing(code)]
    found = [each for each in alike if locales.region(each) in (locales.region(code), "")]
    found.sort(key=lambda each: (each != code, not locales.region(each), each == locales.bare(each)))
    vague = [each for each in choices if each == locales.bare(code) or code == locales.bare(each)]
    return [choices[each] for each in found or [*(alike if any_region else ()), *vague][:1]]
