"""The config file: what each key may hold, and the settings written back as TOML."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from pegbox.config.settings import BUTTONS, LARGEST_SIDE, SMALLEST_SIDE, Settings
from pegbox.config.toml import Entry, Mistake, entries, read_text
from pegbox.core.errors import UserError, quoted, suggest

MOST_PROBLEMS = 20
MOST_ENTRIES = 2000  # more than there are keys, so a longer file has shown a problem by then
WEEK = 7 * 24 * 3600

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


def read_size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,5})\s*[xX*\u00d7]\s*(\d{1,5})", text.strip()):
        size = int(match[1]), int(match[2])
        if min(size) >= SMALLEST_SIDE and max(size) <= LARGEST_SIDE:
            return size
    raise UserError(
        f"{quoted(text)} is not a usable size. "
        f"Use WIDTHxHEIGHT, such as 800x480, with {SMALLEST_SIDE} to {LARGEST_SIDE} pixels a side."
    )


def _word(value: object) -> str:
    return str(value).strip().lower()


def _number(value: object) -> int | None:
    """A whole number, quoted or not, also as 90.0 or 115,200."""
    match = re.fullmatch(r"\+?(\d{1,9}|\d{1,3}(?:[, _]\d{3}){1,2})(?:\.00?)?", _word(value))
    return int(re.sub(r"\D", "", match[1])) if match else None


def _between(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        number = _number(value)
        if number is None or not low <= number <= high:
            raise UserError(f"{quoted(str(value))} is not allowed. Use a whole number, {low} to {high}.")
        return number

    return read


def _switch(value: object) -> bool:
    if _word(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise UserError(f"{quoted(str(value))} is not allowed. Use true or false.")
    return _word(value) in ("true", "yes", "on", "1")


def _turn(value: object) -> int:
    degrees = _number(value)
    if degrees is None or degrees not in (0, 90, 180, 270):
        raise UserError(f"{quoted(str(value))} is not allowed. Use 0, 90, 180 or 270.")
    return degrees


def _port(value: object) -> str:
    if not isinstance(value, str) or not value.strip().isprintable():
        raise UserError(f'{quoted(str(value))} is not a port. Use one from `pegbox panel list`, or "".')
    return value.strip()


def _games(value: object) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise UserError(f"{quoted(str(value))} is not a list of games. Use ids from `pegbox list`, quoted.")
    return tuple(dict.fromkeys(_word(name) for name in names if name.strip()))


def _button(value: object) -> str:
    name = "0" if _word(value) == "10" else _word(value).upper()
    if name not in BUTTONS:
        raise UserError(f"{quoted(str(value))} is not a button. Use 0 to 9, {', '.join(BUTTONS[10:])}.")
    return name


READERS: dict[str, dict[str, Callable[[object], object]]] = {
    "display": {"size": lambda value: read_size(str(value)), "fullscreen": _switch, "rotate": _turn},
    "look": {},
    "touch": {"swap_axes": _switch, "flip_x": _switch, "flip_y": _switch},
    "sound": {"volume": _between(0, 100), "mute": _switch},
    "panel": {"port": _port, "baud": _between(2400, 4_000_000)},  # 1200 would start a board's bootloader
    "kiosk": {
        "enabled": _switch,
        "idle_seconds": _between(5, WEEK),
        "initials": _switch,
        "games": _games,
        "dim_seconds": _between(0, WEEK),
        "dim_percent": _between(0, 100),
        "blank_seconds": _between(0, WEEK),
    },
}
TABLES = (*READERS, "keys", "gamepad")


def load(path: Path, *, required: bool) -> tuple[Settings, list[str]]:
    """The settings from every good key, and a line for each problem. A bad file never raises."""
    try:
        text = read_text(path)
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), [_missing(path)] if required else []
    except OSError as error:
        return Settings(), [f"{path} cannot be read ({error.strerror}). Check its name and permissions."]
    except UserError as error:
        return Settings(), [str(error)]

    values: dict[str, dict[Any, Any]] = {table: {} for table in TABLES}
    problems: dict[str, str] = {}
    for entry in islice(entries(text), MOST_ENTRIES):
        try:
            if isinstance(entry, Mistake):
                raise UserError(entry.message)
            _take(entry, values)
        except UserError as error:
            # Each problem once: the keys of an unknown table all have the same one.
            problems.setdefault(str(error), f"{path}, line {entry.line}: {error}")
    tables = {table: getattr(Settings(), table)._replace(**values[table]) for table in READERS}
    settings = Settings(**tables, keys=values["keys"], gamepad=values["gamepad"])
    return settings, list(problems.values())[:MOST_PROBLEMS]


def unknown_games(path: Path, settings: Settings, installed: Iterable[str]) -> list[str]:
    """The problems that only the list of plugins can show."""
    ids = [name.lower() for name in installed]
    return [
        f"{path}: [kiosk] games: there is no game {quoted(name)}. {suggest(name, ids)}"
        for name in settings.kiosk.games
        if name not in ids
    ]


def _missing(path: Path) -> str:
    if Path(f"{path}.txt").is_file():
        return f"{path} does not exist, but {path.name}.txt does. Take the .txt off its name."
    return f"{path} does not exist. Check the name, or leave out --config."


def _take(entry: Entry, values: dict[str, dict[Any, Any]]) -> None:
    table, *rest = entry.names
    if not rest and entry.value is not None:
        raise UserError(f"{quoted(table)} is in no table. {_advice(table, None)}")
    if table not in TABLES:
        raise UserError(f"there is no table {quoted(table)}. {suggest(table, TABLES)}")
    if not rest:
        return
    key, read = _find(table, ".".join(rest))
    repeated = key in values[table]
    try:
        values[table][key] = read(entry.value)
    except UserError as error:
        raise UserError(f"[{table}] {key}: {error}") from None
    if repeated:
        raise UserError(f"[{table}] {key} is set twice. Remove one of them.")


def _find(table: str, name: str) -> tuple[str | int, Callable[[object], object]]:
    """The key as the settings spell it, and the reader of its value."""
    if table == "keys":
        if name in KEY_NAMES or re.fullmatch("[!-~]", name):
            return name, _button
        raise UserError(f"[keys] no key is called {quoted(name)}. {suggest(name, KEY_NAMES)}")
    if table == "gamepad":
        if (number := _number(name)) is not None and number <= 255:  # SDL's limit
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


def as_toml(settings: Settings) -> str:
    tables = {
        name: table._asdict() if name in READERS else table for name, table in settings._asdict().items()
    }
    tables["display"]["size"] = "{}x{}".format(*settings.display.size)
    lines = []
    for table, values in tables.items():
        lines += ["", f"[{table}]"]
        for key, value in values.items():
            name = key if re.fullmatch(r"\w+", str(key), re.ASCII) else _spell(key)
            lines.append(f"{name} = {_spell(value)}")
    return "\n".join(lines[1:]) + "\n"


def _spell(value: object) -> str:
    """In ASCII, so that it survives any terminal and any redirection."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spell, value))}]"
    if isinstance(value, str):
        escaped = re.sub(r'["\\]', r"\\\g<0>", value)
        return '"{}"'.format(re.sub("[^ -~]", lambda match: f"\\U{ord(match[0]):08x}", escaped))
    return _word(value)
