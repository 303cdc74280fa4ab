"""Memory in a game, what an untouched Pegbox costs with a panel connected, and how fast a key wakes it."""

import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.launch import BARE, write_config
from tests.benchmarks.report import ratio_row, resident_mib, row, scratch
from tests.support.notify import Listener
from tests.support.process import Pegbox

SECONDS = 20
IDLE_SECONDS, PLAY_SECONDS, ROUNDS = 10, 0.4, 9
RIGHT_ARROW = 0xFF53  # as X11 numbers it
BLANKING = "[kiosk]\nidle_seconds = 5\nblank_seconds = 1\n"


def usage(pid):
    """Times woken and seconds on a processor, over all threads."""
    woken = busy = 0
    for task in Path(f"/proc/{pid}/task").iterdir():
        lines = (task / "status").read_text().splitlines()
        woken += next(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt"))
        busy += int((task / "schedstat").read_text().split()[0]) / 1e9
    return woken, busy


def be_a_panel(box, seconds):
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        if box.wire.line(left) == "HOST HELLO":
            box.wire.send(b"PEG HELLO 1 bench\n")


def rates(box):
    """Wake-ups a second, and percent of a processor."""
    before = usage(box.process.pid)
    be_a_panel(box, SECONDS)
    woken, busy = (now - then for now, then in zip(usage(box.process.pid), before, strict=True))
    return woken / SECONDS, 100 * busy / SECONDS


def bare_memory():
    with Listener() as systemd:
        env = {**os.environ, "NOTIFY_SOCKET": systemd.address}
        with subprocess.Popen([sys.executable, "-c", BARE], env=env) as process:
            systemd.next()
            memory = resident_mib(process.pid)
            process.kill()
    return memory


class Keyboard:
    """Types through XTEST from this process: starting xdotool would take longer than what is timed."""

    def __init__(self):
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(None))

    def press(self, symbol):
        code = self._x.XKeysymToKeycode(self._display, symbol) & 0xFF
        for down in (True, False):
            self._test.XTestFakeKeyEvent(self._display, code, down, 0)
        self._x.XFlush(self._display)


def key_delay(box, keyboard, pause):
    """Seconds from a key that moves the focus to its SHOW, which is sent once the frame is on the screen."""
    while box.wire.show(pause):
        pass
    start = time.perf_counter()
    keyboard.press(RIGHT_ARROW)
    assert box.wire.show(), "the key did not arrive"
    return time.perf_counter() - start


def key_delays(box):
    """After idling, and in mid-play. They are taken in turns, so that both meet the same load."""
    keyboard, pauses = Keyboard(), (IDLE_SECONDS, PLAY_SECONDS)
    key_delay(box, keyboard, PLAY_SECONDS)
    rounds = [[key_delay(box, keyboard, pause) for pause in pauses] for _ in range(ROUNDS)]
    return [median(delays) for delays in zip(*rounds, strict=True)]


def main():
    windowed = os.environ.get("SDL_VIDEODRIVER") == "x11"  # the dummy driver has nothing to block on
    with scratch() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        with Pegbox(folder, "--config", write_config(folder)) as box:
            box.play("OK", *"1123", "OK", *"4415", "OK", "3")
            be_a_panel(box, 5)
            woken, cpu = rates(box)
            memory = resident_mib(box.process.pid)
            delays = key_delays(box) if windowed else None
        (config := Path(folder, "kiosk.toml")).write_text(BLANKING)
        with Pegbox(folder, "--kiosk", "--config", config) as box:
            be_a_panel(box, 23)
            blank, _ = rates(box)
    bare = bare_memory()
    extra = memory - bare
    most = 3 if windowed else 25
    met = (
        row(
            "Resident memory in a game",
            f"{memory:.1f} MiB",
            f"{bare:.1f} MiB (that script)",
            f"+{extra:.1f} MiB",
            "+16 MiB or less",
            extra <= 16,
        ),
        row("Idle in a game: wake-ups", f"{woken:.1f} a second", "", "", f"{most} or fewer", woken <= most),
        row("Idle in a game: processor", f"{cpu:.2f}%", "", "", "0.5% or less", cpu <= 0.5),
        row("Blanked kiosk: wake-ups", f"{blank:.1f} a second", "", "", f"{most} or fewer", blank <= most),
        not delays or ratio_row("Key to the screen after 10 s idle", *delays, "in mid-play", 2),
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
