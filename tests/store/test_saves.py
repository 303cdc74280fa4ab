import json

import pytest

from pegbox.core.records import Usage
from tests.support.stored import NOW, finish, game, keep, on_disk, rows, told

DAY = "2026-03-04"


def test_every_field_comes_back(store):
    saved = game(
        undone=("a", "b"), draft="36", notes="x\udce9", seconds=2.5, hints=3, number=-7, scored=False
    )
    store.commit(saved, NOW)
    assert store.load("mastermind") == saved and store.load("eptaxia") is None


def test_the_daily_puzzle_has_a_slot_of_its_own(store, tmp_path):
    ordinary, daily = keep(store, game()), keep(store, game(day=DAY))
    assert (store.load("mastermind"), store.load_daily("mastermind", DAY)) == (ordinary, daily)
    assert (store.begun(), store.begun(daily=True)) == ({"mastermind": ""}, {"mastermind": DAY})
    store.archive_incompatible_saves({}, archive_missing=False)
    assert told(store) == []
    store.archive_incompatible_saves({"mastermind": 2}, archive_missing=False)
    assert store.begun() == store.begun(daily=True) == {}
    store.archive_incompatible_saves({"mastermind": 1}, archive_missing=True)
    assert (store.load("mastermind"), store.load_daily("mastermind", DAY)) == (ordinary, daily)
    finish(store, daily)
    assert store.load("mastermind") == ordinary and rows(tmp_path, "SELECT * FROM archive") == []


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
    assert store.load("mastermind") is None and store.begun() == {}
    assert told(store) == ["A saved game of mastermind was put away: it no longer replays."]
    assert rows(tmp_path, "SELECT reason FROM archive") == [("it no longer replays",)]


def test_each_game_that_is_put_away_is_told_of(store):
    for name, reason in (("one", "unpaintable"), ("two", "changed")):
        store.commit(game(name), NOW)
        store.archive(name, reason)
    assert told(store) == [
        "A saved game of one was put away: it could not be shown.",
        "A saved game of two was put away: its plugin has changed.",
    ]


def test_a_game_that_is_over_as_it_begins_displaces_nothing(store):
    saved = keep(store, game())
    finish(store)
    assert store.load("mastermind") == saved


def test_a_visitor_is_forgotten_but_not_the_volume_the_scores_or_other_games(store, tmp_path):
    names = ("mute", "theme", "language", "board.mastermind", "volume", "board.eptaxia")
    for name in names:
        store.remember(name, "x")
    finish(store)
    for name in ("mastermind", "eptaxia"):
        store.commit(game(name), NOW)
    store.forget_visitor(["mastermind"])
    assert [name for name in names if store.recall(name)] == ["volume", "board.eptaxia"]
    assert (store.ticks("mastermind"), store.begun()) == (set(), {"eptaxia": ""})
    assert len(store.scores.tables()) == 1 and rows(tmp_path, "SELECT * FROM archive") == []


def test_nothing_is_written_when_nothing_has_changed(store, tmp_path):
    saved = keep(store, game("eptaxia"))
    before = on_disk(tmp_path)
    store.forget_visitor(["mastermind"])
    store.commit(saved, NOW)
    store.archive_incompatible_saves({"eptaxia": 1}, archive_missing=True)
    store.remember("mute", "")
    assert store.load("mastermind") is None and on_disk(tmp_path) == before


def test_no_text_is_too_odd_to_store(store):
    odd = "caf\udce9'; --"
    saved = keep(store, game(odd, board=odd, puzzle=odd, moves=(odd,)), usage=Usage(started=1))
    assert store.load(odd).moves == (odd,)
    finish(store, saved)
    store.scores.sign(saved.key, odd)
    store.remember(odd, odd)
    assert store.scores.record(store.scores.page(odd, odd, None).latest.id).puzzle == odd
    store.forget_visitor([odd])
    assert (store.ticks(odd), store.scores.remove(odd, board=odd), told(store)) == (set(), 1, [])
