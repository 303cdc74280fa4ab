"""What only `config` and `doctor` look for: mistakes in any catalogue, and whatever has no effect."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from pegbox.config.boards import boards_folder, is_board, is_folder, listing, title_of
from pegbox.config.owner import OwnersFolder
from pegbox.config.settings import Settings
from pegbox.config.values import word
from pegbox.core.game import Game
from pegbox.errors import quoted
from pegbox.language import catalogue, files, offered
from pegbox.tools import marked
from pegbox.ui.kit import lettering

MOST_TOLD = 20  # of one catalogue's entries


def find(owner: OwnersFolder, settings: Settings) -> list[str]:
    """`settings` are the owner's, after any flags."""
    return [*_files(owner), *_boards(owner), *_kiosk(owner), *_catalogues(owner, settings), *_letters(owner)]


def _files(owner: OwnersFolder) -> Iterator[str]:
    look, stem = owner.settings.look, re.escape(owner.file.stem)
    # By folder: the names that are passed over there, and the remedy.
    unread = [
        ("", rf"{stem}(\.toml)*\.(toml|txt|rtf)", f"Settings are read from {owner.file.name}. Rename it."),
        ("", r"pegbox_.*\.py", "Move it into the folder `plugins`."),
        ("", r".*\.po", "Move it into the folder `locale`."),
        ("", "plugins?", "Name the folder `plugins`."),
        ("", "locales?|languages?", "Name the folder `locale`."),
        ("", "boards?", "Name the folder `boards`."),
        ("", "" if look.logo else r"logo\.(png|jpe?g|svg)", "Name it in [look] logo."),
        ("", "" if look.font else r".*\.[ot]tf", "Name it in [look] font."),
        ("plugins", r".*\.(zip|whl|tar\.gz)", "Unpack its .py file to here, or install it with pip."),
        ("plugins", r".*\.(py\.txt|(?-i:PY|Py))", "End its name in .py."),
        ("locale", r".*\.(mo|pot)|[^.]*", "A catalogue is a file such as locale/fr.po."),
    ]
    read = [owner.file, owner.path / "plugins", owner.path / "locale", boards_folder(owner.file)]
    read += [path.with_suffix(".mo") for path in files.of_owner(owner.path).values()]  # Poedit saves both
    for folder, names, remedy in unread:
        for path in _inside(owner.path / folder):
            if re.fullmatch(names, path.name, re.I) and not _is_among(path, read):
                yield f"{path} is not used. {remedy}"
    for path in _inside(owner.path / "plugins"):
        if path.name[0] != "_" and is_folder(path) and any(path.rglob("*.py")):
            yield f"{path} is not used. Move its .py file up into {path.parent}, or install it with pip."


def _boards(owner: OwnersFolder) -> Iterator[str]:
    for entry in _inside(boards_folder(owner.file)):
        listed = owner.settings.boards.get(word(entry.name))
        for path in _inside(entry) if is_folder(entry) else [entry]:
            if not is_board(path):
                yield f"{path} is not used. A board is a plain text file boards/GAME/Name.txt."
            elif listed and (board := word(title_of(path))) not in listed:
                yield f'{path} is not offered. Add "{board}" to the list in [boards] {word(entry.name)}.'


def _kiosk(owner: OwnersFolder) -> Iterator[str]:
    kiosk, place = owner.settings.kiosk, f"{owner.file}: [kiosk]"
    for opens, closes, minutes in re.findall(r"(\d\d):\d\d-(\d\d):(\d\d)", kiosk.open):
        if 0 < int(closes) < int(opens) <= 12 and (hours := 24 + int(closes) - int(opens)) > 12:
            yield (
                f"{place} open: this is open for about {hours} hours, until {closes}:{minutes} the next "
                f"morning. The clock has 24 hours, so for the afternoon write {int(closes) + 12}:{minutes}."
            )
    for initials in kiosk.blocked:
        if not re.fullmatch("[A-Z]{1,3}", initials):
            yield f"{place} blocked: {quoted(initials)} blocks nothing. Use one to three letters, A to Z."


def _catalogues(owner: OwnersFolder, settings: Settings) -> Iterator[str]:
    if not (owners := files.of_owner(owner.path)):
        return
    known = {(text.english, text.plural) for text in marked.of_all(owner)}
    codes = owner.languages or (["en"] if settings.kiosk.enabled else list(owners))
    used = {path for code in codes for path in files.in_language(code, owner.path, None)}
    for code, path in owners.items():
        if path not in used:
            yield f'{path} is not offered to players. Add "{code}" to [display] languages.'
        strays = [key[0] for key in catalogue.read(path, code).texts if key not in known]
        for english in strays[:MOST_TOLD]:
            yield f"{path}: the msgid {_stray(english, dict(known))}"
        if strays[MOST_TOLD:]:
            yield f"{path}: {len(strays) - MOST_TOLD} more of its msgids match no text."


def _stray(english: str, plurals: dict[str, str | None]) -> str:
    if "\x04" in english:
        return f"{quoted(english.partition(chr(4))[2])} has a msgctxt, so it is not used. Delete that line."
    if english in plurals:
        plural = f"the msgid_plural {plurals[english]!r}" if plurals[english] else "no msgid_plural"
        return f"{quoted(english)} matches no text. It needs {plural}."
    nearest = "".join(f" Did you mean {text!r}?" for text in get_close_matches(english[:2000], plurals, n=1))
    return f"{quoted(english)} matches no text.{nearest} Change only the msgstr that `pegbox texts` gives."


def _letters(owner: OwnersFolder) -> Iterator[str]:
    shown: dict[object, Iterable[str]] = {f"{owner.file}: [look] title": [owner.settings.look.title]}
    for name, game in owner.plugins.games.items():
        if isinstance(game, Game):
            shown[f"the title of {name}"] = [game.title]
            shown |= {f"the board {quoted(board.title)} of {name}": [board.title] for board in game.presets}
    for code, name in offered(owner.languages, owner.path).items():
        shown[f"the name of the language {code}"] = [name]
        paths = [path for home in (None, *owner.homes) for path in files.in_language(code, owner.path, home)]
        for path in dict.fromkeys(paths):
            if owner.languages or path.is_relative_to(owner.path):  # reading all the others would be slow
                shown[path] = [form for forms in catalogue.read(path, code).texts.values() for form in forms]
    for place, texts in shown.items():
        if lacking := "".join(dict.fromkeys("".join(lettering.missing(text, owner.font) for text in texts))):
            yield (
                f"{place}: no typeface has the letters {quoted(lacking)}, so they are drawn as boxes. "
                "Name a font that has them in [look] font."
            )


def _inside(folder: Path | None) -> list[Path]:
    return listing(folder, problems=[])  # an unreadable one is missing, or has been told as a mistake


def _is_among(path: Path, others: list[Path | None]) -> bool:
    """Whether letter case matters in a name is for the file system to say."""
    for other in filter(None, others):
        with suppress(OSError):
            if path.samefile(other):
                return True
    return False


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
