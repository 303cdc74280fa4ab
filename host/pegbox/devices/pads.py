"""Gamepads and arcade encoders.

Controls have the names that SDL's mappings give them: "b3" is a button, "-a1" one half of an axis, and "h0.4"
one direction of a hat.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

import pygame

from pegbox.config.settings import PEG_BUTTONS, Settings
from pegbox.devices.inputs import Press

NUMBERED = dict(enumerate(("OK", "BACK", "HINT", "MENU", *PEG_BUTTONS[:8])))
MEANINGS = {
    **{"a": "OK", "b": "BACK", "x": "HINT", "y": "MENU", "start": "MENU"},
    **{"dpup": "UP", "dpdown": "DOWN", "dpleft": "LEFT", "dpright": "RIGHT"},
    **{"-lefty": "UP", "+lefty": "DOWN", "-leftx": "LEFT", "+leftx": "RIGHT"},
}
# SDL knows some of these boards as pads, but their owners wired them by number. Each starts a USB id:
# Xin-Mo and Teensy, the "zero delay" DragonRise, Ultimarc, Brook's fighting board and Arduino.
ENCODERS = ("16c0:", "0079:0006", "d209:", "0c12:0ef7", "2341:")

_STICK = {"-a0": "LEFT", "+a0": "RIGHT", "-a1": "UP", "+a1": "DOWN"}
_HAT = {pygame.HAT_LEFT: "LEFT", pygame.HAT_RIGHT: "RIGHT", pygame.HAT_UP: "UP", pygame.HAT_DOWN: "DOWN"}
_PRESSED, _RELEASED = 0.6, 0.3  # the gap between them absorbs a stick's jitter


class Pads:
    def __init__(self, settings: Settings) -> None:
        self._wired = settings.kiosk.enabled or bool(settings.gamepad)
        self._numbered = {
            **{f"b{number}": button for number, button in {**NUMBERED, **settings.gamepad}.items()},
            **{f"h{hat}.{way}": button for hat in range(4) for way, button in _HAT.items()},
            **_STICK,
        }
        self._open: dict[int, pygame.joystick.JoystickType] = {}  # SDL reports only those that are kept open
        self._layouts: dict[int, Mapping[str, str]] = {}
        self._encoders: set[int] = set()
        self._leaning: set[tuple[int, str]] = set()

    def read(self, event: pygame.Event) -> Iterator[Press]:
        """The presses in any event."""
        pad = getattr(event, "instance_id", 0)
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it may have left again
                self._add(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(pad, None)
            self._layouts.pop(pad, None)
            self._encoders.discard(pad)
            self._leaning = {leaning for leaning in self._leaning if leaning[0] != pad}
        layout = self._layouts.get(pad, self._numbered)
        wired = self._wired or pad in self._encoders
        if event.type == pygame.JOYBUTTONDOWN:
            yield Press(
                layout.get(f"b{event.button}", ""), source=f"pad {pad} button {event.button}", wired=wired
            )
        for control, lean in _leans(event).items():
            if lean < _RELEASED:
                self._leaning.discard((pad, control))
            elif lean > _PRESSED and control in layout and (pad, control) not in self._leaning:
                self._leaning.add((pad, control))
                yield Press(layout[control], source=f"pad {pad} stick {control}", wired=wired)

    def _add(self, index: int) -> None:
        joystick = pygame.joystick.Joystick(index)
        pad = joystick.get_instance_id()
        self._open[pad] = joystick
        if is_encoder(joystick.get_guid()):
            self._encoders.add(pad)
        elif not self._wired and (mapping := _mapping(index)):
            self._layouts[pad] = by_meaning(mapping)


def is_encoder(guid: str) -> bool:
    """SDL's id for a device holds its USB vendor and product, low byte first."""
    return f"{guid[10:12]}{guid[8:10]}:{guid[18:20]}{guid[16:18]}".startswith(ENCODERS)


def by_meaning(mapping: Mapping[str, str]) -> dict[str, str]:
    """Which button each control presses, from SDL's mapping of a pad, such as {"a": "b1", "leftx": "a0"}."""
    layout: dict[str, str] = {}
    for name, text in mapping.items():
        if not (found := re.match(r"([+-]?)([abh][\d.]+)(~?)", text)):
            continue
        half, control, inverted = found.groups()
        if half or control[0] != "a":
            names = {half + control: name}
        else:
            low, high = "+-" if inverted else "-+"
            names = {low + control: f"-{name}", high + control: name if name in MEANINGS else f"+{name}"}
        layout |= {control: MEANINGS[name] for control, name in names.items() if name in MEANINGS}
    return layout


def _mapping(index: int) -> Mapping[str, str]:
    """Empty for a pad that SDL does not know."""
    from pygame._sdl2 import controller  # here, to keep it out of start-up

    controller.init()
    if not controller.is_controller(index):
        return {}
    known = controller.Controller(index)
    try:
        return known.get_mapping()
    finally:
        known.quit()


def _leans(event: pygame.Event) -> dict[str, float]:
    """How far each direction of the axis or hat that moved is now pushed."""
    if event.type == pygame.JOYAXISMOTION:
        return {f"-a{event.axis}": -event.value, f"+a{event.axis}": event.value}
    if event.type == pygame.JOYHATMOTION:
        (right, up), hat = event.value, getattr(event, "hat", 0)
        return {f"h{hat}.{way}": lean for way, lean in zip(_HAT, (-right, right, up, -up), strict=True)}
    return {}
