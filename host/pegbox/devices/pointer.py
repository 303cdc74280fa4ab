"""Fingers and the mouse, reduced to one pointer that comes down, moves and lifts."""

import math
import sys
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from pegbox.config.settings import TouchSettings
from pegbox.devices.inputs import Down, Hover, Input, Move, Pixel, Up
from pegbox.devices.window import Display

FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)

_SAME_SPOT, _PALM = 0.03, 0.3  # of the window's sides
_TWIN_SECONDS = 0.25  # window systems report a touch as a finger and as a mouse, in either order
_ECHO_SECONDS = 0.045  # a faulty screen reports it twice, faster than anyone taps
_LATE_ECHO_SECONDS = 0.09  # for an echo that had to wait while the first report was answered
_PALM_SECONDS = 3.0  # then a finger stops holding others off: it may be stuck, or its lifting was lost

_Spot = tuple[float, float]  # in fractions of the window's sides
_Contact = tuple[int, int] | int  # a finger's device and number, or a mouse button


class Batch(NamedTuple):
    """One reading of SDL's queue. pygame does not say when each event in it came."""

    number: int
    time: float
    span: float  # since the reading before it, so no two of its events are further apart


class _Landing(NamedTuple):
    contact: _Contact
    spot: _Spot
    batch: Batch


class Pointer:
    def __init__(self, display: Display, settings: TouchSettings) -> None:
        self._display, self._settings = display, settings
        self._fingers: dict[_Contact, _Landing] = {}  # all that are down, and where they came to rest
        self._followed: _Contact | None = None  # the one whose Down was given
        self._point = (0, 0)
        self._last: _Landing | None = None
        self._twin_due = False

    def read(self, event: pygame.Event, batch: Batch) -> Iterator[Input]:
        """What one of FINGER_EVENTS or MOUSE_EVENTS amounts to."""
        contact: _Contact
        if event.type in FINGER_EVENTS:
            if sys.platform == "darwin":  # there a finger is on the trackpad
                return
            contact = getattr(event, "touch_id", 0), getattr(event, "finger_id", 0)
            spot, touch = (event.x, event.y), True
        else:
            contact = getattr(event, "button", pygame.BUTTON_LEFT)
            (x, y), (width, height) = event.pos, self._display.window.get_size()
            spot, touch = ((x + 0.5) / width, (y + 0.5) / height), getattr(event, "touch", False)
        point = self._locate(spot)
        if event.type in (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN):
            # Windows turns a long touch into a right click, and the host has seen that touch already.
            right_click = contact == pygame.BUTTON_RIGHT and not touch
            wanted = right_click or contact == pygame.BUTTON_LEFT or isinstance(contact, tuple)
            if wanted and self._lands(_Landing(contact, spot, batch), touch=touch):
                yield from self.let_go()
                self._followed, self._point = contact, point
                yield Down(point, "right click" if right_click else "touch")
        elif event.type in (pygame.FINGERUP, pygame.MOUSEBUTTONUP):
            self._fingers.pop(contact, None)
            if contact == self._followed:
                self._followed = None
                yield Up(point)
        else:
            if contact in self._fingers and math.dist(self._fingers[contact].spot, spot) >= _SAME_SPOT:
                self._fingers[contact] = _Landing(contact, spot, batch)  # it is drawing, and not stuck
            if contact == self._followed or (self._followed == pygame.BUTTON_RIGHT and not touch):
                self._point = point
                yield Move(point)
            elif not touch:
                yield Hover(point)

    def let_go(self) -> Iterator[Input]:
        """Lift the pointer where it is, if it is down."""
        if self._followed is not None:
            self._followed = None
            yield Up(self._point)

    def _lands(self, new: _Landing, *, touch: bool) -> bool:
        """Notes a contact, and says whether it is a touch of its own."""
        self._fingers = {
            finger: rest
            for finger, rest in self._fingers.items()
            if finger != new.contact and new.batch.time - rest.batch.time < _PALM_SECONDS
        }
        palm = touch and bool(self._fingers)
        if isinstance(new.contact, tuple):
            self._fingers[new.contact] = new
        if self._repeats(new) or palm:
            return False
        self._last, self._twin_due = new, True
        return True

    def _repeats(self, new: _Landing) -> bool:
        if (last := self._last) is None:
            return False
        gap = new.batch.time - last.batch.time
        finger, was_finger = isinstance(new.contact, tuple), isinstance(last.contact, tuple)
        if (apart := math.dist(last.spot, new.spot)) >= _SAME_SPOT:
            return finger and was_finger and apart < _PALM and 0 < gap < _ECHO_SECONDS  # it rolls across
        if self._twin_due and finger != was_finger and gap < _TWIN_SECONDS:
            self._twin_due = False
            return True
        if finger and new.batch.number - last.batch.number <= 1:
            return 0 < (gap or new.batch.span) < _LATE_ECHO_SECONDS
        return 0 < gap < _ECHO_SECONDS

    def _locate(self, spot: _Spot) -> Pixel:
        settings = self._settings
        across, down = spot[::-1] if settings.swap_axes else spot
        return self._display.locate(
            1 - across if settings.flip_x else across, 1 - down if settings.flip_y else down
        )
