"""The two kinds of time."""

import time
from datetime import datetime


class Clock:
    def now(self) -> float:
        """Seconds that only go forward, for timing: a Pi's date can jump at any moment."""
        return time.monotonic()

    def local(self) -> datetime:
        """The date and time here."""
        if hasattr(time, "tzset"):
            time.tzset()  # the machine's time zone may have changed since the start
        return datetime.fromtimestamp(time.time()).astimezone()
