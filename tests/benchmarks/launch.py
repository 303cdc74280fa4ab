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
from string import ascii_uppercase

from pegbox.store.database import Database
from tests.benchmarks.report import ratio_row, scratch
from tests.support.notify import Listener
from tests.support.process import Pegbox

RUNS = 41
RECORDED = (0, 200, 100_000)  # games; 200 are enough to fill the table on the screen
PAUSE = 0.05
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

    def entry(n):
        initials = "".join(rng.choices(ascii_uppercase, k=3))
        return str(n), *boards[n % 2], n % 3 > 0, rng.randint(1, 10), rng.uniform(20, 900), initials

    with closing(sqlite3.connect(folder / "pegbox.db")) as db, db:
        columns = "key, game, board, won, score, seconds, initials, result, assisted"
        sql = f"INSERT INTO scores ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, '4 guesses', 0)"
        db.executemany(sql, map(entry, range(games)))


def score_screen(folder):
    """Seconds to the score table on the screen: from the launch, and from the panel's OK on its button."""
    launched = time.perf_counter()
    with Pegbox(folder) as box:
        box.play("LEFT", "LEFT", "LEFT")
        time.sleep(PAUSE)
        pressed = time.perf_counter()
        box.play("OK")
        shown = time.perf_counter()
    return shown - launched - PAUSE, shown - pressed


def medians(rounds):
    return map(median, zip(*rounds, strict=True))


def main():
    with scratch() as name:
        os.environ["XDG_CONFIG_HOME"] = name
        folders = [Path(name, str(games)) for games in RECORDED]
        for folder, games in zip(folders, RECORDED, strict=True):
            record(folder / "data", games)
        none, _, many = ([PEGBOX, "--data", folder / "data"] for folder in folders)
        # In turns, so that all meet the same load.
        commands = ([sys.executable, "-c", BARE], none, many)
        bare, empty, full = medians([first_frame(command) for command in commands] for _ in range(RUNS))
        rounds = [[score_screen(folder) for folder in folders] for _ in range(RUNS)]
    (trip_none, press_none), (_, press_few), (trip_many, press_many) = map(medians, zip(*rounds, strict=True))
    met = (
        ratio_row("Launch to first launcher frame", empty, bare, "bare pygame-ce script", 1.8),
        ratio_row("Launch with 100,000 scores", full, empty, "with none", 1.2),
        ratio_row("Launch and score screen with 100,000", trip_many, trip_none, "with none", 1.2),
        ratio_row("Score screen alone with 100,000", press_many, press_few, "with 200", 1.2),
        # This one compares ten rows of letters with ten blank rows, whatever the size of the database.
        ratio_row("Score screen alone with 100,000", press_many, press_none, "with none", None),
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
