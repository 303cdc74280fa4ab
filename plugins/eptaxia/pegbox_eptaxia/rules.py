"""Eptaxia: jump like a chess knight, and land on every square once."""

from collections.abc import Generator, Iterator, Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Hint, Illegal, Rules, Status, Traits
from pegbox import gettext as _
from pegbox_eptaxia import puzzles
from pegbox_eptaxia.board import Board, Path, Square, is_jump
from pegbox_eptaxia.hopeless import why_colours_clash, why_dead_start, why_no_tour
from pegbox_eptaxia.ladder import DEMO_TOUR, LADDER, PRESETS


class Tour(NamedTuple):
    board: Board
    path: Path = ()

    def moves(self) -> list[Square]:
        """The squares that the knight may go to now."""
        return self.board.ways_on(self.path[-1], self.path) if self.path else self.board.squares()

    @property
    def won(self) -> bool:
        full = len(self.path) == self.board.size
        return full and (not self.board.closed or is_jump(self.path[-1], self.path[0]))


class Eptaxia(Rules[Tour]):
    """The search is imported only when it is needed, to keep it out of the launch."""

    title = "Eptaxia"
    tagline = _("Visit every square once.")
    help = _(
        "The knight jumps in an L: two squares one way, then one to the side.\n"
        "Land on every square once. If you get stuck, undo and try another way.\n"
        "A closed tour must also end one jump from where it began."
    )
    order = 20
    options = (puzzles.COLS, puzzles.ROWS, puzzles.CLOSED, puzzles.GAPS)
    presets = PRESETS
    traits = Traits(ladder=LADDER, daily="surprise")
    demo = Demo("cols=5 rows=5", DEMO_TOUR)

    def generate(self, options: Mapping[str, int], rng: Random) -> str | Generator[None, None, str]:
        cols, rows, closed, gaps = (options.get(option.key, option.default) for option in self.options)
        board = Board(cols, rows, bool(closed))
        if gaps:
            from pegbox_eptaxia.proven import surprise

            return surprise(board, gaps, rng)
        puzzle = puzzles.write_words(board)
        self.start(puzzle)
        return puzzle

    def start(self, puzzle: str) -> Tour:
        drawn = puzzles.is_picture(puzzle)
        board = puzzles.read_picture(puzzle) if drawn else puzzles.read_words(puzzle)
        if board.size < 2:
            raise Illegal("The holes leave nowhere to jump. Take some away.")
        if reason := why_no_tour(board):
            raise Illegal(reason)
        if drawn:
            from pegbox_eptaxia.proven import has_no_tour

            if has_no_tour(board):
                reason = why_colours_clash(board) or "Add or take away a square."
                raise Illegal(f"The picture has no {'closed ' * board.closed}tour. {reason}")
        return Tour(board)

    def apply(self, state: Tour, move: str) -> Tour:
        square = puzzles.square_on(state.board, move)
        if square in state.board.holes:
            raise Illegal(_("That is a hole. Choose a square."))
        if square in state.path:
            raise Illegal(_("That square is already visited."))
        if state.path and not is_jump(state.path[-1], square):
            raise Illegal(_("That is not an L-shaped jump: go two squares, then one to the side."))
        return state._replace(path=(*state.path, square))

    def status(self, state: Tour) -> Status:
        board, filled = state.board, len(state.path)
        # Translators: squares visited, out of all the squares.
        result = _("{filled} of {total}").format(filled=filled, total=board.size)
        lamps = "B" * (8 * filled // board.size)
        if state.won:
            # Translators: a headline. The knight has visited every square.
            return Status(_("A full tour!"), phase="won", score=filled, result=result, lamps=lamps)
        if not state.moves():
            # Translators: headlines. "Home" is the square on which a closed tour began.
            text = _("No jump home") if filled == board.size else _("No jumps left")
            return Status(text, phase="lost", score=filled, result=result, lamps=lamps)
        return Status(_advice(state), score=filled, result=result, lamps=lamps)

    def hint(self, state: Tour) -> Iterator[Hint | None]:
        from pegbox_eptaxia import coach

        return iter(()) if state.won else coach.hint(state.board, state.path)


def _advice(state: Tour) -> str:
    if not state.path:
        return why_colours_clash(state.board) or _("Tap a green dot to put the knight there.")
    return why_dead_start(state.board, state.path[0]) or _("Tap a dot to jump there.")
