"""Builds the parts of the host and joins them. `pegbox play` and `Player` both start here."""

import logging
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pegbox import language
from pegbox.config import folders
from pegbox.config.owner import OwnersFolder, summary
from pegbox.config.settings import KioskSettings, Settings
from pegbox.core.boards import Board
from pegbox.core.crashes import Crashes
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.guard import Job, PluginFault
from pegbox.core.listeners import Listeners
from pegbox.core.notices import Notices
from pegbox.core.play import Play
from pegbox.core.plugins import Unavailable, require_known
from pegbox.devices.waiting import Waiter
from pegbox.devices.window import Display
from pegbox.errors import NoScreen, UserError
from pegbox.options import board_asked_for, check_daily, for_preview, with_flags
from pegbox.store.database import claim
from pegbox.store.store import Store
from pegbox.ui.flow import Flow
from pegbox.ui.kit.previews import Previews
from pegbox.ui.kit.sprites import window_icon
from pegbox.ui.loop import Loop
from pegbox.ui.preferences import Preferences
from pegbox.visit import Clock, Visit

log = logging.getLogger(__name__)
_FIRST_DEAL_SECONDS = 1.0  # a slower one goes on behind a sign of progress


class App:
    """Making one refuses bad input, before a window opens or a save changes.

    Tests give a `clock` of their own. The system's language and screen size are then ignored too.
    """

    flow_class = Flow

    def __init__(self, options: Namespace, clock: Clock | None = None) -> None:
        self.options, self.data = options, folders.data_folder(options.data)
        with ExitStack() as parts:
            if options.preview:
                from tempfile import TemporaryDirectory  # here, to keep it out of other launches

                self.data = Path(parts.enter_context(TemporaryDirectory(prefix="pegbox-preview-")))
            parts.enter_context(claim(self.data))
            self.owner = OwnersFolder(options.config, options.plugin, Crashes(self.data))
            self.settings = with_flags(self.owner.settings, options)
            if options.preview:
                self.settings = for_preview(self.settings, options)
            self.notices = Notices(public=self.settings.kiosk.enabled)
            self._check_folder()
            self.dealer = Dealer(options.seed)
            self._board: Board | None = None  # that the flags ask for
            self._deal: Job[Play] | None = None
            self.game = self._check_request()
            self._join(parts, clock)
            self._parts = parts.pop_all()

    def run(self, stopped: Callable[[], bool]) -> None:
        """Play until the player quits, or `stopped` says so."""
        with closing(Waiter()) as waiter:
            if self._wait_for_screen(stopped):
                self.start(waiter.wake)
                while not stopped() and self.flow.running:
                    waiter.wait(self.loop.turn())

    def start(self, wake: Callable[[], None]) -> None:
        """Show the first frame in the open window. The panel's thread calls `wake` when it has news."""
        self.loop.start(self._open_game)
        if port := self.settings.panel.port:
            from pegbox.panel.link import Panel  # here, since most runs have none

            self.loop.connect(self._parts.enter_context(closing(Panel(port, self.settings.panel.baud, wake))))

    def close(self) -> None:
        self._parts.close()

    def _open_game(self) -> None:
        """The one that the options name, if they name one."""
        if game := self.game:
            visit = self.flow.visit
            if self._deal:
                job = Job("generate", visit.open_deal(self._deal.steps()))
            else:
                job = Job("generate", visit.open_daily(game) if self.options.daily else visit.open(game))
                job.work(_FIRST_DEAL_SECONDS)
            self.flow.deal(game, job)

    def _check_folder(self) -> None:
        """A mistake of the owner's stops the start, except that --kiosk shows it and plays on."""
        owner = self.owner
        mistakes = owner.mistakes + (owner.unknown_games if self.settings.kiosk.enabled else [])
        if mistakes and not self.options.kiosk:
            raise UserError(summary(mistakes))
        if problems := mistakes + owner.unknown_languages:
            self.notices.post_mistake("config", summary(problems), lasting=True)
        for problem in problems:
            log.error("%s", problem)
        # A kiosk's list that names no installed game would leave it with nothing to show.
        games, listed = owner.plugins.games, self.settings.kiosk.games if self.settings.kiosk.enabled else ()
        self.games = {key: games[key] for name in listed for key in games if key.lower() == name} or games

    def _check_request(self) -> Game | None:
        """The game that the options name. Its board is dealt now, so that a refusal ends the command."""
        options, game = self.options, None
        if options.game is not None:
            game = self.owner.plugins.pick(options.game)
            require_known(options.game, self.games)
        if options.daily:
            check_daily(game, options, self.settings)
        self._board = board_asked_for(game, options)
        if game and self._board:
            self._deal = Job("generate", self.dealer.deal(game, self._board))
            if self._deal.work(_FIRST_DEAL_SECONDS):
                with suppress(PluginFault):  # the window has a card for it
                    self._deal.result()
        return game

    def _join(self, parts: ExitStack, clock: Clock | None) -> None:
        options, owner, settings, plugins = self.options, self.owner, self.settings, self.owner.plugins
        code = options.language and language.require(options.language, owner.path, owner.homes)
        for game in self.games.values():
            if isinstance(game, Unavailable):
                log.error("%s is unavailable: %s", game.id, game.error, exc_info=game.fault)
        parts.callback(language.speak, "en")
        self.listeners = parts.enter_context(closing(Listeners(plugins.listeners)))
        store = parts.enter_context(closing(Store(self.data, self.notices, kiosk=settings.kiosk.enabled)))
        # An author who names files is trying them in turn, and the others are not missing.
        store.archive_incompatible_saves(self._versions(), archive_missing=not options.plugin)
        for game in (game for game in plugins.games.values() if isinstance(game, Game)):
            for preset in (preset for preset in game.presets if preset.puzzle is not None):
                store.follow_drawing(game.id, preset.id, str(preset.puzzle))
        visit = Visit(store, self.dealer, clock or Clock(), self.listeners.send, settings.kiosk.scores)
        preferences = Preferences(
            settings, owner, store, self.notices, flag=code, follow_system=clock is None
        )
        self.flow = self.flow_class(self.games, visit, preferences, Previews(plugins.crashes), self.notices)
        unsized = clock is None and options.size is None and settings.display.size == Settings().display.size
        # To the window and the keys that close it, a preview is a desktop.
        window = settings._replace(kiosk=KioskSettings()) if options.preview else settings
        display = Display(window, window_icon(preferences.look.theme), suit_desktop=unsized)
        self.loop = parts.enter_context(closing(Loop(self.flow, display, window)))
        if settings.kiosk.enabled:
            from pegbox.kiosk import rude  # here, since a desktop has no use for these
            from pegbox.kiosk.duty import Kiosk

            self.flow.blocked_initials = rude.BUILT_IN.union(settings.kiosk.blocked)
            kiosk = Kiosk(self.loop, preview=options.preview)
            self.loop.supervisors.append(parts.enter_context(closing(kiosk)))
            if self.game and self._board:
                visit.start_on(self.game, self._board)

    def _versions(self) -> dict[str, int | None]:
        """Of each plugin, for its saves to be compared with. None leaves them as they are."""
        games = self.owner.plugins.games
        return {name: game.version if isinstance(game, Game) else None for name, game in games.items()}

    def _wait_for_screen(self, stopped: Callable[[], bool]) -> bool:
        """Open the window, and return whether it is open. A kiosk waits: at boot its driver loads late."""
        told = False
        while not stopped():
            try:
                self.loop.display.open()
                return True
            except NoScreen as error:
                if self.options.preview or not self.settings.kiosk.enabled:
                    raise
                if not told:
                    cause = error.__cause__ or "none found"
                    log.warning("Waiting for a screen (%s). `pegbox doctor` checks it.", cause)
                told = True
                self.loop.notifier.send("EXTEND_TIMEOUT_USEC=60000000")
                time.sleep(0.5)
        return False
