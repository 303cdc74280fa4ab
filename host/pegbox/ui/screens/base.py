"""What every screen does unless it says otherwise."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from pygame import Rect

from pegbox import Action
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.focus import Focus
from pegbox.ui.kit.widgets import Button, Command, below_top_bar, heading, top_bar

if TYPE_CHECKING:
    from pegbox.ui.app import App

ARROWS = ("UP", "DOWN", "LEFT", "RIGHT")


class Screen(ABC):
    def __init__(self, app: "App", parent: "Screen | None" = None) -> None:
        self.app, self.parent = app, parent
        self.focus = Focus(always=True)

    @abstractmethod
    def paint(self, canvas: SurfaceCanvas) -> None: ...

    @property
    def busy(self) -> bool:
        """Whether `tick` has work waiting."""
        return False

    @property
    def owes_a_move(self) -> bool:
        """Whether a press has yet to take effect. Later ones wait for it, so that they stay in order."""
        return False

    def tick(self) -> None:  # noqa: B027
        """Called on every turn of the loop."""

    def press(self, button: str) -> None:
        if button in ARROWS:
            self.focus.move(button)
        elif button == "OK" and self.focus.target is not None:
            self.act(self.focus.target.action)
        elif button in ("BACK", "MENU"):
            self.back()

    def type(self, letter: str) -> bool:
        """Returns whether the letter was taken as text."""
        return False

    def act(self, action: Action) -> None:
        if isinstance(action, Command):
            action.run()

    def back(self) -> None:
        if self.parent is not None:
            self.app.go(self.parent)

    def page(
        self, canvas: SurfaceCanvas, title: str, subtitle: str = "", *, focus_back: bool = False
    ) -> Rect:
        """Paint a top bar with a Back button, and return the area below it."""
        room = top_bar(canvas, Button("Back", self.back, focus=focus_back), (), self.app.panel)
        heading(canvas, room, title, subtitle)
        return below_top_bar(canvas)
