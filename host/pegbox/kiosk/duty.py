"""Kiosk duty: noticing that the visitor has gone, tidying up, and attracting the next."""

import logging
from datetime import datetime
from math import inf

from pegbox.config.values import DAYS
from pegbox.devices.inputs import Down, Input, Pixel, Press
from pegbox.kiosk.attract import Attract, StillPlaying
from pegbox.kiosk.hardware import has_touchscreen, set_backlight
from pegbox.kiosk.staff import Staff
from pegbox.ui.kit.focus import target_at
from pegbox.ui.kit.gestures import same_place
from pegbox.ui.loop import Loop

ASK_SECONDS = 15
STAFF_SECONDS = 60  # the longest that the staff screen stays open untouched
_LOOK_AGAIN_SECONDS = 5.0  # for a touchscreen
_DAYS = [day[:3] for day in DAYS]
log = logging.getLogger(__name__)
PATIENCE_SECONDS = 600
_LONGEST_GAP = 300  # seconds; what fires more rarely than this does not keep firing
_SAME_SPOT = 0.08  # of the screen's short side: a ghost touch wanders a little


class Kiosk:
    """A supervisor of the loop. A `preview` can be closed, and leaves its computer's backlight alone."""

    def __init__(self, loop: Loop, *, preview: bool) -> None:
        self._loop, self._flow, self._clock = loop, loop.flow, loop.flow.visit.clock
        self._settings = settings = loop.flow.kiosk
        self._faulty = FaultyInput(settings.idle_seconds + ASK_SECONDS)
        self._staff = Staff(loop.flow)
        self._touched_at = self._clock.now()
        self._brightness = 100
        self._touch, self._looked_at = True, -inf
        self._preview, self._set_backlight = preview, (lambda percent: False) if preview else set_backlight
        self._set_backlight(100)  # an earlier run may have ended in the dark

    @property
    def deadline(self) -> float:
        settings, now = self._settings, self._clock.now()
        alone = self._reset_at()
        moments = [alone - ASK_SECONDS, alone, alone + settings.dim_seconds, alone + settings.blank_seconds]
        if self._staff.showing:
            moments.append(self._touched_at + STAFF_SECONDS)
        if settings.open and isinstance(self._flow.top, Attract):
            # The hours are looked at every minute, not slept through: a Pi's clock may be set at any moment.
            moments.append(now + 60 - self._clock.local().timestamp() % 60)
        return min(self._staff.deadline, min((moment for moment in moments if moment > now), default=inf))

    def intercept(self, event: Input) -> bool:
        """A press or a touch that wakes the kiosk does nothing else."""
        now, screen = self._clock.now(), self._flow.top
        if isinstance(event, Press | Down) and not (self._preview and getattr(event, "button", "") == "QUIT"):
            if self._faulty.ignores(event, now, min(self._loop.display.picture.get_size())):
                return True
            if isinstance(screen, StillPlaying):
                return self._answer(screen, event, now)
            self._touched_at = now
            if isinstance(screen, Attract):
                self._light(screen, 100)
                self._flow.back()
                return True
        return self._staff.intercept(event, now)

    def tick(self, now: float) -> bool:
        flow, settings, idle = self._flow, self._settings, now - self._touched_at
        self._staff.tick(now)
        # Without asking: whoever answered "Still playing?" would be let in.
        if self._staff.showing and idle >= min(settings.idle_seconds, STAFF_SECONDS):
            flow.launcher()
        asked = idle - settings.idle_seconds
        if asked >= ASK_SECONDS and not isinstance(flow.top, Attract):
            flow.end_visit()
            flow.push(Attract(flow, self._has_touch))
        if isinstance(flow.top, Attract):
            return self._light(flow.top, self._brightness_after(asked - ASK_SECONDS))
        if asked >= 0 and not isinstance(flow.top, StillPlaying):
            flow.push(StillPlaying(flow, flow.top, self._reset_at))
        return False

    def close(self) -> None:
        if self._brightness != 100:
            self._set_backlight(100)

    def _answer(self, question: StillPlaying, event: Press | Down, now: float) -> bool:
        """Anything but a choice among its buttons means Keep playing. Returns whether it was that."""
        button = event.button if isinstance(event, Press) else ""
        choosing = button in ("LEFT", "RIGHT")  # which starts the countdown afresh
        touched_at = now - self._settings.idle_seconds if choosing else now
        self._flow.visit.was_away(touched_at - self._touched_at)
        self._touched_at = touched_at
        if (
            choosing
            or button == "OK"
            or (isinstance(event, Down) and target_at(question.focus.live, event.point))
        ):
            return False
        question.back()
        return True

    def _reset_at(self) -> float:
        return self._touched_at + self._settings.idle_seconds + ASK_SECONDS

    def _has_touch(self) -> bool:
        """Whether there is a touchscreen. A desktop is taken to have that or a mouse."""
        if (
            self._loop.display.driver == "kmsdrm"
            and self._clock.now() - self._looked_at > _LOOK_AGAIN_SECONDS
        ):
            self._touch = has_touchscreen()
            self._looked_at = self._clock.now()
        return self._touch

    def _brightness_after(self, seconds: float) -> int:
        """In percent, when the attract loop has run for this long."""
        settings = self._settings
        if settings.open:
            return 100 if is_open(settings.open, self._clock.local()) else 0
        if 0 < settings.blank_seconds <= seconds:
            return 0
        return settings.dim_percent if 0 < settings.dim_seconds <= seconds else 100

    def _light(self, screen: Attract, percent: int) -> bool:
        if percent == self._brightness:
            return False
        self._brightness = percent
        screen.dim(100 if self._set_backlight(percent) and percent else percent)
        return True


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
