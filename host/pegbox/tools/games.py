"""`pegbox list`, and loading the one game that another command names."""

from argparse import Namespace
from pathlib import Path

from pegbox.config import folders
from pegbox.config.owner import OwnersFolder
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.plugins import Plugins, require_known
from pegbox.options import CommandLine
from pegbox.tools.output import print_json, say


def owners_folder(args: Namespace) -> OwnersFolder:
    return OwnersFolder(args.config, args.plugin, Crashes(folders.data_folder(args.data)))


def load_one(args: Namespace) -> Plugins:
    """Only the plugin that `args` names, so that no other's code runs and nothing is stored."""
    sources = folders.find_sources(args.config, args.plugin)
    require_known(args.game, [source.id for source in sources])
    first, *twins = (source for source in sources if source.id == args.game)
    # A file that was asked for by name, but lost its id to another plugin, must not pass unnoticed.
    return Plugins([first, *(twin for twin in twins if Path(twin.origin) in args.plugin)], Crashes())


def list_games(command: CommandLine) -> int:
    command.add_argument("--json", action="store_true", help="print JSON")
    args = command.read()
    plugins = owners_folder(args).plugins
    rows = [
        (game.id, game.title, None, "game")
        if isinstance(game, Game)
        else (game.id, game.id, game.error, "game")
        for game in plugins.games.values()
    ]
    rows += [(name, name, None, "add-on") for name in plugins.add_ons]
    if args.json:
        print_json(("id", "title", "error", "kind"), rows)
        return 0
    width = max((len(row[0]) for row in rows), default=0)
    for name, title, error, kind in rows:
        say(f"{name:{width}}  {f'unavailable: {error}' if error else title if kind == 'game' else kind}")
    return 0
