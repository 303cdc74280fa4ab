"""How long Eptaxia takes to deal a surprise board, and the longest step in which it holds the loop."""

import sys
from random import Random
from statistics import median
from time import process_time

from pegbox import Illegal
from pegbox_eptaxia.rules import Eptaxia
from tests.benchmarks.report import ratio_row

FRAME = 1 / 60
SEEDS = 1000
RUNS = 3
# The largest board, the narrow ones that are hardest to search, and two that spend the whole budget.
HEAVIEST = (
    {"cols": 12, "rows": 12, "gaps": 20, "closed": 1},
    {"cols": 4, "rows": 12, "gaps": 2},
    {"cols": 3, "rows": 12, "gaps": 10},
    {"cols": 4, "rows": 12, "gaps": 20, "closed": 1},
    {"cols": 4, "rows": 4, "gaps": 2, "closed": 1},
)


def time_steps(options, seed):
    seconds, began = [], process_time()
    try:
        for _ in Eptaxia().generate(options, Random(seed)):
            seconds.append(process_time() - began)
            began = process_time()
    except Illegal:
        pass  # the time to a refusal counts too
    return [*seconds, process_time() - began]


def best_steps(options, seed):
    """A seed takes the same steps every time, so each step can be given its best time."""
    return [min(times) for times in zip(*(time_steps(options, seed) for _ in range(RUNS)), strict=True)]


def main():
    (preset,) = (preset for preset in Eptaxia.presets if preset.id == "surprise")
    deals = [best_steps(preset.options, seed) for seed in range(SEEDS)]
    custom = [best_steps(options, seed) for options in HEAVIEST for seed in range(3)]
    rows = (
        (f"Surprise board, median of {SEEDS:,} seeds", median(map(sum, deals)), 10),
        (f"Surprise board, worst of {SEEDS:,} seeds", max(map(sum, deals)), None),
        ("Custom board with random holes, worst to deal or refuse", max(map(sum, custom)), None),
        ("Longest step of any of those deals", max(map(max, deals + custom)), 1),
    )
    met = [ratio_row(what, seconds, FRAME, "a 60 Hz frame", most) for what, seconds, most in rows]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
