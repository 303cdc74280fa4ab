"""One person's stay. Every change to a game is stored from here, and every Event is sent from here."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from pegbox import Event, Illegal
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault, Steps
from pegbox.core.play import Play
from pegbox.core.records import Saved, Usage
from pegbox.store.store import Store

if TYPE_CHECKING:
    from pegbox.store.scores import Score

log = logging.getLogger(__name__)


class Clock:
    def now(self) -> float:
        """Seconds that only go forward, for timing: a Pi's date can jump at any moment."""
        return time.monotonic()

    def local(self) -> datetime:
        """The date and time here."""
        if hasattr(time, "tzset"):
            time.tzset()  # the machine's time zone may have changed since the start
        return datetime.fromtimestamp(time.time()).astimezone()


class Standing(NamedTuple):
    """What the store has to say about a game that has ended."""

    seconds: float
    place: int = 0  # in the top ten, or else 0
    score: "Score | None" = None
    streak: int = 0


class Visit:
    def __init__(
        self,
        store: Store,
        dealer: Dealer,
        clock: Clock,
        announce: Callable[[Event], None],
        period: str = "all",
    ) -> None:
        self.store, self.dealer, self.clock = store, dealer, clock
        self.period = period  # of the score table that places are given in
        self.play: Play | None = None
        self.standing: Standing | None = None
        self._announce = announce
        self._first_boards: dict[str, Board] = {}
        self._started: set[str] = set()  # the games that this visitor has made a move in
        self._stored: Saved | None = None  # the play as it was last stored, or opened
        self._shown = False  # whether it has been painted
        self._counted_at = clock.now()
        self._away = 0.0  # seconds on the game's clock that are yet to be left out of the usage

    def today(self) -> str:
        return self.clock.local().date().isoformat()

    def since(self, period: str) -> datetime | None:
        """When this "day" or "week" began here; None for "all"."""
        day = self.clock.local().date()
        day -= timedelta(day.weekday() if period == "week" else 0)
        return None if period == "all" else datetime(day.year, day.month, day.day).astimezone()

    def start_on(self, game: Game, board: Board) -> None:
        """Make this the board that every visitor gets first."""
        self._first_boards[game.id] = board

    def open(self, game: Game, *, untouched: bool = True) -> Steps[Play]:
        """The latest game that was begun; or else the last deal, if it may be `untouched`; or a new one."""
        for saved in sorted(self.store.saves(game.id), key=lambda saved: not saved.begun):
            wanted = saved.begun or (untouched and (saved.asked or boards.on_offer(game, saved.board)))
            if wanted and (play := (yield from self._resume(game, saved))):
                return play
        last = boards.named(game, self.store.recall(f"board.{game.id}"))
        if last and self.dealer.seed is None and boards.on_offer(game, last.key):
            try:
                return (yield from self.dealer.deal(game, last))
            except Illegal:
                pass  # a newer plugin refuses it
        return (yield from self.dealer.deal(game, self._first_boards.get(game.id) or boards.default(game)))

    def open_daily(self, game: Game) -> Steps[Play]:
        first_try = self.store.daily_state(game.id, day := self.today()) == "new"
        return self.open_deal(self.dealer.deal_daily(game, day, first_try=first_try))

    def open_deal(self, dealing: Steps[Play], giving_up: str = "") -> Steps[Play]:
        """What is dealt, unless there is a save in its place. The one whose key is `giving_up` goes."""
        play = yield from dealing
        for saved in self.store.saves(play.game.id, daily=bool(play.day)):
            worth_keeping = saved.begun or saved.hints or saved.day
            if worth_keeping and saved.place == play.saved.place and saved.key != giving_up:
                play = (yield from self._resume(play.game, saved)) or play
                break
        play.replaces = giving_up
        return play

    def begin(self, play: Play) -> None:
        """Make it the game in progress. Nothing is written until it has been painted."""
        self.leave()
        self.play, self._stored, self._shown = play, play.saved, False
        self._counted_at, self._away = self.clock.now(), 0  # dealing it was not the player's time
        play.reword()

    def take_over(self, play: Play) -> None:
        """Go on with a game under reloaded rules. Its save stays until the player changes something."""
        self.play, self._stored, self._shown = play, play.saved, True
        self._look_up_standing(play)

    def count_time(self, *, watching: bool) -> None:
        now = self.clock.now()
        if self.play is not None and watching:
            self.play.pass_time(now - self._counted_at)
        self._counted_at = now

    def was_away(self, seconds: float) -> None:
        """Nobody played for this long, though the game's clock ran."""
        self._away += seconds

    def commit(self) -> None:
        """Store whatever has changed, now that it has been painted."""
        if (play := self.play) is None or (before := self._stored) is None:
            return
        saved, first, self._shown = play.saved, not self._shown, True
        if first or saved._replace(seconds=before.seconds) != before:
            self._write(play, before, saved)
            self._look_up_standing(play)
        if first and not (play.asked or play.day):
            self.store.remember(f"board.{saved.game}", saved.board)

    def sign(self, initials: str) -> None:
        if self.play is not None:
            self.store.scores.sign(self.play.key, initials)
            self._look_up_standing(self.play)

    def leave(self) -> None:
        """Close the game, saving the time since its last change."""
        play, before = self.play, self._stored
        self.play = self.standing = None
        if play and before and self._shown and before.begun and not play.finished:
            saved = before._replace(seconds=play.saved.seconds)
            self.store.commit(
                saved, self.clock.local(), usage=Usage(seconds=self._time_played(before, saved))
            )

    def abandon(self) -> bool:
        """Close the game after its plugin's fault, and return whether it has a save.

        What could not be shown once is not tried again.
        """
        play, self.play, self.standing = self.play, None, None
        if play is not None and not self._shown:
            self.store.archive(play.key, "unpaintable")
            if self.store.recall(f"board.{play.game.id}") == play.board.key:
                self.store.remember(f"board.{play.game.id}", "")
        return bool(play and self._shown and self._stored and self._stored.begun)

    def end(self) -> None:
        """The visitor has gone: forget their games and choices. The time since they left was no play."""
        self.play = self.standing = None
        self._started.clear()
        self.dealer.restart()
        self.store.forget_visitor()
        self._announce(Event("idle"))

    def _resume(self, game: Game, saved: Saved) -> Steps[Play | None]:
        if self.play and self.play.key == saved.key:
            return self.play
        if saved.version != game.version:
            self.store.archive(saved.key, "changed")
            return None
        try:
            return (yield from Play.resume(game, saved))
        except (Illegal, PluginFault) as error:
            log.warning("A save of %s does not replay: %s", game.id, error)
            self.store.archive(saved.key, "unplayable")
            return None

    def _write(self, play: Play, before: Saved, saved: Saved) -> None:
        started = _has_moved(saved) and not _has_moved(before)
        result = play.result if not play.playing and saved.moves != before.moves else None
        usage = Usage(
            visits=started and not self._started,
            game_visits=started and saved.game not in self._started,
            started=started,
            won=bool(result and result.won),
            hints=(saved.hints or 0) - (before.hints or 0),
            seconds=self._time_played(before, saved),
        )
        self.store.commit(
            saved,
            self.clock.local(),
            finished=play.finished,
            result=result,
            replaces=play.replaces,
            usage=usage,
        )
        self._stored = saved
        if play.finished:
            self.dealer.move_on(play)
        if started:
            self._started.add(saved.game)
            self._announce(Event("started", game=saved.game, board=saved.board, assisted=play.assisted))
        if result:
            kind = "won" if result.won else "lost"
            self._announce(
                Event(kind, game=saved.game, board=saved.board, score=result.score, assisted=play.assisted)
            )

    def _time_played(self, before: Saved, saved: Saved) -> float:
        """A game's time counts once it has had a move."""
        if not _has_moved(saved):
            return 0
        away, self._away = self._away, 0
        return max(0, saved.seconds - (before.seconds if _has_moved(before) else 0) - away)

    def _look_up_standing(self, play: Play) -> None:
        if play.playing:
            self.standing = None
            return
        place, score = self.store.scores.place(play.key, self.since(self.period)) or (0, None)
        streak = self.store.streak(play.game.id, self.clock.local().date()) if play.day else 0
        self.standing = Standing(
            self.standing.seconds if self.standing else play.seconds, place, score, streak
        )


def _has_moved(saved: Saved) -> bool:
    return bool(saved.moves or saved.undone)
