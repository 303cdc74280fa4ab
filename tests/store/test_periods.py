from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from random import Random

import pytest

from pegbox.core.records import Result
from pegbox.store.scores import COLUMNS, Bar, Page, Score
from tests.support.stored import NOW, finish, format_1, game, opened, rows, told

MIDNIGHT = NOW.replace(hour=0)


def counted_by_hand(folder, since):
    every = rows(folder, f"SELECT {COLUMNS} FROM scores WHERE board = 'classic'")
    inside = [s for s in map(Score._make, every) if not since or datetime.fromisoformat(s.date) >= since]
    ranked = sorted(inside, key=lambda s: (s.assisted, -s.won, -s.score, s.seconds, s.id))
    return (
        [score for score in ranked if score.won or score.score][:10],
        sorted(Counter((s.won, s.score) for s in inside).items(), reverse=True),
        len(inside),
        sum(score.won for score in inside),
        max(inside, key=lambda s: (s.date, s.id), default=None),
    )


@pytest.mark.parametrize("seed", range(3))
def test_every_period_in_every_zone_agrees_with_counting_by_hand(store, tmp_path, seed):
    rng, played = Random(seed), []
    for _ in range(250):
        when = NOW - timedelta(minutes=15 * rng.randrange(400), seconds=rng.randrange(2))
        again = played and rng.random() < 0.2
        saved = game(board=rng.choice(("classic", "classic", "junior")), seconds=rng.randrange(5))
        played.append(rng.choice(played) if again else saved._replace(assisted=rng.random() < 0.5))
        finish(store, played[-1], Result(rng.random() < 0.5, rng.randrange(4), "words"), when)
        if rng.random() < 0.15:
            store.scores.remove(None, rng.randint(1, len(played)))
    rows(tmp_path, f"UPDATE scores SET date = '{NOW:%Y-%m-%d}T03:00:00Z', score = 7 WHERE id % 40 = 0")
    zones = [timezone(timedelta(hours=hours)) for hours in (0, 1, -8, 5.5, 5.75, -3.5, 14, -12)]
    for since in (None, *(datetime(2026, 3, day, tzinfo=zone) for day in (2, 4, 5) for zone in zones)):
        top, bars, *rest = store.scores.page("mastermind", "classic", since)
        assert (top, [(bar[:2], bar.count) for bar in bars], *rest) == counted_by_hand(tmp_path, since)
        for bar in bars:
            assert rows(tmp_path, f"SELECT won, score FROM scores WHERE id = {bar.example}") == [bar[:2]]


def test_a_loss_with_no_score_is_in_the_picture_but_not_the_table(store):
    lost = finish(store, result=Result(False, 0, "Not cracked"))
    page = store.scores.page("mastermind", "classic", MIDNIGHT)
    assert page[:4] == ([], [Bar(False, 0, "Not cracked", 1, 1)], 1, 0) and page.latest.id == 1
    assert store.scores.place(lost.key, None) is None


def test_a_place_depends_on_the_period(store):
    for _ in range(10):
        finish(store, result=Result(True, 10, "1 guess"), now=MIDNIGHT - timedelta(seconds=1))
    saved = finish(store, now=MIDNIGHT)
    assert store.scores.place(saved.key, None) is None and store.scores.place(saved.key, MIDNIGHT)[0] == 1


def test_a_score_from_a_clock_that_ran_far_ahead_is_only_in_all_time(store):
    finish(store, now=datetime(2040, 1, 1, tzinfo=UTC))
    assert store.scores.page("mastermind", "classic", MIDNIGHT) == Page([], [], 0, 0, None)
    assert store.scores.page("mastermind", "classic", None).played == 1


def test_a_score_keeps_its_game_and_its_date_in_utc(store):
    saved = game(moves=("1123", "3632"), hints=2, number=42, version=3)
    finish(store, saved, now=NOW.astimezone(timezone(timedelta(hours=13))))
    _place, score = store.scores.place(saved.key, None)
    assert score[-6:-1] == ("2026-03-04T12:00:00Z", "secret=3632", 2, 2, 42)
    assert store.scores.record(score.id) == saved and store.scores.record(99) is None


def test_staff_can_remove_initials_a_score_or_a_table(store):
    for board in ("classic", "classic", "classic", "junior"):
        store.scores.sign(finish(store, game(board=board)).key, "ADA")
    store.scores.unsign(1)
    assert (store.scores.remove("eptaxia", 2), store.scores.remove("mastermind", 2)) == (0, 1)
    assert [score.initials for score in store.scores.page("mastermind", "classic", None).top] == ["", "ADA"]
    assert store.scores.remove("mastermind", board="classic") == 2
    assert store.scores.tables() == [("mastermind", "junior", 1, 1)]


@pytest.mark.parametrize("odd", ["score = 9.5", "won = 0.5", "seconds = 9e999", "result = x'ff'", "date = 7"])
def test_an_odd_row_costs_only_its_own_place(store, tmp_path, odd):
    for _ in range(11):
        finish(store)
    rows(tmp_path, f"UPDATE scores SET {odd} WHERE id = 1")
    for since in (None, MIDNIGHT):
        page = store.scores.page("mastermind", "classic", since)
        assert [score.id for score in page.top] == list(range(2, 12)) and page.played == 10
    assert len(store.scores.tables()) == 1 and told(store) == []


def test_a_page_takes_no_more_steps_with_ten_times_the_scores(tmp_path):
    """Counted in SQLite's own instructions, for a week that is full either way."""
    steps = Counter()
    for scores in (4000, 40_000):
        folder = format_1(tmp_path / str(scores), scores)
        rows(folder, "UPDATE scores SET date = '2026-03-0' || (2 + id % 3) || substr(date, 11)")
        with opened(folder) as store:
            store._db._db.set_progress_handler(lambda scores=scores: steps.update([scores]), 10)
            for since in (None, datetime(2026, 3, 2, tzinfo=timezone(timedelta(hours=-3)))):
                assert len(store.scores.page("mastermind", "classic", since).top) == 10
    assert 0 < steps[40_000] < 1.2 * steps[4000]
