"""The stack of screens, and the ways from one to the next."""

import logging
from collections.abc import Callable, Container
from functools import partial
from importlib import import_module
from types import ModuleType

from pegbox import Illegal
from pegbox import gettext as _
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.guard import Job
from pegbox.core.notices import Notices
from pegbox.core.play import Play
from pegbox.core.plugins import Unavailable
from pegbox.ui.kit.previews import Previews
from pegbox.ui.kit.screen import SLICE_SECONDS, Refused, Screen
from pegbox.ui.kit.widgets import Button, Run
from pegbox.ui.preferences import Preferences
from pegbox.ui.screens.launcher import Launcher
from pegbox.visit import Visit

log = logging.getLogger(__name__)


class Flow:
    """Every screen's Navigator. The bottom of the stack is the launcher or the game."""

    game: Game  # the last one opened
    blocked_initials: Container[str] = ()  # those that a kiosk's score tables do not take

    def __init__(
        self,
        games: dict[str, Game | Unavailable],
        visit: Visit,
        preferences: Preferences,
        previews: Previews,
        notices: Notices,
    ) -> None:
        self.games, self.visit, self.preferences, self.previews = games, visit, preferences, previews
        self.kiosk, self.notices = preferences.settings.kiosk, notices
        self.running = True
        self.stack: list[Screen] = [Launcher(self)]

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def board(self) -> Board:
        return self.visit.play.board if self.visit.play else boards.default(self.game)

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)

    def back(self) -> None:
        self.stack.pop()

    def ask(self, title: str, text: str, *choices: Button, way_back: Button | None = None) -> None:
        """A card whose first button leads back. Any of the `choices` closes it, and then runs."""

        def choose(run: Run) -> None:
            self.back()
            run()

        back = (way_back or Button("Back", _("Back"), self.back))._replace(primary=True)
        others = [choice._replace(run=partial(choose, choice.run)) for choice in choices]
        self.push(_screens("dialogs").Question(self, title, text, [back, *others]))

    def launcher(self, focused: Game | None = None) -> None:
        """Close any game, and show the cards."""
        self.visit.leave()
        self.stack = [Launcher(self, focused)]

    def quit(self) -> None:
        self.running = False

    def end_visit(self) -> None:
        """Give a kiosk's next visitor a clean start."""
        self.visit.end()
        self.preferences.load()
        self.launcher()

    def open(self, game: Game | Unavailable, *, daily: bool = False) -> None:
        if isinstance(game, Unavailable):
            text = _("It has a fault, which is in the log.") if self.kiosk.enabled else game.error
            self._tell(_("{game} is unavailable").format(game=game.id), text)
        elif daily:
            self.deal(game, Job("generate", self.visit.open_daily(game)))
        else:  # a card that says Play deals afresh
            self.deal(game, Job("generate", self.visit.open(game, untouched=False)))

    def deal(
        self,
        game: Game,
        job: Job[Play],
        then: Callable[[Play], object] | None = None,
        refused: Refused | None = None,
    ) -> None:
        """Work on `job`, behind a sign of progress if it is slow, and then play what it deals."""

        def finish() -> None:
            try:
                play = job.result()
            except Illegal as refusal:
                self.preferences.sound.cue("refusal")
                tell = refused or partial(self.ask, _("No puzzle this time"))
                tell(str(refusal) or _("That is not allowed."))
            else:
                (then or self._begin)(play)

        self.game = game
        if job.work(SLICE_SECONDS):
            finish()
        else:
            self.push(_screens("dialogs").Waiting(self, job, self.top, finish))

    def show_play(self, play: Play) -> None:
        self.stack = [_screens("game").GameScreen(self, play)]

    def show_fault(self, fault: Exception) -> None:
        log.error("%s: %s", self.game.id, fault, exc_info=fault)
        saved = self.visit.abandon()
        self.launcher(self.game)
        title = _("{game} had a problem").format(game=self.game.translate(self.game.title))
        self._tell(title, self.explain(fault, saved=saved))

    def explain(self, fault: Exception, *, saved: bool) -> str:
        """What the error card says."""
        words = _("That was the game's fault, not yours.")
        return f"{words} {_('Your last good move is saved.')}" if saved else words

    def new_game(self, *, ask: bool = True) -> None:
        """Give this game up for another on its board. Today's puzzle is kept, and leads to ordinary play."""
        game, play, board = self.game, self.visit.play, self.board
        lost, text = play.saved if play and not play.finished else None, _("This one will be lost.")
        if play and play.day:
            board = boards.ordinary(game, board)
            board = board if boards.on_offer(game, board.key) else boards.default(game)
            others = (saved for saved in self.visit.store.saves(game.id) if saved.place == (board.key, ""))
            lost, text = next(others, None) if ask else None, _("Your other unfinished game will be lost.")

        def deal() -> None:
            if play:
                self.visit.dealer.move_on(play)
            self.play_board(board, giving_up=lost.key if lost else "")

        if ask and lost and lost.begun:
            keep = Button("Keep playing", _("Keep playing"), self._back_to_game)
            self.ask(_("Start a new game?"), text, Button("New game", _("New game"), deal), way_back=keep)
        else:
            deal()

    def start_again(self) -> None:
        if (play := self.visit.play) and play.can_undo:
            play.undo(len(play.moves))
            self.show_play(play)

    def play_board(
        self, board: Board, refused: Refused | None = None, number: int | None = None, giving_up: str = ""
    ) -> None:
        """Its save, or else a new game. The open game keeps its own save, unless `giving_up` is its key."""
        dealing = self.visit.open_deal(self.visit.dealer.deal(self.game, board, number), giving_up)
        self.deal(self.game, Job("generate", dealing), refused=refused)

    def menu(self) -> None:
        self.push(_screens("menu").Menu(self))

    def help(self) -> None:
        self.push(_screens("menu").HelpScreen(self))

    def scores(self, games: list[Game]) -> None:
        self.push(_screens("scores").ScoreScreen(self, games))

    def initials(self) -> None:
        if (standing := self.visit.standing) and standing.score:
            words = _screens("scores").result_words(self.visit, self.game, standing.score)
            self.push(_screens("keypad").Initials(self, standing.place, words))

    def choose_board(self) -> None:
        self.push(_screens("choose_board").ChooseBoard(self))

    def custom_board(self) -> None:
        self.push(_screens("choose_board").CustomBoard(self))

    def play_number(self) -> None:
        self.push(_screens("keypad").PlayNumber(self))

    def languages(self) -> None:
        self.push(_screens("menu").Languages(self))

    def speak(self, code: str) -> None:
        self.preferences.choose("language", code)
        if self.visit.play:
            self.visit.play.reword()

    def _begin(self, play: Play) -> None:
        self.visit.begin(play)
        self.show_play(play)

    def _tell(self, title: str, text: str) -> None:
        self.ask(title, text, way_back=Button("All games", _("All games"), self.back))

    def _back_to_game(self) -> None:
        del self.stack[1:]


def _screens(module: str) -> ModuleType:
    """Imported when one is first opened, so that a launch waits only for the launcher."""
    return import_module(f"pegbox.ui.screens.{module}")
