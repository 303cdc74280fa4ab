"""The row that the player is filling, and how presses change it."""

import re
from typing import Any, NamedTuple

from pegbox import Action, Illegal, View, ngettext
from pegbox import gettext as _
from pegbox_mastermind.codes import DIGITS, Board, Code, no_repeats, spell

EMPTY = 0


class Draft(NamedTuple):
    """As text: "36.. - 1" is two pegs, no chosen hole, and the peg in hole 1 just placed."""

    holes: Code
    chosen: int | None = None
    fresh: int | None = None
    held: frozenset[int] = frozenset()  # the holes whose pegs stay for the next row; not part of the text

    @property
    def full(self) -> bool:
        return EMPTY not in self.holes

    @property
    def next_hole(self) -> int | None:
        if self.chosen is not None:
            return self.chosen
        return None if self.full else self.holes.index(EMPTY)

    @property
    def hole_to_erase(self) -> int | None:
        """That of the chosen peg, or else of the latest one that is not held."""
        if self.chosen is not None and self.holes[self.chosen]:
            return self.chosen
        loose = [hole for hole, colour in enumerate(self.holes) if colour and hole not in self.held]
        return self.fresh if self.fresh in loose else max(loose, default=None)

    @property
    def text(self) -> str:
        if not any(self.holes) and self.chosen is None:
            return ""
        marked = ("-" if hole is None else str(hole) for hole in (self.chosen, self.fresh))
        return " ".join((spell_holes(self.holes), *marked))

    def aimed(self, focus: Action | None) -> "Draft":
        """With the focus on a hole, that one is the chosen one."""
        return self._replace(chosen=focus.index) if focus and focus.kind == "hole" else self

    def refusal(self, board: Board, colour: int) -> str:
        """Why the colour cannot be placed now; empty if it can."""
        if colour > board.colours:
            count = board.colours
            text = ngettext(
                "This board has only {count} colour.", "This board has only {count} colours.", count
            )
            return text.format(count=count)
        if self.next_hole is None:
            return _("The row is full. To change a peg, choose it first.")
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
    return Draft(read_holes(parts[1]), chosen, fresh)


def spell_holes(holes: Code) -> str:
    return "".join(DIGITS[colour - 1] if colour else "." for colour in holes)


def read_holes(text: str) -> Code:
    return tuple(DIGITS.find(peg) + 1 for peg in text)


def edit(draft: Draft, board: Board, action: Action, view: View[Any]) -> Draft | None:
    """The row after a colour, a press on a hole, a drop, or Erase. None for any other press."""
    if action.kind == "hole" and not 0 <= action.index < board.pegs:
        return None
    if view.dragged and view.dragged != action:
        return _drop(draft, board, view.dragged, action)
    if action.kind == "hole":
        return draft._replace(chosen=None if action.index == draft.chosen else action.index, fresh=None)
    aimed = draft.aimed(view.focus)
    if action.kind == "peg":
        placed = _place(aimed, board, action.index)
        # The same peg in the same hole must still change the draft, or the focus would not move on.
        return placed._replace(fresh=None) if placed == draft else placed
    if action.kind == "back" and (hole := aimed.hole_to_erase) is not None:
        return _take_out(draft, hole)._replace(chosen=hole if hole == aimed.chosen else None)
    return None


def _drop(draft: Draft, board: Board, dragged: Action, onto: Action) -> Draft:
    """Whatever is let go over a button or a row must not press it."""
    match dragged.kind, onto.kind:
        case "peg", "hole":
            return _place(draft._replace(chosen=onto.index), board, dragged.index)
        case "hole", "hole":
            other = {dragged.index: onto.index, onto.index: dragged.index}
            holes = tuple(draft.holes[other.get(hole, hole)] for hole in range(board.pegs))
            return Draft(
                holes, fresh=onto.index, held=frozenset(other.get(hole, hole) for hole in draft.held)
            )
        case "hole", "peg" | "back":
            return _take_out(draft, dragged.index)
    return draft


def _place(draft: Draft, board: Board, colour: int) -> Draft:
    if reason := draft.refusal(board, colour):
        raise Illegal(reason)
    return Draft(_with(draft.holes, draft.next_hole, colour), fresh=draft.next_hole, held=draft.held)


def _take_out(draft: Draft, hole: int) -> Draft:
    return Draft(_with(draft.holes, hole, EMPTY), held=draft.held - {hole})


def _with(holes: Code, hole: int | None, colour: int) -> Code:
    return tuple(colour if place == hole else old for place, old in enumerate(holes))
