from contextlib import nullcontext
from datetime import timedelta
from random import Random

import pytest

from pegbox.core.notices import Notices
from pegbox.core.records import Result, Usage
from pegbox.store import database, sqlite_file
from tests.support.stored import (
    NOW,
    everything,
    finish,
    format_1,
    game,
    keep,
    latest,
    no_room,
    on_disk,
    opened,
    rows,
    told,
    zero_root,
)

FULL = "Not saving: the disk is full or failing."


def visit(store, number):
    """The same number always does the same."""
    rng, now = Random(number), NOW + timedelta(minutes=20 * number)
    store.remember(rng.choice(("mute", "volume", "board.eptaxia")), str(number))
    for play in range(rng.randint(1, 3)):
        name, day = rng.choice(("mastermind", "eptaxia")), rng.choice(("", "", "", str(now.date())))
        saved = game(name, key=f"{number}.{play}", day=day, asked=store.daily_state(name, day) != "new")
        old = next((each for each in store.saves(name, daily=bool(day)) if each.place == saved.place), None)
        store.commit(
            saved, now, replaces=old.key if old else "", usage=Usage(int(play == 0), 1, 1, seconds=0.1)
        )
        for _ in range(rng.randrange(3)):
            now += timedelta(seconds=5)
            store.commit(saved, now, result=Result(False, rng.randrange(3), "stuck"))
            store.scores.sign(saved.key, rng.choice("ABC"))
        if rng.random() < 0.4:
            finish(store, saved, now=now, usage=Usage(won=1, seconds=rng.random()))
        elif rng.random() < 0.1:
            store.archive(saved.key, "unpaintable")
    if rng.random() < 0.03:
        store.scores.remove("eptaxia", rng.choice((None, number)))
    if number % 10 != 9:
        store.forget_visitor()


@pytest.mark.parametrize("room_halfway", [0, 200_000], ids=["none", "too little"])
def test_after_150_visitors_the_file_is_as_if_the_disk_had_never_been_full(tmp_path, room_halfway):
    for name, disk in (("roomy", nullcontext), ("full", no_room)):
        with opened(format_1(tmp_path / name)):
            pass
        with opened(tmp_path / name, kiosk=True) as store:
            for number in range(150):
                with disk(room_halfway if number >= 100 else 0):
                    visit(store, number)
                assert (FULL in told(store)) == (name == "full") or number >= 100
            store.remember("theme", "light")
            assert FULL not in told(store)
    assert everything(tmp_path / "full") == everything(tmp_path / "roomy")


def test_a_visitor_costs_no_more_as_the_outage_goes_on(store, monkeypatch):
    statements, execute = [], sqlite_file.execute
    monkeypatch.setattr(sqlite_file, "execute", lambda *args: statements.append(args[1]) or execute(*args))
    costs = []
    with no_room():
        for _ in range(300):
            statements.clear()
            finish(store, keep(store, game(), usage=Usage(1, 1, 1)))
            store.forget_visitor()
            costs.append(len(statements))
    assert 0 < costs[-1] <= costs[50]


def test_games_that_leave_no_score_leave_no_backlog(tmp_path):
    with opened(tmp_path, kiosk=True) as store, no_room():
        for _ in range(100):
            store.commit(game(), NOW, usage=Usage(1, 1, 1))
            store.forget_visitor()
        assert len(store._db._backlog) == 3 and store.usage()[0].visits == 100


def test_what_was_out_of_reach_at_the_start_is_kept_when_the_folder_comes_back(tmp_path):
    folder, away = tmp_path / "data", tmp_path / "away"
    with opened(away) as store:
        finish(store, usage=Usage(won=1))
        earlier, untouched = keep(store, game()), keep(store, game("eptaxia"))
    folder.touch()
    with opened(folder) as store:
        finish(store, usage=Usage(won=1))
        later = keep(store, game())
        folder.unlink()
        away.rename(folder)
        store.remember("theme", "light")
        assert (latest(store, "mastermind"), latest(store, "eptaxia")) == (later, untouched)
        assert (store.usage()[0].won, store.scores.tables()[0].won) == (2, 2)
        finish(store, untouched)
        assert list(store.saves("mastermind")) == [later, earlier]


@pytest.mark.parametrize("name", ["ranking", "ticks"])
def test_a_damaged_file_on_a_full_disk_stays_until_its_successor_fits(tmp_path, name):
    with opened(format_1(tmp_path)):
        pass
    zero_root(tmp_path, name)
    before = on_disk(tmp_path)["pegbox.db"]
    with no_room():
        store = database.Database(tmp_path, Notices())
        store.write(
            sqlite_file.Change(1, "DELETE FROM ticks"),
            sqlite_file.Change(2, "DELETE FROM scores WHERE id = 1"),
        )
        left = store.read("SELECT id FROM scores")
    assert (left, told(store), on_disk(tmp_path)["pegbox.db"]) == ([(2,)], [FULL], before)
    store.close()
    assert (
        rows(tmp_path, "SELECT id FROM scores") == [(2,)] and len(rows(tmp_path, "SELECT * FROM saves")) == 3
    )
    assert on_disk(tmp_path).keys() >= {"pegbox.db", "pegbox-damaged-1.db"} and len(told(store)) == 1
    assert not list(tmp_path.glob("pegbox-new*"))
