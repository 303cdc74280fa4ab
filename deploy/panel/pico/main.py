"""Pegbox button panel for a Raspberry Pi Pico with MicroPython. Copy it to the board as main.py.

Wire each button between its pin and GND, and leave out any that you do not want. The lights are optional.
docs/panel.md has the wiring, and docs/panel-protocol.md the messages.
"""

import select
import sys

from machine import Pin
from neopixel import NeoPixel
from utime import sleep_ms, ticks_diff, ticks_ms

BUTTONS = (
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "OK",
    "BACK",
    "UP",
    "DOWN",
    "LEFT",
    "RIGHT",
    "HINT",
    "MENU",
)
FIRST_BUTTON_PIN = 2  # the others follow in order
LIGHTS_PIN = 18  # 16 WS2812: buttons 1 to 8, then the eight lamps
BRIGHTNESS = 48  # of 255; sixteen lights at full white would draw more than a USB port gives
DEBOUNCE_MS = 20
HOST_GONE_MS = 5000  # the host says hello every two seconds
LONGEST_LINE = 128
USB_BACKLOG = 256  # MicroPython keeps this many unread bytes, and sends them to the next host

DARK = (0, 0, 0)
PEG_COLOURS = (
    (255, 0, 0),
    (255, 200, 0),
    (0, 255, 40),
    (0, 40, 255),
    (255, 70, 0),
    (140, 0, 255),
    (0, 220, 255),
    (255, 60, 120),
)
LAMP_COLOURS = {"IDLE": (255, 255, 255), "PLAY": (255, 255, 255), "WON": (0, 255, 0), "LOST": (255, 0, 0)}
LAMP_LEVELS = {"B": BRIGHTNESS, "W": BRIGHTNESS // 4}  # a quarter of the power looks half as bright
NO_HOST_COLOUR = (255, 120, 0)


class Button:
    def __init__(self, name: str, pin: int) -> None:
        self.name = name
        self.pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        sleep_ms(1)  # lets the pull-up charge the wire
        self.down = self.closed = not self.pin.value()  # held or stuck at boot is not a press
        self.changed_at = 0

    def scan(self, now: int, host_is_here: bool) -> None:
        """A change counts once the contact has been still, which also ignores spikes on long wires."""
        closed = not self.pin.value()
        if closed != self.closed:
            self.closed, self.changed_at = closed, now
        elif closed != self.down and ticks_diff(now, self.changed_at) >= DEBOUNCE_MS:
            self.down = closed
            if host_is_here:  # or the next one would play this press
                print("PEG PRESS" if closed else "PEG RELEASE", self.name)


class Host:
    """What the host last said."""

    def __init__(self) -> None:
        self.here = False
        self.phase, self.live, self.lamps = "IDLE", "-", "-"
        self.heard_at = 0
        self.line = ""
        self.poller = select.poll()
        self.poller.register(sys.stdin, select.POLLIN)

    def listen(self, now: int) -> None:
        for _ in range(LONGEST_LINE):  # no more, so that endless junk cannot starve the buttons
            # As bytes: reading text waits for the rest of whatever looks like UTF-8.
            byte = sys.stdin.buffer.read(1) if self.poller.poll(0) else b""
            if not byte:
                break
            if byte in b"\r\n":
                self.obey(self.line.upper(), now)
                self.line = ""
            else:
                self.line = self.line[1 - LONGEST_LINE :] + (chr(byte[0]) if 32 <= byte[0] < 127 else "?")
        if self.here and ticks_diff(now, self.heard_at) > HOST_GONE_MS:
            self.here = False
            self.phase, self.live, self.lamps = "IDLE", "-", "-"
            print(" " * USB_BACKLOG)  # pushes out the presses made since the host fell silent

    def obey(self, line: str, now: int) -> None:
        for message in reversed(line.split("HOST ")[1:]):  # junk in front may be half a message
            words = message.split()
            if words[:1] == ["HELLO"]:
                say_hello()
            elif len(words) >= 4 and words[0] == "SHOW" and words[1] in LAMP_COLOURS:
                self.phase, self.live, self.lamps = words[1:4]
            else:
                continue
            self.here, self.heard_at = True, now
            return


class Lights:
    def __init__(self) -> None:
        self.strip = NeoPixel(Pin(LIGHTS_PIN), 16)
        self.status = Pin("LED", Pin.OUT)
        self.shown: tuple[str, str, str, bool] | None = None

    def show(self, host: Host, now: int) -> None:
        """With no host, the board's LED and the first lamp blink."""
        blink = not host.here and now % 1000 < 500
        self.status.value(host.here or blink)
        if self.shown == (host.phase, host.live, host.lamps, blink):
            return
        self.shown = host.phase, host.live, host.lamps, blink
        for n in range(8):
            self.strip[n] = dimmed(PEG_COLOURS[n], BRIGHTNESS) if BUTTONS[n] in host.live else DARK
            self.strip[8 + n] = dimmed(LAMP_COLOURS[host.phase], LAMP_LEVELS.get(host.lamps[n : n + 1], 0))
        if blink:
            self.strip[8] = dimmed(NO_HOST_COLOUR, BRIGHTNESS)
        self.strip.write()


def dimmed(colour: tuple[int, int, int], level: int) -> tuple[int, int, int]:
    return colour[0] * level // 255, colour[1] * level // 255, colour[2] * level // 255


def say_hello() -> None:
    print("PEG HELLO 1 pico")


def main() -> None:
    buttons = [Button(name, FIRST_BUTTON_PIN + n) for n, name in enumerate(BUTTONS)]
    host, lights = Host(), Lights()
    say_hello()
    while True:
        now = ticks_ms()
        for button in buttons:
            button.scan(now, host.here)
        host.listen(now)
        lights.show(host, now)
        sleep_ms(1)


# Ctrl+C (byte 3) still stops this, on purpose: it is how Thonny and mpremote get in to replace the file.
main()
