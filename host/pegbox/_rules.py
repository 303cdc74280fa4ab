"""The part of the plugin API that states a game's rules."""

import re
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, Generic, Literal, TypeVar

S = TypeVar("S")

_SWITCH_WORDS = {"no": 0, "off": 0, "false": 0, "yes": 1, "on": 1, "true": 1}


class Illegal(Exception):
    """A refusal. Its message says why, in the player's words."""


@dataclass(frozen=True)
class Status:
    """How a game stands. A higher score is better, and `result` puts it in words."""

    text: str
    _: KW_ONLY
    phase: Literal["playing", "won", "lost"] = "playing"
    score: int = 0
    result: str = ""
    lamps: str = ""


@dataclass(frozen=True)
class Hint:
    """Advice: a move to play, or how many moves to take back before a win is possible.

    `about` is for the game's own painter.
    """

    text: str
    _: KW_ONLY
    move: str | None = None
    rewind: int = 0
    about: Any = None


@dataclass(frozen=True)
class Option:
    """A whole number that shapes a board. One that runs from 0 to 1 is a switch."""

    key: str
    label: str
    _: KW_ONLY
    low: int
    high: int
    default: int
    names: Sequence[str] = ()
    late: bool = False

    def read(self, text: str | None) -> int:
        """The value that `text` spells, or the default for None. Raises Illegal for any other."""
        if text is None:
            return self.default
        word, switch = text.strip().lower(), (self.low, self.high) == (0, 1)
        for value, name in enumerate(self.names, self.low):
            if word == name.lower():
                return value
        if switch and word in _SWITCH_WORDS:
            return _SWITCH_WORDS[word]
        if re.fullmatch(r"-?[0-9]{1,18}", word) and self.low <= int(word) <= self.high:
            return int(word)
        allowed = "yes or no" if switch else f"a whole number from {self.low} to {self.high}"
        if self.names:
            allowed = f"one of {', '.join(self.names)}"
        elif self.low == self.high:
            allowed = str(self.low)
        raise Illegal(f"{self.key} must be {allowed}, not {text[:20]!r}.")


@dataclass(frozen=True)
class Preset:
    """A named board: option values, or a ready-made puzzle."""

    id: str
    title: str
    _: KW_ONLY
    options: Mapping[str, int] = field(default_factory=dict)
    puzzle: str | None = None
    scored: bool = True


@dataclass(frozen=True)
class Demo:
    """A puzzle and the moves that win it."""

    puzzle: str
    moves: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Traits:
    """What a game asks of the host beyond taps and buttons. Everything here is off unless it is set."""

    arrows: bool = False
    letters: bool = False
    ladder: Sequence[str] = ()
    daily: str | None = None
    waive: Sequence[str] = ()
    own_cursor: bool = False


@dataclass(frozen=True)
class Event:
    """Something that has happened and is stored: "started", "won", "lost" or "idle"."""

    kind: str
    _: KW_ONLY
    game: str = ""
    board: str = ""
    score: int = 0
    assisted: bool = False


class Rules(ABC, Generic[S]):
    """A game's rule book. It is pure (no pygame, files or clock), and its states are immutable."""

    title: str
    tagline: str = ""
    help: str = ""
    order: int = 100
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()
    demo: Demo | None = None
    scored: bool = True
    version: int = 1
    undoable: bool = True
    traits: Traits = Traits()

    @abstractmethod
    def generate(self, options: Mapping[str, int], rng: Random) -> str | Generator[None, None, str]:
        """A new puzzle, as text. `options` has a value for every option. Slow work yields, as a hint does."""

    @abstractmethod
    def start(self, puzzle: str) -> S:
        """The state before the first move."""

    @abstractmethod
    def apply(self, state: S, move: str) -> S:
        """The state after `move`."""

    @abstractmethod
    def status(self, state: S) -> Status:
        """How the game stands."""

    def hint(self, state: S) -> Iterator[Hint | None]:
        """Yield None every few milliseconds while thinking. The last Hint yielded is the answer."""
        yield from ()


def read_puzzle(puzzle: str, *keys: str) -> dict[str, str]:
    """Split `key=value` words, in lower case. Raises Illegal for a key that is repeated or not in `keys`."""
    text = " ".join(puzzle.lower().split())
    text = re.sub(r" ?, ?", ",", text)
    # The space after "=" stays when the value is empty and another key follows.
    text = re.sub(r" ?=(?: (?!\w{1,40} ?=))?", "=", text)
    values: dict[str, str] = {}
    for word in text.split():
        key, equals, value = word.partition("=")
        if not equals or key not in keys:
            raise Illegal(f"{word[:20]!r} is not part of a puzzle. Use key=value with: {', '.join(keys)}.")
        if key in values:
            raise Illegal(f"The puzzle gives {key} twice. Keep one.")
        values[key] = value
    return values
