"""Deals and replays a game, and sums up the outcome so that two processes can compare theirs."""

import os
import pickle
import sys
import zlib
from pathlib import Path
from random import Random
from typing import NamedTuple

from pegbox import Illegal, View
from pegbox.core import boards, plugins
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.jobs import Job
from pegbox.tools.checks.contents import contents
from pegbox.tools.checks.rules import replayed
from pegbox.tools.checks.trial import SMALL_SCREEN
from pegbox.tools.snapshot import snapshot
from pegbox.ui.kit.sprites import Sprites


class Question(NamedTuple):
    """A board and a seed to deal, or else a puzzle; and moves to play on it."""

    board: str | None
    seed: int
    puzzle: str | None
    moves: tuple[str, ...]


class Outcome(NamedTuple):
    puzzle: str
    standing: tuple[int, str, int]  # how many of the moves were legal, the phase and the score
    state: str
    picture: int

    def is_like(self, other: "Outcome") -> bool:
        """States that hold the same things in another order are alike, unless that shows on the screen."""
        reordered = sorted(self.state) == sorted(other.state) and self.picture == other.picture
        return self.standing == other.standing and (self.state == other.state or reordered)


def answer(game: Game, question: Question, sprites: Sprites) -> Outcome:
    if (puzzle := question.puzzle) is None:
        board = boards.named(game, question.board or "") or boards.default(game)
        puzzle = Job("generate", board.deal(game, Random(question.seed))).result()
    play = replayed(game, puzzle, question.moves)
    picture = snapshot(play, View(play.state), SMALL_SCREEN, sprites)[0].surface.get_buffer().raw
    standing = len(play.moves), play.status.phase, play.status.score
    return Outcome(puzzle, standing, repr(contents(play.state)), zlib.crc32(picture))


def main() -> None:
    """The other process. It answers the questions in one file into another, or writes why it could not."""
    request, reply = map(Path, sys.argv[1:])
    game_id, origin, questions = pickle.loads(request.read_bytes())
    sources = plugins.find([Path(origin)] if origin.endswith(".py") else [])
    game = plugins.Plugins([s for s in sources if (s.id, s.origin) == (game_id, origin)], Crashes()).games[
        game_id
    ]
    sprites = Sprites()
    try:
        found = [answer(game, each, sprites) for each in questions] if isinstance(game, Game) else game.error
    except (PluginFault, Illegal) as error:
        found = str(error)
    reply.write_bytes(pickle.dumps(found))
    os._exit(0)  # without waiting for any thread that the plugin started
