"""The boards that a game can be played on, and their names in score tables."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pegbox import Illegal, Option
from pegbox.core.game import GIVEN_PUZZLE, Game


class Board(NamedTuple):
    key: str
    title: str
    options: Mapping[str, int]
    puzzle: str | None = None

    def deal(self, game: Game, rng: Random) -> str:
        return game.generate(self.options, rng) if self.puzzle is None else self.puzzle


def presets(game: Game) -> list[Board]:
    return [Board(p.id, p.title, {**_defaults(game), **p.options}, p.puzzle) for p in game.presets]


def default(game: Game) -> Board:
    return presets(game)[0] if game.presets else with_options(game, {})


def with_options(game: Game, options: Mapping[str, int]) -> Board:
    """The preset that has these options, or else a board named by them."""
    options = {**_defaults(game), **options}
    for board in presets(game):
        if board.puzzle is None and board.options == options:
            return board
    key = " ".join(f"{name}={value}" for name, value in sorted(options.items())) or "default"
    return Board(key, "" if not game.presets and options == _defaults(game) else "Custom", options)


def with_puzzle(game: Game, puzzle: str) -> Board:
    return Board(GIVEN_PUZZLE, "Custom", _defaults(game), puzzle)


def named(game: Game, key: str) -> Board | None:
    """The board with this key, if the game still offers it."""
    for board in presets(game):
        if board.key == key:
            return board
    values = dict(word.partition("=")[::2] for word in key.split())
    try:
        board = with_options(
            game, {option.key: option.read(values.get(option.key)) for option in game.options}
        )
    except Illegal:
        return None
    return board if board.key == key else None


def is_switch(option: Option) -> bool:
    return (option.low, option.high) == (0, 1)


def _defaults(game: Game) -> dict[str, int]:
    return {option.key: option.default for option in game.options}
