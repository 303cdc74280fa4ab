import time
from datetime import date, datetime, timedelta, timezone

import pytest

from pegbox.core.records import Result
from tests.support.stored import NOW, WON, finish, game, keep
from tests.support.systems import windows_lacks

LOST = Result(False, 0, "Not cracked")


def daily(day, **fields):
    return game(board="daily", day=f"2026-03-{day:02}", **fields)


def streak(store, day):
    return store.streak("mastermind", date(2026, 3, day))


@pytest.mark.parametrize(
    ("days", "today", "expected"),
    [
        ("", 1, 0),
        ("WWW", 3, 3),
        ("WWW", 4, 3),
        ("WWW", 5, 0),
        ("WW.W", 4, 1),
        ("WWLW", 4, 1),
        ("WWL", 3, 0),
        ("....WWW", 6, 3),  # flown west, into yesterday
        ("....WWW", 5, 3),  # as far as a time zone can go back
        ("....WWW", 1, 0),  # the clock was wrong
        ("W...WWW", 1, 1),
        ("WW.......W", 3, 2),  # the clock once ran ahead
    ],
)
def test_the_streak_is_the_days_won_in_a_row(store, days, today, expected):
    for day, outcome in enumerate(days, 1):
        if outcome != ".":
            finish(store, daily(day), WON if outcome == "W" else LOST)
    store.scores.remove(None)
    assert streak(store, today) == expected and store.streak("eptaxia", date(2026, 3, today)) == 0


def test_a_loss_ends_the_streak_even_before_days_that_are_ahead(store):
    for day, result in ((5, WON), (6, WON), (4, LOST)):
        finish(store, daily(day), result)
    assert streak(store, 4) == 0


def test_a_win_after_midnight_counts_for_the_day_of_its_puzzle(store):
    finish(store, daily(3), now=NOW.replace(hour=0, minute=5))
    assert store.daily_state("mastermind", "2026-03-04") == "new"
    finish(store, daily(4))
    assert streak(store, 4) == 2


@pytest.fixture
def in_kiribati(monkeypatch):
    windows_lacks("tzset, which changes the time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "LINT-14")
        time.tzset()
        yield
    time.tzset()


def test_a_date_skipped_at_the_date_line_does_not_end_the_streak(store, in_kiribati):
    finish(store, daily(1), now=datetime(2026, 3, 1, 23, tzinfo=timezone(timedelta(hours=-11))))
    assert streak(store, 3) == 1
    finish(store, daily(3), now=datetime(2026, 3, 3, 1).astimezone())
    assert (streak(store, 3), streak(store, 5)) == (2, 0)


@pytest.mark.parametrize("start", [{"moves": ("1123",)}, {"draft": "1"}, {"hints": 1}])
def test_a_try_begins_with_the_first_peg_move_or_hint_and_only_the_first_counts(store, start):
    first = keep(store, daily(4, moves=()))
    assert store.daily_state("mastermind", first.day) == "new"
    store.commit(first._replace(**start), NOW)
    assert store.daily_state("mastermind", first.day) == "begun"
    finish(store, daily(4, scored=False, asked=True))  # as a second try is dealt
    assert (streak(store, 4), store.scores.tables()) == (0, [])


def test_a_stuck_tour_can_still_be_won(store):
    finish(store, daily(3))
    stuck = keep(store, daily(4), result=Result(False, 20, "20 of 25"))
    assert streak(store, 4) == 1
    finish(store, stuck)
    assert streak(store, 4) == 2
