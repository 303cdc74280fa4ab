"""Checks of the catalogues in every language, where a game reads only those of the language in force."""

from pathlib import Path

from pegbox.language import catalogue, files


def check_owner(owner: Path) -> list[str]:
    """What is wrong in any catalogue in the owner's locale/ folder."""
    used = files.of_owner(owner)
    return _problems(used) + [
        f"{path} is not used. Name a catalogue by its language alone, as in fr.po, and keep one for each."
        for path in sorted((owner / "locale").glob("[!.]*"))
        if path not in used.values() and path.name.lower().endswith((".po", ".po.txt"))
    ]


def check_plugin(home: Path | None) -> list[str]:
    """What is wrong in any catalogue of the plugin whose module is the file `home`."""
    return [problem for folder in files.of_plugin(home) for problem in _problems(folder)]


def _problems(folder: files.Catalogues) -> list[str]:
    return [problem for code, path in folder.items() for problem in catalogue.read(path, code).problems]
