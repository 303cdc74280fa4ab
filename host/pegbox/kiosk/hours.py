"""Opening hours, which the settings give as "09:00-17:00"."""

from datetime import datetime


def is_open(hours: str, now: datetime) -> bool:
    opens, closes = hours.split("-")
    time = f"{now:%H:%M}"
    return opens <= time < closes if opens < closes else not closes <= time < opens


def seconds_to_next_minute(now: datetime) -> float:
    """The hours are looked at every minute, not slept through: a Pi's clock may be set at any moment."""
    return 60 - now.second - now.microsecond / 1e6
