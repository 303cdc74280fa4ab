"""Launch and each period's score screen, with 100,000 scores against 200.

Every file has the same 200 scores from today, so that every screen has a full table to paint. The other
99,800 are old, spread over a year, or all from this week.
"""

import os
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from string import ascii_uppercase
from unittest.mock import patch

from pegbox.core.notices import Notices
from pegbox.store.store import Store
from pegbox.testing import Player
from tests.benchmarks.launch import PEGBOX, first_frame, medians
from tests.benchmarks.report import ratio_row, scratch
from tests.support.process import Pegbox
from tests.support.screen import configured

RUNS = 21
FEW, MANY = 200, 100_000
PERIODS = {"day": "Today's", "week": "This week's", "all": "All-time"}
ZONE = "EST5"  # periods are cheapest in UTC, where they are whole days; here each starts with 19 single hours
TO_SCORES = ("LEFT", "LEFT", "LEFT")
PAUSE = 0.05


def record(folder, games, first, last):
    Store(folder / "data", Notices()).close()
    rng = Random(games)

    def entry(n):
        guesses, date = rng.randint(1, 10), (first + (last - first) * n / games).astimezone(UTC)
        initials, words = "".join(rng.choices(ascii_uppercase, k=3)), f"{guesses} guesses"
        return (
            f"{games}.{n}",
            11 - guesses,
            words,
            rng.uniform(20, 900),
            initials,
            f"{date:%Y-%m-%dT%H:%M:%SZ}",
        )

    with closing(sqlite3.connect(folder / "data" / "pegbox.db")) as db, db:
        sql = """INSERT INTO scores (key, score, result, seconds, initials, date, game, board, won, assisted)
            VALUES (?, ?, ?, ?, ?, ?, 'mastermind', 'classic', 1, 0)"""
        db.executemany(sql, map(entry, range(games)))


def score_screen(folder, period):
    """Seconds from the panel's OK on the Scores button to the table on the screen, in a new process."""
    with Pegbox(folder, *configured(folder, f'[kiosk]\nscores = "{period}"')) as box:
        box.play(*TO_SCORES)
        time.sleep(PAUSE)
        pressed = time.perf_counter()
        box.play("OK")
        return time.perf_counter() - pressed


def main():
    os.environ["TZ"] = ZONE
    time.tzset()
    today = datetime.now().astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
    monday, year = today - timedelta(today.weekday()), timedelta(365)
    # The week is filled to its end, so that the figure does not depend on the day of the run.
    spreads = {
        "old": (today - 2 * year, today - year),
        "over a year": (today - year, today + timedelta(1)),
        "all this week": (monday, monday + timedelta(7)),
    }
    with patch.dict(os.environ), Player() as player:  # a Player would leave SDL on its dummy driver
        player.press(*TO_SCORES, "OK")
        assert "High scores" in player.text
    met = []
    with scratch() as name:
        os.environ["XDG_CONFIG_HOME"] = name
        folders = [Path(name, str(n)) for n in range(1 + len(spreads))]
        for folder, dates in zip(folders[1:], spreads.values(), strict=True):
            record(folder, MANY - FEW, *dates)
        for folder in folders:
            record(folder, FEW, today, today + timedelta(1))
            score_screen(folder, "all")  # a first run, so that no timed one meets a cold disk
        timers = {"Launch": lambda folder: first_frame([PEGBOX, "--data", folder / "data"])}
        for period, words in PERIODS.items():
            timers[f"{words} score screen"] = lambda folder, period=period: score_screen(folder, period)
        for what, timer in timers.items():
            # In turns, so that all meet the same load.
            few, *many = medians([timer(folder) for folder in folders] for _ in range(RUNS))
            for spread, seconds in zip(spreads, many, strict=True):
                met.append(ratio_row(f"{what}, {MANY:,} scores, {spread}", seconds, few, f"with {FEW}", 1.2))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
