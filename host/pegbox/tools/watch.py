"""`pegbox play FILE.py --watch`: reloading a plugin whenever its file is saved."""

import logging
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from pegbox import Illegal
from pegbox.app import App
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import Job, Steps
from pegbox.core.play import Play
from pegbox.core.plugins import Unavailable
from pegbox.core.records import GIVEN_PUZZLE, Saved
from pegbox.devices.inputs import Input
from pegbox.errors import UserError
from pegbox.options import board_asked_for
from pegbox.ui.flow import Flow
from pegbox.visit import Clock

log = logging.getLogger(__name__)
LOOK_SECONDS = 0.25


class AuthorsFlow(Flow):
    """Its error card has the fault itself, and the watched game's card goes back to the kept position."""

    watch: "WatchingApp"

    def open(self, game: Game | Unavailable, *, daily: bool = False) -> None:
        if isinstance(game, Game) and game.id == self.watch.source.id and not daily:
            self.watch.show(game)
        else:
            super().open(game, daily=daily)

    def explain(self, fault: Exception, *, saved: bool) -> str:
        return str(fault)


class WatchingApp(App):
    """A supervisor of its own loop. It keeps the last position, which a mistake in the file cannot lose."""

    flow_class = AuthorsFlow
    flow: AuthorsFlow

    def __init__(self, options: Namespace, clock: Clock | None = None) -> None:
        super().__init__(options, clock)
        self.flow.watch = self
        self.loop.supervisors.append(self)
        self.deadline, self._stamp = 0.0, self._read_stamp()
        self._flags_apply = True  # until a first position has been shown
        self._position = next(self.flow.visit.store.saves(self.source.id), None)
        self._replayed: Saved | None = None  # as much of the position as the last reload could bring back

    def _open_game(self) -> None:
        if self.game and (self.options.daily or self._deal):
            super()._open_game()
        else:
            self.show(self.games[self.source.id])

    def intercept(self, event: Input) -> bool:
        return False

    def tick(self, now: float) -> bool:
        play, game_id = self.flow.visit.play, self.source.id
        if play and play.game.id == game_id and play.saved._replace(seconds=0) != self._replayed:
            self._position, self._replayed, self._flags_apply = play.saved, None, False
        if now < self.deadline:
            return False
        self.deadline = now + LOOK_SECONDS
        stamp = self._read_stamp()
        if stamp in (self._stamp, None):  # an editor may remove the file for a moment while it saves
            return False
        self._stamp = stamp
        game = self.owner.plugins.load(self.source)
        self.show(game or Unavailable(game_id, "it no longer has a game's hooks"))
        self.flow.preferences.load()  # for its catalogues
        return True

    def show(self, game: Game | Unavailable) -> None:
        flow, board = self.flow, None
        try:
            if self._flags_apply and isinstance(game, Game):
                board = board_asked_for(game, self.options)
        except (UserError, Illegal) as error:
            game = Unavailable(game.id, str(error))
        flow.games[game.id] = game
        flow.launcher()
        if isinstance(game, Unavailable):
            log.error("%s is unavailable: %s", game.id, game.error, exc_info=game.fault)
            flow.open(game)
        elif board is not None:
            flow.deal(game, Job("generate", flow.visit.open_deal(self.dealer.deal(game, board))))
        elif self._position is None:
            flow.deal(game, Job("generate", flow.visit.open(game, untouched=False)))
        else:
            flow.deal(game, Job("generate", self._replay(game, self._position)), self._take_over)

    def _check_request(self) -> Game | None:
        """A file that does not load is no reason to stop: the window shows why."""
        source = next((each for each in self.owner.plugins.sources if each.id == self.options.game), None)
        if source is None or Path(source.origin).suffix != ".py":
            raise UserError("--watch reloads one file. Name it: pegbox play FILE.py --watch")
        self.source = source
        return None if isinstance(self.games.get(source.id), Unavailable) else super()._check_request()

    def _versions(self) -> dict[str, int | None]:
        return super()._versions() | {self.source.id: None}

    def _take_over(self, play: Play) -> None:
        self.flow.visit.take_over(play)
        self.flow.show_play(play)
        self._replayed = play.saved._replace(seconds=0)

    def _replay(self, game: Game, saved: Saved) -> Steps[Play]:
        """As far as the new rules allow. With no move made it is dealt again, to show an edited level."""
        board = boards.named(game, saved.board) or boards.default(game)
        if saved.begun or saved.board == GIVEN_PUZZLE:
            with suppress(Illegal):
                play = yield from Play.resume(game, saved, as_far_as_possible=True)
                if lost := saved.moves[len(play.moves) :]:
                    log.warning("Move %d no longer replays: %r", len(play.moves) + 1, lost[0])
                return play
        fresh = yield from self.dealer.deal(game, board, saved.number)
        # It takes the place of that save.
        fresh.key, fresh.asked, fresh.assisted = saved.key, saved.asked, True
        return fresh

    def _read_stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = Path(self.source.origin).stat()
            return status.st_mtime_ns, status.st_size
        return None
