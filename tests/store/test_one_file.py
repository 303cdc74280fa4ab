"""Soon after a change, pegbox.db alone is the data."""

import shutil
import sqlite3
from contextlib import closing
from math import inf
from pathlib import PureWindowsPath

import pytest

from pegbox.core.notices import Notices
from pegbox.errors import UserError
from pegbox.store import sqlite_file
from pegbox.store.database import Database
from pegbox.testing import Player
from tests.support.command import pegbox
from tests.support.stored import finish, format_1, no_room, on_disk, opened, rows, told


def log_size(folder):
    return sqlite_file.size_of(folder / "pegbox.db", "-wal")


@pytest.fixture
def after_power_cut(tmp_path):
    with opened(tmp_path / "running") as store:
        finish(store)
        return shutil.copytree(tmp_path / "running", tmp_path / "cut")


def test_the_log_is_emptied_in_steady_play_and_then_the_disk_rests(tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        sizes = []
        for button in (1, "BACK") * 5:
            player.press(button)
            player.wait(0.9)
            sizes.append(log_size(tmp_path))
        assert sizes[0] and 0 in sizes
        player.wait(10)
        before = on_disk(tmp_path)
        player.wait(60)
        assert on_disk(tmp_path) == before and not log_size(tmp_path)


def test_a_log_found_at_the_start_is_emptied_once_a_reader_lets_go(after_power_cut):
    with closing(Database(after_power_cut, Notices())) as db:
        with closing(sqlite_file.snapshot(db.path)):
            for now in (0, 10):
                db.tick(now)
            assert log_size(after_power_cut) and db.deadline <= 20
        db.tick(20)
        assert (log_size(after_power_cut), db.deadline) == (0, inf)


def test_removing_a_score_beside_play_leaves_no_log(tmp_path):
    with Player(data=format_1(tmp_path)):
        assert pegbox("scores", "--remove", 1, "--data", tmp_path).returncode == 0
        assert not log_size(tmp_path)


def test_the_backlog_is_written_without_another_move(tmp_path):
    with Player("mastermind", puzzle="secret=12", data=tmp_path) as player:
        with no_room():
            player.press(1, 2, "OK")
            player.wait(10)
        assert "Not saving" in player.text
        player.wait(10)
        assert "Not saving" not in player.text and not log_size(tmp_path)
        assert rows(tmp_path, "SELECT won FROM scores") == [(1,)]


@pytest.mark.parametrize("missing", [False, True])
def test_a_log_without_its_file_is_kept(after_power_cut, missing):
    path = after_power_cut / "pegbox.db"
    path.unlink() if missing else path.write_bytes(b"")
    log = on_disk(after_power_cut)["pegbox.db-wal"]
    done = pegbox("scores", "--data", after_power_cut)
    assert done.returncode == 1 and "damaged" in done.stderr
    with Player(data=after_power_cut) as player:
        assert "kept as pegbox-damaged-1.db" in player.text and "Not saving" not in player.text
    files = on_disk(after_power_cut)
    assert (files["pegbox-damaged-1.db"], files["pegbox-damaged-1.db-wal"]) == (b"", log)


def test_a_windows_network_folder_has_a_name_that_sqlite_takes():
    assert sqlite_file._uri(PureWindowsPath(r"\\server\share\a b.db")) == "file:////server/share/a%20b.db"
    assert sqlite_file._uri(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db"


def test_a_failure_to_open_is_not_damage(tmp_path, monkeypatch):
    before = on_disk(format_1(tmp_path))
    monkeypatch.setattr(sqlite_file, "_uri", lambda path: f"file://refused{path}")
    with opened(tmp_path) as store:
        finish(store)
    assert told(store) == ["Not saving: the data folder cannot be written."] and on_disk(tmp_path) == before


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 27, 2))
    with pytest.raises(UserError, match=r"has SQLite .* or later"):
        Database(tmp_path, Notices())
