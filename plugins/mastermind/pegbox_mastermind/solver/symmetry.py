"""Guesses that are alike: swaps of holes and colours turn one into the other, and spare earlier guesses.

After 1122, for instance, 1344 is as good as 2566 or 4423. A search need try only one of them.
"""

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


class Symmetry:
    """The swaps that turn the guesses so far into their lowest form."""

    def __init__(self, swaps: list[Swap]) -> None:
        self.swaps = swaps
        self._lowest_by_guess: dict[Code, Code] = {}
        self._lowest_by_form: dict[Code, Code] = {}

    def lowest(self, guess: Code) -> Code:
        """The same for any two guesses that are alike."""
        if guess not in self._lowest_by_guess:
            # Guesses that are alike have all the same forms, so only the first of them needs every swap.
            form, _ = self.swaps[0].on(guess)
            if form not in self._lowest_by_form:
                forms = [swap.on(guess)[0] for swap in self.swaps]
                self._lowest_by_form.update(dict.fromkeys(forms, min(forms)))
            self._lowest_by_guess[guess] = self._lowest_by_form[form]
        return self._lowest_by_guess[guess]

    def after(self, guess: Code) -> "Symmetry":
        lowest, swapped = self.lowest(guess), (swap.on(guess) for swap in self.swaps)
        return Symmetry([swap for form, swap in swapped if form == lowest])


def symmetry(pegs: int, *guesses: Code) -> Symmetry:
    found = Symmetry([Swap(holes, {}) for holes in permutations(range(pegs))])
    for guess in guesses:
        found = found.after(guess)
    return found
