"""Eptaxia: jump like a chess knight, and land on every square once."""

from collections.abc import Generator, Iterator, Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Hint, Illegal, Rules, Status, Traits
from pegbox import gettext as _
from pegbox_eptaxia import puzzles
from pegbox_eptaxia.board import Board, Path, Square, is_jump
from pegbox_eptaxia.hopeless import lost_text, no_tour_text, why_colours_clash, why_dead_start, why_no_tour
from pegbox_eptaxia.ladder import DEMO_TOUR, LADDER, PRESETS

SMALL_BOARD = 25  # squares. Up to this size, a player is told at once that the tour is lost.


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

    @property
    def doomed(self) -> bool:
        """Whether the board is small, and the knight can jump on but can no longer finish the tour."""
        if self.board.size > SMALL_BOARD or not self.path or not self.moves():
            return False
        from pegbox_eptaxia.proven import is_lost

        return is_lost(self.board, self.path)


class Eptaxia(Rules[Tour]):
    """The search is imported only when it is needed, to keep it out of the launch."""

    title = "Eptaxia"
    tagline = _("Visit every square once.")
    help = _(
        "The knight jumps in an L: two squares one way, then one to the side.\n"
        "Land on every square once. If you get stuck, undo and try another way.\n"
        "A finger or the mouse can also pick a visited square, to go back to it.\n"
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
        if reason := _why_picture_fails(board) if drawn else why_no_tour(board):
            raise Illegal(reason)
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


def _why_picture_fails(board: Board) -> str:
    """Why it has no tour, and the nearest picture that has one; empty unless it is proven to have none."""
    from pegbox_eptaxia.proven import has_tour

    if has_tour(board) is not False and not why_no_tour(board):
        return ""
    from pegbox_eptaxia.nearest import MOST_CHANGES, nearest_with_a_tour

    why = (
        why_no_tour(board) or f"The picture has no {'closed ' * board.closed}tour. {why_colours_clash(board)}"
    )
    if (nearest := nearest_with_a_tour(board)) is None:
        return f"{why.strip()} I found none with up to {MOST_CHANGES} squares changed. Try a fuller shape."
    changes = len(nearest.holes ^ board.holes)
    # The picture comes last, where no full stop can be taken for a hole.
    return (
        f"{why.strip()} With {changes} square{'s' * (changes > 1)} changed, this has one: "
        f"{puzzles.write_picture(nearest)}"
    )


def _advice(state: Tour) -> str:
    from pegbox_eptaxia.proven import has_tour
    from pegbox_eptaxia.starts import starts_of

    board, path = state
    if why := why_dead_start(board, path[0]) if path else why_colours_clash(board):
        return why
    winnable = has_tour(board) if board.holes else True
    if winnable is False:
        return no_tour_text()
    if not path:
        return (
            _("Choose a green dot to put the knight there.")
            if winnable
            else _("Choose a square to start on.")
        )
    if path[0] in starts_of(board).dead:
        return _("No full tour starts on that square. Go back, and start on a green dot.")
    if state.doomed:
        return " ".join((lost_text(), _("Undo, and try another way.")))
    return _("Choose a dot to jump there.")
