"""Whether a kiosk is open."""

from datetime import datetime

from pegbox.config.values import DAYS

_DAYS = [day[:3] for day in DAYS]


def is_open(hours: str, now: datetime) -> bool:
    """`hours` is as in the settings. A range that passes midnight belongs to the day on which it opens."""
    time = f"{now:%H:%M}"
    for each in hours.split("; "):
        days, _, times = each.rpartition(" ")
        opens, closes = times.split("-")
        inside = opens <= time < closes if opens < closes else not closes <= time < opens
        opened_on = now.weekday() - (time < opens)
        if inside and any(_includes(span, opened_on) for span in (days or "Mon-Sun").split(",")):
            return True
    return False


def _includes(span: str, day: int) -> bool:
    """A span is one day, or two with a hyphen, and may go round the week's end as Fri-Mon does."""
    first, last = _DAYS.index(span[:3]), _DAYS.index(span[-3:])
    return (day - first) % 7 <= (last - first) % 7
