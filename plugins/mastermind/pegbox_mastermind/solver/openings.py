"""The first two classic guesses, looked up because they take longest to search."""

from pegbox_mastermind.codes import CLASSIC, Board, Row, read_code, spell
from pegbox_mastermind.solver.exact import Plan
from pegbox_mastermind.solver.opening_table import FIRST, SECOND
from pegbox_mastermind.solver.symmetry import symmetry


def look_up(board: Board, rows: tuple[Row, ...]) -> Plan | None:
    """A plan as good as `best_plan` would find, if the table has one that fits the rows left."""
    if board._replace(rows=CLASSIC.rows) != CLASSIC or len(rows) > 1:
        return None
    if rows:
        # The table knows only the lowest form of each first guess: 1123 stands for 5256 too.
        swap = symmetry(board.pegs, rows[0].guess).swaps[0]
        lowest, _ = swap.on(rows[0].guess)
        guess, total, longest = SECOND[spell(lowest), rows[0].marks.letters]
        plan = Plan(swap.undo(read_code(guess, board)), total, longest)
    else:
        guess, total, longest = FIRST
        plan = Plan(read_code(guess, board), total, longest)
    return plan if len(rows) + plan.longest <= board.rows else None
