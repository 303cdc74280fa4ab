"""What the marks prove about a colour or a hole, and the fewest rows that prove it."""

from collections.abc import Generator, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from pegbox_mastermind.codes import Board, Code, Row
from pegbox_mastermind.solver.suspects import Suspects, suspects

_EASILY_CHECKED = 3  # the most rows that a player is asked to combine just to hear something new


class Fact(NamedTuple):
    """Something that is true of every code which fits `rows`.

    The colours are "out" of the code, or the one colour is "in" it, or is "settled" in `hole`. Two kinds say
    less: the colour is "not here" in `hole`, or "either" of two colours is in the code, and perhaps both.
    """

    kind: Literal["out", "settled", "in", "not here", "either"]
    colours: Code
    hole: int | None = None
    rows: tuple[int, ...] = ()  # the indexes of the rows that prove it
    one_code_left: bool = False  # so the hinted guess is the answer, and must not be shown


def best_fact(board: Board, rows: tuple[Row, ...]) -> Generator[None, None, Fact | None]:
    """One of the kinds that say less is given only when the marks prove none of the others."""
    everything, clues = suspects(board), []
    for row in rows:
        yield None
        clues.append(everything.after(row))
    if not clues:
        return None
    return (yield from _best_of(_strong_facts(board), clues, everything)) or (
        yield from _best_of(_weak_facts(board), clues, everything)
    )


def _best_of(
    facts: Iterator[Fact], clues: list[Suspects], everything: Suspects
) -> Generator[None, None, Fact | None]:
    """What the latest row has added, if a few rows prove that; otherwise the fact with the shortest proof."""
    new, known = [], []
    for fact in facts:
        yield None
        # What holds before any marks, such as that five different pegs use all five colours, is no news.
        if _proves(clues, fact) and not _proves([everything], fact):
            known.append(fact)
            if not _proves(clues[:-1] or [everything], fact):
                new.append(fact)
    return (yield from _shortest_proof(new, clues, _EASILY_CHECKED)) or (
        yield from _shortest_proof(known, clues, len(clues))
    )


def _strong_facts(board: Board) -> Iterator[Fact]:
    """The most useful kind first."""
    box = range(1, board.colours + 1)
    yield from (Fact("out", (colour,)) for colour in box)
    yield from (Fact("settled", (colour,), hole) for hole in range(board.pegs) for colour in box)
    yield from (Fact("in", (colour,)) for colour in box)


def _weak_facts(board: Board) -> Iterator[Fact]:
    box = range(1, board.colours + 1)
    yield from (Fact("not here", (colour,), hole) for hole in range(board.pegs) for colour in box)
    yield from (Fact("either", pair) for pair in combinations(box, 2))


def _shortest_proof(
    facts: list[Fact], clues: list[Suspects], most: int
) -> Generator[None, None, Fact | None]:
    """Of proofs that are equally short, the one from the latest rows."""
    for size in range(1, most + 1) if facts else ():
        for rows in combinations(reversed(range(len(clues))), size):
            yield None
            if proven := [fact for fact in facts if _proves([clues[row] for row in rows], fact)]:
                out = tuple(fact.colours[0] for fact in proven if fact.kind == "out")
                return proven[0]._replace(colours=out or proven[0].colours, rows=rows[::-1])
    return None


def _proves(clues: Sequence[Suspects], fact: Fact) -> bool:
    """Whether no code that fits all of `clues` goes against `fact`."""
    first, *others = clues
    for head, tails in first.tails.items():
        holding = first.holding(head, fact.colours[0], fact.hole)
        if fact.kind == "either":
            holding |= first.holding(head, fact.colours[1], None)
        against = tails & (holding if fact.kind in ("out", "not here") else ~holding)
        for clue in others:
            against &= clue.tails.get(head, 0)
        if against:
            return False
    return True
