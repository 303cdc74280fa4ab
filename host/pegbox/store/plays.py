"""A game in progress as a row of `saves` or `archive`."""

import json
import zlib
from typing import Any, NamedTuple

from pegbox.core.records import GIVEN_PUZZLE, Saved

# Why a save is in the archive. These words are stored, whatever the language.
REASONS = {
    "missing": "its plugin is missing",
    "changed": "its plugin has changed",
    "unplayable": "it no longer replays",
    "unpaintable": "it could not be shown",
    "redrawn": "its board has changed",
}
_IN_JSON = ("puzzle", "moves", "undone", "draft", "seconds", "assisted")
_ADDED_LATER = ("notes", "hints", "number", "day", "scored", "asked")
_MOST_SECONDS = 1e12


class Row(NamedTuple):
    game: str
    key: str
    version: int
    board: str
    begun: bool
    play: str


def to_row(saved: Saved) -> Row:
    saved = saved._replace(seconds=round(saved.seconds, 2))
    play = json.dumps({name: getattr(saved, name) for name in _IN_JSON + _ADDED_LATER})
    return Row(saved.game, saved.key, saved.version, saved.board, saved.begun, play)


def from_row(row: Row) -> Saved | None:
    """None if any part is missing, or is not what this program would have written."""
    try:
        play = json.loads(row.play)
        fields = {name: play[name] for name in _IN_JSON}
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    fields["hints"] = None if fields["assisted"] else 0  # format 1 did not count them
    fields |= {name: play[name] for name in _ADDED_LATER if name in play}
    # Before format 3 that was not noted. But nothing else made a game assisted without a hint.
    fields.setdefault("asked", row.board == GIVEN_PUZZLE or (fields["assisted"] and fields["hints"] == 0))
    saved = Saved(row.game, row.key, row.version, row.board, **fields)
    if not _well_formed(saved):
        return None
    return saved._replace(moves=tuple(saved.moves), undone=tuple(saved.undone))


def fingerprint(puzzle: str) -> str:
    """The same whatever its line ends and blank lines."""
    lines = "\n".join(filter(None, map(str.rstrip, puzzle.splitlines())))
    return f"{zlib.crc32(lines.encode(errors='replace')):08x}"


def _well_formed(saved: Any) -> bool:
    texts = (saved.game, saved.key, saved.board, saved.puzzle, saved.draft, saved.notes, saved.day)
    return (
        type(saved.moves) is type(saved.undone) is list
        and all(type(text) is str for text in (*texts, *saved.moves, *saved.undone))
        and type(saved.assisted) is type(saved.scored) is type(saved.asked) is bool
        and type(saved.version) is int
        and all(n is None or (type(n) is int and abs(n) < 10**18) for n in (saved.hints, saved.number))
        and type(saved.seconds) in (int, float)
        and 0 <= saved.seconds < _MOST_SECONDS  # which NaN is not
    )
