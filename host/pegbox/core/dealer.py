"""Starting new games."""

from copy import copy
from random import Random

from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.guard import Steps
from pegbox.core.play import Play
from pegbox.core.records import DAILY, GIVEN_PUZZLE

NUMBER_LENGTH = 8


class Dealer:
    """With a seed, everyone gets the same run of puzzles on each board. A refusal raises Illegal."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed
        # By game and board: the run before its present puzzle, once it has moved on; and after that puzzle.
        self._before: dict[tuple[str, str], Random] = {}
        self._after: dict[tuple[str, str], Random] = {}

    def deal(self, game: Game, board: Board, number: int | None = None) -> Steps[Play]:
        """A new game, or the one with this number."""
        if board.key != GIVEN_PUZZLE and boards.named(game, board.key) is None:
            board = boards.default(game)  # a save's board that the plugin no longer has
        if number is not None or self.seed is None:
            asked = number is not None or board.key == GIVEN_PUZZLE
            number = _new_number(Random()) if number is None else number
            return (yield from _deal(game, board, Random(number), number, asked=asked))
        run = self._before.get((game.id, board.key))
        rng = copy(run) if run else Random(self.seed)
        play = yield from _deal(game, board, rng, None if run else self.seed, asked=True)
        self._after[game.id, board.key] = rng
        return play

    def deal_daily(self, game: Game, day: str, *, first_try: bool) -> Steps[Play]:
        board = boards.named(game, game.traits.daily or "") or boards.default(game)
        board = board._replace(key=DAILY, scored=board.scored and first_try)
        number = _new_number(Random(f"{game.id} {day}"))
        return (yield from _deal(game, board, Random(number), number, asked=not first_try, day=day))

    def move_on(self, play: Play) -> None:
        """It is over, or given up. Until then its board deals it again."""
        if (run := (play.game.id, play.board.key)) in self._after:
            self._before[run] = self._after.pop(run)

    def restart(self) -> None:
        """Begin each seeded run again."""
        self._before.clear()


def _deal(
    game: Game, board: Board, rng: Random, number: int | None, *, asked: bool, day: str = ""
) -> Steps[Play]:
    unused = rng.getstate()
    puzzle = yield from board.deal(game, rng)
    number = None if rng.getstate() == unused else number  # with no chance in it, any number deals the same
    return Play(game, board, puzzle, asked=asked, number=number, day=day)


def _new_number(rng: Random) -> int:
    """Of the digits 1 to 8, which a panel has. Only `random` is the same in every version of Python."""
    return int("".join(str(1 + int(rng.random() * 8)) for _ in range(NUMBER_LENGTH)))
