"""Pads that SDL itself makes up, so that their events take the real way."""

import ctypes

import pygame
import pytest

from pegbox.config.settings import KioskSettings
from pegbox.devices.pads import by_meaning
from tests.support.systems import WINDOWS

PS4 = "a:b0,b:b1,x:b2,y:b3,start:b6,leftshoulder:b9,dpup:b11,dpdown:b12,dpleft:b13,dpright:b14"
SHUFFLED = "a:b2,b:b1,x:b3,y:b0,start:b9,dpup:h0.1,dpdown:h0.4,leftx:a3,lefty:a4~,lefttrigger:a0"


class Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc, with no masks, name or callbacks."""

    _fields_ = (
        ("numbers", ctypes.c_uint16 * 8),
        ("masks", ctypes.c_uint32 * 2),
        ("rest", ctypes.c_void_p * 8),
    )


class Pad:
    def __init__(self, bench, mapping, usb=(0x054C, 0x05C4)):
        library = "SDL2.dll" if WINDOWS else pygame.joystick.__file__  # which links to pygame's SDL
        self._bench, self._sdl = bench, ctypes.CDLL(library)
        self._index = self._sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(Description((1, 0, 6, 16, 1, *usb))))
        if mapping:
            guid = pygame.joystick.Joystick(self._index).get_guid()
            self._sdl.SDL_GameControllerAddMapping(f"{guid},Test pad,{mapping},".encode())
        bench.send()
        self._sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
        instance = self._sdl.SDL_JoystickGetDeviceInstanceID(self._index)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickFromInstanceID(instance))
        assert self._handle, "the host did not open the pad"

    def set(self, kind, number, *values):
        buttons = []
        for value in values:
            getattr(self._sdl, f"SDL_JoystickSetVirtual{kind}")(self._handle, number, value)
            buttons += self._bench.buttons()
        return buttons

    def press(self, *numbers):
        return [button for number in numbers for button in self.set("Button", number, 1, 0)]

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)
        return self._bench.send()


def test_a_d_pad_made_of_buttons_steers(bench):
    pad = Pad(bench(), PS4)
    assert pad.press(11, 12, 13, 14) == ["UP", "DOWN", "LEFT", "RIGHT"]
    assert pad.press(0, 1, 2, 3, 6, 9) == ["OK", "BACK", "HINT", "MENU", "MENU", ""]


def test_a_known_pad_works_by_meaning_whatever_its_numbers(bench):
    pad = Pad(bench(), SHUFFLED)
    assert pad.press(2, 1, 3, 0, 9) == ["OK", "BACK", "HINT", "MENU", "MENU"]
    assert pad.set("Hat", 0, pygame.HAT_UP, 0, pygame.HAT_DOWN) == ["UP", "DOWN"]
    assert pad.set("Axis", 3, 25000, 18000, 32000, 0, -25000) == ["RIGHT", "LEFT"]
    assert pad.set("Axis", 4, 25000) == ["UP"]
    assert pad.set("Axis", 0, -32000, 32000) == []  # a trigger


def test_a_d_pad_made_of_axes():
    layout = by_meaning({"dpup": "-a1", "dpdown": "+a1", "dpleft": "a2", "+leftx": "b7", "platform": "Linux"})
    assert layout == {"-a1": "UP", "+a1": "DOWN", "+a2": "LEFT", "b7": "RIGHT"}


@pytest.mark.parametrize(
    ("tables", "mapping", "usb"),
    [
        ({"kiosk": KioskSettings(enabled=True)}, SHUFFLED, (0x054C, 0x05C4)),
        ({"gamepad": {15: "MENU"}}, SHUFFLED, (0x054C, 0x05C4)),
        ({}, SHUFFLED, (0x16C0, 0x05E1)),
        ({}, SHUFFLED, (0x0079, 0x0006)),
        ({}, "", (0x1234, 0x5678)),
    ],
    ids=["in a kiosk", "with a [gamepad] entry", "Xin-Mo", "DragonRise", "unknown to SDL"],
)
def test_wired_panels_keep_their_numbers(bench, tables, mapping, usb):
    pad = Pad(bench(**tables), mapping, usb)
    assert pad.press(*range(12)) == ["OK", "BACK", "HINT", "MENU", *"12345678"]
    assert pad.set("Axis", 0, 0, 32000) + pad.set("Hat", 0, pygame.HAT_UP) == ["RIGHT", "UP"]


def test_each_pad_has_its_own_layout_and_may_come_and_go(bench):
    controls = bench()
    first, second = Pad(controls, SHUFFLED), Pad(controls, "", (0x1234, 0x5678))
    assert first.press(2) + second.press(2) == ["OK", "HINT"]
    assert second.unplug() == []
    assert Pad(controls, PS4, (0x057E, 0x2009)).press(11) + first.press(2) == ["UP", "OK"]


def test_pads_are_found_again_after_a_plugin_stops_them(bench):
    controls = bench()
    Pad(controls, PS4)
    pygame.joystick.quit()
    controls.send()
    assert Pad(controls, PS4).press(11) == ["UP"]
