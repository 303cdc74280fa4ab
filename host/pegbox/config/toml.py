"""Reads a TOML file the way editors save it and people type it.

tomllib is given one setting at a time, since it would refuse the whole file for one bad line,
and does not tell which line a value came from.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pegbox.errors import quoted

LARGEST_FILE = 1_000_000
LONGEST_LINE = 3500  # tomllib is quadratic in a key's dots, and str() refuses a number much longer

# What word processors, web pages and joined files leave in a text. It is mended only where TOML refuses it.
PLAIN = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")
_MENDED = PLAIN | str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
# A statement ends with its line, unless that is inside a list or between triple quotes.
_MULTILINE_STRING = r'"{3}(?s:\\.|[^\\])*?"{3,5}' + r"|'{3}(?s:.)*?'{3,5}"
_STRING_OR_COMMENT = rf"""{_MULTILINE_STRING}|"(?:\\.|[^"\n])*+"|'[^'\n]*+'|#.*|\\."""
_STATEMENT = rf"(?:{_STRING_OR_COMMENT}|\[(?:{_STRING_OR_COMMENT}|[^][=])*+\]|.)++"
_SETTING = r"""(?s)((?:"(?:\\.|[^"])*+"|'[^']*+'|\u201c.\u201d|[^=#"'])++)=(.*)"""


class Entry(NamedTuple):
    """A table's heading, which has no value, or a setting."""

    line: int
    names: tuple[str, ...]  # the table, then the key, in lower case
    value: object = None


class Mistake(NamedTuple):
    line: int
    message: str


def entries(text: str) -> Iterator[Entry | Mistake]:
    table: tuple[str, ...] = ()
    in_bad_setting = False  # whose other lines need no messages of their own
    for number, statement in _statements(text):
        mended, remedy = statement.translate(_MENDED).strip(), ""
        if not mended or mended.startswith("#"):
            continue
        if max(map(len, statement.split("\n"))) > LONGEST_LINE:
            remedy = "It is too long. Shorten it."
        elif setting := re.fullmatch(_SETTING, statement):
            value = _value(typed := setting[2].strip())
            if in_bad_setting := value is None:
                remedy = "Check its quotes and brackets." if typed else "Put a value after the =."
            else:
                yield from _flatten(number, table + _names(setting[1]), value)
        elif mended.startswith("["):
            heading, in_bad_setting = mended.partition("#")[0].strip(), False
            # The keys under a heading with a bracket missing are still good.
            table = (".".join(_names(heading.strip("[]"))),)
            if not heading.endswith("]") or not heading.count("[") == heading.count("]") == 1:
                remedy = "Write a heading like [display]."
            yield Entry(number, table)
        elif not in_bad_setting:
            remedy = "Write key = value, or # for a comment."
        if remedy:
            yield Mistake(number, f"cannot read {_shown(mended, secret=table == ('kiosk',))}. {remedy}")


def _shown(line: str, secret: bool) -> str:
    """A line that cannot be read may hold the PIN, and the message is logged."""
    return quoted(re.sub(r"\d", "*", line[:80]) if secret or "pin" in line.lower() else line)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each heading, setting, comment or stray line, and the number of the line on which it starts."""
    number, counted = 1, 0
    for found in re.finditer(_STATEMENT, text):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        yield number, found[0]


def _toml(typed: str) -> Any:
    """The value that `typed` spells in TOML, or None."""
    import tomllib  # here, since most starts have no file to read

    try:
        return tomllib.loads(f"value = {typed}", parse_float=str)["value"]  # 1.000 may mean a thousand
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


def _value(typed: str) -> object:
    """As TOML; failing that as it was meant, for a Windows path, curly quotes or no quotes. Or else None."""
    if typed.startswith("#"):  # a comment to TOML, but it may be a colour
        return typed[:7] if re.match(r"#[0-9A-Fa-f]{6}(\s|$)", typed) else None
    value = _toml(typed)
    if path := re.fullmatch(r'"([^"\n]*)"\s*(?:#.*)?', typed):
        has_control = re.search(r"\\[bfnrt]", path[1].replace("\\\\", ""))  # "C:\new" holds no line feed
        return path[1] if value is None or has_control else value
    if value is not None:
        return value
    for mend in (PLAIN, _MENDED):  # spaces first: inside straight quotes, curly ones are part of the text
        if (mended := typed.translate(mend).strip()) != typed:
            return _value(mended)
    bare = re.fullmatch(r"""([^"'\[{#=;][^"'#=;]*)(?:#.*)?""", typed)
    return bare and bare[1].strip()


def _names(typed: str) -> tuple[str, ...]:
    """The parts of a dotted or quoted key. What TOML refuses (left ctrl, [1]) is one name."""
    key, names = typed.translate(_MENDED).strip(), []
    nest = None if key.isidentifier() else _toml(f"{{{typed} = 0}}") or _toml(f"{{{key} = 0}}")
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
