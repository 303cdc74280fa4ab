"""What a press means in Eptaxia."""

from pegbox import Action, Illegal, Step, View
from pegbox import gettext as _
from pegbox_eptaxia.board import JUMPS, jump, name
from pegbox_eptaxia.rules import Tour


def handle(view: View[Tour], action: Action) -> Step | None:
    board, path = view.state
    if action.kind == "square":
        row, col = divmod(action.index, board.cols)
        # A finger that picks the knight up and puts it down again has done nothing wrong.
        return Step() if path[-1:] == ((col, row),) else Step(move=name((col, row)))
    if action.kind != "peg":
        return None
    if not path:
        raise Illegal(_("First put the knight on a square, with the arrows and OK."))
    if action.index > len(JUMPS):
        raise Illegal(_("A knight has 8 jumps: press 1 to 8."))
    landing = jump(path[-1], action.index)
    if not board.has(landing) and landing not in board.holes:
        raise Illegal(_("That jump would land off the board."))
    return Step(move=name(landing))
