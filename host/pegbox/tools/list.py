"""`pegbox list`."""

import json
from argparse import ArgumentParser, Namespace

from pegbox.config.games import load_plugins
from pegbox.core.game import Game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> int:
    plugins = load_plugins(args.config, args.data, args.plugin)
    rows = [
        (game.id, game.title, None, "game")
        if isinstance(game, Game)
        else (game.id, game.id, game.error, "game")
        for game in plugins.games.values()
    ]
    rows += [(name, name, None, "add-on") for name in plugins.add_ons]
    if args.json:
        print(
            json.dumps(
                [dict(zip(("id", "title", "error", "kind"), row, strict=True)) for row in rows], indent=2
            )
        )
        return 0
    width = max((len(row[0]) for row in rows), default=0)
    for name, title, error, kind in rows:
        print(f"{name:{width}}  {f'unavailable: {error}' if error else title if kind == 'game' else kind}")
    return 0
