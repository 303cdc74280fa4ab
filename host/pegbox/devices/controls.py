"""SDL's events, turned into presses and taps."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import pygame

from pegbox.config.settings import PEG_BUTTONS, Settings
from pegbox.devices.display import Display

KEYS = {
    **{key: digit for digit in PEG_BUTTONS for key in (digit, f"[{digit}]")},
    **{arrow: arrow.upper() for arrow in ("up", "down", "left", "right")},
    **{"return": "OK", "enter": "OK", "space": "OK", "backspace": "BACK", "h": "HINT", "escape": "MENU"},
    **{"f1": "HELP", "f11": "FULLSCREEN"},
}
CTRL_KEYS = {"z": "UNDO", "y": "REDO", "n": "NEW", "q": "QUIT"}
GAMEPAD = dict(enumerate(("OK", "BACK", "HINT", "MENU", *PEG_BUTTONS[:8])))
_STICK = (("LEFT", "RIGHT"), ("UP", "DOWN"))
_REDRAWS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.VIDEORESIZE)
_TWIN_SECONDS, _TWIN_DISTANCE = 0.25, 0.03


class Press(NamedTuple):
    """One of BUTTONS, a desktop shortcut such as "UNDO", or "" for a key that means nothing."""

    button: str
    letter: str = ""


class Tap(NamedTuple):
    point: tuple[int, int]


class Hover(NamedTuple):
    point: tuple[int, int] | None


class Lift:
    """The finger or mouse button came up."""


class Redraw:
    """The window changed size or was uncovered."""


Input = Press | Tap | Hover | Lift | Redraw


class Controls:
    def __init__(self, display: Display, settings: Settings, clock: Callable[[], float]) -> None:
        self._display, self._settings, self._clock = display, settings, clock
        self._gamepad = {**GAMEPAD, **settings.gamepad}
        self._events: deque[pygame.Event] = deque(maxlen=65_535)  # as many as SDL keeps
        self._pads: dict[int, pygame.joystick.JoystickType] = {}
        self._leaning: dict[tuple[int, int], int] = {}
        self._last_tap: tuple[bool, tuple[float, float], float] | None = None

    def find_gamepads(self) -> None:
        """SDL then announces each pad, those plugged in already as well as later ones."""
        with suppress(pygame.error):
            pygame.joystick.init()

    def read(self, until: Callable[[], bool]) -> Iterator[Input]:
        """What has happened. Once `until` says so, the rest waits for the next call."""
        self._events.extend(pygame.event.get())
        while self._events and not until():
            event = self._events.popleft()
            kind = event.type
            if kind == pygame.KEYDOWN:
                yield self._key(event)
            elif kind == pygame.FINGERDOWN and sys.platform != "darwin":  # there a finger is the trackpad
                yield from self._tap((event.x, event.y), finger=True)
            elif kind == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                yield from self._tap(self._fractions(event.pos), finger=False)
            elif kind in (pygame.FINGERUP, pygame.MOUSEBUTTONUP):
                yield Lift()
            elif kind == pygame.MOUSEMOTION and not getattr(event, "touch", False):
                yield Hover(self._locate(self._fractions(event.pos)))
            elif kind == pygame.WINDOWLEAVE:
                yield Hover(None)
            elif kind in _REDRAWS:
                yield Redraw()
            elif kind == pygame.QUIT:
                yield Press("QUIT")
            else:
                yield from map(Press, self._pad(event))

    def _key(self, event: pygame.Event) -> Press:
        key, held = pygame.key.name(event.key), getattr(event, "mod", 0)
        if key in self._settings.keys:
            return Press(self._settings.keys[key])
        if held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and key in CTRL_KEYS:
            return Press("REDO" if key == "z" and held & pygame.KMOD_SHIFT else CTRL_KEYS[key])
        typed = getattr(event, "unicode", "")  # on some layouts a digit is a shifted key
        button = KEYS.get(key, typed if typed in PEG_BUTTONS else "")
        return Press(button, key.upper() if len(key) == 1 and "a" <= key <= "z" else "")

    def _tap(self, point: tuple[float, float], *, finger: bool) -> Iterator[Tap]:
        """Window systems report one touch twice, as a finger and as a mouse, in either order."""
        last, now = self._last_tap, self._clock()
        if (
            last
            and last[0] != finger
            and now - last[2] < _TWIN_SECONDS
            and math.dist(last[1], point) < _TWIN_DISTANCE
        ):
            self._last_tap = None
            return
        yield Tap(self._locate(point))
        self._last_tap = (finger, point, self._clock())  # timed now, so that a slow answer cannot part twins

    def _fractions(self, pixel: tuple[int, int]) -> tuple[float, float]:
        width, height = self._display.window.get_size()
        return (pixel[0] + 0.5) / width, (pixel[1] + 0.5) / height

    def _locate(self, point: tuple[float, float]) -> tuple[int, int]:
        touch = self._settings.touch
        across, down = point[::-1] if touch.swap_axes else point
        return self._display.locate(
            1 - across if touch.flip_x else across, 1 - down if touch.flip_y else down
        )

    def _pad(self, event: pygame.Event) -> Iterator[str]:
        pad = getattr(event, "instance_id", 0)
        if event.type == pygame.JOYBUTTONDOWN:
            yield self._gamepad.get(event.button, "")
        elif event.type == pygame.JOYAXISMOTION and event.axis < len(_STICK):
            yield from self._lean((pad, event.axis), event.value)
        elif event.type == pygame.JOYHATMOTION:
            yield from self._lean((pad, 2), event.value[0])
            yield from self._lean((pad, 3), -event.value[1])
        elif event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it may have left again
                opened = pygame.joystick.Joystick(event.device_index)
                self._pads[opened.get_instance_id()] = opened
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._pads.pop(pad, None)
            self._leaning = {axis: way for axis, way in self._leaning.items() if axis[0] != pad}

    def _lean(self, axis: tuple[int, int], value: float) -> Iterator[str]:
        """One press as a stick leaves the centre. The gap between the thresholds absorbs its jitter."""
        way = 1 if value > 0 else -1
        if abs(value) < 0.3:
            self._leaning.pop(axis, None)
        elif abs(value) > 0.6 and self._leaning.get(axis) != way:
            self._leaning[axis] = way
            yield _STICK[axis[1] % 2][way > 0]
