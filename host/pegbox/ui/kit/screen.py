"""What every screen does unless it says otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf

from pygame import Rect

from pegbox import Action
from pegbox import gettext as _
from pegbox.devices.inputs import Press
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas, Target
from pegbox.ui.kit.focus import Focus
from pegbox.ui.kit.layout import below_top_bar
from pegbox.ui.kit.widgets import Button, Command, Run, heading, heading_width, top_bar

ARROWS = ("UP", "DOWN", "LEFT", "RIGHT")


class Screen(ABC):
    """It is given its data and its callbacks, and is painted again after every press."""

    def __init__(self, back: Run = lambda: None) -> None:
        self.back = back
        self.focus = Focus(always=True)
        self.changed_at = -inf  # when its running animation began
        self.just_revealed = False  # the last press showed something that pressing again would act on

    @abstractmethod
    def paint(self, canvas: SurfaceCanvas) -> None: ...

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do, by the loop's clock; minus infinity while it is at work."""
        return inf

    @property
    def holds_input(self) -> bool:
        """Whether a press has yet to take effect. Later ones wait for it, so that they stay in order."""
        return False

    @property
    def takes_swipes(self) -> bool:
        return False

    def tick(self, now: float) -> bool:
        """Called on every turn of the loop. Returns whether the picture has changed."""
        return False

    def press(self, press: Press) -> None:
        if press.button in ARROWS:
            self.focus.move(press.button)
        elif press.button == "OK" and self.focus.target is not None:
            self.act(self.focus.target.action)
        elif press.button in ("BACK", "MENU"):
            self.back()

    def tap(self, target: Target | None, *, alt: bool = False, dragged: Target | None = None) -> None:
        self.focus.hide(at=target)
        if target is not None:
            self.act(target.action)

    def swipe(self, direction: str) -> None:  # noqa: B027
        """Called only while it `takes_swipes`."""

    def act(self, action: Action) -> None:
        if isinstance(action, Command):
            action.run()

    def stop_animation(self) -> None:
        self.changed_at = -inf

    def page(
        self,
        canvas: SurfaceCanvas,
        title: str,
        subtitle: str = "",
        *,
        focus_back: bool = False,
        buttons: Sequence[Button] = (),
    ) -> Rect:
        """Paint a top bar with a Back button, and return the area below it."""
        back = Button("Back", _("Back"), self.back, focus=focus_back, icon=icons.previous)
        heading(
            canvas, top_bar(canvas, back, buttons, heading_width(canvas, title, subtitle)), title, subtitle
        )
        return below_top_bar(canvas)
