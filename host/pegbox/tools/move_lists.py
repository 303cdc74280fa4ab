"""Playing moves as people write them down: `a1, b3`, `a1-b3`, `"a1 b3"` or `1. Na1 2. Nb3`."""

import re
from collections.abc import Iterable

from pegbox import Illegal
from pegbox.core.play import Play
from pegbox.errors import UserError, quoted

_DASH = r"(?:-+>?|[\u2013\u2014\u2192])"
# The widest first, since a move in a list may hold a narrower one: "1,2 3,4". A leading dash is a sign.
_SEPARATORS = (
    r"\s+",
    r"(?<![,;])[,;]+$",
    r"^\d+[.)](?![\d.)])",
    r";",
    r",",
    rf"^{_DASH}$|(?<=\w){_DASH}(?=\w)",
)


def play_words(play: Play, words: Iterable[str]) -> None:
    """Raises UserError, naming the move that was refused."""
    for word in words:
        try:
            play.move(word)
        except Illegal as refusal:
            _play_as_list(play, word, refusal)


def _play_as_list(play: Play, word: str, refusal: Illegal) -> None:
    """A game's moves may hold commas and dashes, so this is only for a word that it has refused whole."""
    played = len(play.moves)
    error = UserError(f"move {played + 1} ({quoted(word)}): {refusal}")
    parts = next((parts for each in _SEPARATORS if len(parts := re.split(each, word)) > 1), None)
    if parts is None or not word.strip():
        raise error from refusal
    parts = [part for part in parts if part]
    try:
        play_words(play, parts)
    except UserError:
        if len(play.moves) == played and len(parts) > 1 and not re.search(r"\s", word):
            raise error from refusal  # nothing shows that it was a list
        raise
