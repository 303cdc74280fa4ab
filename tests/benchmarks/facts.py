"""How often a Mastermind hint has a fact. `python -m tests.benchmarks.facts` prints the docs' table."""

from collections import defaultdict
from random import Random

from pegbox_mastermind.codes import marked, random_code
from pegbox_mastermind.facts import best_fact
from pegbox_mastermind.rules import Mastermind
from pegbox_mastermind.solver.suspects import suspects

GAMES = 500


def has_fact(board, rows):
    steps = best_fact(board, rows)
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value is not None


def positions(board):
    """Those of a player who always guesses some code that still fits the marks."""
    rng = Random(0)
    for _ in range(GAMES):
        secret, guess, rows = random_code(board, rng), random_code(board, rng), ()
        while guess != secret:
            rows += (marked(board, secret, guess),)
            yield rows
            guess = rng.choice(list(suspects(board, rows).codes()))


def main():
    rules = Mastermind()
    options = {preset.id: preset.options for preset in rules.presets}
    for name in rules.traits.ladder:
        board, found = rules.start(rules.generate(options[name], Random(0))).board, defaultdict(list)
        for rows in positions(board):
            found[len(rows)].append(has_fact(board, rows))
        columns = [[fact for facts in found.values() for fact in facts], *(found[n] for n in range(1, 5))]
        shares = (f"{sum(facts) / len(facts):.0%}" if facts else "" for facts in columns)
        print(f"| `{name}` | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
