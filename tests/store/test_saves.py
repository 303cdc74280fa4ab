import json

import pytest

from pegbox.core.records import Usage
from tests.support.stored import NOW, finish, game, keep, latest, on_disk, opened, rows, told

DAY = "2026-03-04"


def test_every_field_comes_back(store):
    saved = game(
        undone=("a", "b"), draft="36", notes="x\udce9", seconds=2.5, hints=3, number=-7, scored=False
    )
    store.commit(saved, NOW)
    assert latest(store, "mastermind") == saved and latest(store, "eptaxia") is None


def test_the_daily_puzzle_has_a_slot_of_its_own(store, tmp_path):
    ordinary, daily = keep(store, game()), keep(store, game(day=DAY))
    assert (latest(store, "mastermind"), latest(store, "mastermind", daily=True)) == (ordinary, daily)
    assert store.begun() == {"mastermind"}
    store.archive_incompatible_saves({}, archive_missing=False)
    assert told(store) == []
    store.archive_incompatible_saves({"mastermind": 2}, archive_missing=False)
    assert rows(tmp_path, "SELECT * FROM saves") == []
    store.archive_incompatible_saves({"mastermind": 1}, archive_missing=True)
    assert (latest(store, "mastermind"), latest(store, "mastermind", daily=True)) == (ordinary, daily)
    finish(store, daily)
    assert latest(store, "mastermind") == ordinary and rows(tmp_path, "SELECT * FROM archive") == []


@pytest.mark.parametrize(
    "spoilt",
    [
        *({"seconds": odd} for odd in (float("nan"), float("inf"), -1, 10**400, "1", True, None)),
        *({"moves": "a1"}, {"undone": [1]}, {"assisted": 0}, {"hints": 1.5}, {"number": 10**30}),
        *({"notes": None}, {"day": DAY}, {"scored": "no"}, {"puzzle": []}),
    ],
    ids=lambda spoilt: str(spoilt)[:30],
)
def test_a_save_with_an_odd_value_is_archived(store, tmp_path, spoilt):
    store.commit(game(), NOW)
    [(play,)] = rows(tmp_path, "SELECT play FROM saves")
    rows(tmp_path, f"UPDATE saves SET play = '{json.dumps(json.loads(play) | spoilt)}'")
    assert latest(store, "mastermind") is None and not store.begun()
    assert told(store) == ["A saved game of mastermind was put away: it no longer replays."]
    assert rows(tmp_path, "SELECT reason FROM archive") == [("it no longer replays",)]


def test_each_game_that_is_put_away_is_told_of(store):
    for name, reason in (("one", "unpaintable"), ("two", "changed")):
        store.archive(keep(store, game(name)).key, reason)
    assert told(store) == [
        "A saved game of one was put away: it could not be shown.",
        "A saved game of two was put away: its plugin has changed.",
    ]


def test_a_game_that_is_over_as_it_begins_displaces_nothing(store):
    saved = keep(store, game())
    finish(store)
    assert latest(store, "mastermind") == saved


def test_a_visitor_is_forgotten_but_not_the_volume_the_scores_or_the_desktops_player(tmp_path):
    names = ("mute", "theme", "language", "board.mastermind", "volume")
    for kiosk in (False, True):
        with opened(tmp_path, kiosk=kiosk) as store:
            assert not (store.begun() or store.ticks("mastermind") or store.recall("mute"))
            for name in names:
                store.remember(name, "x")
            finish(store)
            keep(store, game())
    with opened(tmp_path, kiosk=True) as store:
        store.forget_visitor()
        assert [name for name in names if store.recall(name)] == ["volume"]
        assert not (store.begun() or store.ticks("mastermind")) and store.scores.tables()[0].played == 2
    with opened(tmp_path) as store:
        assert all(map(store.recall, names)) and store.begun() and store.ticks("mastermind") == {"classic"}
    assert rows(tmp_path, "SELECT * FROM archive") == []


def test_nothing_is_written_when_nothing_has_changed(store, tmp_path):
    saved = keep(store, game("eptaxia"))
    before = on_disk(tmp_path)
    store.forget_visitor()
    store.commit(saved, NOW)
    store.archive_incompatible_saves({"eptaxia": 1}, archive_missing=True)
    store.remember("mute", "")
    assert latest(store, "mastermind") is None and on_disk(tmp_path) == before


def test_no_text_is_too_odd_to_store(store):
    odd = "caf\udce9'; --"
    saved = keep(store, game(odd, board=odd, puzzle=odd, moves=(odd,)), usage=Usage(started=1))
    assert latest(store, odd).moves == (odd,)
    finish(store, saved)
    store.scores.sign(saved.key, odd)
    store.remember(odd, odd)
    assert store.scores.record(store.scores.page(odd, odd, None).latest.id).puzzle == odd
    store.follow_drawing(odd, odd, odd)
    assert (len(store.ticks(odd)), store.scores.remove(odd, board=odd), told(store)) == (1, 1, [])
