"""Readers for the config file's values. Each returns the setting, or raises UserError with the remedy."""

import re
import unicodedata
from collections.abc import Callable

from pegbox.config.toml import PLAIN
from pegbox.errors import UserError, quoted
from pegbox.language import locales

Reader = Callable[[object], object]
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def word(value: object) -> str:
    """In lower case, with each accent joined to its letter: macOS names files with the two apart."""
    return unicodedata.normalize("NFC", str(value).translate(PLAIN).strip().lower())


def whole(value: object) -> int | None:
    """A whole number, quoted or not, also as 90.0 or 115,200."""
    match = re.fullmatch(r"\+?(\d{1,9}|\d{1,3}(?:[, _]\d{3}){1,2})(?:\.00?)?", word(value))
    return int(re.sub(r"\D", "", match[1])) if match else None


def between(low: int, high: int) -> Reader:
    def read(value: object) -> int:
        number = whole(value)
        if number is None or not low <= number <= high:
            raise UserError(f"{quoted(str(value))} is not allowed. Use a whole number, {low} to {high}.")
        return number

    return read


def switch(value: object) -> bool:
    if word(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise UserError(f"{quoted(str(value))} is not allowed. Use true or false.")
    return word(value) in ("true", "yes", "on", "1")


def turn(value: object) -> int:
    degrees = whole(value)
    if degrees is None or degrees not in (0, 90, 180, 270):
        raise UserError(f"{quoted(str(value))} is not allowed. Use 0, 90, 180 or 270.")
    return degrees


def port(value: object) -> str:
    if not isinstance(value, str) or not (name := value.translate(PLAIN).strip()).isprintable():
        raise UserError(f'{quoted(str(value))} is not a port. Use one from `pegbox panel list`, or "".')
    return name


def text(longest: int) -> Reader:
    def read(value: object) -> str:
        line = str(value).strip()
        # Joiners and direction marks belong in some scripts, although Python calls them unprintable.
        if type(value) not in (str, int) or {"Cc", "Zl", "Zp"} & set(map(unicodedata.category, line)):
            raise UserError(f"{quoted(str(value))} is not allowed. Use one line of text, in quotes.")
        if len(line) > longest:
            raise UserError(f"{quoted(line)} is too long. Use at most {longest} characters.")
        return line

    return read


def title(value: object) -> str:
    return unicodedata.normalize("NFC", str(text(60)(value)))  # fonts draw a joined accent best


def one_of(*choices: str) -> Reader:
    def read(value: object) -> str:
        if word(value) not in choices:
            raise UserError(f"{quoted(str(value))} is not allowed. Use one of: {', '.join(choices)}.")
        return word(value)

    return read


def _list(value: object, wanted: str, kinds: tuple[type, ...] = (str,)) -> tuple[str, ...]:
    """A list, or one text with commas. Each item comes once, in lower case."""
    items = str(value).split(",") if type(value) in kinds else value
    if not isinstance(items, list) or not all(type(item) in kinds for item in items):
        raise UserError(f"{quoted(str(value))} is not a list of {wanted}.")
    return tuple(dict.fromkeys(filter(None, map(word, items))))


def games(value: object) -> tuple[str, ...]:
    return _list(value, "games. Use ids from `pegbox list`, quoted")


def boards(value: object) -> tuple[str, ...]:
    return _list(value, 'boards. Write it like ["5x5", "custom"]', (str, int))


def initials(value: object) -> tuple[str, ...]:
    listed = _list(value, 'initials. Write it like ["ABC", "XY"]', (str, int))
    return tuple(dict.fromkeys(item.upper() for item in listed))


def languages(value: object) -> tuple[str, ...]:
    codes = _list(value, 'languages. Write it like ["fr", "en"]')
    for code in codes:
        if not locales.normal(code):
            raise UserError(f'{quoted(code)} is not a language code. Use codes such as "fr" or "pt_BR".')
    return tuple(dict.fromkeys(map(locales.normal, codes)))


def colour(value: object) -> str:
    if not re.fullmatch(r"(#?[0-9a-f]{6})?", word(value)):
        raise UserError(f'{quoted(str(value))} is not a colour. Use "#RRGGBB", such as "#E07A1F".')
    return word(value) and "#" + str(value).translate(PLAIN).strip().removeprefix("#")


def hours(value: object) -> str:
    """One range or several, spelled as "Tue-Fri 10:00-17:00; Sat,Sun 09:00-12:30"."""
    ranges = map(word, value if isinstance(value, list) else [value])
    return "; ".join(map(_range, filter(None, ranges)))


def _range(typed: str) -> str:
    time = r"([01]?[0-9]|2[0-3]|24(?=.00))[:.h]([0-5][0-9])"
    tidied = re.sub(r"\s*,\s*", ",", re.sub(r"\s*(?:[-\u2013\u2014]|to)\s*", "-", typed))
    if not (match := re.fullmatch(rf"(?:(\D+?)[:,]?\s*)?{time}-{time}", tidied)):
        raise UserError(
            f"{quoted(typed)} is not two times. Use the 24-hour clock, as in "
            '"09:00-17:00" or ["Tue-Fri 10:00-17:00", "Sat,Sun 09:00-12:30"].'
        )
    opens, closes = f"{int(match[2]) % 24:02}:{match[3]}", f"{int(match[4]):02}:{match[5]}"
    if opens == closes:
        raise UserError('it opens and closes at the same time. For all day, use "00:00-24:00".')
    spans = [span.split("-", 1) for span in match[1].split(",")] if match[1] else []
    return f"{','.join('-'.join(map(_day, span)) for span in spans)} {opens}-{closes}".strip()


def _day(typed: str) -> str:
    if not any(typed.title() in (day, day[:3]) for day in DAYS):
        raise UserError(f"{quoted(typed)} is not a day. Use English names, as in Tue-Fri or Saturday,Sunday.")
    return typed[:3].title()


def pin(value: object) -> str:
    if not re.fullmatch("([1-8]{4,8})?", word(value)):  # never quoted, since the message is logged
        raise UserError('this is not a usable PIN. Use 4 to 8 digits, each from 1 to 8, or "" for none.')
    return word(value)
