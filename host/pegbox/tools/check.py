"""`pegbox check`."""

import os
import sys
import tempfile
from argparse import Namespace
from contextlib import redirect_stdout

from pegbox.errors import UserError
from pegbox.options import CommandLine
from pegbox.tools.checks import examine
from pegbox.tools.games import load_one
from pegbox.tools.output import say


def findings(args: Namespace) -> list[str]:
    plugins = load_one(args)
    source = next(source for source in plugins.sources if source.id == args.game)
    return examine(plugins, source)


def run(command: CommandLine) -> int:
    command.add_game()
    args = command.read()
    with redirect_stdout(sys.stderr):  # a plugin's print must not pass for a finding
        problems = findings(args)
    count = f"{len(problems)} problem{'s' * (len(problems) != 1)}"
    say(*problems, f"{args.game}: {count if problems else 'all checks pass'}.")
    return 1 if problems else 0


def check(game: str | os.PathLike[str]) -> list[str]:
    """What is wrong with a game, given by id or by the path of its .py file. Empty when all is well."""
    with tempfile.TemporaryDirectory() as folder:
        command = CommandLine("check", [os.fspath(game), "--config", f"{folder}/config.toml"])
        command.add_game()
        try:
            return findings(command.read())
        except UserError as error:
            raise ValueError(str(error)) from None
