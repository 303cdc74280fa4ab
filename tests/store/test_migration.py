import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date, datetime, timedelta
from itertools import chain
from random import Random

import pytest

from pegbox.core.notices import Notices
from pegbox.store.reader import examine
from pegbox.store.schema import MIGRATIONS
from pegbox.store.store import Store
from tests.support.effort import sample
from tests.support.stored import (
    FORMAT_2,
    FORMAT_3,
    NOW,
    everything,
    finish,
    format_1,
    latest,
    no_room,
    opened,
    rows,
    told,
    zero_root,
)

MIGRATE = """
import pathlib, sys
from pegbox.core.notices import Notices
from pegbox.store.store import Store
print(flush=True)
Store(pathlib.Path(sys.argv[1]), Notices()).close()
"""


def in_format_1_terms(folder):
    now = everything(folder)
    widths = {"saves": 6, "scores": 11, "totals": 4, "ticks": 2, "choices": 2}
    return {name: {row[:width] for row in now[name]} for name, width in widths.items()}


def test_100_000_scores_are_migrated_and_show_in_every_period_that_their_dates_allow(tmp_path):
    before = in_format_1_terms(format_1(tmp_path, 100_000))  # one a minute, up to noon on a Wednesday
    with opened(tmp_path) as store:
        today = NOW.replace(hour=0)
        pages = [store.scores.page("mastermind", "classic", s) for s in (today, today - timedelta(2), None)]
        assert [page.played for page in pages] == [12 * 60, 60 * 60, 100_000] and told(store) == []
        assert pages[0].top[0][-5:-1] == (None,) * 4 and store.scores.record(1) is None
        assert (latest(store, "mastermind").hints, latest(store, "eptaxia").hints) == (None, 0)
    assert in_format_1_terms(tmp_path) == before


@pytest.mark.parametrize("start", [1, 2])
def test_a_kill_at_any_moment_leaves_one_format_or_the_other(tmp_path, start):
    def migrate(name, patience):
        folder = shutil.copytree(old, tmp_path / name)
        with subprocess.Popen([sys.executable, "-c", MIGRATE, folder], stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            start = time.monotonic()
            while process.poll() is None and time.monotonic() < start + patience:
                time.sleep(0.001)
            process.kill()
        return folder, time.monotonic() - start

    old, rng = format_1(tmp_path / "old", 15_000), Random(0)
    with closing(sqlite3.connect(old / "pegbox.db")) as db:
        db.executescript(";".join([*chain(*MIGRATIONS[1:start]), f"PRAGMA user_version = {start}"]))
    new, seconds = migrate("new", 100)
    formats = {start: everything(old), 3: everything(new)}
    for trial in sample(range(8), 3):
        folder, _ = migrate(str(trial), seconds * (trial + rng.random()) / 8)
        assert examine(folder) == ""
        [(version,)] = rows(folder, "PRAGMA user_version")
        assert everything(folder) == formats[version]
        with opened(folder) as store:
            assert told(store) == [] and everything(folder) == formats[3]


@pytest.mark.parametrize("room", [0, 100_000])
def test_on_a_full_disk_the_file_stays_in_format_1_until_there_is_room(tmp_path, room):
    before = everything(format_1(tmp_path, 2000))
    with no_room(room), opened(tmp_path) as store:
        seen = told(store), len(store.begun()), store.scores.page("mastermind", "classic", None).played
    assert seen == (["Not saving: the disk is full or failing."], 3, 2000) and everything(tmp_path) == before
    with no_room(room):
        store = Store(tmp_path, Notices())
        finish(store)
    store.close()
    assert rows(tmp_path, "SELECT count(*), count(puzzle) FROM scores") == [(2003, 1)]


def test_format_2_opens(tmp_path):
    shutil.copy(FORMAT_2, tmp_path / "pegbox.db")
    assert examine(tmp_path) == ""
    with opened(tmp_path) as store:
        assert latest(store, "mastermind")[5:9] == (("1123",), (), "36.. - 1", "")
        assert latest(store, "mastermind", daily=True).day == "2026-03-05"
        assert store.streak("mastermind", date(2026, 3, 5)) == 2 and store.recall("theme") == "light"
        [score] = store.scores.page("mastermind", "daily", datetime.fromisoformat("2026-03-04T00:00Z")).top
        assert (score.initials, score.moves, store.scores.record(score.id).moves) == (
            "BOB",
            2,
            ("1123", "3632"),
        )
        assert store.usage()[0] == ("2026-03-03", None, 1, 1, 1, 0, 30.0) and told(store) == []


def test_format_2_loses_no_row_and_its_rows_are_the_desktops(tmp_path):
    shutil.copy(FORMAT_2, tmp_path / "pegbox.db")
    rows(tmp_path, "REPLACE INTO choices VALUES ('volume', '30')")
    before = everything(tmp_path)
    with opened(tmp_path, kiosk=True) as store:
        assert (store.recall("volume"), store.recall("theme"), store.begun()) == ("30", "", set())
    after = everything(tmp_path)
    assert {row[:6] for row in after["saves"]} == before["saves"] | before["daily_saves"]
    for table in ("scores", "totals", "tallies", "ticks", "choices", "daily_tries", "usage"):
        assert after[table] == before[table] != set()


def test_a_first_try_that_format_2_had_put_away_can_be_taken_up_again(tmp_path):
    shutil.copy(FORMAT_2, tmp_path / "pegbox.db")
    rows(tmp_path, "INSERT INTO archive SELECT *, 'another took its place' FROM daily_saves")
    rows(tmp_path, "DELETE FROM daily_saves")
    with opened(tmp_path) as store:
        assert latest(store, "mastermind", daily=True).day == "2026-03-05"


def test_a_days_puzzle_that_was_over_comes_back_for_its_result(tmp_path):
    shutil.copy(FORMAT_2, tmp_path / "pegbox.db")
    rows(tmp_path, "DELETE FROM daily_saves")
    rows(tmp_path, "DELETE FROM daily_tries WHERE won IS NULL")
    with opened(tmp_path) as store:
        [saved] = store.saves("mastermind", daily=True)
        assert saved.day == "2026-03-04" and saved.moves


def test_a_damaged_file_of_format_2_keeps_its_daily_save(tmp_path):
    shutil.copy(FORMAT_2, tmp_path / "pegbox.db")
    zero_root(tmp_path, "ranking")
    with opened(tmp_path) as store:
        assert store.scores.page("mastermind", "daily", None).top
        assert latest(store, "mastermind", daily=True).day and not latest(store, "mastermind").day


def test_format_3_opens(tmp_path):
    shutil.copy(FORMAT_3, tmp_path / "pegbox.db")
    assert examine(tmp_path) == ""
    with opened(tmp_path) as store:
        assert [saved.place for saved in store.saves("eptaxia")][:2] == [("5x5", "42"), ("5x5", "")]
        assert store.scores.page("eptaxia", "fish", None).played == 0 and told(store) == []
    with opened(tmp_path, kiosk=True) as store:
        assert latest(store, "mastermind").moves == ("1111",) and store.recall("language") == "fr"


def test_the_fixture_has_the_format_that_a_new_file_gets(tmp_path):
    (tmp_path / "fixture").mkdir()
    shutil.copy(FORMAT_3, tmp_path / "fixture" / "pegbox.db")
    layouts = []
    for folder in (tmp_path / "fixture", tmp_path / "new"):
        with opened(folder):
            layouts.append(
                {" ".join(str(sql).split()) for (sql,) in rows(folder, "SELECT sql FROM sqlite_master")}
            )
    assert layouts[0] == layouts[1]
