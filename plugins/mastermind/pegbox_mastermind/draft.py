"""The row that the player is filling, and how presses change it."""

import re
from typing import NamedTuple

from pegbox import Action, Illegal, ngettext
from pegbox import gettext as _
from pegbox_mastermind.codes import DIGITS, Board, Code, no_repeats, spell

EMPTY = 0


class Draft(NamedTuple):
    """As text: "36.. - 1" is two pegs, no chosen hole, and the peg in hole 1 just placed."""

    holes: Code
    chosen: int | None = None
    fresh: int | None = None

    @property
    def full(self) -> bool:
        return EMPTY not in self.holes

    @property
    def next_hole(self) -> int | None:
        if self.chosen is not None:
            return self.chosen
        return None if self.full else self.holes.index(EMPTY)

    @property
    def text(self) -> str:
        if not any(self.holes) and self.chosen is None:
            return ""
        pegs = "".join(DIGITS[colour - 1] if colour else "." for colour in self.holes)
        return " ".join((pegs, *("-" if hole is None else str(hole) for hole in (self.chosen, self.fresh))))

    def refusal(self, board: Board, colour: int) -> str:
        """Why the colour cannot be placed now; empty if it can."""
        if colour > board.colours:
            count = board.colours
            text = ngettext(
                "This board has only {count} colour.", "This board has only {count} colours.", count
            )
            return text.format(count=count)
        if self.next_hole is None:
            return _("The row is full. To change a peg, tap it first.")
        if not board.repeats and colour in self.holes and self.holes[self.next_hole] != colour:
            return no_repeats(colour)
        return ""

    def move(self) -> str:
        if not self.full:
            raise Illegal(_("The row is not finished. Fill every hole first."))
        return spell(self.holes)


def read_draft(text: str, board: Board) -> Draft:
    hole = f"([-0-{board.pegs - 1}])"
    if not (parts := re.fullmatch(rf"([.0-9]{{{board.pegs}}}) {hole} {hole}", text)):
        return Draft((EMPTY,) * board.pegs)
    chosen, fresh = (None if part == "-" else int(part) for part in parts.groups()[1:])
    return Draft(tuple(DIGITS.find(peg) + 1 for peg in parts[1]), chosen, fresh)


def edit(draft: Draft, board: Board, action: Action, dragged: Action | None = None) -> Draft | None:
    """The row after a colour, a tap or a drop on a hole, or Erase. None for any other press."""
    if action.kind == "hole" and not 0 <= action.index < board.pegs:
        return None
    if action.kind == "hole" and dragged is not None:
        return edit(Draft(draft.holes, chosen=action.index), board, Action("peg", dragged.index))
    if action.kind == "peg":
        if reason := draft.refusal(board, action.index):
            raise Illegal(reason)
        return Draft(_with(draft.holes, draft.next_hole, action.index), fresh=draft.next_hole)
    if action.kind == "hole":
        return Draft(draft.holes, chosen=None if action.index == draft.chosen else action.index)
    if action.kind == "back" and any(draft.holes):
        filled = [hole for hole, colour in enumerate(draft.holes) if colour]
        hole = next((hole for hole in (draft.chosen, draft.fresh) if hole in filled), filled[-1])
        return Draft(_with(draft.holes, hole, EMPTY))
    return None


def dropped_astray(action: Action, dragged: Action | None) -> bool:
    """A colour let go over a button or a row must not press it."""
    return dragged not in (None, action) and action.kind != "hole"


def _with(holes: Code, hole: int | None, colour: int) -> Code:
    return tuple(colour if place == hole else old for place, old in enumerate(holes))
