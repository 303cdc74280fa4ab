"""Eptaxia: jump like a chess knight, and land on every square once."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Hint, Illegal, Option, Rules, Status, read_puzzle
from pegbox_eptaxia.board import Board, Square, is_jump, name, read_square, why_dead_start, why_no_tour
from pegbox_eptaxia.ladder import DEMO_TOUR, LADDER

COLS = Option("cols", "Columns", low=3, high=12, default=7)
ROWS = Option("rows", "Rows", low=3, high=12, default=7)
CLOSED = Option("closed", "Closed tour", low=0, high=1, default=0)


class Tour(NamedTuple):
    board: Board
    path: tuple[Square, ...] = ()

    def moves(self) -> list[Square]:
        """The squares that the knight may go to now."""
        if not self.path:
            return self.board.squares()
        visited = set(self.path)
        return [square for square in self.board.neighbours(self.path[-1]) if square not in visited]

    @property
    def won(self) -> bool:
        full = len(self.path) == self.board.size
        return full and (not self.board.closed or is_jump(self.path[-1], self.path[0]))


class Eptaxia(Rules[Tour]):
    title = "Eptaxia"
    tagline = "Visit every square once."
    help = (
        "Put the knight on any square. It jumps in an L: two squares one way, then one to the side.\n"
        "Land on every square exactly once. Tap a lit square, or press the button with its number. "
        "If you get stuck, undo and try another way.\n"
        "A closed tour must also end one jump from where it began."
    )
    order = 20
    options = (COLS, ROWS, CLOSED)
    presets = LADDER
    demo = Demo("cols=5 rows=5", DEMO_TOUR)

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        cols, rows, closed = (options.get(option.key, option.default) for option in self.options)
        puzzle = f"cols={cols} rows={rows} closed={'yes' if closed else 'no'}"
        self.start(puzzle)
        return puzzle

    def start(self, puzzle: str) -> Tour:
        words = read_puzzle(puzzle, "cols", "rows", "closed", "holes")
        cols, rows, closed = (option.read(words.get(option.key)) for option in self.options)
        plain = Board(cols, rows, bool(closed))
        holes = frozenset(_on_board(plain, hole) for hole in words.get("holes", "").split(",") if hole)
        board = plain._replace(holes=holes)
        if board.size < 2:
            raise Illegal("The holes leave nowhere to jump. Take some away.")
        if reason := why_no_tour(board):
            raise Illegal(reason)
        return Tour(board)

    def apply(self, state: Tour, move: str) -> Tour:
        square = _on_board(state.board, move)
        if square in state.path:
            raise Illegal(f"{name(square)} is already visited: it was square {state.path.index(square) + 1}.")
        if state.path and not is_jump(state.path[-1], square):
            raise Illegal(
                f"{name(square)} is not an L-shaped jump away: go two squares, then one to the side."
            )
        return state._replace(path=(*state.path, square))

    def status(self, state: Tour) -> Status:
        board, filled = state.board, len(state.path)
        result, lamps = f"{filled} of {board.size}", "B" * (8 * filled // board.size)
        if state.won:
            text = f"A full tour of all {board.size} squares!"
            return Status(text, phase="won", score=filled, result=result, lamps=lamps)
        if not state.moves():
            full = filled == board.size
            text = "Every square, but no jump back to the start." if full else f"Stuck at {result} squares."
            return Status(text, phase="lost", score=filled, result=result, lamps=lamps)
        return Status(_advice(state), score=filled, result=result, lamps=lamps)

    def hint(self, state: Tour) -> Iterator[Hint | None]:
        from pegbox_eptaxia import coach  # here, to keep it out of start-up

        return iter(()) if state.won else coach.hint(state.board, state.path)


def _on_board(board: Board, text: str) -> Square:
    square = read_square(text)
    if square in board.holes:
        raise Illegal(f"{name(square)} is a hole, not on the board. Choose a square.")
    if not board.has(square):
        corner = name((board.cols - 1, board.rows - 1))
        raise Illegal(f"{text.strip()[:20]} is off the board, which runs from a1 to {corner}.")
    return square


def _advice(state: Tour) -> str:
    if not state.path:
        return "Tap any square to start." + (" End one jump away from it." if state.board.closed else "")
    return why_dead_start(state.board, state.path[0]) or "Tap a lit square, or press its number."
