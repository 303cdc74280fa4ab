"""Launch to first frame, with and without 100,000 scores, beside a bare pygame-ce script."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from pegbox.core.database import Database
from tests.benchmarks.report import ratio_row, scratch
from tests.support.notify import Listener
from tests.support.process import Pegbox

RUNS = 31
PEGBOX = str(Path(sys.executable).with_name("pegbox"))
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


def record(folder, games):
    Database(folder).close()
    rng, boards = Random(0), (("mastermind", "classic"), ("eptaxia", "7x7"))
    rows = (
        (str(n), *boards[n % 2], n % 3 > 0, rng.randint(1, 10), rng.uniform(20, 900)) for n in range(games)
    )
    with closing(sqlite3.connect(folder / "pegbox.db")) as db, db:
        columns = "key, game, board, won, score, seconds, result, assisted"
        db.executemany(f"INSERT INTO scores ({columns}) VALUES (?, ?, ?, ?, ?, ?, '4 guesses', 0)", rows)


def score_screen(folder):
    """In a new process, from the panel's OK on the launcher's Scores button to the table on the screen."""
    with Pegbox(folder) as box:
        box.play("LEFT", "LEFT", "LEFT")
        time.sleep(0.05)
        start = time.perf_counter()
        box.play("OK")
        return time.perf_counter() - start


def main():
    with scratch() as name:
        folder = Path(name)
        os.environ["XDG_CONFIG_HOME"] = name
        record(none := folder / "none" / "data", 0)
        record(many := folder / "many" / "data", 100_000)
        commands = ([sys.executable, "-c", BARE], [PEGBOX, "--data", none], [PEGBOX, "--data", many])
        # In turns, so that all three meet the same load.
        rounds = [[first_frame(command) for command in commands] for _ in range(RUNS)]
        bare, empty, full = map(median, zip(*rounds, strict=True))
        screens = [[score_screen(data.parent) for data in (none, many)] for _ in range(15)]
        blank_table, full_table = map(median, zip(*screens, strict=True))
    met = (
        ratio_row("Launch to first launcher frame", empty, bare, "bare pygame-ce script", 1.8),
        ratio_row("Launch with 100,000 scores", full, empty, "with none", 1.2),
        ratio_row("Score screen with 100,000 scores", full_table, blank_table, "with none", 1.2),
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
