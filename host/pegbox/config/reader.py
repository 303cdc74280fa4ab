"""The config file: which setting each of its lines is, and what is wrong with it."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

from pegbox.config import values
from pegbox.config.settings import BUTTONS, READERS, Settings
from pegbox.config.toml import LARGEST_FILE, Entry, Mistake, entries
from pegbox.errors import UserError, quoted, suggest
from pegbox.language.text_file import read_text

MOST_PROBLEMS = 20
MOST_ENTRIES = 2000  # more than there are keys, so a longer file has shown a problem by then
TABLES = Settings._fields

# What pygame.key.name gives, besides single ASCII characters. A test compares this with pygame.
KEY_NAMES = (
    *("up", "down", "left", "right", "return", "space", "escape", "backspace", "tab"),
    *("insert", "delete", "home", "end", "page up", "page down", "caps lock", "scroll lock", "numlock"),
    *(f"{side} {key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt", "meta")),
    *(f"f{number}" for number in range(1, 16)),
    *(f"[{key}]" for key in "0123456789.+-*/"),
    *("enter", "equals", "clear", "alt gr", "menu", "print screen", "sys req", "break", "help", "power"),
    "euro",
)


def load(path: Path, *, required: bool) -> tuple[Settings, list[str]]:
    """The settings from every good key, and a line for each problem. A bad file never raises."""
    try:
        text = read_text(path, LARGEST_FILE)
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), [_missing(path)] if required else []
    except OSError as error:
        return Settings(), [f"{path} cannot be read ({error.strerror}). Check its name and permissions."]
    except UserError as error:
        return Settings(), [str(error)]

    found: dict[str, dict[Any, Any]] = {table: {} for table in TABLES}
    problems: dict[str, str] = {}
    for entry in islice(entries(text), MOST_ENTRIES):
        try:
            if isinstance(entry, Mistake):
                raise UserError(entry.message)
            _take(entry, found)
        except UserError as error:
            # Each problem once: the keys of an unknown table all have the same one.
            problems.setdefault(str(error), f"{path}, line {entry.line}: {error}")
    tables = {table: getattr(Settings(), table)._replace(**found[table]) for table in READERS}
    settings = Settings(**tables, boards=found["boards"], keys=found["keys"], gamepad=found["gamepad"])
    return settings, list(problems.values())[:MOST_PROBLEMS]


def _missing(path: Path) -> str:
    if Path(f"{path}.txt").is_file():
        return f"{path} does not exist, but {path.name}.txt does. Take the .txt off its name."
    return f"{path} does not exist. Check the name, or leave out --config."


def _take(entry: Entry, found: dict[str, dict[Any, Any]]) -> None:
    table, *rest = entry.names
    if not rest and entry.value is not None:
        raise UserError(f"{quoted(table)} is in no table. {_advice(table, None)}")
    if table not in TABLES:
        raise UserError(f"there is no table {quoted(table)}. {suggest(table, TABLES)}")
    if not rest:
        return
    key, read = _find(table, ".".join(rest))
    repeated = key in found[table]
    try:
        found[table][key] = read(entry.value)
    except UserError as error:
        raise UserError(f"[{table}] {key}: {error}") from None
    if repeated:
        raise UserError(f"[{table}] {key} is set twice. Remove one of them.")


def _find(table: str, name: str) -> tuple[str | int, values.Reader]:
    """The key as the settings spell it, and the reader of its value."""
    if table == "boards":
        if name and name.isprintable():
            return name, values.boards
        raise UserError(f"[boards] {quoted(name)} is not a game. Use an id from `pegbox list`.")
    if table == "keys":
        if name in KEY_NAMES or re.fullmatch("[!-~]", name):
            return name, _button
        raise UserError(f"[keys] no key is called {quoted(name)}. {suggest(name, KEY_NAMES)}")
    if table == "gamepad":
        if (number := values.whole(name)) is not None and number <= 255:  # SDL's limit
            return number, _button
        raise UserError(f"[gamepad] {quoted(name)} is not a button's number. Use 0 to 255.")
    key = re.sub("[- ]", "_", name)
    if key not in READERS[table]:
        raise UserError(f"[{table}] has no key {quoted(name)}. {_advice(key, table)}")
    return key, READERS[table][key]


def _advice(key: str, table: str | None) -> str:
    for home, keys in READERS.items():
        if key in keys:
            return f"Put it under [{home}]."
    if table is None and key in TABLES:
        return f"Write [{key}] on a line of its own, and its keys below."
    return suggest(key, READERS[table] if table else [name for keys in READERS.values() for name in keys])


def _button(value: object) -> str:
    name = "0" if values.word(value) == "10" else values.word(value).upper()
    if name not in BUTTONS:
        raise UserError(f"{quoted(str(value))} is not a button. Use 0 to 9, {', '.join(BUTTONS[10:])}.")
    return name
