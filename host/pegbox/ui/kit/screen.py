"""What every screen does unless it says otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from functools import partial
from math import inf
from typing import Any, Protocol

from pygame import Rect

from pegbox import Action, language
from pegbox import gettext as _
from pegbox.config.settings import KioskSettings
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.plugins import Unavailable
from pegbox.devices.inputs import Press
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas, Target
from pegbox.ui.kit.focus import Focus
from pegbox.ui.kit.layout import centred, cut_bottom
from pegbox.ui.kit.previews import Previews
from pegbox.ui.kit.widgets import (
    Button,
    Command,
    Pager,
    below_top_bar,
    button_row,
    heading,
    heading_width,
    top_bar,
)
from pegbox.ui.preferences import Preferences
from pegbox.visit import Visit

ARROWS = ("UP", "DOWN", "LEFT", "RIGHT")
SLICE_SECONDS = 0.008  # of dealing, between two turns of the loop
Refused = Callable[[str], object]  # is told why a game would not deal a board


class Navigator(Protocol):
    """What a screen knows of the rest of the host, and its ways to other screens. `Flow` is the only one."""

    games: dict[str, Game | Unavailable]
    game: Game
    visit: Visit
    preferences: Preferences
    previews: Previews
    kiosk: KioskSettings
    blocked_initials: Container[str]

    @property
    def board(self) -> Board: ...
    def back(self) -> None: ...
    def launcher(self, focused: Game | None = None) -> None: ...
    def quit(self) -> None: ...
    def end_visit(self) -> None: ...
    def open(self, game: Game | Unavailable, *, daily: bool = False) -> None: ...
    def new_game(self, *, ask: bool = True) -> None: ...
    def start_again(self) -> None: ...
    def play_board(self, board: Board, refused: Refused | None = None, number: int | None = None) -> None: ...
    def menu(self) -> None: ...
    def help(self) -> None: ...
    def scores(self, games: list[Game]) -> None: ...
    def initials(self) -> None: ...
    def choose_board(self) -> None: ...
    def custom_board(self) -> None: ...
    def play_number(self) -> None: ...
    def languages(self) -> None: ...
    def speak(self, code: str) -> None: ...


class Screen(ABC):
    """It is painted again after every press, and whenever its last painting has asked for that."""

    holds_sound_open = True  # on a kiosk

    def __init__(self, go: Navigator) -> None:
        self.go, self.focus, self.pager = go, Focus(always=True), Pager()
        self.changed_at = -inf  # when its running animation began
        self.just_revealed = False  # the last press showed something that pressing again would act on

    @abstractmethod
    def paint(self, canvas: SurfaceCanvas) -> None: ...

    @property
    def busy(self) -> bool:
        """Whether it has slow `work` to do."""
        return False

    @property
    def holds_input(self) -> bool:
        """Whether a press has yet to take effect. Later ones wait for it, so that they stay in order."""
        return False

    @property
    def takes_swipes(self) -> bool:
        return False

    @property
    def live_buttons(self) -> str:
        """The digits of the numbered buttons that do something here."""
        return ""

    def work(self) -> bool:
        """Called on every turn of the loop. Returns whether the picture has changed."""
        return False

    def back(self) -> None:
        self.go.back()

    def press(self, press: Press) -> None:
        if press.button in ARROWS:
            self.focus.move(press.button)
        elif press.button == "OK" and self.focus.target is not None:
            self.act(self.focus.target.action)
        elif press.button in ("BACK", "MENU"):
            self.back()

    def tap(self, target: Target | None, *, alt: bool = False, **gesture: Any) -> None:
        """`gesture` is what a game's View says of it: what was `dragged`, or a stroke's `trail`."""
        self.focus.hide(at=target)
        if target is not None and target.live:
            self.act(target.action)

    def swipe(self, direction: str) -> None:  # noqa: B027
        """Called only while it `takes_swipes`."""

    def act(self, action: Action) -> None:
        if isinstance(action, Command):
            action.run()

    def stop_animation(self) -> None:
        self.changed_at = -inf

    def page(
        self, canvas: SurfaceCanvas, title: str, subtitle: str = "", *, buttons: Sequence[Button] = ()
    ) -> Rect:
        """Paint a top bar whose Back button has the first focus, and return the area below it."""
        back = Button("Back", _("Back"), self.back, icon=icons.previous)
        room = top_bar(canvas, back, buttons, heading_width(canvas, title, subtitle))
        heading(canvas, room, title, subtitle)
        return below_top_bar(canvas)

    def language_switch(self, canvas: SurfaceCanvas, body: Rect) -> list[Button]:
        """A few languages take a strip off `body`. For more, this returns the button that lists them."""
        buttons = self.language_buttons(self.go.speak)
        if 2 <= len(buttons) <= 4:
            strip = cut_bottom(body, canvas.unit, canvas.gap)
            button_row(canvas, centred(strip, len(buttons) * canvas.unit * 3.4, strip.height), buttons)
        name = self.go.preferences.languages.get(language.current(), "")
        return [Button("Language", name, self.go.languages, icon=icons.globe)] * (len(buttons) > 4)

    def language_buttons(self, choose: Callable[[str], object]) -> list[Button]:
        return [
            Button(name, name, partial(choose, code), primary=code == language.current())
            for code, name in self.go.preferences.languages.items()
        ]
