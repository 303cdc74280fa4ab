"""The command line. Only the chosen command's parser is built, and only its module imported."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from pegbox import __version__
from pegbox.core.errors import UserError, quoted, suggest
from pegbox.core.registry import from_file

Run = Callable[[Namespace], int]
# The function that runs each command, and what it does.
COMMANDS = {
    "play": ("play.play", "open the launcher, or go straight into a game (the default command)"),
    "list": ("games.list_games", "list the games, and say why any of them did not load"),
    "replay": ("replay.replay", "play moves with no screen, storing nothing"),
    "scores": ("scores.scores", "print, export or clear the high scores"),
    "panel": ("commands.panel", "find, test or simulate a button panel"),
    "config": ("settings.print_config", "print the settings in force, as TOML"),
    "doctor": ("commands.doctor", "check this machine, and say how to mend what is wrong"),
    "new": ("new.new", "write ./pegbox-NAME/, a complete game to edit into your own"),
    "check": ("commands.check", "test a game's plugin, and say how to mend what is wrong"),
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
    path, summary = COMMANDS[name]
    listing = "\n".join(f"  {command:8} {words}" for command, (_, words) in COMMANDS.items())
    parser = _Parser(
        prog=f"pegbox {name}" if named else "pegbox",
        usage=None if named else "pegbox [COMMAND] [FLAGS]",
        description=summary if named else f"Puzzles for a desktop or a kiosk.\n\ncommands:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,  # an abbreviation would stop working when a later release adds a flag
    )
    _add_arguments(name, parser)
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
    module, function = path.split(".")
    return getattr(import_module(f"pegbox.cli.{module}"), function), args


def _add_arguments(name: str, parser: ArgumentParser) -> None:
    add = parser.add_argument
    if name in ("play", "scores", "replay", "check"):
        add(
            "game",
            nargs="?" if name in ("play", "scores") else None,
            metavar="GAME",
            help="an id from `pegbox list`, or a plugin's .py file",
        )
    if name == "play":
        add("--preset", metavar="NAME", help="start a new game on this board")
        add(
            "-o",
            dest="option",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="set one of the game's options",
        )
        add("--seed", type=_whole, metavar="N", help="the same N gives everyone the same puzzle")
        add("--puzzle", metavar="TEXT", help="play exactly this puzzle")
    if name in ("play", "config"):
        add("--size", metavar="WxH", help="the window's size")
        add("--fullscreen", action="store_true", help="fill the screen")
        add(
            "--rotate",
            type=_whole,
            choices=(0, 90, 180, 270),
            metavar="DEG",
            help="turn picture and touch clockwise",
        )
        add("--kiosk", action="store_true", help="run unattended")
        add("--panel", metavar="PORT", help="the button panel's serial port")
        add("--mute", action="store_true", help="start with the sound off")
    elif name == "list":
        add("--json", action="store_true", help="print JSON")
    elif name == "replay":
        add("moves", nargs="*", default=[], metavar="MOVE", help="the moves, in order")
        add("--puzzle", required=True, metavar="TEXT", help="the puzzle")
        add("--hint", action="store_true", help="also give the hint for the last position")
        add("--json", action="store_true", help="print JSON")
        add("--png", type=Path, metavar="FILE", help="draw the last position")
        add("--size", default="800x480", metavar="WxH", help="the picture's size")
    elif name == "scores":
        either = parser.add_mutually_exclusive_group().add_argument
        either("--json", action="store_true", help="print every score as JSON")
        either("--csv", action="store_true", help="print every score as CSV")
        either("--clear", action="store_true", help="delete the game's scores, or all of them")
        either("--remove", type=_whole, metavar="ID", help="delete one score")
    elif name == "panel":
        add(
            "task",
            choices=("list", "watch", "simulate"),
            help="show the ports, test the wiring, or be a panel",
        )
        add("port", nargs="?", metavar="PORT", help="the port to watch")
    elif name == "new":
        add("name", metavar="NAME", help="the game's id: lower-case letters, digits and _")


def _whole(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number of up to 18 digits")
    return int(text)
