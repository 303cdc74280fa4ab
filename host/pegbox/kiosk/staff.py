"""The way to the staff's screens, and the ways between them."""

from functools import partial
from math import inf
from pathlib import Path

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.devices.inputs import Down, Input, Move, Press, Up
from pegbox.kiosk import machine
from pegbox.kiosk.pin import Lock, PinPad
from pegbox.kiosk.score_editor import ScoreEditor
from pegbox.kiosk.staff_home import StaffHome
from pegbox.kiosk.usage_chart import UsageChart
from pegbox.store.scores import Score
from pegbox.ui import score_sheets
from pegbox.ui.flow import Flow
from pegbox.ui.kit.widgets import Button, Run
from pegbox.ui.screens.launcher import Launcher
from pegbox.ui.screens.question import Question

HOLD_SECONDS, MENU_PRESSES = 3, 5


class Staff:
    """With no PIN it never shows."""

    def __init__(self, flow: Flow, pin: str, data: Path) -> None:
        self.showing = False  # the PIN pad, or any screen behind it
        self.deadline = inf  # when the finger on the title will have been there long enough
        self._flow, self._visit, self._has_pin, self._data = flow, flow.visit, bool(pin), data
        self._lock = Lock(pin, flow.visit.clock.now)
        self._started_at = flow.visit.clock.now()
        self._menu_presses = 0

    def intercept(self, event: Input, now: float) -> bool:
        """Watch the launcher for a held title, and for MENU five times running."""
        launcher = self._flow.top
        if not (self._has_pin and isinstance(launcher, Launcher)):
            return False
        match event:
            case Down(point) if launcher.title_area.collidepoint(point):
                self.deadline = now + HOLD_SECONDS
            case Move(point) if launcher.title_area.inflate(0, launcher.title_area.height).collidepoint(
                point
            ):
                pass
            case Down() | Move() | Up() | Press():
                self.deadline = inf
        if isinstance(event, Press | Down):
            is_menu = isinstance(event, Press) and event.button == "MENU"
            self._menu_presses = self._menu_presses + 1 if is_menu else 0
        if asked := self._menu_presses == MENU_PRESSES:
            self._ask_for_pin()
        return asked

    def tick(self, now: float) -> None:
        if not isinstance(self._flow.top, Launcher):
            self.deadline, self._menu_presses = inf, 0
        elif now >= self.deadline:
            self._ask_for_pin()

    def close(self) -> None:
        self.showing = False
        self._flow.launcher(afresh=True)

    def _ask_for_pin(self) -> None:
        self.showing, self.deadline, self._menu_presses = True, inf, 0
        self._flow.push(PinPad(self._lock, self._home, self.close))

    def _games(self) -> list[Game]:
        return [game for game in self._flow.games.values() if isinstance(game, Game)]

    def _home(self) -> None:
        flow, clock = self._flow, self._visit.clock

        def state() -> list[tuple[str, str]]:
            games = len(self._games()), len(flow.games)
            return machine.state(clock.local(), clock.now() - self._started_at, games, self._data)

        flow.pop()
        flow.push(StaffHome(state, flow.preferences, self._usage, self._scores, self.close))

    def _usage(self) -> None:
        titles = {game.id: game.translate(game.title) for game in self._games()}
        today = self._visit.clock.local().date()
        self._flow.push(UsageChart(self._visit.store.usage(), titles, today, self._flow.pop))

    def _scores(self) -> None:
        visit = self._visit
        # Staff see the initials that visitors do not, so that they can remove them.
        look_up = partial(score_sheets.sheet, visit, lambda initials: False)
        tables = score_sheets.tables(visit, self._games())
        self._flow.push(ScoreEditor(tables, visit.period, look_up, self._edit, self._clear, self._flow.pop))

    def _edit(self, score: Score, words: str, done: Run) -> None:
        scores = self._visit.store.scores
        unsign = Button("Remove initials", _("Remove initials"), partial(scores.unsign, score.id))
        remove = Button("Remove score", _("Remove score"), partial(scores.remove, None, score.id))
        self._ask(words, _("This cannot be undone."), [unsign] * bool(score.initials) + [remove], done)

    def _clear(self, game: Game, board: str, title: str, done: Run) -> None:
        clear = partial(self._visit.store.scores.remove, game.id, board=board)
        warning = _("All of this table's scores will be deleted, for every day. This cannot be undone.")
        self._ask(title, warning, [Button("Clear table", _("Clear table"), clear)], done)

    def _ask(self, title: str, text: str, choices: list[Button], done: Run) -> None:
        def choose(change: Run) -> None:
            change()
            self._flow.pop()
            done()

        buttons = [choice._replace(run=partial(choose, choice.run)) for choice in choices]
        back = Button("Back", _("Back"), self._flow.pop, primary=True)
        self._flow.push(Question(title, text, [back, *buttons]))
