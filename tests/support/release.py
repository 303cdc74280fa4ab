"""What a release offers to programs, in a form that can be stored and compared with a later one."""

import inspect
import re
import tomllib
from random import Random

import pegbox
import pegbox.testing
from pegbox_eptaxia.rules import Eptaxia
from pegbox_mastermind.rules import Mastermind
from tests.support.command import pegbox as run

SEEDS = (0, 42, 20261225)


def signatures():
    found = {}
    for module in (pegbox, pegbox.testing):
        for name in module.__all__:
            thing = getattr(module, name)
            members = vars(thing).items() if inspect.isclass(thing) else ()
            for label, member in [(name, thing), *((f"{name}.{n}", m) for n, m in members if n[0] != "_")]:
                found[label] = _parameters(member)
    return found


def _parameters(thing):
    if not (inspect.isfunction(thing) or (inspect.isclass(thing) and inspect.isfunction(thing.__init__))):
        return []
    parameters = inspect.signature(thing).parameters.values()
    return [
        f"{p.kind.name} {p.name}" + ("" if p.default is p.empty else f"={p.default!r}") for p in parameters
    ]


def flags(command):
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z]+", run(command, "--help").stdout)))


def config():
    return tomllib.loads(run("config").stdout)


def deals(game, preset):
    rules = {"mastermind": Mastermind, "eptaxia": Eptaxia}[game]()
    [board] = [board for board in rules.presets if board.id == preset]
    options = {option.key: option.default for option in rules.options} | dict(board.options)
    return [board.puzzle or _finish(rules.generate(options, Random(seed))) for seed in SEEDS]


def _finish(dealt):
    try:
        while not isinstance(dealt, str):
            next(dealt)
    except StopIteration as done:
        return done.value
    return dealt
