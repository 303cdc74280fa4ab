"""Eptaxia's puzzles, and full tours found by following its own hints."""

from functools import cache
from itertools import pairwise
from random import Random

from pegbox_eptaxia.board import JUMPS, read_square
from pegbox_eptaxia.rules import Eptaxia


def deal(options, seed):
    """The puzzle that `generate` comes to, however many steps it takes."""
    steps = Eptaxia().generate(options, Random(seed))
    try:
        while not isinstance(steps, str):
            next(steps)
    except StopIteration as finished:
        return finished.value
    return steps


@cache
def full_tour(puzzle="cols=7 rows=7", first="a1"):
    rules, moves = Eptaxia(), [first]
    state = rules.apply(rules.start(puzzle), first)
    while not state.won:
        *_, hint = filter(None, rules.hint(state))
        moves.append(hint.move)
        state = rules.apply(state, hint.move)
    return tuple(moves)


def jumps(moves):
    """The pegs that make these moves, after the first."""
    squares = [read_square(move) for move in moves]
    steps = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(squares))
    return [str(JUMPS.index(step) + 1) for step in steps]
