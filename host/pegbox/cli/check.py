"""`pegbox check`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from pegbox.checks import Findings, examine
from pegbox.cli import flags
from pegbox.cli.games import find_sources, load_one


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser)


def findings(args: Namespace) -> Findings:
    plugins = load_one(args)
    source = next(source for source in find_sources(args.config, args.plugin) if source.id == args.game)
    return examine(plugins, source)


def run(args: Namespace) -> int:
    with redirect_stdout(sys.stderr):  # a plugin's print must not pass for a finding
        problems, cut_short = findings(args)
    for problem in problems:
        print(problem)
    if cut_short:
        print(f"The game is slow, so these checks stopped early: {', '.join(cut_short)}.")
    count = f"{len(problems)} problem{'s' * (len(problems) != 1)}"
    print(f"{args.game}: {count if problems else 'all checks pass'}.")
    return 1 if problems else 0
