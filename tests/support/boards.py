"""The real firmware on emulated boards. Each has its serial line on a descriptor, and a clock of its own."""

import json
import os
import select
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.support.wire import PATIENCE

ROOT = Path(__file__).parents[2]
EMULATORS = ROOT / "tests/deploy/panel"
FIRMWARE = ROOT / "deploy/panel"
ORDER = (*"12345678", "OK", "BACK", "UP", "DOWN", "LEFT", "RIGHT", "HINT", "MENU")


class Board:
    def __init__(self):
        self._chatter = Random(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._commands.close()
        self._answers.close()

    def ask(self, command):
        print(command, file=self._commands, flush=True)
        assert select.select([self._answers], [], [], PATIENCE)[0], "the board hangs"
        answer = self._answers.readline()
        assert answer[:1] in set("0123456789["), f"the board stopped: {answer}{self._answers.read()}"
        return json.loads(answer)

    def run(self, ms):
        """Lets time pass. Returns the percentage of it that the status LED was lit."""
        return self.ask(f"run {round(ms * 1000)}")

    def contact(self, button, closed):
        self.ask(f"pin {self.PINS[ORDER.index(button)]} {int(not closed)}")

    def press(self, *buttons):
        """Presses and releases each, on contacts that bounce for up to 12 ms each way."""
        for button in buttons:
            for closed in (True, False):
                for _ in range(self._chatter.randint(2, 4)):
                    for level in (closed, not closed):
                        self.contact(button, level)
                        self.run(self._chatter.uniform(0.3, 1.5))
                self.contact(button, closed)
                self.run(30)


class Uno(Board):
    NAME = "arduino"
    PINS = (*range(2, 12), *range(14, 20))  # in ORDER; 14 is A0

    def __init__(self, fd):
        super().__init__()
        build = Path(_built().name)
        self._process = subprocess.Popen(
            [build / "bridge", build / "sketch/pegbox_panel.ino.elf", str(fd)],
            pass_fds=[fd],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._commands, self._answers = self._process.stdin, self._process.stdout

    def reset(self):
        self.ask("reset")


class Pico(Board):
    NAME = "pico"
    PINS = range(2, 18)

    def __init__(self, fd):
        super().__init__()
        if not shutil.which("micropython"):
            pytest.skip("needs micropython (Debian 13's package, or conda-forge's)")
        theirs, ours = os.pipe()
        self._process = subprocess.Popen(
            ["micropython", EMULATORS / "pico.py", FIRMWARE / "pico/main.py", f"/dev/fd/{theirs}"],
            pass_fds=[theirs],
            stdin=fd,
            stdout=fd,
            stderr=subprocess.PIPE,
            text=True,
        )
        os.close(theirs)
        self._commands, self._answers = os.fdopen(ours, "w"), self._process.stderr

    def lights(self):
        """The colours of buttons 1 to 8, and of the eight lamps."""
        pixels = [tuple(pixel) for pixel in self.ask("lights")]
        return pixels[:8], pixels[8:]


@cache
def _built():
    """A folder with the compiled sketch and bridge. It lasts as long as the test run."""
    programs = all(shutil.which(program) for program in ("arduino-builder", "avr-gcc", "cc"))
    files = ("/usr/share/arduino/hardware", "/usr/include/simavr", "/usr/include/libelf.h")
    if not programs or not all(Path(file).exists() for file in files):
        pytest.skip("needs arduino-builder arduino-core-avr gcc-avr avr-libc gcc libsimavr-dev libelf-dev")
    folder = tempfile.TemporaryDirectory()
    build = Path(folder.name)
    (build / "sketch").mkdir()
    builder = [
        "arduino-builder",
        "-hardware=/usr/share/arduino/hardware",
        "-hardware=/usr/share/arduino-builder",
        "-tools=/usr/bin",
        "-fqbn=arduino:avr:uno",
        "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",  # Debian's core lacks it
        f"-build-path={build / 'sketch'}",
    ]
    subprocess.run([*builder, FIRMWARE / "arduino/pegbox_panel/pegbox_panel.ino"], check=True)
    subprocess.run(
        ["cc", "-O2", "-o", build / "bridge", EMULATORS / "bridge.c", "-lsimavr", "-lelf"], check=True
    )
    return folder
