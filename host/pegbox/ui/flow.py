"""The stack of screens, and the ways from one to the next."""

import logging
from collections.abc import Callable
from functools import partial

from pegbox import Illegal, language
from pegbox import gettext as _
from pegbox.config.settings import KioskSettings
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.jobs import Job, Steps
from pegbox.core.play import Play
from pegbox.core.plugins import Unavailable
from pegbox.core.records import DAILY
from pegbox.ui import score_sheets
from pegbox.ui.kit import icons
from pegbox.ui.kit.previews import Previews
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, LanguageSwitch, Run
from pegbox.ui.preferences import Preferences
from pegbox.ui.screens.choose_board import ChooseBoard, CustomBoard
from pegbox.ui.screens.game import GameScreen, Links
from pegbox.ui.screens.help import HelpScreen
from pegbox.ui.screens.keypad import Initials, PlayNumber, Refused
from pegbox.ui.screens.launcher import Card, Launcher
from pegbox.ui.screens.menu import Menu
from pegbox.ui.screens.question import Question
from pegbox.ui.screens.scores import ScoreScreen
from pegbox.ui.screens.waiting import SLICE_SECONDS, Waiting
from pegbox.visit import Visit

log = logging.getLogger(__name__)


class Flow:
    """The bottom of the stack is the launcher or the game. `for_author` puts a fault on its card."""

    def __init__(
        self,
        games: dict[str, Game | Unavailable],
        visit: Visit,
        preferences: Preferences,
        previews: Previews,
        kiosk: KioskSettings,
        is_rude: Callable[[str], bool] = lambda initials: False,
        *,
        for_author: bool = False,
    ) -> None:
        self.games, self.visit, self.preferences = games, visit, preferences
        self.running = True
        self.openers: dict[str, Run] = {}  # by game: what its card does instead of the usual
        self._previews, self._kiosk, self._is_rude, self._for_author = previews, kiosk, is_rude, for_author
        self._game: Game | None = None  # the last one opened
        self._stack: list[Screen] = []
        self._languages = LanguageSwitch(
            preferences.languages, language.current, self._speak, self._list_languages
        )
        self.launcher()

    @property
    def top(self) -> Screen:
        return self._stack[-1]

    def push(self, screen: Screen) -> None:
        self._stack.append(screen)

    def pop(self) -> None:
        self._stack.pop()

    def launcher(self, *, afresh: bool = False) -> None:
        """Close any game, and show the cards. The focus is on that game's, unless `afresh`."""
        self.visit.leave()
        store, today = self.visit.store, self.visit.today()
        begun, unfinished, cards = store.begun(), store.begun(daily=True), []
        for game in self.games.values():
            if isinstance(game, Unavailable):
                cards.append(Card(game, False, partial(self.show_unavailable, game)))
                continue
            opener = partial(self._open, game, self.visit.open, resume=game.id in begun)
            card = Card(game, game.id in begun, self.openers.get(game.id, opener))
            if game.traits.daily and not self._kiosk.enabled:  # a kiosk's last visitor has seen the answer
                done = store.tried(game.id, today) and unfinished.get(game.id) != today
                card = card._replace(
                    open_daily=partial(self._open, game, self.visit.open_daily), daily_done=done
                )
            cards.append(card)
        first = next((index for index, card in enumerate(cards) if card.game is self._game and not afresh), 0)
        self._stack = [Launcher(cards, first, self._previews, self._launcher_buttons, self._languages)]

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
                (refused or self._show_refusal)(str(refusal) or _("That is not allowed."))
            else:
                (then or self.begin)(play)

        self._game = game
        if job.work(SLICE_SECONDS):
            finish()
        else:
            menu = partial(
                self._menu, game, self.visit.play.board if self.visit.play else boards.default(game)
            )
            self.push(Waiting(job, game, self.top, self._closing(finish), menu, self.pop))

    def begin(self, play: Play, *, reloaded: bool = False) -> None:
        game, board, visit = play.game, play.board, self.visit
        self._game = game
        (visit.take_over if reloaded else visit.begin)(play)
        links = Links(
            menu=partial(self._menu, game, board),
            help=partial(self._help, game),
            choose_board=partial(self._choose_board, game, board) if boards.has_choice(game) else None,
            new_game=partial(self._new_game, game, board),
            play=partial(self._new_game, game, ask=False),
            sign=partial(self._sign, lambda: None) if self._kiosk.initials else None,
            standing=lambda: visit.standing,
            cue=self.preferences.sound.cue,
            now=visit.clock.now,
        )
        self._stack = [GameScreen(play, links)]

    def show_fault(self, fault: Exception) -> None:
        game = self._game
        assert game is not None
        log.error("%s: %s", game.id, fault, exc_info=fault)
        daily = bool(self.visit.play and self.visit.play.day)
        self.visit.abandon()
        self.launcher()
        sentences = [_("That was the game's fault, not yours.")]
        if game.id in self.visit.store.begun(daily=daily):
            sentences.append(_("Your last good move is saved."))
        title = _("{game} had a problem").format(game=game.translate(game.title))
        self._tell(title, str(fault) if self._for_author else " ".join(sentences))

    def show_unavailable(self, game: Unavailable) -> None:
        text = _("It has a fault, which is in the log.") if self._kiosk.enabled else game.error
        self._tell(_("{game} is unavailable").format(game=game.id), text)

    def _tell(self, title: str, text: str) -> None:
        self.push(Question(title, text, [Button("All games", _("All games"), self.pop, primary=True)]))

    def _show_refusal(self, words: str) -> None:
        self.push(
            Question(_("No puzzle this time"), words, [Button("Back", _("Back"), self.pop, primary=True)])
        )

    def _closing(self, then: Run) -> Run:
        """Closes the top screen first."""

        def close() -> None:
            self.pop()
            then()

        return close

    def _open(self, game: Game, opener: Callable[..., Steps[Play]], **how: bool) -> None:
        self.deal(game, Job("generate", opener(game, **how)))

    def _new_game(self, game: Game, board: Board, *, ask: bool = True) -> None:
        if board.key == DAILY:
            board = boards.ordinary(game, board)
            board = board if boards.on_offer(game, board.key) else boards.default(game)
        job = Job("generate", self.visit.dealer.deal(game, board))
        self._give_up(game, partial(self.deal, game, job), ask=ask)

    def _try_board(self, game: Game, board: Board, number: int | None, refused: Refused) -> None:
        """Deal first, so that nobody is asked to give a game up for a board that is then refused."""
        job = Job("generate", self.visit.dealer.deal(game, board, number))
        self.deal(game, job, lambda play: self._give_up(game, partial(self.begin, play)), refused)

    def _give_up(self, game: Game, then: Run, *, ask: bool = True) -> None:
        """Make way for a new game, asking first if that loses one."""
        play = self.visit.play
        if play and not play.day:
            lost, text = play.saved if ask and not play.finished else None, _("This one will be lost.")
        else:  # today's puzzle is kept, but the ordinary game's save is not
            lost, text = self.visit.store.load(game.id), _("Your other unfinished game will be lost.")
        if lost is None or not lost.begun:
            self._leave(then)
            return

        def agree() -> None:
            self.visit.give_up(lost.key)
            self._leave(then)

        keep = Button("Keep playing", _("Keep playing"), self._back_to_game, primary=True)
        new = Button("New game", _("New game"), self._closing(agree))
        self.push(Question(_("Start a new game?"), text, [keep, new]))

    def _back_to_game(self) -> None:
        del self._stack[1:]

    def _leave(self, then: Run) -> None:
        standing = self.visit.standing
        if self._kiosk.initials and standing and standing.score and not standing.score.initials:
            self._sign(then)
        else:
            then()

    def _sign(self, then: Run) -> None:
        play, standing, close = self.visit.play, self.visit.standing, self._closing(then)
        assert play and standing and standing.score

        def save(initials: str) -> bool:
            if self._is_rude(initials):
                return False
            self.visit.sign(initials)
            close()
            return True

        self.push(
            Initials(standing, score_sheets.result_words(self.visit, play.game, standing.score), save, close)
        )

    def _menu(self, game: Game, board: Board) -> None:
        preferences, desktop = self.preferences, not self._kiosk.enabled

        def buttons() -> list[Button]:
            sound = _("Sound: off") if preferences.sound.muted else _("Sound: on")
            themes = {
                "dark": _("Theme: dark"),
                "light": _("Theme: light"),
                "contrast": _("Theme: high contrast"),
            }
            offers = (
                (True, Button("Resume", _("Resume"), self.pop, primary=True, focus=True)),
                (True, Button("New game", _("New game"), partial(self._new_game, game, board))),
                (
                    boards.has_choice(game),
                    Button("Choose board", _("Choose board"), partial(self._choose_board, game, board)),
                ),
                (True, Button("Help", _("Help"), partial(self._help, game))),
                (game.scored, Button("Scores", _("Scores"), partial(self._scores, [game]))),
                (True, Button("Sound", sound, preferences.toggle_mute)),
                (True, Button("All games", _("All games"), partial(self._leave, self.launcher))),
                (desktop, Button("Quit", _("Quit"), self._quit)),
                (desktop, Button("Theme", themes[preferences.theme], preferences.next_theme)),
            )
            return [button for offered, button in offers if offered]

        titles = lambda: (game.translate(game.title), boards.title(game, board.key))  # noqa: E731
        self.push(Menu(titles, buttons, self.pop, self._languages))

    def _launcher_buttons(self) -> list[Button]:
        games, muted = (
            [game for game in self.games.values() if isinstance(game, Game)],
            self.preferences.sound.muted,
        )
        labels = _("Mute"), _("Unmute")
        sound = Button(
            "Sound", labels[muted], self.preferences.toggle_mute, icon=icons.muted if muted else icons.sound
        )
        return [
            Button("Scores", _("Scores"), partial(self._scores, games), icon=icons.podium),
            sound._replace(other_labels=labels),
            *[Button("Quit", _("Quit"), self._quit, icon=icons.power)] * (not self._kiosk.enabled),
        ]

    def _quit(self) -> None:
        self._leave(self.stop)

    def stop(self) -> None:
        self.running = False

    def _help(self, game: Game) -> None:
        self.push(HelpScreen(game, self.visit.clock.now, self.pop, keyboard=not self._kiosk.enabled))

    def _scores(self, games: list[Game]) -> None:
        look_up = partial(score_sheets.sheet, self.visit, self._is_rude)
        self.push(ScoreScreen(score_sheets.tables(self.visit, games), self.visit.period, look_up, self.pop))

    def _choose_board(self, game: Game, current: Board) -> None:
        def choose(board: Board | None) -> None:
            if board is not None:
                self._new_game(game, board)
                return
            start = lambda board, refused: self._try_board(game, board, None, refused)  # noqa: E731
            self.push(CustomBoard(game, current.options, start, self.pop))

        numbered = boards.numbered(game, current)
        number = partial(self.push, PlayNumber(game, numbered, partial(self._try_board, game), self.pop))
        won = self.visit.store.ticks(game.id)
        self.push(
            ChooseBoard(
                game, current.key, won, self._previews, choose, number if numbered else None, self.pop
            )
        )

    def _list_languages(self) -> None:
        def buttons() -> list[Button]:
            return [b._replace(run=self._closing(b.run), focus=b.primary) for b in self._languages.buttons]

        self.push(Menu(lambda: (_("Language"), ""), buttons, self.pop))

    def _speak(self, code: str) -> None:
        self.preferences.speak(code)
        if isinstance(self._stack[0], GameScreen):
            self._stack[0].reword()
