"""When the file goes wrong the player can still play, and is told."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from pegbox.core.notices import Notices
from pegbox.store import database, schema, sqlite_file
from pegbox.store.reader import examine
from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.effort import FULL
from tests.support.process import Pegbox
from tests.support.screen import SECRET
from tests.support.stored import FORMAT_1, no_room, opened, told, zero_root
from tests.support.systems import WINDOWS, windows_lacks

FLIPS = 600 if FULL else 15


@pytest.fixture
def data(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / "pegbox.db")
    return tmp_path


def opens_whole(data):
    fields = ("game", "board", "won", "score", "result", "assisted", "initials")
    assert [tuple(score[field] for field in fields) for score in pegbox_json("scores", "--data", data)] == [
        ("eptaxia", "3x4", True, 12, "12 of 12", False, "ADA"),
        ("mastermind", "custom", True, 9, "2 guesses", True, ""),
    ]
    with Player(data=data) as player:
        assert player.text.count("Continue") == 3 and "Unmute" in player.text
    with opened(data) as store:
        assert store.ticks("eptaxia") == {"3x4"}
    with Player("eptaxia", data=data) as player:
        player.tap("Redo")
        assert player.moves == ["a1", "b3", "c5"] and "5 x 5" in player.text
    with Player("codemaker", data=data) as player:
        player.press("OK")
        assert player.moves[0] == "1122=B" and player.moves[1].endswith("=W")
    with Player("mastermind", data=data) as player:
        player.press(3, 2, "OK")
        assert player.moves == ["1123", "3632"] and "Time 1:31" in player.text


def test_format_1_opens(data):
    assert examine(data) == ""
    opens_whole(data)


def test_a_later_migration_runs_once_and_keeps_the_data(data, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (x)",)))
    for _ in range(2):
        db = database.Database(data, Notices())
        assert (db.read("SELECT count(*) FROM scores, later"), told(db)) == ([(0,)], [])
        assert db.read("SELECT count(*) FROM scores") == [(2,)]
        db.close()


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: b"not a database" * 99,
        lambda good: good[:5000],
        lambda good: good.replace(b"score DESC", b"s\xe3ore DESC"),
        lambda good: good[:4096] + b"\xff" * (len(good) - 4096),
    ],
    ids=["junk", "cut short", "not UTF-8", "pages overwritten"],
)
def test_a_damaged_file_is_set_aside_and_a_new_one_started(data, damage):
    damaged = damage(FORMAT_1.read_bytes())
    (data / "pegbox.db").write_bytes(damaged)
    assert "is damaged" in pegbox("doctor", "--data", data).stdout
    (data / "pegbox-damaged-1.db").write_text("an earlier one")
    with Player("eptaxia", data=data) as player:
        assert "kept as pegbox-damaged-2.db" in player.text
        player.press("OK")
        moves = player.moves
    assert (data / "pegbox-damaged-2.db").read_bytes() == damaged
    assert (data / "pegbox-damaged-1.db").read_text() == "an earlier one"
    with Player("eptaxia", data=data) as player:
        assert player.moves == moves != [] and "damaged" not in player.text


def test_a_damaged_index_costs_nothing(data):
    with opened(data):  # or bringing it up to date would meet the damage first
        pass
    zero_root(data, "by_date")
    with Player(data=data) as player:
        launcher = player.text
        player.tap("Scores")
        assert "kept as pegbox-damaged-1.db" in launcher + player.text and "Played 1, won 1" in player.text
    opens_whole(data)


def test_damage_found_in_the_middle_of_play_loses_no_move(data):
    with Player("mastermind", data=data) as player:
        with closing(sqlite3.connect(data / "pegbox.db")) as db:
            db.execute("DROP TABLE scores")
        player.press(3, 2, "OK")
        assert "damaged" in player.text
    assert [score["score"] for score in pegbox_json("scores", "--data", data)] == [9]


def test_a_file_from_a_newer_release_is_left_untouched(data):
    with closing(sqlite3.connect(data / "pegbox.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (data / "pegbox.db").read_bytes()
    with Player("mastermind", puzzle=SECRET, data=data) as player:
        player.press(*"3632", "OK")
        assert player.status.phase == "won" and "newer Pegbox" in player.text
    assert "Upgrade Pegbox" in pegbox("doctor", "--data", data).stdout
    done = pegbox("scores", "--clear", "--data", data)
    assert done.returncode == 2 and "newer" in done.stderr and done.stderr.count("\n") == 1
    assert (data / "pegbox.db").read_bytes() == before
    assert [path.name for path in data.glob("*.db*")] == ["pegbox.db"]


def test_on_a_full_disk_play_goes_on_and_is_saved_once_there_is_room(data):
    with Player("mastermind", data=data) as player:
        with no_room():
            player.press(3, 2, "OK", "MENU")
            player.tap("Scores")
            full = player.text
        assert "Not saving: the disk is full" in full and "Played 2, won 2" in full
        player.press("BACK")
        player.tap("Sound")
        assert "Not saving" not in player.text
    assert len(pegbox_json("scores", "mastermind", "--data", data)) == 2


@contextmanager
def not_root():
    if root := os.geteuid() == 0:
        os.seteuid(65534)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


def test_in_a_read_only_folder_the_old_data_is_read_and_the_new_kept_in_memory():
    windows_lacks("a mode that makes a folder read-only")
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        shutil.copy(FORMAT_1, folder / "pegbox.db")
        (folder / "pegbox.db").chmod(0o444)
        folder.chmod(0o555)
        with not_root():
            db = database.Database(folder, Notices())
            db.write(sqlite_file.Change("slot", "DELETE FROM scores WHERE game = 'eptaxia'"))
            found = db.read("SELECT game FROM scores")
            db.close()
        folder.chmod(0o700)
        assert (found, told(db)) == ([("mastermind",)], ["Not saving: the data folder cannot be written."])
        assert (folder / "pegbox.db").read_bytes() == FORMAT_1.read_bytes()


def test_with_no_folder_at_all_the_notice_stays_and_games_can_be_switched(tmp_path):
    (tmp_path / "file").touch()
    with Player("eptaxia", data=tmp_path / "file" / "data") as player:
        player.press("OK")
        for label in ("Menu", "All games", "Eptaxia"):
            player.tap(label)
        assert player.moves == ["a1"] and "Not saving" in player.text


def test_a_lock_held_by_another_program_delays_the_save_but_not_the_game(data, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    with Player("eptaxia", data=data) as player, closing(sqlite3.connect(data / "pegbox.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        player.press(1)
        assert "locked" in player.text
        other.rollback()
    with Player("eptaxia", data=data) as player:
        assert player.moves == ["a1", "b3", "c5"]


def test_no_flipped_bit_stops_play(tmp_path):
    good, rng = FORMAT_1.read_bytes(), Random(0)
    for trial, place in enumerate(rng.sample([place for place, byte in enumerate(good) if byte], FLIPS)):
        (folder := tmp_path / str(trial)).mkdir()
        flipped = bytes([good[place] ^ 1 << rng.randrange(8)])
        (folder / "pegbox.db").write_bytes(good[:place] + flipped + good[place + 1 :])
        with Player(data=folder, size=(480, 320), strict=False) as player:
            for label in ("Scores", "Next page", "Next page", "Back", "Eptaxia", "Menu", "Choose board"):
                player.tap(label)
        with Player("mastermind", puzzle="secret=12", data=folder, size=(480, 320)) as player:
            player.press(1, 2, "OK")
            assert player.status.phase == "won"
        examine(folder)


def test_a_full_disk_after_a_power_cut_does_not_roll_the_game_back(data):
    with Pegbox(data, "play", "eptaxia") as box:
        box.play("OK", "1", "1")
    Path(box.data, "pegbox.db-shm").unlink()
    with no_room():
        db = database.Database(box.data, Notices())
        [(play,)] = db.read("SELECT play FROM saves")
        db.close()
    assert db.failure and '["a1", "b3", "c5"]' in play
    with Player("eptaxia", data=box.data) as player:
        assert player.moves == ["a1", "b3", "c5"]


def test_a_running_game_follows_when_another_program_sets_the_file_aside(data):
    windows_lacks("a way to rename an open file")
    with Player("eptaxia", data=data) as player:
        with closing(sqlite3.connect(data / "pegbox.db")) as db:
            db.execute("DROP TABLE totals")
        assert "kept as pegbox-damaged-1.db" in pegbox("scores", "--remove", 1, "--data", data).stderr
        player.press(1)
        assert "moved away" in player.text
    with Player("eptaxia", data=data) as player:
        assert player.moves == ["a1", "b3", "c5"]


def test_a_damaged_file_that_another_program_has_open_is_rescued_by_the_time_it_lets_go(data):
    with Player("eptaxia", data=data) as player:
        with closing(sqlite3.connect(data / "pegbox.db")) as other:
            other.execute("DROP TABLE saves")
            player.press(1)
            assert ("has locked the database" if WINDOWS else "kept as pegbox-damaged-1.db") in player.text
        player.wait(10)
        assert "kept as pegbox-damaged-1.db" in player.text and "Not saving" not in player.text
    assert sorted(path.name for path in data.glob("*.db")) == ["pegbox-damaged-1.db", "pegbox.db"]
    with Player("eptaxia", data=data) as player:
        assert player.moves == ["a1", "b3", "c5"]
