"""SDL's events, turned into inputs."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise

import pygame

from pegbox.config.settings import Settings
from pegbox.devices.inputs import Hover, Input, Press, Window
from pegbox.devices.keys import read_key
from pegbox.devices.pads import Pads
from pegbox.devices.pointer import FINGER_EVENTS, MOUSE_EVENTS, Batch, Pointer
from pegbox.devices.sound import close_mixer
from pegbox.devices.window import Display

_HIDING = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_SHOWING = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)
_REDRAWING = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.VIDEORESIZE)


class Controls:
    def __init__(self, display: Display, settings: Settings, clock: Callable[[], float]) -> None:
        self._display, self._keys, self._clock = display, settings.keys, clock
        self._pointer, self._pads = Pointer(display, settings.touch), Pads(settings)
        self._queue: deque[Input] = deque()
        self._batch = Batch(0, clock(), 0)
        self._shown = True

    @property
    def pending(self) -> bool:
        return bool(self._queue)

    def next(self) -> Input | None:
        """The oldest input that has not been taken."""
        if not self._queue and self._display.is_open:
            self._pump()
        return self._queue.popleft() if self._queue else None

    def _pump(self) -> None:
        if not pygame.joystick.get_init():  # at the first reading, and after a plugin's pygame.quit()
            with suppress(pygame.error):
                pygame.joystick.init()  # SDL then announces each pad, plugged in already or later
        events, queue = pygame.event.get(), self._queue
        now, before = self._clock(), self._batch
        batch = self._batch = Batch(before.number + 1, now, now - before.time)
        if self._display.driver == "kmsdrm":
            _place_clicks(events)
        for event in events:
            for found in self._read(event, batch):
                if queue and isinstance(found, Hover | Window) and type(queue[-1]) is type(found):
                    queue.pop()
                queue.append(found)

    def _read(self, event: pygame.Event, batch: Batch) -> Iterator[Input]:
        kind = event.type
        if kind == pygame.KEYDOWN:
            yield read_key(event, self._keys)
        elif kind in FINGER_EVENTS or kind in MOUSE_EVENTS:
            yield from self._pointer.read(event, batch)
        elif kind == pygame.WINDOWLEAVE:
            yield Hover(None)
        elif kind == pygame.WINDOWFOCUSLOST:
            yield from self._pointer.let_go()  # its lifting may go to another window
        elif kind in _HIDING or kind in _SHOWING:
            self._shown = kind in _SHOWING
            yield Window(self._shown)
        elif kind in _REDRAWING:
            yield Window(self._shown)
        elif kind == pygame.AUDIODEVICEREMOVED:
            close_mixer()  # SDL plays nothing more until it is opened again
        elif kind == pygame.QUIT:
            yield Press("QUIT")
        else:
            yield from self._pads.read(event)


def _place_clicks(events: list[pygame.Event]) -> None:
    """For a touchscreen that poses as a mouse, SDL sends the button at the old position, and then the new."""
    for event, following in pairwise(events):
        if event.type == pygame.MOUSEBUTTONDOWN and following.type == pygame.MOUSEMOTION:
            event.pos = following.pos
