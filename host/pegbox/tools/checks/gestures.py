"""Everything that a player can send to a game, by kind of device."""

from collections.abc import Sequence
from math import dist
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from pegbox import Action
from pegbox.core.game import Game
from pegbox.ui.kit.canvas import Target

PEGS = [Action("peg", peg) for peg in range(1, 11)]
KEYBOARD_PEGS = PEGS[8:]  # a panel has eight
ARROWS = [*map(Action, ("up", "down", "left", "right"))]
LETTERS = [Action("letter", ord(letter)) for letter in f"{ascii_lowercase}\u00df\u0436"]  # a to z, and beyond
# For each stroke: how many steps it takes, and among how many of the nearest targets it chooses each.
_STROKES = ((1, 4), (2, 4), (3, 4), (5, 8), (16, 4), (3, 1000))  # the last leaves the board and comes back


class Gesture(NamedTuple):
    """A tap, a drag, a stroke or a press: its action, with what the view says about it."""

    action: Action
    focus: Action | None = None
    dragged: Action | None = None
    trail: tuple[Action, ...] = ()
    rewind: int = 0


def by_kind(game: Game, targets: Sequence[Target], focus: Action | None) -> list[list[Gesture]]:
    """The gestures of each kind that is possible."""
    buttons = [Gesture(action, focus) for action in (*panel_actions(game), *KEYBOARD_PEGS)]
    letters = [Gesture(action, focus) for action in LETTERS if game.traits.letters]
    return [*filter(None, (taps(targets), buttons, letters, alts(targets), drags(targets), strokes(targets)))]


def panel_actions(game: Game) -> list[Action]:
    return [*PEGS[:8], Action("ok"), Action("back"), *(ARROWS if game.traits.arrows else ())]


def taps(targets: Sequence[Target]) -> list[Gesture]:
    return [_touch(target, target.action)._replace(rewind=target.rewind) for target in targets]


def presses(targets: Sequence[Target]) -> list[Gesture]:
    """OK, with the focus on each."""
    return [tap._replace(trail=()) for tap in taps(targets)]


def alts(targets: Sequence[Target]) -> list[Gesture]:
    return [_touch(target, target.alt) for target in targets if target.alt]


def drags(targets: Sequence[Target]) -> list[Gesture]:
    sources, ends = [target.action for target in targets if target.drag], taps(targets)
    return [
        Gesture(end.action, end.focus, source) for source in sources for end in ends if end.action != source
    ]


def strokes(targets: Sequence[Target], seed: int = 0) -> list[Gesture]:
    """Random walks, with each mouse button. They may turn, cut corners and cross themselves."""
    cells, rng, found = [target for target in targets if target.stroke], Random(seed), []
    for steps, choices in _STROKES if cells else ():
        first = last = rng.choice(cells)
        trail = [first.action]
        for _ in range(steps):
            near = sorted(cells, key=lambda cell: dist(cell.rect.center, last.rect.center))[: choices + 1]
            if onward := [cell for cell in near if cell.action not in trail[-2:]]:
                last = rng.choice(onward)
                trail.append(last.action)
        actions = filter(None, (first.action, first.alt))
        found += [_touch(first, action)._replace(trail=tuple(trail)) for action in actions]
    return found


def _touch(target: Target, action: Action) -> Gesture:
    """It moves the focus to a live target, and on a stroke target it is a trail of one."""
    return Gesture(action, target.action if target.live else None, trail=(target.action,) * target.stroke)
