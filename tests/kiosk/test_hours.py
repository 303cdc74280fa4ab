"""Opening hours by weekday."""

from datetime import datetime, timedelta

import pytest

from pegbox.config.values import hours
from pegbox.kiosk.duty import is_open

MONDAY = datetime(2026, 12, 28)
MUSEUM = ["Tue-Fri 10:00-17:00", "Sat,Sun 09:00-12:30", "Sat,Sun 13:30-18:00"]


@pytest.mark.parametrize(
    ("typed", "time", "days"),
    [
        (MUSEUM, "10:00", "-TWTFSS"),
        (MUSEUM, "09:59", "-----SS"),
        (MUSEUM, "12:30", "-TWTF--"),
        (MUSEUM, "17:00", "-----SS"),
        ("09:00-17:00", "16:59", "MTWTFSS"),
        ("Sat-Mon,Wed 00:00-24:00", "23:59", "M-W--SS"),
        ("Fri,Sun 18:00-02:00", "23:00", "----F-S"),
        ("Fri,Sun 18:00-02:00", "01:59", "M----S-"),
        ("Fri,Sun 18:00-02:00", "02:00", "-------"),
    ],
)
def test_the_days_on_which_it_is_open_at_a_time(typed, time, days):
    monday = datetime.combine(MONDAY, datetime.strptime(time, "%H:%M").time())
    week = [is_open(hours(typed), monday + timedelta(days=day)) for day in range(7)]
    assert week == [day != "-" for day in days]
