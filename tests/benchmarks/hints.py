"""How quick hints are. Run `python -m tests.benchmarks.hints` where Pegbox and OR-Tools are installed.

Times are CPU times. Each is the best of several runs, and each run of the coaches is a new process, so
their imports and tables are paid for.
"""

import compileall
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from pegbox_eptaxia.rules import Eptaxia
from pegbox_mastermind.codes import CLASSIC, mark, random_code, spell
from pegbox_mastermind.rules import Mastermind
from tests.benchmarks.report import ratio_row

RUNS = 3
FRAME = 1 / 60

# A game is its rules, its puzzle and the moves so far.
DATA = Path(__file__).parents[1] / "data/tour_positions.jsonl"
POSITIONS = [json.loads(line) for line in DATA.read_text().splitlines()]
TOURS = [(Eptaxia, position["puzzle"], position["moves"]) for position in POSITIONS]
HEAVIEST = [
    (Mastermind, "secret=345670 colours=10 rows=12", []),
    (Mastermind, "secret=345670 colours=10 rows=12", ["111111"]),
    (Mastermind, "secret=345670 colours=10 rows=12", ["123456", "781234"]),  # only the weaker facts hold
    (Mastermind, "secret=345670 colours=10 rows=12", ["112233"] * 10),
    (Mastermind, "secret=345670 colours=10 rows=12 repeats=no", ["123456"]),
    (Mastermind, "secret=34567 colours=8 rows=12", ["11223"]),
    (Mastermind, "secret=3456 colours=10 repeats=no", ["1234"]),
    (Mastermind, "secret=2345", ["1111", "1111"]),
    (Mastermind, "secret=2155 rows=6", ["1234", "1234"]),
    (Mastermind, "secret=2155 rows=4", []),
    (Mastermind, "secret=2155 easy=yes", []),
    (Eptaxia, "cols=12 rows=12", []),
    (Eptaxia, "cols=12 rows=12 closed=yes", []),
    (Eptaxia, "cols=12 rows=12 holes=a1,c3", []),
    (Eptaxia, "cols=4 rows=12 holes=b6,c6", ["a1"]),
]


def searched_positions():
    """Classic games after two guesses, which the opening table does not hold. A wasted row is hardest."""
    rng = Random(0)
    games = [[spell(random_code(CLASSIC, rng)) for _ in range(3)] for _ in range(22)]
    games += [["2345", "1111", "1111"], ["1345", "1122", "1122"], ["2155", "1234", "1234"]]
    return [(Mastermind, f"secret={secret}", guesses) for secret, *guesses in games]


def play(rules_class, puzzle, moves):
    rules = rules_class()
    state = rules.start(puzzle)
    for move in moves:
        state = rules.apply(state, move)
    return rules, state


def time_steps(games):
    """How long each step of each game's hint takes."""
    seconds = []
    for game in games:
        rules, state = play(*game)
        began = process_time()
        for step in rules.hint(state):
            seconds.append(process_time() - began)
            assert step is None or "do not know" not in step.text
            began = process_time()
    return seconds


def cold_steps(games):
    """Hints take the same steps every time, so each step can be given its best time."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        runs = list(processes.map(time_steps, [games] * RUNS))
    return [min(times) for times in zip(*runs, strict=True)]


def time_cp_sat(tour):
    """Whether CP-SAT can finish `tour`, and how long it takes to tell. Building its model is not timed."""
    from ortools.sat.python import cp_model

    board, path = tour
    in_play = [path[-1], *(square for square in board.squares() if square not in path)]
    node = {square: number for number, square in enumerate(in_play)}
    arcs = [(node[one], node[other]) for one in node for other in board.neighbours(one) if node.get(other)]
    ends = board.neighbours(path[0]) if board.closed else in_play
    arcs += [(node[end], 0) for end in ends if node.get(end)]
    if {square for arc in arcs for square in arc} != set(node.values()):
        return False, 0.0  # a circuit would pass over a square that has no arcs
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.add_circuit([(*arc, model.new_bool_var("")) for arc in arcs])
    solver.parameters.num_workers = 1
    began = process_time()
    status = solver.solve(model)
    return status == cp_model.OPTIMAL, process_time() - began


def time_deciding_tours():
    seconds = 0.0
    for game, position in zip(TOURS, POSITIONS, strict=True):
        runs = [time_cp_sat(play(*game)[1]) for _ in range(RUNS)]
        assert all(winnable == (position["rewind"] == 0) for winnable, _ in runs)
        seconds += min(taken for _, taken in runs)
    return seconds


def time_plain_minimax(game):
    began = process_time()
    rows = play(*game)[1].rows
    codes = list(product(range(1, 7), repeat=4))
    fitting = [code for code in codes if all(mark(code, guess) == marks for guess, marks in rows)]
    min(codes, key=lambda guess: max(Counter(mark(code, guess) for code in fitting).values()))
    return process_time() - began


def classic_rows():
    """Each hint starts cold, and is compared with plain loops on the same position."""
    games = searched_positions()
    hints = [sum(cold_steps([game])) for game in games]
    plain = [min(time_plain_minimax(game) for _ in range(RUNS)) for game in games]
    slowest = hints.index(max(hints))
    what, against = f"of {len(games)} cold classic hints outside the table", "a plain-loop minimax step"
    return [
        ratio_row(f"Median {what}", median(hints), median(plain), against, 0.2),
        ratio_row(f"Worst {what}", hints[slowest], plain[slowest], against, 0.2),
    ]


def main():
    if not find_spec("ortools"):
        print(
            "This benchmark needs OR-Tools. Install ortools in a venv of its own, with Pegbox.",
            file=sys.stderr,
        )
        return 2
    # An installed Pegbox has its bytecode already; a checkout may not.
    compileall.compile_dir(Path(__file__).parents[2] / "plugins", quiet=1)
    tour_steps = cold_steps(TOURS)
    longest = max(tour_steps + cold_steps(HEAVIEST))
    met = [
        ratio_row(
            f"Tour hints for {len(TOURS)} positions",
            sum(tour_steps),
            time_deciding_tours(),
            "CP-SAT deciding them",
            0.2,
        ),
        *classic_rows(),
        ratio_row("Longest step of a hint", longest, FRAME, "a 60 Hz frame", 1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
