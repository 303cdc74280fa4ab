"""`pegbox play FILE.py --watch`: reloading a plugin whenever its file is saved."""

import logging
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from pegbox import Illegal
from pegbox.config.games import board_asked_for
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.jobs import Job, Steps
from pegbox.core.play import Play
from pegbox.core.plugins import Plugins, Source, Unavailable
from pegbox.core.records import GIVEN_PUZZLE, Saved
from pegbox.devices.inputs import Input
from pegbox.errors import UserError
from pegbox.ui.flow import Flow

log = logging.getLogger(__name__)
LOOK_SECONDS = 0.25


class Watch:
    """A wing of the loop. It keeps the last position, so that a mistake in the file cannot lose it."""

    holds_sound = False

    def __init__(self, flow: Flow, plugins: Plugins, source: Source, args: Namespace) -> None:
        self.deadline = 0.0
        self._flow, self._plugins, self._source = flow, plugins, source
        self._stamp = self._read_stamp()
        self._args: Namespace | None = args  # its board is wanted until a first position has been shown
        self._position = flow.visit.store.load(source.id)
        self._replayed: Saved | None = None  # as much of the position as the last reload could bring back
        flow.openers[source.id] = lambda: self.show(flow.games[source.id])

    def intercept(self, event: Input) -> bool:
        return False

    def tick(self, now: float) -> bool:
        play = self._flow.visit.play
        if play and play.game.id == self._source.id and play.saved._replace(seconds=0) != self._replayed:
            self._position, self._replayed, self._args = play.saved, None, None
        if now < self.deadline:
            return False
        self.deadline = now + LOOK_SECONDS
        stamp = self._read_stamp()
        if stamp in (self._stamp, None):  # an editor may remove the file for a moment while it saves
            return False
        self._stamp = stamp
        self.show(
            self._plugins.load(self._source)
            or Unavailable(self._source.id, "it no longer has a game's hooks")
        )
        self._flow.preferences.load()  # for its catalogues
        return True

    def show(self, game: Game | Unavailable) -> None:
        flow, board = self._flow, None
        try:
            board = board_asked_for(game, self._args) if self._args and isinstance(game, Game) else None
        except (UserError, Illegal) as error:
            game = Unavailable(game.id, str(error))
        flow.games[game.id] = game
        flow.launcher()
        if isinstance(game, Unavailable):
            log.error("%s is unavailable: %s", game.id, game.error, exc_info=game.fault)
            flow.show_unavailable(game)
        elif board is not None:
            flow.deal(game, Job("generate", flow.visit.dealer.deal(game, board)))
        elif self._position is None:
            flow.deal(game, Job("generate", flow.visit.open(game, resume=False)))
        else:
            flow.deal(game, Job("generate", self._replay(game, self._position)), self._take_over)

    def close(self) -> None:
        """There is nothing to let go of."""

    def _take_over(self, play: Play) -> None:
        self._flow.begin(play, reloaded=True)
        self._replayed = play.saved._replace(seconds=0)

    def _replay(self, game: Game, saved: Saved) -> Steps[Play]:
        """As far as the new rules allow. With no move made it is dealt again, to show an edited level."""
        board = boards.named(game, saved.board) or boards.default(game)
        if saved.begun or saved.board == GIVEN_PUZZLE:
            with suppress(Illegal):
                play = yield from Play.resume(game, saved, as_far_as_possible=True)
                if len(play.moves) < len(saved.moves):
                    log.warning(
                        "Move %d no longer replays: %r", len(play.moves) + 1, saved.moves[len(play.moves)]
                    )
                return play
        fresh = yield from self._flow.visit.dealer.deal(game, board, saved.number)
        fresh.branch_off(saved.key)
        return fresh

    def _read_stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = Path(self._source.origin).stat()
            return status.st_mtime_ns, status.st_size
        return None
