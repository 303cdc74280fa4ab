"""Launch to first frame, with the config file that a kiosk has, beside a bare pygame-ce script."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.report import ratio_row, scratch
from tests.support.notify import Listener
from tests.support.process import Pegbox

RUNS = 41
PEGBOX = str(Path(sys.executable).with_name("pegbox"))
KIOSK_CONFIG = Path(__file__).parents[2] / "deploy/config.toml"
# It says READY as Pegbox does, through the C socket module, which costs next to nothing to import.
BARE = """
import _socket, os, time, pygame
pygame.display.init()
pygame.display.set_mode((800, 480)).fill("navy")
pygame.display.flip()
_socket.socket(_socket.AF_UNIX, _socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
time.sleep(60)
"""


def first_frame(command):
    with Listener() as systemd:
        start = time.perf_counter()
        with subprocess.Popen(command, env={**os.environ, "NOTIFY_SOCKET": systemd.address}) as process:
            try:
                assert systemd.next() == "READY=1"
                return time.perf_counter() - start
            finally:
                process.kill()


def medians(rounds):
    return map(median, zip(*rounds, strict=True))


def write_config(folder):
    """The installer's config, but for a window of the bare script's size."""
    path = Path(folder, "config.toml")
    path.write_text(KIOSK_CONFIG.read_text().replace("enabled = true", "enabled = false"))
    return path


def main():
    with scratch() as folder:
        window = [PEGBOX, "--config", write_config(folder), "--data", Path(folder, "data")]
        commands = ([sys.executable, "-c", BARE], window, [*window, "--kiosk"])
        # One whole run comes first, so that no timed one has to create the database.
        with Pegbox(folder, *window[1:3]) as box:
            box.play("RIGHT")
            box.terminate()
        # In turns, so that all meet the same load.
        bare, windowed, kiosk = medians([first_frame(command) for command in commands] for _ in range(RUNS))
    met = ratio_row(
        "Launch to first launcher frame, with a config", windowed, bare, "bare pygame-ce script", 2.1
    )
    ratio_row("The same as a kiosk, which fills the screen", kiosk, bare, "that script's small window", None)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
