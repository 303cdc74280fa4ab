"""Finding the games that a command names."""

import logging
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from pathlib import Path

import pygame  # noqa: F401  # before any plugin, whose five seconds must not go on importing it

from pegbox.config import folders
from pegbox.core import plugins as registry
from pegbox.core.deaths import Deaths
from pegbox.core.errors import UserError, quoted, suggest
from pegbox.core.game import Game
from pegbox.core.plugins import Source, Unavailable

log = logging.getLogger(__name__)


def find_sources(config: Path | None, plugins: list[Path]) -> list[Source]:
    for path in plugins:
        if path.suffix != ".py" or not path.is_file():
            raise UserError(f"--plugin {path}: there is no such Python file. Give the path of a .py file.")
    dropped = sorted(path for path in folders.plugin_folder(config).glob("*.py") if path.name[0] not in "._")
    return registry.find([*plugins, *dropped])


def load_games(config: Path | None, data: Path | None, plugins: list[Path]) -> dict[str, Game | Unavailable]:
    with redirect_stdout(sys.stderr):  # a plugin's print must not end up in the JSON
        return registry.load_all(find_sources(config, plugins), Deaths(folders.data_folder(data)))


def load_one(args: Namespace) -> dict[str, Game | Unavailable]:
    """Only the game that `args` names, so that no other plugin's code runs and nothing is stored."""
    sources = find_sources(args.config, args.plugin)
    require_known(args.game, [source.id for source in sources])
    first, *twins = (source for source in sources if source.id == args.game)
    # A file that was asked for by name, but lost its id to another plugin, must not pass unnoticed.
    return registry.load_all([first, *(twin for twin in twins if Path(twin.origin) in args.plugin)], Deaths())


def pick(games: Mapping[str, Game | Unavailable], game_id: str) -> Game:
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
