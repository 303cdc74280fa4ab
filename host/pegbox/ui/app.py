"""What the player has in front of them, and the ways from one screen to the next."""

import logging
import time
from collections.abc import Callable, Mapping
from math import inf

from pegbox import Action, Illegal
from pegbox.config.settings import Settings
from pegbox.core.boards import Board
from pegbox.core.dealer import Dealer
from pegbox.core.deaths import Deaths
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.plugins import Unavailable
from pegbox.core.session import Session
from pegbox.devices.controls import Hover, Input, Lift, Press, Tap
from pegbox.devices.display import Display
from pegbox.devices.sound import Sound
from pegbox.store.saves import Store
from pegbox.ui.kit.stage import Stage
from pegbox.ui.kit.widgets import Button
from pegbox.ui.previews import Previews
from pegbox.ui.screens.base import Screen
from pegbox.ui.screens.game import GameScreen
from pegbox.ui.screens.initials import Initials
from pegbox.ui.screens.launcher import Launcher
from pegbox.ui.screens.question import Message, Question

log = logging.getLogger(__name__)


class App:
    def __init__(
        self,
        games: Mapping[str, Game | Unavailable],
        store: Store,
        dealer: Dealer,
        deaths: Deaths,
        display: Display,
        settings: Settings,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.games, self.store, self.dealer = games, store, dealer
        self.display, self.settings, self.clock = display, settings, clock
        self.previews, self.stage = Previews(deaths), Stage()
        self.sound = Sound(settings.sound.volume, muted=settings.sound.mute or bool(store.recall("mute")))
        self.warnings: list[str] = []  # shown for as long as the program runs
        # Whether the panel is connected; None if none was asked for.
        self.panel = False if settings.panel.port else None
        self.running = True
        self.fault: Exception | None = None  # the latest, for a test to raise
        self.stale = True  # the picture must be painted again
        self.session: Session | None = None
        self.unsaved = False
        self.screen: Screen = Launcher(self)
        self._game: Game | None = None  # the one that a fault would belong to
        self._given_up: Session | None = None
        self._just_resumed = False
        self._news_seen = 0
        self._counted_at = clock()

    def settle(self, work: Callable[[], object]) -> None:
        """Do `work`, paint, and only then save: a state that cannot be painted never replaces a good one."""
        now = self.clock()
        if self.session is not None and self.session.playing:
            self.session.seconds += now - self._counted_at
        self._counted_at = now
        try:
            work()
            self._paint()
            self._save()
        except (PluginFault, Illegal) as fault:
            self._crash(fault)
        self._paint()

    def handle(self, event: Input) -> None:
        stage, screen = self.stage, self.screen
        if isinstance(event, Hover):
            self.stale |= stage.target_at(event.point) != stage.target_at(stage.pointer)
            stage.pointer = event.point
            return
        if isinstance(event, Lift):
            self.stale |= stage.pressed is not None
            stage.pressed = None
            return
        self.stale = True
        if isinstance(event, Tap):
            stage.changed_at, stage.pressed = -inf, stage.target_at(event.point)
            screen.focus.hide(at=stage.pressed)
            if stage.pressed is not None:
                screen.act(stage.pressed.action)
        elif isinstance(event, Press):
            stage.changed_at, stage.pointer = -inf, None
            if event.button == "QUIT" and not self.settings.kiosk.enabled:
                self.running = False
            elif event.button == "FULLSCREEN" and not self.settings.kiosk.enabled:
                self.display.toggle_fullscreen()
            elif not (event.letter and screen.type(event.letter)):
                screen.press(event.button)

    def lights(self) -> tuple[str, str, str]:
        """The panel's phase, live buttons and lamps."""
        if self.session is None:
            return "IDLE", "", ""
        status = self.session.status
        actions = [target.action for target in self.stage.frame.targets if target.live]
        live = "".join(str(peg) for peg in range(1, 9) if Action("peg", peg) in actions)
        return "PLAY" if self.session.playing else status.phase.upper(), live, status.lamps

    def go(self, screen: Screen) -> None:
        self.screen, self.stale = screen, True
        self.stage.pressed = None
        del self.store.db.news[: self._news_seen]
        self._news_seen = 0

    def open(self, game: Game, board: Board | None = None, *, resume: bool = True) -> None:
        """Go straight into a game: a new one on `board`, else the unfinished one, else a new one."""
        self._game = game
        resumed = self.store.resume(game) if resume and not board else None
        self.session = resumed or (self.dealer.deal(game, board) if board else self.dealer.deal_usual(game))
        self._just_resumed, self.unsaved = resumed is not None, resumed is None
        if board:
            self.dealer.choose(self.session)
        self.go(GameScreen(self, self.session))

    def new_game(self, session: Session, board: Board, *, ask: bool = True) -> None:
        def start() -> None:
            self.open(session.game, board)
            self._given_up = session

        if ask and session.begun and not session.finished:
            keep = Button("Keep playing", lambda: self.go(GameScreen(self, session)), primary=True)
            new = Button("New game", lambda: self._leave(start))
            self.go(Question(self, self.screen, "Start a new game?", "This one will be lost.", [keep, new]))
        else:
            self._leave(start)

    def all_games(self) -> None:
        def go() -> None:
            self.close_session()
            self.go(Launcher(self, at=self._game))

        self._leave(go)

    def quit(self) -> None:
        self._leave(lambda: setattr(self, "running", False))

    def toggle_mute(self) -> None:
        self.sound.muted = not self.sound.muted
        self.store.remember("mute", "yes" if self.sound.muted else "")
        self.sound.cue("place")

    def close_session(self) -> None:
        """Save the time spent since the last press."""
        if self.session is not None and self.session.playing and self.session.begun:
            self.store.keep_time(self.session)
        self.session = None

    def _leave(self, then: Callable[[], None]) -> None:
        session = self.session
        asking = session and not session.playing and self.settings.kiosk.initials
        entry = self.store.scores.place(session) if session and asking else None
        if session and entry and not entry[1].initials:
            self.go(Initials(self, session, entry[0], then))
        else:
            then()

    def _notices(self) -> list[str]:
        return [notice for notice in (*self.warnings, self.store.db.trouble, *self.store.db.news) if notice]

    def _paint(self) -> None:
        if self.stale:
            self.stage.paint(
                self.display.picture, self.screen.paint, self.screen.focus, self._notices(), self.clock()
            )
            self.stale = self._just_resumed = False
            self._news_seen = len(self.store.db.news)

    def _save(self) -> None:
        if self.session is None or not self.unsaved:
            return
        notices = self._notices()
        if self._given_up is not None:
            self.store.discard(self._given_up)
        self.store.keep(self.session)
        self._given_up, self.unsaved = None, False
        # The result bar gives the place in the score table, which is known only now.
        self.stale = not self.session.playing or notices != self._notices()

    def _crash(self, fault: Exception) -> None:
        game = self._game
        assert game is not None
        log.error("%s: %s", game.id, fault, exc_info=fault)
        self.session = self._given_up = None
        self.fault = fault
        if self._just_resumed:
            self.store.archive(game.id, "it could not be shown")
        self._just_resumed = False
        text = "That was the game's fault, not yours."
        if game.id in self.store.begun():
            text += " Your last good move is saved."
        self.go(Message(self, Launcher(self, at=game), f"{game.title} had a problem", text))
