"""`pegbox list`."""

import json
from argparse import ArgumentParser, Namespace

from pegbox.cli.games import load_games
from pegbox.core.game import Game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> int:
    rows = [
        (game.id, game.title, None) if isinstance(game, Game) else (game.id, game.id, game.error)
        for game in load_games(args.config, args.data, args.plugin).values()
    ]
    if args.json:
        print(
            json.dumps(
                [{"id": name, "title": title, "error": error} for name, title, error in rows], indent=2
            )
        )
        return 0
    width = max((len(name) for name, _, _ in rows), default=0)
    for name, title, error in rows:
        print(f"{name:{width}}  {title if error is None else f'unavailable: {error}'}")
    return 0
