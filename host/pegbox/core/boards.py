"""The boards that a game can be played on, and their names."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pegbox import Illegal, Option
from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.core.guard import Steps
from pegbox.core.records import DAILY, GIVEN_PUZZLE


class Board(NamedTuple):
    key: str  # its name in saves and scores
    options: Mapping[str, int]
    puzzle: str | None = None
    scored: bool = True

    def deal(self, game: Game, rng: Random) -> Steps[str]:
        return (yield from game.generate(self.options, rng)) if self.puzzle is None else self.puzzle


def presets(game: Game) -> list[Board]:
    return [Board(p.id, {**_defaults(game), **p.options}, p.puzzle, p.scored) for p in game.presets]


def default(game: Game) -> Board:
    return next((board for board in presets(game) if board.key == game.first), None) or with_options(game, {})


def offered(game: Game) -> list[Board]:
    """What the chooser lists: the owner's choice, or else the ladder and then the rest."""
    boards = {board.key: board for board in presets(game)}
    if game.offered:
        return [boards[key] for key in game.offered if key in boards]
    if boards:
        boards = {(first := default(game)).key: first} | boards
    return [boards[key] for key in dict.fromkeys((*game.ladder, *boards))]


def offers_custom(game: Game) -> bool:
    return bool(game.options) and GIVEN_PUZZLE in (game.offered or [GIVEN_PUZZLE])


def has_choice(game: Game) -> bool:
    return bool(offered(game)) or offers_custom(game)


def is_preset(game: Game, key: str) -> bool:
    return any(preset.id == key for preset in game.presets)


def on_offer(game: Game, key: str) -> bool:
    return not game.offered or (key if is_preset(game, key) else GIVEN_PUZZLE) in game.offered


def ordinary(game: Game, board: Board) -> Board:
    """The board itself; or for today's puzzle, the preset that it is made from."""
    return (named(game, game.traits.daily) if board.key == DAILY and game.traits.daily else None) or board


def numbered(game: Game, current: Board) -> list[Board]:
    """The boards on which a number deals a puzzle: the current one, that of today's puzzle, then the rest."""
    others = sorted(offered(game), key=lambda board: board.key != game.traits.daily)
    return list({b.key: b for b in (ordinary(game, current), *others) if b.puzzle is None}.values())


def after(game: Game, board: Board) -> Board | None:
    """The next one up the ladder."""
    if board.key not in game.ladder[:-1]:
        return None
    return named(game, game.ladder[game.ladder.index(board.key) + 1])


def with_options(game: Game, options: Mapping[str, int]) -> Board:
    """The preset that has these options, or else a board named by them."""
    options = {**_defaults(game), **options}
    for board in presets(game):
        if board.puzzle is None and board.options == options:
            return board
    words = sorted((option.key, options[option.key]) for option in _naming(game, options))
    return Board(" ".join(f"{key}={value}" for key, value in words) or "default", options)


def with_puzzle(game: Game, puzzle: str) -> Board:
    return Board(GIVEN_PUZZLE, _defaults(game), puzzle)


def named(game: Game, key: str) -> Board | None:
    """The board with this key, if the game still has it."""
    for board in presets(game):
        if board.key == key:
            return board
    values = dict(word.partition("=")[::2] for word in key.split())
    try:
        options = {option.key: option.read(values.get(option.key)) for option in game.options}
    except Illegal:
        return None
    return board if (board := with_options(game, options)).key == key else None


def title(game: Game, key: str, *, in_full: bool = False) -> str:
    """A board's name for the player; empty if the game has no other. `in_full` spells out a custom one."""
    for preset in game.presets:
        if preset.id == key:
            return game.translate(preset.title)
    if key == DAILY:
        return _("Today's puzzle")
    board = named(game, key)
    if board and board.options == _defaults(game) and not game.first:
        return ""
    if not in_full:
        return _("Custom")
    if board is None:
        return _("Set puzzles") if key == GIVEN_PUZZLE else key
    shown = _naming(game, board.options)
    return ", ".join(f"{game.translate(o.label)} {value_name(game, o, board.options[o.key])}" for o in shown)


def value_name(game: Game, option: Option, value: int) -> str:
    if option.names:
        return game.translate(option.names[value - option.low])
    return (_("Yes") if value else _("No")) if is_switch(option) else str(value)


def is_switch(option: Option) -> bool:
    return (option.low, option.high) == (0, 1)


def _defaults(game: Game) -> dict[str, int]:
    return {option.key: option.default for option in game.options}


def _naming(game: Game, values: Mapping[str, int]) -> list[Option]:
    """A late option at its default is left out, so that boards keep the names they had without it."""
    return [option for option in game.options if not (option.late and values[option.key] == option.default)]
