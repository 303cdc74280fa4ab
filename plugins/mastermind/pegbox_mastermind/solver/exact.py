"""Perfect play, by branch and bound, on boards no larger than the classic one."""

from collections.abc import Generator
from typing import NamedTuple

from pegbox_mastermind.codes import CLASSIC, Board, Code, Row
from pegbox_mastermind.solver.bounds import NEVER, PartCounter, rough_floor
from pegbox_mastermind.solver.pool import Pool
from pegbox_mastermind.solver.replies import replies_on
from pegbox_mastermind.solver.suspects import suspects
from pegbox_mastermind.solver.symmetry import Symmetry, symmetry

PAR = 5  # guesses that are enough for any classic secret

_WORK_PER_STEP = 1500  # a unit of work is about a microsecond on a desktop computer
_MEMORY = 12_000  # sets of codes that a search remembers


class Plan(NamedTuple):
    guess: Code
    total: int  # guesses from here on, summed over all the codes left
    longest: int  # guesses from here on for the unluckiest of them


Planning = Generator[None, None, Plan | None]


def can_solve(board: Board) -> bool:
    return board.pegs <= CLASSIC.pegs and board.colours <= CLASSIC.colours


def best_plan(board: Board, rows: tuple[Row, ...]) -> Planning:
    """The lowest total among plans that always finish by row PAR; failing that, by the last row.

    None if no plan is sure to win. Of equally good guesses, it picks one that could be the secret.
    """
    codes = list(suspects(board, rows).codes())
    yield None
    search = _Search(board, codes)
    yield from search.prepare()
    alike = symmetry(board.pegs, *(row.guess for row in rows))
    for last_row in sorted({min(PAR, board.rows), board.rows}):
        if plan := (yield from search.plan(search.pool.everything, last_row - len(rows), NEVER, alike)):
            return plan
    return None


class _Search:
    """One search's tables. They go with it, so a search that is dropped half way leaves nothing behind."""

    def __init__(self, board: Board, codes: list[Code]) -> None:
        self.pool = Pool(board, codes)
        self._codes, self._colours = codes, board.colours
        replies = replies_on(board)
        self._guesses = replies.guesses
        self._counter = PartCounter(replies)
        self._splits: dict[Code, list[int]] = {}
        self._floors: dict[tuple[int, int], int] = {}  # both by subset and turns
        self._plans: dict[tuple[int, int], Plan] = {}
        self._work = 0

    def prepare(self) -> Generator[None, None, None]:
        for place, code in enumerate(self._codes):
            if place % 100 == 0:
                yield None
            self._counter.add(code)

    def plan(self, subset: int, turns: int, limit: int, alike: Symmetry) -> Planning:
        """The best way to crack all of `subset` within `turns`, if its total is below `limit`."""
        floor, size = self._floor(subset, turns), subset.bit_count()
        if floor >= limit:
            return None
        if size <= 2:
            return Plan(self._codes[(subset & -subset).bit_length() - 1], floor, size)
        if best := self._plans.get((subset, turns)):
            return best
        forms_tried, splits_tried = set(), set()
        # Once no holes and no two colours can be swapped, every guess is its own form.
        some_alike = len(alike.swaps) > 1 or len(alike.swaps[0].colours) < self._colours - 1
        if self._work > _WORK_PER_STEP:
            self._work = 0
            yield None
        self._work += self._counter.work(size)
        ranks = self._counter.ranks(subset)
        most_parts = self._counter.most_parts(ranks)  # no guess can cut a part into more than the whole
        for could_win in (True, False):
            for at_least, place in self._counter.promising(ranks, size, could_win=could_win):
                if at_least >= limit or floor >= limit:
                    break
                if self._work > _WORK_PER_STEP:
                    self._work = 0
                    yield None
                guess = self._guesses[place]
                if some_alike:
                    self._work += 2
                    if (form := alike.lowest(guess)) in forms_tried:
                        continue
                    self._work += 2 * len(alike.swaps)
                    forms_tried.add(form)
                if (parts := self._parts(subset, guess)) in splits_tried:
                    continue
                splits_tried.add(parts)
                rough = {part: rough_floor(part.bit_count(), turns - 1, most_parts) for part in parts}
                if better := (yield from self._follow(guess, size, rough, turns, limit, alike)):
                    best, limit = better, better.total
        # A limit still near NEVER was no limit at all: there is no plan.
        self._floors[subset, turns] = NEVER if limit > NEVER // 2 else limit
        if best:
            self._plans[subset, turns] = best
        return best

    def _follow(
        self, guess: Code, size: int, rough: dict[int, int], turns: int, limit: int, alike: Symmetry
    ) -> Planning:
        """The best plan that opens with `guess`, if its total is below `limit`.

        `rough` has a rough floor for each part that the guess leaves. The total starts from those and is
        raised part by part, first to a better floor and then to the truth. Most guesses reach the limit
        long before the end.
        """
        total, floors = size + sum(rough.values()), {}
        for part in rough:
            if total >= limit:
                return None
            if self._work > _WORK_PER_STEP:
                self._work = 0
                yield None
            floors[part] = self._floor(part, turns - 1)
            total += floors[part] - rough[part]
        if total >= limit:
            return None
        longest, alike = 0, alike.after(guess)
        for part, floor in floors.items():
            rest = yield from self.plan(part, turns - 1, limit - total + floor, alike)
            if rest is None:
                return None
            total, longest = total + rest.total - floor, max(longest, rest.longest)
        return Plan(guess, total, longest + 1)

    def _parts(self, subset: int, guess: Code) -> tuple[int, ...]:
        """What `guess` can leave of `subset` if it does not win, largest part first."""
        self._work += 8
        if guess not in self._splits:
            self._splits[guess] = self.pool.split(guess)[:-1]
            self._work += 2 + len(self._splits[guess])
        parts = [part for codes in self._splits[guess] if (part := codes & subset)]
        return tuple(sorted(parts, key=int.bit_count, reverse=True))

    def _floor(self, subset: int, turns: int) -> int:
        size = subset.bit_count()
        if size <= 2:
            return 2 * size - 1 if size <= turns else NEVER
        if (subset, turns) not in self._floors:
            if len(self._floors) >= _MEMORY:
                self._floors.clear()
                self._plans.clear()
            self._work += 10 + self._counter.work(size)
            self._floors[subset, turns] = self._counter.floor(subset, turns)
        return self._floors[subset, turns]
