"""A headless player that drives the real host, for plugin authors' tests and our own."""

import os
import tempfile
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

import pygame

from pegbox import Action, Status
from pegbox.app import App
from pegbox.config.settings import BUTTONS
from pegbox.core.guard import PluginFault
from pegbox.devices.inputs import Down, Input, Move, Press, Up
from pegbox.devices.keys import read_key
from pegbox.errors import UserError
from pegbox.options import CommandLine, play_options
from pegbox.tools.watch import WatchingApp
from pegbox.ui.kit.canvas import Target
from pegbox.ui.kit.gestures import LONG_PRESS_SECONDS
from pegbox.ui.kit.widgets import Command
from pegbox.visit import Clock

Place = Action | str | tuple[int, int]
_PRESS_SECONDS = 0.1
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class _PlayersClock(Clock):
    """Only the player moves it. Its date is the real one, plus the time that the player has waited."""

    seconds = 0.0

    def now(self) -> float:
        return self.seconds

    def local(self) -> datetime:
        return (super().local() + timedelta(seconds=self.seconds)).astimezone()


class Player:
    """Plays `pegbox play GAME FLAGS` in this process, with no window, on a clock that only it moves.

    There is one display, so only one Player may be open at a time. A fault in a game or an add-on
    raises AssertionError, unless `strict` is false: then it is only shown or logged, as for a player.
    """

    def __init__(
        self,
        game: str | os.PathLike[str] | None = None,
        *,
        puzzle: str | None = None,
        size: tuple[int, int] = (800, 480),
        data: str | os.PathLike[str] | None = None,
        flags: Sequence[object] = (),
        strict: bool = True,
    ) -> None:
        self._strict = strict
        self._folder = tempfile.TemporaryDirectory()
        self._clock = _PlayersClock()
        config = Path(self._folder.name, "config.toml")
        config.touch()
        given = {
            "puzzle": puzzle,
            "size": "{}x{}".format(*size),
            "config": config,
            "data": data or config.parent,
        }
        words = [] if game is None else [os.fspath(game)]
        words += [f"--{flag}={value}" for flag, value in given.items() if value is not None]
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
        pygame.display.quit()
        try:
            options = play_options(CommandLine("play", [*words, *map(str, flags)]))
            self._app = (WatchingApp if options.watch else App)(options, self._clock)
        except UserError as error:
            self._folder.cleanup()
            raise ValueError(str(error)) from None
        self._loop, self._visit = self._app.loop, self._app.flow.visit
        try:
            self._loop.display.open()
            self._app.start(wake=lambda: None)
            self.wait(0)
        except AssertionError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def status(self) -> Status | None:
        """How the game stands; None when no game is open."""
        return self._visit.play.status if self._visit.play else None

    @property
    def moves(self) -> list[str]:
        """The moves played so far."""
        return list(self._visit.play.moves) if self._visit.play else []

    @property
    def draft(self) -> str:
        """The half-made move."""
        return self._visit.play.draft if self._visit.play else ""

    @property
    def notes(self) -> str:
        """The player's jottings."""
        return self._visit.play.notes if self._visit.play else ""

    @property
    def puzzle(self) -> str | None:
        """The text of the puzzle being played; None when no game is open."""
        return self._visit.play.puzzle if self._visit.play else None

    @property
    def text(self) -> str:
        """All the text on the screen, a line for each piece."""
        return "\n".join(text for text, _ in self._loop.frame.texts if text)

    def press(self, *buttons: str | int) -> None:
        """Press panel buttons in turn: 1 to 9, 0, "UP", "OK" and so on."""
        for button in buttons:
            if (name := str(button).upper()) not in BUTTONS:
                raise ValueError(f"{button!r} is not a button. Use one of: {', '.join(BUTTONS)}")
            self._give(Press(name))

    def type(self, text: str) -> None:
        """Type on the keyboard. A line feed is Enter, and "\\b" is Backspace."""
        for letter in text.replace("\n", "\r"):
            event = pygame.Event(pygame.KEYDOWN, key=ord(letter.lower()[0]), mod=0, unicode=letter)
            self._give(read_key(event, self._app.settings.keys)._replace(source=""))

    def tap(self, what: Place, *, alt: bool = False) -> None:
        """Touch the target with this action, the one with this label, or this pixel. With `alt`, hold it."""
        point = self._point(what)
        self._loop.take(Down(point, "deliberate"))
        if alt:
            self.wait(LONG_PRESS_SECONDS + _PRESS_SECONDS)
        self._give(Up(point))

    def drag(self, source: Place, target: Place, *, via: Sequence[Place] = (), alt: bool = False) -> None:
        """Go from one place, through each of `via`, to another. With `alt`, use the right mouse button."""
        start, *way = map(self._point, (source, *via, target))
        self._loop.take(Down(start, "right click" if alt else "deliberate"))
        for point in way:
            self._loop.take(Move(point))
            self.wait(0)  # so that the painter sees a trail grow
        self._give(Up(way[-1]))

    def swipe(self, direction: str) -> None:
        """Swipe "up", "down", "left" or "right", from the middle of the screen."""
        if direction.lower() not in _DIRECTIONS:
            raise ValueError(f"{direction!r} is not a direction. Use one of: {', '.join(_DIRECTIONS)}")
        (across, down), screen = _DIRECTIONS[direction.lower()], self._loop.display.picture.get_rect()
        reach = min(screen.size) // 4
        self.drag(screen.center, screen.move(across * reach, down * reach).center)

    def wait(self, seconds: float) -> None:
        """Let the host finish what it is doing, then move the clock on. It takes no real time."""
        for step in (0, seconds):
            self._clock.seconds += step
            self._loop.turn()
            while self._loop.busy:
                self._loop.turn()
        (listeners := self._app.listeners).wait()
        fault, self._loop.fault, listeners.fault = self._loop.fault or listeners.fault, None, None
        if fault is not None and self._strict:
            cause: BaseException = fault
            while isinstance(cause, PluginFault) and cause.__cause__:
                cause = cause.__cause__
            raise AssertionError(f"The plugin is at fault: {fault}") from cause

    def picture(self, path: str | os.PathLike[str] | None = None) -> pygame.Surface:
        """A copy of the screen, also saved to `path` if one is given."""
        picture = self._loop.display.window.copy()
        if path is not None:
            pygame.image.save(picture, os.fspath(path))
        return picture

    def close(self) -> None:
        """Save and stop, as closing the window would."""
        self._app.close()
        self._folder.cleanup()

    def _give(self, event: Input) -> None:
        self._loop.take(event)
        self.wait(_PRESS_SECONDS)

    def _point(self, what: Place) -> tuple[int, int]:
        return what if isinstance(what, tuple) else self._find(what).rect.center

    def _find(self, what: Action | str) -> Target:
        frame = self._loop.frame
        labels = [rect for text, rect in frame.texts if text == what]
        for target in sorted(frame.targets, key=lambda target: not target.live):
            action = target.action
            names = (action.kind, action.label) if isinstance(action, Command) else ()
            if what in (action, *filter(None, names)) or any(
                target.rect.collidepoint(rect.center) for rect in labels
            ):
                return target
        raise LookupError(f"No target for {what!r}. The screen says:\n{self.text}")
