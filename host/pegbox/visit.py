"""One person's stay. Every change to a game is stored from here, and every Event is sent from here."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from pegbox import Event, Illegal
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.clock import Clock
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.jobs import Steps
from pegbox.core.play import Play
from pegbox.core.records import GIVEN_PUZZLE, Saved, Usage
from pegbox.store.scores import Score
from pegbox.store.store import Store

log = logging.getLogger(__name__)


class Standing(NamedTuple):
    """What the store has to say about a game that has ended."""

    seconds: float
    place: int = 0  # in the top ten, or else 0
    score: Score | None = None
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
        self._stored: Saved | None = None  # the play as the store has it
        self._resumed: Saved | None = None  # the last save that was read
        self._shown = False  # whether the play has been painted
        self._given_up: str | None = None
        self._counted_at = clock.now()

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

    def open(self, game: Game, *, resume: bool = True) -> Steps[Play]:
        """The unfinished game; else a new one, on the board last chosen."""
        saved = self.store.load(game.id) if resume else None
        wanted = saved and (saved.begun or saved.board == GIVEN_PUZZLE or boards.on_offer(game, saved.board))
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
        day = self.today()
        if play := (yield from self._resume(game, self.store.load_daily(game.id, day))):
            return play
        return (yield from self.dealer.deal_daily(game, day, first_try=not self.store.tried(game.id, day)))

    def begin(self, play: Play) -> None:
        """Make it the game in progress, giving up any other. Nothing is written until it has been painted."""
        given_up = self.play.key if self.play and not self.play.day else self._given_up
        if self.play and self.play.day:
            self.leave()  # today's puzzle has a save of its own, and is never given up
        self._given_up = given_up
        self._stored = self._resumed if self._resumed and self._resumed.key == play.key else None
        self.play, self.standing, self._shown = play, None, False
        self._counted_at = self.clock.now()  # dealing it was not the player's time
        self.dealer.confirm(play)
        play.reword()

    def give_up(self, key: str) -> None:
        """Let the next new game take the place of this save, though it is not the game in progress."""
        self._given_up = key

    def take_over(self, play: Play) -> None:
        """Go on with a game under reloaded rules. Its save stays until the player changes something."""
        self.play, self._stored, self._shown, self._given_up = play, play.saved, True, None
        self._look_up_standing(play)

    def count_time(self, *, watching: bool) -> None:
        now = self.clock.now()
        if self.play is not None and watching:
            self.play.pass_time(now - self._counted_at)
        self._counted_at = now

    def commit(self) -> None:
        """Store whatever has changed, now that it has been painted."""
        if (play := self.play) is None:
            return
        before, saved, first, self._shown = self._stored, play.saved, not self._shown, True
        changed = before is None or saved._replace(seconds=before.seconds) != before
        if changed:
            self._write(play, before or saved._replace(moves=(), undone=()), saved)
        if before is None and self.dealer.seed is None and saved.board != GIVEN_PUZZLE and not play.day:
            self.store.remember(f"board.{saved.game}", saved.board)
        if changed or first:
            self._look_up_standing(play)

    def sign(self, initials: str) -> None:
        if self.play is not None:
            self.store.scores.sign(self.play.key, initials)
            self._look_up_standing(self.play)

    def leave(self) -> None:
        """Close the game, saving the time since its last change."""
        play, before = self.play, self._stored
        self.play = self.standing = self._given_up = None
        if play is not None and before is not None and before.begun and not play.finished:
            saved = before._replace(seconds=play.saved.seconds)
            self.store.commit(saved, self.clock.local(), usage=Usage(seconds=_time_played(before, saved)))

    def abandon(self) -> None:
        """Close the game after its plugin's fault. What could not be shown once is not tried again."""
        play, self.play, self.standing, self._given_up = self.play, None, None, None
        if play is None or self._shown:
            return
        if self._stored is not None:
            self.store.archive(play.game.id, "unpaintable", daily=bool(play.day))
        if self.store.recall(f"board.{play.game.id}") == play.board.key:
            self.store.remember(f"board.{play.game.id}", "")

    def end(self, game_ids: Iterable[str]) -> None:
        """The visitor has gone: forget their games and choices. The time since they left was no play."""
        self.play = self.standing = None
        self._started.clear()
        self.dealer.restart()
        self.store.forget_visitor(game_ids)
        self._announce(Event("idle"))

    def _resume(self, game: Game, saved: Saved | None) -> Steps[Play | None]:
        if saved is None:
            return None
        if saved.version != game.version:
            self.store.archive(game.id, "changed", daily=bool(saved.day))
            return None
        try:
            play = yield from Play.resume(game, saved)
        except (Illegal, PluginFault) as error:
            log.warning("The save of %s does not replay: %s", game.id, error)
            self.store.archive(game.id, "unplayable", daily=bool(saved.day))
            return None
        self._resumed = play.saved
        return play

    def _write(self, play: Play, before: Saved, saved: Saved) -> None:
        started = _has_moved(saved) and not _has_moved(before)
        result = play.result if not play.playing and saved.moves != before.moves else None
        usage = Usage(
            visits=started and not self._started,
            game_visits=started and saved.game not in self._started,
            started=started,
            won=bool(result and result.won),
            hints=(saved.hints or 0) - (before.hints or 0),
            seconds=_time_played(before, saved),
        )
        self.store.commit(
            saved,
            self.clock.local(),
            finished=play.finished,
            result=result,
            replaces=None if self._stored else self._given_up,
            usage=usage,
        )
        self._stored, self._given_up = saved, None
        if started:
            self._started.add(saved.game)
            self._announce(Event("started", game=saved.game, board=saved.board, assisted=play.assisted))
        if result:
            kind = "won" if result.won else "lost"
            self._announce(
                Event(kind, game=saved.game, board=saved.board, score=result.score, assisted=play.assisted)
            )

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


def _time_played(before: Saved, saved: Saved) -> float:
    """A game's time counts once it has had a move."""
    return saved.seconds - (before.seconds if _has_moved(before) else 0) if _has_moved(saved) else 0
