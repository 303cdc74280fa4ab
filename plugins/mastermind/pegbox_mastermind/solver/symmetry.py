"""Guesses that are alike: swaps of holes and colours turn one into the other, and spare earlier guesses.

After 1122, for instance, 1344 is as good as 2566 or 4423. A search need try only one of them.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from pegbox_mastermind.codes import Code


class Swap(NamedTuple):
    holes: tuple[int, ...]  # the old hole that each new one takes its peg from
    colours: dict[int, int]  # new by old, for the colours met so far

    def on(self, code: Code) -> tuple[Code, "Swap"]:
        """`code` after the swap, where a colour not met before becomes the lowest spare one."""
        colours = dict(self.colours)
        swapped = tuple([colours.setdefault(code[hole], len(colours) + 1) for hole in self.holes])
        return swapped, Swap(self.holes, colours)

    def undo(self, code: Code) -> Code:
        """The code that this swap turns into `code`."""
        spare = [colour for colour in range(1, max(code) + 1) if colour not in self.colours]
        old_colours = [*self.colours, *spare]  # the new colours were handed out in order, from 1
        return tuple(old_colours[code[self.holes.index(hole)] - 1] for hole in range(len(code)))


class Symmetry(NamedTuple):
    """The swaps that turn the guesses so far into their lowest form."""

    swaps: list[Swap]

    def lowest(self, guess: Code) -> Code:
        """The same for any two guesses that are alike."""
        return min(form for form, _ in self._forms(guess))

    def after(self, guess: Code) -> "Symmetry":
        lowest = self.lowest(guess)
        return Symmetry([swap for form, swap in self._forms(guess) if form == lowest])

    def _forms(self, guess: Code) -> Iterator[tuple[Code, Swap]]:
        return (swap.on(guess) for swap in self.swaps)


def symmetry(pegs: int, *guesses: Code) -> Symmetry:
    found = Symmetry([Swap(holes, {}) for holes in permutations(range(pegs))])
    for guess in guesses:
        found = found.after(guess)
    return found
