"""A good guess for any board, found by looking one row ahead.

Where there are too many codes or guesses to try them all, it tries a sample. The sample is drawn
with a fixed seed, so the same marks always get the same hint.
"""

from collections.abc import Generator, Iterator
from itertools import combinations_with_replacement
from math import perm
from random import Random

from pegbox_mastermind.codes import Board, Code, Row, random_code
from pegbox_mastermind.solver.pool import Pool, all_codes, members
from pegbox_mastermind.solver.suspects import Suspects

_CODES = 2000  # the most codes that a guess is tried against
_GUESSES = 1500  # the most guesses tried that could win, and again the most that need not
_GUESSES_PER_STEP = 50


def good_guess(board: Board, rows: tuple[Row, ...], fitting: Suspects) -> Generator[None, None, Code]:
    """The guess that leaves the fewest codes on average. Of equals, one that could be the secret."""
    rng = Random(0)
    codes = yield from _sample(fitting, rng)
    pool = Pool(board, codes)
    last_two_rows = board.rows - len(rows) == 2
    best, best_cost = codes[0], None
    for tried, guess in enumerate(_guesses(board, codes, rng) if rows else _openings(board)):
        if tried % _GUESSES_PER_STEP == 0:
            yield None
        *sizes, wins = (part.bit_count() for part in pool.split(guess))
        # The last row can name one code of each part, so then the chance to win is the number of parts.
        parts = wins + len(sizes) - sizes.count(0)
        cost = (-parts if last_two_rows else 0, sum(size * size for size in sizes))
        if best_cost is None or cost < best_cost:
            best, best_cost = guess, cost
        if parts == len(codes):
            break  # it tells every code from every other
    return best


def _sample(fitting: Suspects, rng: Random) -> Generator[None, None, list[Code]]:
    """Up to _CODES of the codes, with each head given its fair share."""
    codes: list[Code] = []
    passed, left = 0, fitting.left
    for head, tails in fitting.tails.items():
        places = list(members(tails))
        passed += len(places)
        share = passed * min(left, _CODES) // left - len(codes)
        codes += [head + fitting.pool.code(place) for place in rng.sample(places, share)]
        yield None
    return codes


def _guesses(board: Board, codes: list[Code], rng: Random) -> Iterator[Code]:
    yield from sorted(rng.sample(codes, min(len(codes), _GUESSES)))
    on_board = board.colours**board.pegs if board.repeats else perm(board.colours, board.pegs)
    if on_board <= _GUESSES:
        yield from all_codes(board)
    else:
        for _ in range(_GUESSES):
            yield random_code(board, rng)


def _openings(board: Board) -> Iterator[Code]:
    """Before any marks, all that matters about a guess is how its colours repeat."""
    for guess in combinations_with_replacement(range(1, min(board.pegs, board.colours) + 1), board.pegs):
        copies = [guess.count(colour) for colour in range(1, max(guess) + 1)]
        if copies == sorted(copies, reverse=True) and (board.repeats or copies[0] == 1):
            yield guess
