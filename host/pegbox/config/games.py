"""Finding the game and the board that a command names."""

import logging
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import pygame  # noqa: F401  # before any plugin, whose five seconds must not go on importing it

from pegbox.config import folders
from pegbox.core import boards, plugins
from pegbox.core.boards import Board
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.plugins import Plugins, Source, Unavailable
from pegbox.errors import UserError, quoted, suggest

log = logging.getLogger(__name__)


def find_sources(config: Path | None, files: list[Path]) -> list[Source]:
    for path in files:
        if path.suffix != ".py" or not path.is_file():
            raise UserError(f"--plugin {path}: there is no such Python file. Give the path of a .py file.")
    dropped = sorted(path for path in folders.plugin_folder(config).glob("*.py") if path.name[0] not in "._")
    return plugins.find([*files, *dropped])


def load_plugins(config: Path | None, data: Path | None, files: list[Path]) -> Plugins:
    with redirect_stdout(sys.stderr):  # a plugin's print must not end up in the JSON
        return Plugins(find_sources(config, files), Crashes(folders.data_folder(data)))


def load_games(config: Path | None, data: Path | None, files: list[Path]) -> dict[str, Game | Unavailable]:
    return load_plugins(config, data, files).games


def load_one(args: Namespace) -> Plugins:
    """Only the plugin that `args` names, so that no other's code runs and nothing is stored."""
    sources = find_sources(args.config, args.plugin)
    require_known(args.game, [source.id for source in sources])
    first, *twins = (source for source in sources if source.id == args.game)
    # A file that was asked for by name, but lost its id to another plugin, must not pass unnoticed.
    return Plugins([first, *(twin for twin in twins if Path(twin.origin) in args.plugin)], Crashes())


def pick(games: Mapping[str, Game | Unavailable], game_id: str, add_ons: Sequence[str] = ()) -> Game:
    if game_id in add_ons:
        raise UserError(f"{game_id} is an add-on, and has no game to play. `pegbox list` shows the games.")
    require_known(game_id, games)
    game = games[game_id]
    if isinstance(game, Unavailable):
        raise UserError(f"{game_id} is unavailable: {game.error}")
    for other in games.values():
        if isinstance(other, Unavailable) and other.id == game_id:
            log.warning("%s", other.error)
    return game


def require_known(game_id: str, known: Iterable[str]) -> None:
    names = list(dict.fromkeys(known))
    if game_id not in names:
        raise UserError(f"there is no game {quoted(game_id)}. {suggest(game_id, names)}")


def board_asked_for(game: Game | None, args: Namespace) -> Board | None:
    """That of --preset, -o or --puzzle. With --seed alone, it is the default one."""
    shaped = args.preset is not None or bool(args.option)
    if not shaped and args.puzzle is None:
        return boards.default(game) if game is not None and args.seed is not None else None
    if game is None:
        raise UserError("--preset, -o and --puzzle belong to one game. Name it: pegbox play GAME ...")
    if args.puzzle is not None and (shaped or args.seed is not None):
        raise UserError("--puzzle gives the whole puzzle. Leave out --preset, -o and --seed.")
    if args.puzzle is not None:
        return boards.with_puzzle(game, args.puzzle)
    if args.preset is None:
        # -o changes the game's own default board, whichever the owner offers first.
        board = boards.presets(game)[0] if game.presets else boards.default(game)
        return _with_options(game, board, args.option)
    board = _preset(game, args.preset)
    if args.option and board.puzzle is not None:
        raise UserError(f"the preset {board.key} is a ready-made puzzle. Leave out -o or --preset.")
    return _with_options(game, board, args.option) if args.option else board


def _preset(game: Game, name: str) -> Board:
    """By its id; failing that, by its id or title in any case and with any punctuation."""
    presets = {board.key: board for board in boards.presets(game)}
    alike = [
        preset.id for preset in game.presets if _plain(name) in (_plain(preset.id), _plain(preset.title))
    ]
    if not alike:
        raise UserError(f"{game.id} has no preset {quoted(name)}. {suggest(name, presets)}")
    return presets.get(name, presets[alike[0]])


def _with_options(game: Game, board: Board, words: list[str]) -> Board:
    options, values = {option.key.lower(): option for option in game.options}, dict(board.options)
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise UserError(f"-o {quoted(word)} has no value. Write it as KEY=VALUE.")
        if (option := options.get(key.strip().lower())) is None:
            raise UserError(f"{game.id} has no option {quoted(key)}. {suggest(key, options)}")
        values[option.key] = option.read(value)
    return boards.with_options(game, values)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
