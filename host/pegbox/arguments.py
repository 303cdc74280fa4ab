"""The command line. Only the chosen command's parser is built, and only its module imported."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from pegbox import __version__
from pegbox.core.plugins import from_file
from pegbox.errors import UserError, quoted, suggest

Run = Callable[[Namespace], int]
# Each is a module here, with `run(args)` and, if it has arguments of its own, `add_arguments(parser)`.
COMMANDS = {
    "play": "open the launcher, or go straight into a game (the default command)",
    "list": "list the games, and say why any of them did not load",
    "replay": "play moves with no screen, storing nothing",
    "scores": "print, export or clear the high scores",
    "usage": "print or export how much each game was played, by day",
    "panel": "find, test or simulate a button panel",
    "keys": "show what the config calls each key or pad button that you press",
    "config": "print the settings in force, as TOML",
    "texts": "print every text that a player reads, as a .po file to translate or reword",
    "doctor": "check this machine, and say how to mend what is wrong",
    "new": "write ./pegbox-NAME/, a complete game to edit into your own",
    "check": "test a game's plugin, and say how to mend what is wrong",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See `{self.prog} --help`.")


def parse(argv: Sequence[str]) -> tuple[Run, Namespace]:
    named = bool(argv) and not argv[0].startswith("-")
    name = argv[0] if named else "play"
    if name not in COMMANDS:
        raise UserError(
            f"{quoted(name)} is not a command. {suggest(name, COMMANDS)} To play: pegbox play GAME"
        )
    module, summary = (
        import_module("pegbox.app" if name == "play" else f"pegbox.tools.{name}"),
        COMMANDS[name],
    )
    listing = "\n".join(f"  {command:8} {words}" for command, words in COMMANDS.items())
    parser = _Parser(
        prog=f"pegbox {name}" if named else "pegbox",
        usage=None if named else "pegbox [COMMAND] [FLAGS]",
        description=summary if named else f"Puzzles for a desktop or a kiosk.\n\ncommands:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,  # an abbreviation would stop working when a later release adds a flag
    )
    if hasattr(module, "add_arguments"):
        module.add_arguments(parser)
    parser.add_argument("--config", type=Path, metavar="FILE", help="the config file; plugins/ is beside it")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder for saves and scores")
    parser.add_argument(
        "--plugin", type=Path, action="append", default=[], metavar="FILE.py", help="also load this game"
    )
    parser.add_argument("--version", action="version", version=f"pegbox {__version__}")
    # Only an intermixed parse lets flags stand between a command's words, but it is slower.
    args = (parser.parse_args if name == "play" else parser.parse_intermixed_args)(argv[named:])
    if (game := getattr(args, "game", None) or "").endswith(".py"):
        args.game = from_file(Path(game)).id
        args.plugin.append(Path(game))
    return module.run, args
