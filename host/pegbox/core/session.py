"""One game in progress: its moves, its draft, undo and redo."""

import os
from collections.abc import Sequence

from pegbox import Illegal, Status
from pegbox.core.boards import Board
from pegbox.core.game import Game


def new_key() -> str:
    """Tells one game from every other, so that it is recorded once."""
    return os.urandom(8).hex()


class Session:
    """A refusal or a plugin's fault leaves a session as it was."""

    def __init__(self, game: Game, board: Board, puzzle: str, *, assisted: bool = False) -> None:
        self.game, self.board, self.puzzle, self.assisted = game, board, puzzle, assisted
        self.key = new_key()
        self.moves: list[str] = []
        self.undone: list[str] = []  # the next to redo is last
        self.draft = ""
        self.seconds = 0.0
        self.just_ended = False  # by a move that has not been recorded yet
        self.stored = ""  # the save as this process last read or wrote it
        first = game.start(puzzle)
        self._history = [(first, game.status(first))]

    @property
    def state(self) -> object:
        return self._history[-1][0]

    @property
    def previous(self) -> object:
        return self._history[-2][0] if self.moves else None

    @property
    def status(self) -> Status:
        return self._history[-1][1]

    @property
    def playing(self) -> bool:
        return self.status.phase == "playing"

    @property
    def finished(self) -> bool:
        """Over for good. A lost game that can be undone is not."""
        return not self.playing and not self.can_undo

    @property
    def begun(self) -> bool:
        return bool(self.moves or self.undone or self.draft)

    @property
    def can_undo(self) -> bool:
        return self.game.undoable and bool(self.moves) and self.status.phase != "won"

    @property
    def can_redo(self) -> bool:
        return self.playing and bool(self.undone)

    def play(self, move: str, draft: str = "") -> None:
        if not self.playing:
            raise Illegal("The game is over.")
        state = self.game.apply(self.state, move)
        self._history.append((state, self.game.status(state)))
        self.moves.append(move)
        # Playing the move that was undone is a redo, and keeps the rest.
        self.undone = self.undone[:-1] if self.undone[-1:] == [move] else []
        self.draft, self.just_ended = draft, not self.playing

    def replay(self, moves: Sequence[str]) -> None:
        for move in moves:
            self.play(move)
        self.just_ended = False

    def undo(self) -> None:
        if not self.can_undo:
            raise Illegal("Nothing to undo." if self.game.undoable else "This game has no undo.")
        self._history.pop()
        self.undone.append(self.moves.pop())
        self.draft = ""

    def redo(self) -> None:
        if not self.can_redo:
            raise Illegal("Nothing to redo.")
        self.play(self.undone[-1])
