"""The boards and starts that can be seen to have no tour, without a search."""

from functools import lru_cache

from pegbox import gettext as _
from pegbox_eptaxia.board import Board, Square, is_dark


def why_no_tour(board: Board) -> str:
    """Why a board without holes has no tour; empty if it has one. Closed tours follow Schwenk's theorem."""
    sides = short, long = min(board.cols, board.rows), max(board.cols, board.rows)
    if board.holes:
        return ""
    if sides in ((3, 3), (3, 5), (3, 6), (4, 4)):
        why = _("A {size} board has no tour: every route leaves out a square. Try 3x4 or 4x5.")
    elif board.closed and short % 2 and long % 2:
        why = _("A {size} board has no closed tour: a loop needs an even number of squares. Try 6x6.")
    elif board.closed and (short == 4 or sides in ((3, 4), (3, 8))):
        why = _("A {size} board has no closed tour: it is too narrow to get back. Try 6x6.")
    else:
        return ""
    return why.format(size=f"{board.cols}x{board.rows}")


def no_tour_text() -> str:
    return _("This board has no full tour, wherever you start. Fill as many squares as you can.")


def lost_text() -> str:
    return _("This tour can no longer be finished.")


def why_colours_clash(board: Board) -> str:
    """Why the colours allow no tour from any start; empty if they allow one."""
    lead = dark_lead(board)
    if abs(lead) <= (0 if board.closed else 1):
        return ""
    why = _("No tour fits: every jump changes colour, but the dark and light squares are {dark} to {light}.")
    return why.format(dark=(board.size + lead) // 2, light=(board.size - lead) // 2)


def why_dead_start(board: Board, start: Square) -> str:
    """Why no tour begins on `start`, if its colour or the four-line rule shows it; else empty."""
    if why := why_colours_clash(board):
        return why
    if dark_lead(board) > 0 and not is_dark(start):
        return _("A full tour must start on a dark square: every jump changes colour, and more are dark.")
    if dark_lead(board) < 0 and is_dark(start):
        return _("A full tour must start on a light square: every jump changes colour, and more are light.")
    if start in _dead_middle(board, 0):
        return _("No full tour starts in the two middle columns. Start in the left or right column.")
    if start in _dead_middle(board, 1):
        return _("No full tour starts in the two middle rows. Start in the top or bottom row.")
    return ""


@lru_cache(maxsize=16)
def dark_lead(board: Board) -> int:
    """How many more squares are dark than light."""
    return 2 * sum(map(is_dark, board.squares())) - board.size


@lru_cache(maxsize=16)
def _dead_middle(board: Board, axis: int) -> frozenset[Square]:
    """The middle two of four lines, if no tour can start there.

    Outer squares jump only to middle ones. So when they are half of the board, a tour from the middle must
    land on one with every second jump, and those landings all have the same colour.
    """
    outer = board.outer_lines(axis)
    if 2 * len(outer) < board.size or len(set(map(is_dark, outer))) < 2:
        return frozenset()
    return frozenset(board.squares()) - outer
