"""The part of the plugin API that puts a text in the player's language."""

from collections.abc import Callable

# Given a text, its plural or None, and a count, this finds the translation. `pegbox.language` sets it.
look_up: Callable[[str, str | None, int], str | None] | None = None


def gettext(message: str) -> str:
    """`message` in the language in force."""
    return (look_up and look_up(message, None, 1)) or message


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form that suits `n`, in the language in force."""
    return (look_up and look_up(singular, plural, n)) or (singular if n == 1 else plural)
