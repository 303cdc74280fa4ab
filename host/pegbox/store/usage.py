"""How much each game is played, by local day. Nothing here tells one visitor from another."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from pegbox.core.records import Usage
from pegbox.store.sqlite_file import Change, Values


class UsageRow(NamedTuple):
    date: str
    game: str | None  # None in the day's total
    visits: int
    started: int
    won: int
    hints: int
    seconds: float


# A visit that plays two games counts for each of them, but once in the day's total.
BY_DAY = """SELECT date, game, visits, started, won, hints, seconds FROM usage WHERE readable UNION ALL
    SELECT date, NULL, total(first_visits), total(started), total(won), total(hints), total(seconds)
    FROM usage WHERE readable GROUP BY date ORDER BY 1, 2"""
_ADD = """INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (date, game) DO UPDATE
    SET first_visits = first_visits + excluded.first_visits, visits = visits + excluded.visits,
        started = started + excluded.started, won = won + excluded.won, hints = hints + excluded.hints,
        seconds = round(seconds + excluded.seconds, 2)"""


def rows(found: Iterable[Values]) -> list[UsageRow]:
    """From the result of `BY_DAY`."""
    return [
        UsageRow._make((date, game, *map(int, counts), round(seconds, 2)))
        for date, game, *counts, seconds in found
    ]


def by_period(found: Iterable[UsageRow], period: str, game: str | None = None) -> list[UsageRow]:
    """One row for each "day" or "month", of one game or of all together."""
    own, length = (row for row in found if row.game == game), {"day": 10, "month": 7}[period]
    spans = groupby(own, lambda row: row.date[:length])
    return rows((span, game, *map(sum, list(zip(*days, strict=True))[2:])) for span, days in spans)


def counting(game: str, now: datetime, usage: Usage) -> list[Change]:
    usage, day = usage._replace(seconds=round(usage.seconds, 2)), now.date().isoformat()
    return [Change(("usage", day, game), _ADD, (day, game, *usage), _added)] if any(usage) else []


def _added(first: Values, later: Values) -> Values:
    return (*first[:2], *(round(a + b, 2) for a, b in zip(first[2:], later[2:], strict=True)))
