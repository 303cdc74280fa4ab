"""Starting new games."""

from random import Random

from pegbox import Illegal
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import GIVEN_PUZZLE, Game
from pegbox.core.session import Session
from pegbox.store.saves import Store


class Dealer:
    """With a seed, everyone gets the same run of puzzles on each board."""

    def __init__(self, store: Store, seed: int | None = None) -> None:
        self._store, self._seed = store, seed
        self._runs: dict[tuple[str, str], Random] = {}

    def deal(self, game: Game, board: Board) -> Session:
        """A new session, not yet saved. Raises Illegal for a board that the game refuses."""
        if board.key != GIVEN_PUZZLE and boards.named(game, board.key) is None:
            board = boards.default(game)  # a save's board that the plugin no longer offers
        seeded = self._seed is not None
        rng = self._runs.setdefault((game.id, board.key), Random(self._seed)) if seeded else Random()
        assisted = seeded or board.key == GIVEN_PUZZLE
        return Session(game, board, board.deal(game, rng), assisted=assisted)

    def restart(self) -> None:
        """Begin each seeded run again."""
        self._runs.clear()

    def deal_usual(self, game: Game) -> Session:
        """A new session on the board last chosen; with a seed, on the default one, as for everyone else."""
        last = boards.named(game, self._store.recall(f"board.{game.id}"))
        if last is not None and self._seed is None:
            try:
                return self.deal(game, last)
            except Illegal:
                pass  # a newer plugin refuses it
        return self.deal(game, boards.default(game))

    def choose(self, session: Session) -> None:
        """Make the session's board the usual one, unless a flag dictated the puzzle."""
        if self._seed is None and session.board.key != GIVEN_PUZZLE:
            self._store.remember(f"board.{session.game.id}", session.board.key)
