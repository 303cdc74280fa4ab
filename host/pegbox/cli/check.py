"""`pegbox check`."""

from argparse import ArgumentParser, Namespace

from pegbox.checks import problems
from pegbox.cli import flags
from pegbox.cli.games import load_one


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser)


def run(args: Namespace) -> int:
    found = problems(load_one(args).values())
    for problem in found:
        print(problem)
    print(
        f"{args.game}: {len(found)} problem{'s' * (len(found) != 1)}."
        if found
        else f"{args.game}: all checks pass."
    )
    return 1 if found else 0
