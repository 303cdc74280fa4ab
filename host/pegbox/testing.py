"""For plugin authors: the checks behind `pegbox check`, and a headless player that drives the real host."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import pygame

from pegbox import Action, Status, checks
from pegbox.cli import arguments, play
from pegbox.cli.games import load_one
from pegbox.config.settings import BUTTONS
from pegbox.core.errors import UserError
from pegbox.devices.controls import Press
from pegbox.ui.kit.canvas import Target
from pegbox.ui.kit.widgets import Command

__all__ = ["Player", "check"]

_PRESS_SECONDS = 0.1


def check(game: str | os.PathLike[str]) -> list[str]:
    """What is wrong with a game, given by id or by the path of its .py file. Empty when all is well."""
    with tempfile.TemporaryDirectory() as folder:
        _, args = arguments.parse(["check", os.fspath(game), "--config", f"{folder}/config.toml"])
        try:
            return checks.problems(load_one(args).values())
        except UserError as error:
            raise ValueError(str(error)) from None


class Player:
    """Plays `pegbox play GAME FLAGS` in this process, with no window, on a clock that only it moves.

    There is one display, so only one Player may be open at a time. A fault in the plugin raises
    AssertionError, unless `strict` is false: then it only shows the error card.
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
        self._now = 0.0
        config = Path(self._folder.name, "config.toml")
        config.touch()
        given = {
            "puzzle": puzzle,
            "size": f"{size[0]}x{size[1]}",
            "config": config,
            "data": data or config.parent,
        }
        argv = ["play", *([] if game is None else [os.fspath(game)])]
        argv += [f"--{flag}={value}" for flag, value in given.items() if value is not None]
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
        pygame.display.quit()
        try:
            loop = play.prepare(
                arguments.parse([*argv, *map(str, flags)])[1], lambda: self._now, stopped=lambda: False
            )
        except UserError as error:
            self._folder.cleanup()
            raise ValueError(str(error)) from None
        assert loop is not None
        self._loop, self._app = loop, loop.app
        loop.start()
        self.wait(0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def status(self) -> Status | None:
        """How the game stands; None when no game is open."""
        return self._app.session.status if self._app.session else None

    @property
    def moves(self) -> list[str]:
        """The moves played so far."""
        return list(self._app.session.moves) if self._app.session else []

    @property
    def text(self) -> str:
        """All the text on the screen, a line for each piece."""
        return "\n".join(text for text, _ in self._app.stage.frame.texts if text)

    def press(self, *buttons: str | int) -> None:
        """Press panel buttons in turn: 1 to 9, 0, "UP", "OK" and so on."""
        for button in buttons:
            if (name := str(button).upper()) not in BUTTONS:
                raise ValueError(f"{button!r} is not a button. Use one of: {', '.join(BUTTONS)}")
            self._loop.take(Press(name))
            self.wait(_PRESS_SECONDS)

    def tap(self, what: Action | str | tuple[int, int]) -> None:
        """Touch the target with this action, the one with this label, or this pixel."""
        x, y = what if isinstance(what, tuple) else self._find(what).rect.center
        width, height = self._app.display.picture.get_size()
        across, down = (x + 0.5) / width, (y + 0.5) / height
        for _ in range(self._app.settings.display.rotate // 90):
            across, down = 1 - down, across
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            pygame.event.post(pygame.Event(kind, touch_id=1, finger_id=0, x=across, y=down))
        self.wait(_PRESS_SECONDS)

    def wait(self, seconds: float) -> None:
        """Let the host finish what it is doing, then move the clock on. It takes no real time."""
        self._loop.turn()
        while self._app.screen.busy:
            self._loop.turn()
        self._now += seconds
        self._loop.turn()
        fault, self._app.fault = self._app.fault, None
        if fault is not None and self._strict:
            raise AssertionError(f"The plugin is at fault: {fault}") from fault

    def picture(self, path: str | os.PathLike[str] | None = None) -> pygame.Surface:
        """A copy of the screen, also saved to `path` if one is given."""
        picture = self._app.display.window.copy()
        if path is not None:
            pygame.image.save(picture, os.fspath(path))
        return picture

    def close(self) -> None:
        """Save and stop, as closing the window would."""
        self._loop.close()
        self._folder.cleanup()

    def _find(self, what: Action | str) -> Target:
        frame = self._app.stage.frame
        labels = [rect for text, rect in frame.texts if text == what]
        for target in sorted(frame.targets, key=lambda target: not target.live):
            named = isinstance(target.action, Command) and target.action.kind == what
            if (
                named
                or target.action == what
                or any(target.rect.collidepoint(rect.center) for rect in labels)
            ):
                return target
        raise LookupError(f"No target for {what!r}. The screen says:\n{self.text}")
