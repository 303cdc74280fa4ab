"""Telling a faulty button or a ghost touch from a visitor."""

import logging
from math import inf

from pegbox.devices.inputs import Down, Pixel, Press
from pegbox.ui.kit.gestures import same_place

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 600
_LONGEST_GAP = 300  # seconds; what fires more rarely than this does not keep firing
_SAME_SPOT = 0.08  # of the screen's short side: a ghost touch wanders a little


class FaultyInput:
    """Watches for one button or spot that keeps firing, with nothing else in between.

    A pause in which the kiosk resets starts the count afresh, so visitors who each wake it are not counted.
    """

    def __init__(self, reset_seconds: float) -> None:
        self._quiet_seconds = min(reset_seconds, _LONGEST_GAP)
        self._where: str | Pixel = ""
        self._first = self._last = -inf
        self._ignoring = False

    def ignores(self, event: Press | Down, now: float, side: int) -> bool:
        where = event.point if isinstance(event, Down) else event.source or event.button
        if now - self._last >= self._quiet_seconds or not same_place(where, self._where, side * _SAME_SPOT):
            self._where, self._first, self._ignoring = where, now, False
        self._last = now
        if not self._ignoring and now - self._first >= PATIENCE_SECONDS:
            self._ignoring = True
            log.warning(
                "Ignoring %s until other input comes or it stops: it has fired alone for ten minutes.",
                f"touches at {where}" if isinstance(event, Down) else f"the button {event.button or where}",
            )
        return self._ignoring
