"""Runs the Pico's main.py, unchanged, against stand-in pins, lights and clock.

    micropython pico.py MAIN.PY COMMANDS

The serial line is stdin and stdout, as on the board. COMMANDS is a FIFO, and its answers go to stderr.
As with bridge.c, time passes only during a command:

    pin N LEVEL   holds GPn low (0) or lets it go (1)
    run US        answers with the percentage of that time that the board's LED was lit
    lights        answers with the strip as last written
"""

import json
import sys

TICKS_PERIOD = 1 << 30


class Board:
    microseconds = (TICKS_PERIOD - 1500) * 1000  # so that ticks_ms wraps round during the tests
    until = microseconds
    lit = length = 0
    led = False


held = set()
written = []
commands = open(sys.argv[2])  # noqa: PTH123, SIM115 (MicroPython has no pathlib)


def answer(value):
    sys.stderr.write(json.dumps(value) + "\n")


def obey_until_run():
    while True:
        words = commands.readline().split()
        if not words:
            sys.exit()
        if words[0] == "run":
            Board.lit, Board.length = 0, int(words[1])
            Board.until = Board.microseconds + Board.length
            return
        if words[0] == "pin":
            (held.discard if int(words[2]) else held.add)(int(words[1]))
        answer(written if words[0] == "lights" else 0)


class Clock:
    @staticmethod
    def ticks_ms():
        return Board.microseconds // 1000 % TICKS_PERIOD

    @staticmethod
    def ticks_diff(later, earlier):
        return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    @staticmethod
    def sleep_ms(ms):
        wake_at = Board.microseconds + ms * 1000
        while Board.microseconds < wake_at:
            step = min(wake_at, Board.until) - Board.microseconds
            Board.microseconds += step
            Board.lit += step if Board.led else 0
            if Board.microseconds == Board.until:
                answer(100 * Board.lit // Board.length)
                obey_until_run()


class Machine:
    class Pin:
        IN, OUT, PULL_UP = 0, 1, 2

        def __init__(self, number, mode=None, pull=None):
            self.number, self.mode, self.pull = number, mode, pull

        def value(self, *level):
            if level:
                assert (self.number, self.mode) == ("LED", self.OUT)
                Board.led = level[0]
            return int(self.pull == self.PULL_UP and self.number not in held)


class Strip:
    class NeoPixel:
        def __init__(self, pin, count):
            assert pin.number == 18
            self.pixels = [(0, 0, 0)] * count

        def __setitem__(self, index, colour):
            self.pixels[index] = colour

        def write(self):
            written[:] = self.pixels


sys.modules.update({"machine": Machine(), "neopixel": Strip(), "utime": Clock()})
obey_until_run()
with open(sys.argv[1]) as source:  # noqa: PTH123
    exec(source.read(), {"__name__": "__main__"})
