"""A half-decided tour: which jumps it uses, which it cannot, and what follows from those.

The rest of a tour is a chain from the knight, through every free square, to an imaginary square
called the exit, which is one jump from each square that the tour may end on. So the knight and the
exit need one link each, and every free square needs two.
"""

from collections.abc import Sequence
from copy import copy

from pegbox_eptaxia.board import Square
from pegbox_eptaxia.solver.graph import Graph, members, reachable


class Clash(Exception):
    """The choices so far leave no tour. `square` is where that showed."""

    def __init__(self, square: int) -> None:
        self.square = square


class Links:
    def __init__(self, graph: Graph, path: Sequence[Square]) -> None:
        """What is certain once `path` is played, with a square still free. Raises Clash."""
        self.knight = knight = graph.number[path[-1]]
        self.exit = exit = len(graph.squares)
        free, finishes = graph.everything ^ graph.set_of(path), graph.finishes(path)
        in_play = free | 1 << knight
        self.open = [0] * exit + [finishes]  # for each square, the links not yet decided
        self.needs = [0] * exit + [1]  # for each square, how many of those it must use
        for square in members(in_play):
            self.open[square] = graph.jumps[square] & in_play | (finishes >> square & 1) << exit
            self.needs[square] = 1 if square == knight else 2
        self.used = [0] * (exit + 1)
        self.missing = in_play.bit_count()

        # Each end of a run of used links knows the other end. The knight and the exit count as one
        # run, since to join them early would leave squares out, just as a loop would.
        self._far_end = list(range(exit + 1))
        self._far_end[knight], self._far_end[exit] = exit, knight

        # Four wide, every link of an outer square goes to an inner one. Count those links, and what
        # is left over is the number that join two inner squares: on a plain board, one at most.
        outer = graph.outer & in_play
        self._inner = (in_play ^ outer | 1 << exit) if outer else 0
        self._inner_links = self.missing - sum(self.needs[square] for square in members(outer))

        if self._inner_links < 0:
            raise Clash(knight)
        self._changed = [*members(in_play), exit]
        self._ration_inner_links()
        self._settle()

    def with_link(self, one: int, other: int) -> "Links":
        """A copy that uses this link. Raises Clash."""
        links = copy(self)
        links.open, links.needs, links.used = self.open[:], self.needs[:], self.used[:]
        links._far_end, links._changed = self._far_end[:], []
        links._use(one, other)
        links._settle()
        return links

    def rule_out(self, one: int, other: int) -> None:
        """Do without this link. Raises Clash."""
        self._close(one, other)
        self._settle()

    def check_connected(self) -> None:
        """Raises Clash if the open links leave some runs cut off from the rest."""
        ends = sum(1 << square for square, needs in enumerate(self.needs) if needs)
        ways = [links | 1 << far_end for links, far_end in zip(self.open, self._far_end, strict=True)]
        if ends and (cut_off := ends ^ reachable(next(members(ends)), ways, ends)):
            raise Clash(next(members(cut_off)))

    def route(self) -> list[int]:
        """Once no link is missing: the squares in order, after the knight's."""
        route, behind, here = [], 0, self.knight
        while (ahead := (self.used[here] ^ behind).bit_length() - 1) != self.exit:
            route.append(ahead)
            behind, here = 1 << here, ahead
        return route

    def _settle(self) -> None:
        """Draw every plain conclusion from the latest changes."""
        while self._changed:
            square = self._changed.pop()
            choices, needs = self.open[square].bit_count(), self.needs[square]
            if choices < needs:
                raise Clash(square)
            if needs and choices == needs:
                self._use(square, self.open[square].bit_length() - 1)

    def _use(self, one: int, other: int) -> None:
        self._close(one, other)
        self.missing -= 1
        for square, partner in ((one, other), (other, one)):
            self.used[square] |= 1 << partner
            self.needs[square] -= 1
            if not self.needs[square]:
                for unwanted in members(self.open[square]):
                    self._close(square, unwanted)
        head, tail = self._far_end[one], self._far_end[other]
        self._far_end[head], self._far_end[tail] = tail, head
        if self.missing > 1 and self.open[head] >> tail & 1:
            self._close(head, tail)
        if self._inner >> one & self._inner >> other & 1:
            self._inner_links -= 1
            self._ration_inner_links()

    def _close(self, one: int, other: int) -> None:
        self.open[one] ^= 1 << other
        self.open[other] ^= 1 << one
        self._changed += one, other

    def _ration_inner_links(self) -> None:
        if self._inner_links == 0:
            for square in members(self._inner):
                self.open[square] &= ~self._inner
                self._changed.append(square)
