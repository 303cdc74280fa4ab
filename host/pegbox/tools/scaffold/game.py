"""Lights Out for Pegbox. Edit it into your own game: first the rules, then the painter and the input."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from pegbox import (
    Action,
    Canvas,
    Demo,
    Hint,
    Illegal,
    Option,
    Preset,
    Rules,
    Status,
    Step,
    View,
    hookimpl,
    ngettext,
    read_puzzle,
)
from pegbox import gettext as _  # marks a text, so that a .po file beside this one can translate it

SIZE = Option("size", _("Size"), low=3, high=7, default=5)


@dataclass(frozen=True)
class State:
    size: int
    owed: frozenset[int]  # the presses that would put every light out; squares count from 0, top left
    presses: int = 0

    def is_lit(self, square: int) -> bool:
        row, col = divmod(square, self.size)
        near = [p for p in self.owed if abs(p // self.size - row) + abs(p % self.size - col) <= 1]
        return len(near) % 2 == 1


def read_square(text: str, size: int) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", text) or int(text) >= size * size:
        raise Illegal(_("A square is a number from 0 to {last}.").format(last=size * size - 1))
    return int(text)


class Game(Rules[State]):
    title = _("$title")
    tagline = _("Put every light out.")
    help = _("Pressing a light switches it and its neighbours above, below and beside.\nPut them all out.")
    options = (SIZE,)
    presets = (Preset("5x5", "5 x 5"), Preset("3x3", "3 x 3", options={"size": 3}))
    demo = Demo("size=5 pressed=0,6,9,12,18,21", ("0", "9", "21", "12", "6", "18"))

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        size = options["size"]
        pressed = sorted(rng.sample(range(size * size), size))  # made by pressing, so it can be solved
        return f"size={size} pressed={','.join(map(str, pressed))}"

    def start(self, puzzle: str) -> State:
        words = read_puzzle(puzzle, "size", "pressed")
        size = SIZE.read(words.get("size"))
        return State(size, frozenset(read_square(word, size) for word in words.get("pressed", "").split(",")))

    def apply(self, state: State, move: str) -> State:
        return State(state.size, state.owed ^ {read_square(move, state.size)}, state.presses + 1)

    def status(self, state: State) -> Status:
        lit = sum(map(state.is_lit, range(state.size**2)))
        if lit:
            text = _("Press a light to switch it and its neighbours. Lit: {lit}.").format(lit=lit)
            return Status(text, lamps="B" * min(lit, 8))
        n = state.presses
        text = ngettext("All out in {n} press!", "All out in {n} presses!", n).format(n=n)
        result = ngettext("{n} press", "{n} presses", n).format(n=n)
        return Status(text, phase="won", score=max(1, 100 - n), result=result)

    def hint(self, state: State) -> Iterator[Hint | None]:
        yield Hint(_("Press the ringed light."), move=str(min(state.owed)))


def paint(canvas: Canvas, view: View[State]) -> None:
    state, theme = view.state, canvas.theme
    cells = canvas.grid(canvas.area, state.size, state.size, gap=canvas.unit // 8, square=True)
    for square, cell in enumerate(cells):
        glow = float(state.is_lit(square))
        if view.previous is not None and view.previous.is_lit(square) != state.is_lit(square):
            glow = abs(1 - glow - canvas.progress(0.2))  # grows or shrinks after a move
        canvas.box(cell, theme.button if glow else theme.card)
        canvas.disc(cell.center, cell.width * 0.14, theme.hole)
        canvas.disc(cell.center, cell.width * 0.14, theme.soft, width=max(1, cell.width // 40))
        canvas.disc(cell.center, cell.width * 0.38 * glow, theme.accent)
        canvas.disc(cell.center, cell.width * 0.35 * glow, theme.pegs[1])
        if view.hint is not None and view.hint.move == str(square):
            canvas.disc(cell.center, cell.width * 0.48, theme.highlight, width=canvas.unit // 10)
        canvas.target(cell, Action("light", square))


def handle(view: View[State], action: Action) -> Step | None:
    return Step(move=str(action.index)) if action.kind == "light" else None


@hookimpl
def pegbox_rules() -> Game:
    return Game()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle
