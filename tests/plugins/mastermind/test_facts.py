"""Every fact in a hint is checked here by plain loops over all the codes."""

from itertools import combinations, islice, permutations, product
from random import Random

import pytest

from pegbox_mastermind import coach
from pegbox_mastermind.codes import CLASSIC, Board, marked, read_code
from pegbox_mastermind.facts import best_fact
from tests.benchmarks.facts import positions


def fact_for(board, rows):
    steps = best_fact(board, rows)
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value


def holds(kind, colours, hole, codes):
    if kind in ("settled", "not here"):
        return all((code[hole] == colours[0]) == (kind == "settled") for code in codes)
    return all(any(colour in code for colour in colours) == (kind != "out") for code in codes)


def news(board, codes):
    """Every claim that could be made, less those that hold before any marks."""
    box, holes = range(1, board.colours + 1), range(board.pegs)
    kinds = [("out", None), ("in", None), *product(("settled", "not here"), holes)]
    claims = [(kind, (colour,), hole) for kind, hole in kinds for colour in box]
    claims += [("either", pair, None) for pair in combinations(box, 2)]
    return [claim for claim in claims if not holds(*claim, codes)]


@pytest.mark.parametrize(
    ("board", "games"),
    [
        (CLASSIC, 60),
        (Board(3, 4, 8, True), 60),
        (Board(3, 4, 6, True, easy=True), 60),
        (CLASSIC._replace(easy=True), 10),
        (Board(4, 4, 10, False), 20),
        (Board(4, 7, 10, False), 15),
        (Board(5, 4, 12, True), 15),
        (Board(6, 3, 12, True), 15),
        (Board(6, 6, 12, False), 15),
    ],
    ids=str,
)
def test_a_fact_follows_from_the_rows_named_and_from_no_fewer(board, games):
    rng, box, told = Random(5), range(1, board.colours + 1), 0
    codes = list(product(box, repeat=board.pegs) if board.repeats else permutations(box, board.pegs))
    claims = news(board, codes)
    for _ in range(games):
        secret, *guesses = rng.sample(codes, 6)
        rows = tuple(marked(board, secret, guess) for guess in guesses)
        clues = [{code for code in codes if marked(board, code, row.guess) == row} for row in rows]
        for played in range(1, len(rows) + 1):
            fact, left = fact_for(board, rows[:played]), set.intersection(*clues[:played])
            assert (fact is not None) == any(holds(*claim, left) for claim in claims)
            if fact:
                claim, told = fact[:3], told + 1
                assert holds(*claim, set.intersection(*(clues[row] for row in fact.rows)))
                for fewer in combinations(clues[:played], len(fact.rows) - 1):
                    assert not holds(*claim, set(codes).intersection(*fewer))
    assert told > games / 2


@pytest.mark.parametrize(
    ("guesses", "lead"),
    [
        ([], "No colour or hole is certain yet."),
        (["1346"], "Colour 1 is not in hole 1. Row 1 shows why."),
        (["3612"], "At least one of colours 1 and 2 is in the code. Row 1 shows why."),
        (["3145"], "No colour or hole is certain yet."),
        (["1111"], "Row 1 had no match, so 1 is not in the code."),
        (["1123", "4415"], "Row 2 had no match, so 1, 4 and 5 are not in the code."),
        (["2363"], "Colours 1, 4 and 5 are not in the code. Row 1 shows why."),
        (["2222"], "Colour 2 must be in the code. Row 1 shows why."),
        (["1111", "1611"], "Hole 2 must be colour 6. Rows 1 and 2 show why."),
    ],
)
def test_a_hint_leads_with_the_newest_fact(guesses, lead):
    rows = tuple(marked(CLASSIC, (3, 6, 3, 2), read_code(guess, CLASSIC)) for guess in guesses)
    *_, hint = coach.hint(CLASSIC, rows)
    assert hint.text.startswith(lead)


def test_nine_classic_positions_in_ten_have_a_fact():
    facts = [fact_for(CLASSIC, rows) for rows in islice(positions(CLASSIC), 400)]
    assert facts.count(None) <= 40
    assert {fact.kind for fact in facts if fact} == {"out", "settled", "in", "not here", "either"}
