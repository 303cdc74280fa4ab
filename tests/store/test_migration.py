import shutil
import subprocess
import sys
import time
from datetime import date, datetime, timedelta
from random import Random

import pytest

from pegbox.core.notices import Notices
from pegbox.store.reader import examine
from pegbox.store.store import Store
from tests.support.effort import sample
from tests.support.stored import FORMAT_2, NOW, everything, finish, format_1, no_room, opened, rows, told

MIGRATE = """
import pathlib, sys
from pegbox.core.notices import Notices
from pegbox.store.store import Store
print(flush=True)
Store(pathlib.Path(sys.argv[1]), Notices()).close()
"""


def in_format_1_terms(folder):
    now = everything(folder)
    return {
        name: {row[:11] for row in now[name]} for name in ("saves", "scores", "totals", "ticks", "choices")
    }


def test_100_000_scores_are_migrated_and_show_in_every_period_that_their_dates_allow(tmp_path):
    before = in_format_1_terms(format_1(tmp_path, 100_000))  # one a minute, up to noon on a Wednesday
    with opened(tmp_path) as store:
        today = NOW.replace(hour=0)
        pages = [store.scores.page("mastermind", "classic", s) for s in (today, today - timedelta(2), None)]
        assert [page.played for page in pages] == [12 * 60, 60 * 60, 100_000] and told(store) == []
        assert pages[0].top[0][-4:] == (None,) * 4 and store.scores.record(1) is None
        assert (store.load("mastermind").hints, store.load("eptaxia").hints) == (None, 0)
    assert in_format_1_terms(tmp_path) == before


def test_a_kill_at_any_moment_leaves_one_format_or_the_other(tmp_path):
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
    new, seconds = migrate("new", 100)
    formats = {1: everything(old), 2: everything(new)}
    for trial in sample(range(8), 3):
        folder, _ = migrate(str(trial), seconds * (trial + rng.random()) / 8)
        assert examine(folder) == ""
        [(version,)] = rows(folder, "PRAGMA user_version")
        assert everything(folder) == formats[version]
        with opened(folder) as store:
            assert told(store) == [] and everything(folder) == formats[2]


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
        assert store.load("mastermind")[5:9] == (("1123",), (), "36.. - 1", "")
        assert store.begun(daily=True) == {"mastermind": "2026-03-05"}
        assert store.streak("mastermind", date(2026, 3, 5)) == 2 and store.recall("theme") == "light"
        [score] = store.scores.page("mastermind", "daily", datetime.fromisoformat("2026-03-04T00:00Z")).top
        assert (score.initials, score.moves, store.scores.record(score.id).moves) == (
            "BOB",
            2,
            ("1123", "3632"),
        )
        assert store.usage()[0] == ("2026-03-03", None, 1, 1, 1, 0, 30.0) and told(store) == []


def test_the_fixture_has_the_format_that_a_new_file_gets(tmp_path):
    (tmp_path / "fixture").mkdir()
    shutil.copy(FORMAT_2, tmp_path / "fixture" / "pegbox.db")
    layouts = []
    for folder in (tmp_path / "fixture", tmp_path / "new"):
        with opened(folder):
            layouts.append(
                {" ".join(str(sql).split()) for (sql,) in rows(folder, "SELECT sql FROM sqlite_master")}
            )
    assert layouts[0] == layouts[1]
