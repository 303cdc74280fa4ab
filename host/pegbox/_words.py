"""The part of the plugin API that puts a text in the player's language."""


def gettext(message: str) -> str:
    """`message` in the language in force."""
    return message


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form that suits `n`, in the language in force."""
    return singular if n == 1 else plural
