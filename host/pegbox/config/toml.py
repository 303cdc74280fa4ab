"""Reads a TOML file the way editors save it and people type it.

tomllib is given one setting at a time, since it would refuse the whole file for one bad line,
and does not tell which line a value came from.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pegbox.errors import quoted
from pegbox.language import text_file

LARGEST_FILE = 1_000_000
LONGEST_SETTING = 3500  # tomllib is quadratic in a key's dots, and str() refuses a number much longer

# What word processors, web pages and joined files leave in a text.
_PLAIN = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_WELL_QUOTED = r"""[\w .-]++=\s*+(?:"[^"]*+"|\[(?:\s*+"[^"]*+"\s*+,?)*+\s*+\])\s*+(?:#.*)?"""
_SETTING = r"""((?:"(?:\\.|[^"])*+"|'[^']*+'|[^=#"'])++)=(.*)"""
_HEADING = r"""\[\s*+["']?([\w -]++)["']?\s*\]\s*(#.*)?"""
_LOOSE_TEXT = r"""(?:"([^"]*)"|([^"'\[{#=;][^"'#=;]*))\s*(?:#.*)?"""


class Entry(NamedTuple):
    """A table's heading, which has no value, or a setting."""

    line: int
    names: tuple[str, ...]  # the table, then the key, in lower case
    value: object = None


class Mistake(NamedTuple):
    line: int
    message: str


def read_text(path: Path) -> str:
    """The file's text. Raises OSError, or UserError for something that is no config file."""
    return text_file.read_text(path, LARGEST_FILE).translate(_PLAIN)


def entries(text: str) -> Iterator[Entry | Mistake]:
    table: tuple[str, ...] = ()
    for (number, line), *rest in _statements(text):
        secret = table == ("kiosk",) or "pin" in line.lower()
        if len(line) > LONGEST_SETTING:
            yield Mistake(number, f"{_shown(line, secret)} is too long. Shorten it.")
        elif setting := re.fullmatch(_SETTING, line):
            key, typed = setting[1].strip(), setting[2].strip()
            value = _toml("\n".join([typed, *(more for _, more in rest)])) if rest else None
            if value is not None:
                rest = []
            elif (value := _value(typed)) is None:
                remedy = "Check its quotes and brackets." if typed else "Put a value after the =."
                yield Mistake(number, f"cannot read {_shown(line, secret)}. {remedy}")
                continue
            yield from _flatten(number, table + _names(key), value)
        elif line.startswith("["):
            heading = re.fullmatch(_HEADING, line)
            # The keys under a heading with a bracket missing are still good.
            table = ((heading[1] if heading else line.partition("#")[0]).strip("[] \t").lower(),)
            if not heading:
                yield Mistake(number, f"cannot read {_shown(line, secret)}. Write a heading like [display].")
            yield Entry(number, table)
        else:
            rest.insert(0, (number, line))
        for number, line in rest:
            yield Mistake(
                number, f"cannot read {_shown(line, secret)}. Write key = value, or # for a comment."
            )


def _shown(line: str, secret: bool) -> str:
    """A line that cannot be read may hold the PIN, and a kiosk puts the message on its screen."""
    return quoted(re.sub(r"\d", "*", line[:80]) if secret or "pin" in line.lower() else line)


def _statements(text: str) -> Iterator[list[tuple[int, str]]]:
    """Numbered lines, grouped: a heading or a setting, and then any lines that are neither."""
    group: list[tuple[int, str]] = []
    for number, padded in enumerate(text.split("\n"), 1):
        line = padded.strip()
        if not line or line.startswith("#"):
            continue
        if not re.fullmatch(_WELL_QUOTED, line):  # inside straight quotes, curly ones are part of the text
            line = line.translate(_STRAIGHT_QUOTES)
        if group and (line.startswith("[") or re.match(_SETTING, line)):
            yield group
            group = []
        group.append((number, line))
    if group:
        yield group


def _toml(typed: str) -> Any:
    """The value that `typed` spells in TOML, or None."""
    import tomllib  # here, since most starts have no file to read

    if len(typed) > LONGEST_SETTING:
        return None
    try:
        return tomllib.loads(f"value = {typed}", parse_float=str)["value"]  # 1.000 may mean a thousand
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


def _value(typed: str) -> object:
    """As TOML; failing that as typed, for text without quotes or with a Windows path's backslashes."""
    if re.match(r"#[0-9A-Fa-f]{6}(\s|$)", typed):  # a colour, which TOML takes for a comment
        return typed[:7]
    value = _toml(typed)
    misread = value is None or (isinstance(value, str) and not value.isprintable())  # "C:\new"
    if misread and (loose := re.fullmatch(_LOOSE_TEXT, typed)):
        return loose[1] or loose[2]
    return value


def _names(key: str) -> tuple[str, ...]:
    """The parts of a dotted or quoted key. What TOML refuses (left ctrl, [1]) is one name."""
    names = []
    nest = _toml(f"{{{key} = 0}}")
    while isinstance(nest, dict):
        name, nest = nest.popitem()
        names.append(name)
    return tuple(name.strip().lower() for name in names or [key.strip('"')])


def _flatten(line: int, names: tuple[str, ...], value: object) -> Iterator[Entry]:
    if isinstance(value, dict) and len(names) == 1:
        for name, inner in value.items():
            yield Entry(line, (*names, name.lower()), inner)
    else:
        yield Entry(line, names, value)
