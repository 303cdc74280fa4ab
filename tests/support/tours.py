"""Eptaxia's puzzles, full tours found by following its own hints, and how hard a board is."""

from functools import cache
from itertools import pairwise
from random import Random

from pegbox_eptaxia.board import JUMPS, read_square
from pegbox_eptaxia.rules import Eptaxia, Tour
from pegbox_eptaxia.starts import starts_of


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


def share_won(board, games):
    """By always jumping to a square with the fewest ways on, from a green start. Chance settles ties."""
    rng, starts, won = Random(0), sorted(starts_of(board).good), 0
    neighbours = {square: board.neighbours(square) for square in board.squares()}
    for _ in range(games):
        ways = {square: len(others) for square, others in neighbours.items()}  # of the free squares
        path, choices = [], [starts[int(rng.random() * len(starts))]]
        while choices:
            path.append(min(choices, key=lambda square: ways[square] + rng.random()))
            del ways[path[-1]]
            choices = [square for square in neighbours[path[-1]] if square in ways]
            for square in choices:
                ways[square] -= 1
        won += Tour(board, tuple(path)).won
    return won / games


def jumps(moves):
    """The pegs that make these moves, after the first."""
    squares = [read_square(move) for move in moves]
    steps = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(squares))
    return [str(JUMPS.index(step) + 1) for step in steps]
