"""Everything that a player can send to a game, by kind of device."""

from collections.abc import Sequence
from copy import copy
from string import ascii_lowercase
from typing import NamedTuple

from pegbox import Action
from pegbox.core.game import Game
from pegbox.core.play import Play
from pegbox.ui.kit.canvas import Target

PEGS = [Action("peg", peg) for peg in range(1, 11)]
KEYBOARD_PEGS = PEGS[8:]  # a panel has eight
LETTERS = ascii_lowercase + "\N{LATIN SMALL LETTER SHARP S}\N{CYRILLIC SMALL LETTER ZHE}"


class Gesture(NamedTuple):
    """A tap, a drag or a press: its action, with what the view says about it."""

    action: Action
    focus: Action | None = None
    dragged: Action | None = None

    def on(self, play: Play, *, buttons: bool) -> Play:
        """A copy of `play` after this gesture. Raises Illegal."""
        after = copy(play)
        after.act(self.action, play.view(focus=self.focus, dragged=self.dragged, buttons=buttons))
        return after


def by_kind(game: Game, targets: Sequence[Target], focus: Action | None) -> list[list[Gesture]]:
    """The taps, buttons, letters, right clicks and drags that are possible, leaving out an empty kind."""
    buttons = [Gesture(action, focus) for action in (*panel_actions(game), *KEYBOARD_PEGS)]
    letters = [Gesture(action, focus) for action in letter_actions(game, LETTERS)]
    return [kind for kind in (taps(targets), buttons, letters, alts(targets), drags(targets)) if kind]


def panel_actions(game: Game) -> list[Action]:
    return [*PEGS[:8], Action("ok"), Action("back"), *arrow_actions(game)]


def arrow_actions(game: Game) -> list[Action]:
    return [*map(Action, ("up", "down", "left", "right"))] if game.traits.arrows else []


def letter_actions(game: Game, letters: str) -> list[Action]:
    return [Action("letter", ord(letter)) for letter in letters] if game.traits.letters else []


def taps(targets: Sequence[Target]) -> list[Gesture]:
    """A tap moves the focus to a live target."""
    return [Gesture(target.action, target.action if target.live else None) for target in targets]


def alts(targets: Sequence[Target]) -> list[Gesture]:
    return [Gesture(target.alt, target.action if target.live else None) for target in targets if target.alt]


def drags(targets: Sequence[Target]) -> list[Gesture]:
    sources, ends = [target.action for target in targets if target.drag], taps(targets)
    return [
        Gesture(end.action, end.focus, source) for source in sources for end in ends if end.action != source
    ]
