"""The state of the machine, in words for floor staff."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pegbox import __version__
from pegbox import gettext as _
from pegbox.store.scores import clock_text

THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")  # in thousandths of a degree


def state(now: datetime, seconds: float, games: tuple[int, int], data: Path) -> list[tuple[str, str]]:
    """Names and values, without those that this machine cannot tell. `games` is those that load, and all."""
    lines = [
        (_("Date and time"), f"{now:%Y-%m-%d %H:%M}"),
        # Translators: followed by how long the program has been running, such as 26:05:10.
        (_("Time running"), clock_text(seconds)),
        (_("Games available"), "{} / {}".format(*games)),
    ]
    with suppress(OSError):
        free = _("{count} MB").format(count=shutil.disk_usage(data).free // 10**6)
        # Translators: the room that is left on the memory card.
        lines.append((_("Free space"), free))
    with suppress(OSError, ValueError):
        lines.append((_("Temperature"), f"{int(THERMOMETER.read_text()) / 1000:.0f} \u00b0C"))
    return [*lines, (_("Version"), __version__)]
