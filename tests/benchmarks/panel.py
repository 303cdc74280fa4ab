"""From a press on the wire to its SHOW, beside a bare pyserial echo with one fsync.

python -m tests.benchmarks.panel
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.report import row, scratch
from tests.support.process import Pegbox
from tests.support.wire import Wire

FRAME_MS = 1000 / 60
PAUSE_SECONDS = 0.03  # so that each press finds the program waiting, or in the middle of an animation
# Each of these changes the draft or the moves, so each is stored and drawn.
ROW = ("1", "1", "BACK", "2", "2", "BACK", "4", "5", "OK")

ECHO = """
import os, serial, sys
port, file = serial.Serial(sys.argv[1], 115200), os.open(sys.argv[2], os.O_WRONLY | os.O_CREAT)
port.write(b"HOST SHOW IDLE - -\\n")
while True:
    data = port.read(1)
    os.write(file, data + port.read(port.in_waiting))
    os.fsync(file)
    port.write(b"HOST SHOW PLAY 123456 -\\n")
"""


def delay_ms(wire, button):
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    wire.press(button)
    if not wire.show():
        sys.exit(f"No SHOW came after {button}.")
    return (time.perf_counter() - start) * 1000


def measure(folder):
    """The delays of Pegbox and of the echo, taken in turns so that both meet the same load."""
    ours, bare = [], []
    puzzle = "secret=3632 rows=12"
    with Wire(folder / "echo") as wire, Pegbox(folder, "play", "mastermind", "--puzzle", puzzle) as box:
        echo = subprocess.Popen([sys.executable, "-c", ECHO, wire.link, folder / "echo.log"])
        try:
            wire.show()
            for button in ROW * 11:
                ours.append(delay_ms(box.wire, button))
                bare.append(delay_ms(wire, button))
        finally:
            echo.kill()
            echo.wait()
        if box.play(*"3632", "OK") != "WON - BBBB":
            sys.exit("The presses were not played as sent.")
    return ours, bare


def main():
    with scratch() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", XDG_CONFIG_HOME=folder)
        ours, bare = map(statistics.median, measure(Path(folder)))
    met = row(
        "Panel press to its SHOW, stored and drawn (median)",
        f"{ours:.1f} ms",
        f"{bare:.2f} ms (pyserial echo, one fsync)",
        f"{ours / bare:.1f}x",
        f"{FRAME_MS:.1f} ms or less",
        ours <= FRAME_MS,
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
