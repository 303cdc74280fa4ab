"""Errors that end a command with one line instead of a traceback."""

import re
from collections.abc import Iterable

# Controls, line separators, direction overrides, and the halves that stand for a file name's stray bytes.
NOT_PLAIN = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class UserError(Exception):
    """Bad input. The message names the cause and the remedy."""

    status = 2


class NoScreen(UserError):
    """There is nothing to draw on."""

    status = 1


def quoted(text: str) -> str:
    """Enough of what the user typed to recognise it, on one line."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would act on."""
    return re.sub(NOT_PLAIN, " ", text)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known`, or else lists them."""
    from difflib import get_close_matches  # here, to keep it out of start-up

    names = list(known)
    if nearest := get_close_matches(word[:60].lower(), names, n=1):
        return f"Did you mean {nearest[0]!r}?"
    if not names:
        return "There are none."
    return f"Choose from: {', '.join(names[:16])}{', ...' if len(names) > 16 else '.'}"
