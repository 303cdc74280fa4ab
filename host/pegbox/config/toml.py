"""Reads a TOML file the way editors save it and people type it.

tomllib is given one setting at a time, since it would refuse the whole file for one bad line,
and does not tell which line a value came from.
"""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pegbox.core.errors import UserError, quoted

LARGEST_FILE = 1_000_000
LONGEST_SETTING = 3500  # tomllib is quadratic in a key's dots, and str() refuses a number much longer
LINE_END = r"\r?\r?\n|[\r\u2028\u2029]"

# What word processors, web pages and joined files leave in a text.
_PLAIN = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u202f", '"""\'\'  ', "\ufeff\u200b\x1a")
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
    path.stat()  # to tell a missing file from one of the wrong kind
    if not path.is_file() and str(path) != os.devnull:  # opening a FIFO would wait for ever
        kind = "a folder" if path.is_dir() else "not an ordinary file"
        raise UserError(f"{path} is {kind}. Name a file such as config.toml.")
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise UserError(f"{path} is over 1 MB, too large for a config file. Is it the right one?")
    text = _decode(data).translate(_PLAIN)
    if text.startswith("{\\rtf") or "\0" in text[:100]:
        raise UserError(f"{path} is not plain text. Save it again as plain text (UTF-8).")
    return text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 0 in data[:2]:  # UTF-16 with no mark: a config file starts with an ASCII character
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")  # Notepad's "ANSI"


def entries(text: str) -> Iterator[Entry | Mistake]:
    table: tuple[str, ...] = ()
    for (number, line), *rest in _statements(text):
        if len(line) > LONGEST_SETTING:
            yield Mistake(number, f"{quoted(line)} is too long. Shorten it.")
        elif setting := re.fullmatch(_SETTING, line):
            key, typed = setting[1].strip(), setting[2].strip()
            value = _toml("\n".join([typed, *(more for _, more in rest)])) if rest else None
            if value is not None:
                rest = []
            elif (value := _value(typed)) is None:
                remedy = "Check its quotes and brackets." if typed else "Put a value after the =."
                yield Mistake(number, f"cannot read {quoted(line)}. {remedy}")
                continue
            yield from _flatten(number, table + _names(key), value)
        elif line.startswith("["):
            heading = re.fullmatch(_HEADING, line)
            # The keys under a heading with a bracket missing are still good.
            table = ((heading[1] if heading else line.partition("#")[0]).strip("[] \t").lower(),)
            if not heading:
                yield Mistake(number, f"cannot read {quoted(line)}. Write a heading like [display].")
            yield Entry(number, table)
        else:
            rest.insert(0, (number, line))
        for number, line in rest:
            yield Mistake(number, f"cannot read {quoted(line)}. Write key = value, or # for a comment.")


def _statements(text: str) -> Iterator[list[tuple[int, str]]]:
    """Numbered lines, grouped: a heading or a setting, and then any lines that are neither."""
    group: list[tuple[int, str]] = []
    for number, padded in enumerate(re.split(LINE_END, text), 1):
        line = padded.strip()
        if not line or line.startswith("#"):
            continue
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
