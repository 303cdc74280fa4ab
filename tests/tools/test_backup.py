"""`pegbox backup` and `restore`, the backup before scores are cleared, and reading past a bad index."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from pegbox.cli import main
from pegbox.core.records import Usage
from pegbox.testing import Player
from tests.support.kiosk import kiosk, sign_scores
from tests.support.stored import (
    FORMAT_1,
    FORMAT_2,
    NOW,
    PAGE,
    finish,
    format_1,
    no_room,
    on_disk,
    opened,
    rows,
    zero_root,
)
from tests.support.systems import WINDOWS, make_link, windows_lacks

KILLED = """
import os, sys
from pegbox.cli import main
from pegbox.tools import data
steps = iter(range(int(sys.argv.pop(1))))
sys.addaudithook(
    lambda event, _: event in ("os.rename", "sqlite3.connect") and next(steps, None) is None and os._exit(9)
)
main(sys.argv[1:])
"""


@pytest.fixture
def data(tmp_path):
    return format_1(tmp_path / "data")


@pytest.fixture
def run(data, capsys):
    def run(*words, folder=data):
        capsys.readouterr()
        status = main([*map(str, words), "--data", str(folder)])
        return status, "".join(capsys.readouterr())

    return run


def scores_in(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM scores").fetchone()[0]


def test_a_backup_made_during_play_is_restored_past_a_stale_log(tmp_path, data, run):
    (tmp_path / "stick").mkdir()
    file = tmp_path / "stick" / ("100% #1.db" if WINDOWS else "100% #1?.db")
    with opened(data) as store:
        for _ in range(2):
            finish(store)
            assert run("backup", file)[0] == 0
        store.scores.remove("mastermind")
        cut = shutil.copytree(data, tmp_path / "cut")
    status, said = run("restore", file, folder=cut)
    assert status == 0 and "pegbox-before-restore-1.db" in said and list(file.parent.iterdir()) == [file]
    assert {name: scores_in(cut / name) for name in on_disk(cut)} == {
        "pegbox.db": 4,
        "pegbox-before-restore-1.db": 1,
    }


@pytest.mark.parametrize("name", ["data/pegbox.db", "data/pegbox.db-wal", "link", "notes", "data", "no/b.db"])
def test_a_backup_replaces_nothing_else(tmp_path, data, run, name):
    (tmp_path / "notes").write_text("mine")
    if name == "link":
        make_link(tmp_path / "link", data / "pegbox.db")
    before = on_disk(data)
    assert run("backup", tmp_path / name)[0] == 2
    assert on_disk(data) == before and (tmp_path / "notes").read_text() == "mine"


def test_a_good_backup_outlives_a_full_disk_and_damaged_or_missing_data(tmp_path, data, run):
    run("backup", tmp_path / "b.db")
    before = on_disk(tmp_path)
    with no_room(2 * PAGE):
        assert run("backup", tmp_path / "b.db")[0] == 2
    zero_root(data, "scores")
    assert run("backup", tmp_path / "b.db")[0] == run("backup", tmp_path / "b.db", folder=tmp_path)[0] == 2
    assert on_disk(tmp_path) == before and run("backup", tmp_path / "rest.db")[0] == 1


@pytest.mark.parametrize("source", [FORMAT_1, FORMAT_2])
def test_an_old_format_is_restored_over_junk_which_is_kept(tmp_path, data, run, source):
    file = shutil.copy(source, tmp_path / "old.db")
    (data / "pegbox.db").write_text("junk" * 99)
    assert run("restore", file)[0] == 0 and file.read_bytes() == source.read_bytes()
    assert (data / "pegbox-before-restore-1.db").read_text() == "junk" * 99
    assert scores_in(data / "pegbox.db") == scores_in(file)
    assert run("restore", file, folder=tmp_path / "new")[0] == 0
    assert list(on_disk(tmp_path / "new")) == ["pegbox.db"]


@pytest.mark.parametrize(
    "kind", [b"", b"junk" * 99, FORMAT_1.read_bytes()[:9000], 0, 1, 2, 3, 99], ids=lambda kind: str(kind)[:8]
)
def test_only_a_pegbox_database_is_restored(tmp_path, data, run, kind):
    file, before = tmp_path / "other.db", on_disk(data)
    if isinstance(kind, bytes):
        file.write_bytes(kind)
    else:
        with closing(sqlite3.connect(file)) as db:
            db.executescript(f"CREATE TABLE recipes (name); PRAGMA user_version = {kind}")
    status, said = run("restore", file)
    assert status == 2 and "other.db is" in said and on_disk(data) == before


def test_a_restore_is_refused_during_play(data, run):
    with Player(data=data):
        status, said = run("restore", FORMAT_2)
    assert status == 2 and "already running" in said


def test_a_restore_is_refused_on_a_full_disk(data, run):
    before = on_disk(data)
    with no_room(2 * PAGE):
        assert run("restore", FORMAT_2)[0] == 2
    assert {name: content for name, content in on_disk(data).items() if content} == before


def test_a_killed_restore_leaves_the_old_data_or_the_new(tmp_path, data):
    with opened(data) as store:
        finish(store)
        cut = shutil.copytree(data, tmp_path / "cut")
    for steps in range(3, 30):
        folder = shutil.copytree(cut, tmp_path / str(steps))
        command = [sys.executable, "-c", KILLED, str(steps), "restore", FORMAT_1, "--data", folder]
        if subprocess.run(command, capture_output=True).returncode == 0:
            break
        assert scores_in(folder / "pegbox.db") == 3
    assert steps > 3
    assert [scores_in(folder / name) for name in ("pegbox.db", "pegbox-before-restore-1.db")] == [2, 3]


def test_clearing_keeps_the_last_five_backups(data, run):
    for number in range(1, 8):
        with opened(data) as store:
            finish(store)
        assert f"pegbox-before-clear-{number}.db" in run("scores", "mastermind", "--clear")[1]
    assert run("scores", "mastermind", "--clear")[1] == "Removed 0 scores.\n"
    kept = sorted(data.glob("pegbox-before-clear-*"))
    assert [(path.stem[-1], scores_in(path)) for path in kept] == [(digit, 2) for digit in "34567"]


def test_clearing_needs_room_for_a_backup(data, run):
    run("scores", "mastermind", "--clear")
    with no_room(10 * PAGE):
        assert run("scores", "--clear")[0] == 2
    assert scores_in(data / "pegbox.db") == 1


def test_staff_clear_a_table_only_with_a_backup(tmp_path):
    sign_scores(tmp_path, "amy")
    with kiosk(tmp_path, 'pin = "2448"') as player:
        player.press(*["MENU"] * 5, *"2448", "OK")
        player.tap("Scores")
        player.tap("Clear table")
        with no_room():
            player.tap("Clear table")
        assert "nothing was cleared" in player.text
        for name in ("Back", "Clear table", "Clear table"):
            player.tap(name)
        assert "pegbox-before-clear-1.db" in player.text
    assert [scores_in(tmp_path / "data" / name) for name in ("pegbox.db", "pegbox-before-clear-1.db")] == [
        0,
        1,
    ]


def test_no_flipped_bit_in_an_index_changes_what_is_read(tmp_path, run):
    folder, file, rng = format_1(tmp_path / "many", 300), tmp_path / "b.db", Random(0)
    with opened(folder) as store:
        for day in range(1, 29):
            finish(store, now=NOW.replace(day=day), usage=Usage(1, 1, 1))
    good = (folder / "pegbox.db").read_bytes()
    sql = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name IN ('scores', 'usage')"
    roots = [(page - 1) * PAGE for (page,) in rows(folder, sql)]
    leaves = [start for start in range(PAGE, len(good), PAGE) if good[start] == 10]  # the type of page

    def read():
        assert run("backup", file, folder=folder)[0] == 0
        said = [run(*words.split(), folder=folder) for words in ("scores --csv", "scores", "usage")]
        return scores_in(file), [(status, text.partition("pegbox: ")[0]) for status, text in said]

    expected = read()
    for start in roots * 2 + rng.sample(leaves, 15):
        place = rng.choice([place for place in range(start, start + PAGE) if good[place]])
        flipped = bytes([good[place] ^ 1 << rng.randrange(8)])
        (folder / "pegbox.db").write_bytes(good[:place] + flipped + good[place + 1 :])
        assert read() == expected


def test_a_page_that_loses_a_row_in_silence_gives_status_1(tmp_path, run):
    with opened(folder := format_1(tmp_path / "many", 300)):
        pass
    data = bytearray((folder / "pegbox.db").read_bytes())
    leaves = [start for start in range(PAGE, len(data), PAGE) if data[start] == 13]  # the type of page
    fullest = max(leaves, key=lambda start: data[start : start + PAGE].count(b"mastermindclassic"))
    data[fullest + 4] -= 1  # its number of rows
    (folder / "pegbox.db").write_bytes(data)
    for words in (("scores", "--csv"), ("backup", tmp_path / "b.db")):
        status, said = run(*words, folder=folder)
        assert status == 1 and "rows may be missing" in said


@pytest.fixture
def on_kiosk(tmp_path, data):
    """The real script and command, with stand-ins for root, the service and its user."""
    windows_lacks("the Unix shell and users of a kiosk")
    stand_ins = {
        "id": "echo 0",
        "systemctl": "echo $1",
        "runuser": f'exec "{sys.executable}" -m pegbox "$5" "$6" --data "{data}"',
    }
    (folder := tmp_path / "bin").mkdir()
    for name, body in stand_ins.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    script = Path(__file__).parents[2] / "deploy" / "pegbox-kiosk"
    env = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}
    return lambda *words: subprocess.run(
        ["sh", script, *words], cwd=tmp_path, env=env, capture_output=True, text=True
    )


def test_the_kiosk_backs_up_and_restores_a_relative_file(tmp_path, data, on_kiosk):
    assert [on_kiosk("backup", "my copy.db").returncode for _ in range(2)] == [0, 0]
    rows(data, "DELETE FROM scores")
    done = on_kiosk("restore", "my copy.db")
    words = done.stdout.split()
    assert (done.returncode, words[1], words[-1], scores_in(data / "pegbox.db")) == (0, "stop", "start", 2)
    (data / "pegbox.db").unlink()
    assert on_kiosk("backup", "my copy.db").returncode == 2
    assert [scores_in(path) for path in tmp_path.glob("my*")] == [2]


def test_the_kiosk_refuses_another_file_and_comes_back(tmp_path, on_kiosk):
    (tmp_path / "notes").write_text("mine")
    assert on_kiosk("backup", "notes").returncode == 2 and (tmp_path / "notes").read_text() == "mine"
    done = on_kiosk("restore", "notes")
    assert (done.returncode, done.stdout.split()) == (2, ["is-active", "stop", "start"])
