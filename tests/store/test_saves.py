import json

import pytest

from pegbox.core.records import Usage
from tests.support.stored import NOW, finish, game, on_disk, rows

DAY = "2026-03-04"


def test_every_field_comes_back(store, other):
    saved = game(
        undone=("a", "b"), draft="36", notes="x\udce9", seconds=2.5, hints=3, number=-7, scored=False
    )
    store.commit(saved, NOW)
    assert other.load("mastermind") == saved and other.load("eptaxia") is None


def test_the_daily_puzzle_has_a_slot_of_its_own(store, tmp_path):
    ordinary, daily = store.commit(game(), NOW), store.commit(game(day=DAY), NOW)
    assert (store.load("mastermind"), store.load_daily("mastermind", DAY)) == (ordinary, daily)
    assert (store.begun(), store.begun(daily=True)) == ({"mastermind": ""}, {"mastermind": DAY})
    store.match({}, archive_missing=False)
    assert store.notices() == []
    store.match({"mastermind": 2}, archive_missing=False)
    assert store.begun() == store.begun(daily=True) == {}
    store.match({"mastermind": 1}, archive_missing=True)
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
    assert store.notices() == ["A saved game of mastermind was put away: it no longer replays."]
    assert rows(tmp_path, "SELECT reason FROM archive") == [("it no longer replays",)]


def test_only_news_that_was_shown_is_dismissed(store):
    for name in ("one", "two"):
        store.commit(game(name), NOW)
    store.archive("one", "unpaintable")
    shown = store.notices()
    store.archive("two", "changed")
    store.dismiss(shown)
    assert store.notices() == ["A saved game of two was put away: its plugin has changed."]


ELSEWHERE = {
    "played on": lambda store, saved: store.commit(saved._replace(moves=("1123", "4455")), NOW),
    "took a hint": lambda store, saved: store.commit(saved._replace(hints=1, assisted=True), NOW),
    "gave up": lambda store, saved: store.commit(game(), NOW, replaces=saved.key),
    "finished": finish,
    "finished unscored": lambda store, saved: finish(store, saved._replace(scored=False)),
    "took a hint and was displaced": lambda store, saved: (
        store.commit(saved._replace(hints=1, assisted=True), NOW),
        store.commit(game(), NOW),
    ),
}


@pytest.mark.parametrize("moves", [(), ("1123",)])
@pytest.mark.parametrize("elsewhere", ELSEWHERE)
def test_a_game_that_another_copy_went_on_with_is_assisted(store, other, elsewhere, moves):
    saved = store.commit(game(moves=moves), NOW)
    ELSEWHERE[elsewhere](other, other.load("mastermind"))
    won = finish(store, saved)
    assert won.key != saved.key and won.assisted and store.scores.place(won.key, None)[1].assisted


@pytest.mark.parametrize("moves", [(), ("1123",)])
def test_a_game_that_another_copy_only_looked_at_or_displaced_is_not(store, other, moves):
    saved = store.commit(game(moves=moves), NOW)
    other.commit_time(other.load("mastermind")._replace(seconds=9), NOW, Usage())
    theirs = other.commit(game(), NOW)
    assert finish(store, saved) == saved and other.load("mastermind") == theirs


def test_leaving_stores_the_time_but_never_over_another_copys_move(store, other):
    saved = store.commit(game(), NOW)
    store.commit_time(saved._replace(seconds=5), NOW, Usage(seconds=5))
    theirs = other.commit(other.load("mastermind")._replace(draft="3"), NOW)
    store.commit_time(saved._replace(seconds=8), NOW, Usage(seconds=3))
    assert other.load("mastermind") == theirs and theirs.seconds == 5 and store.usage()[0].seconds == 8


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
    saved = store.commit(game("eptaxia"), NOW)
    before = on_disk(tmp_path)
    store.forget_visitor(["mastermind"])
    store.commit_time(saved, NOW, Usage())
    store.match({"eptaxia": 1}, archive_missing=True)
    store.remember("mute", "")
    assert store.load("mastermind") is None and on_disk(tmp_path) == before


def test_no_text_is_too_odd_to_store(store):
    odd = "caf\udce9'; --"
    saved = store.commit(game(odd, board=odd, puzzle=odd, moves=(odd,)), NOW, usage=Usage(started=1))
    assert store.load(odd).moves == (odd,)
    assert finish(store, saved) == saved
    store.scores.sign(saved.key, odd)
    store.remember(odd, odd)
    assert store.scores.record(store.scores.page(odd, odd, None).latest.id).puzzle == odd
    store.forget_visitor([odd])
    assert (store.ticks(odd), store.scores.remove(odd, board=odd), store.notices()) == (set(), 1, [])
