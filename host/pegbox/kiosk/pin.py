"""The lock on the staff screen, and the pad that opens it."""

import logging
from collections.abc import Callable
from math import ceil, inf

from pegbox import gettext as _
from pegbox import ngettext
from pegbox.config.settings import PEG_BUTTONS
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_top, gap
from pegbox.ui.kit.widgets import Button, Run
from pegbox.ui.screens.keypad import Keypad

log = logging.getLogger(__name__)
TRIES, LOCKED_SECONDS = 5, 300
_MOST_DIGITS = 9  # more than any PIN, so that one with a digit too many is wrong


class Lock:
    """It outlives the pad and the kiosk's resets, so that leaving and coming back wins no more tries."""

    def __init__(self, pin: str, now: Callable[[], float]) -> None:
        self._pin, self._now = pin, now
        self._wrong, self._locked_until = 0, -inf

    @property
    def minutes_left(self) -> int:
        return ceil(max(0, self._locked_until - self._now()) / 60)

    @property
    def next_minute(self) -> float:
        """When `minutes_left` changes."""
        return self._locked_until - 60 * (self.minutes_left - 1) if self.minutes_left else inf

    def opens(self, digits: str) -> bool:
        if self.minutes_left:
            return False
        self._wrong = 0 if digits == self._pin else self._wrong + 1
        if self._wrong == TRIES:
            self._wrong, self._locked_until = 0, self._now() + LOCKED_SECONDS
            log.warning("The staff screen is locked for five minutes, after five wrong PINs.")
        return digits == self._pin


class PinPad(Keypad):
    def __init__(self, lock: Lock, enter: Run, back: Run) -> None:
        super().__init__(PEG_BUTTONS, _MOST_DIGITS, back)
        self._lock, self._enter, self._minutes = lock, enter, lock.minutes_left

    @property
    def deadline(self) -> float:
        return self._lock.next_minute

    def tick(self, now: float) -> bool:
        before, self._minutes = self._minutes, self._lock.minutes_left
        if before and not self._minutes:
            self._text = self._refusal = ""
        return self._minutes != before

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, theme = canvas.unit, gap(canvas), canvas.theme
        # Translators: the title of the screens for a museum's or school's own people.
        body = centred(self.page(canvas, _("Staff")), unit * 11, unit * 8)
        advice = self._refusal
        if minutes := self._lock.minutes_left:
            advice = ngettext(
                "Locked. Try again in {count} minute.", "Locked. Try again in {count} minutes.", minutes
            ).format(count=minutes)
        ink = theme.warning if advice else theme.soft
        canvas.text(cut_top(body, unit, space), advice or _("Enter the PIN."), colour=ink, wrap=True)
        field = centred(cut_top(body, unit * 1.2, 2 * space), unit * 6, unit * 1.2)
        canvas.box(field, theme.hole)
        canvas.box(field, theme.soft, width=max(1, unit // 24))
        for index in range(count := len(self._text)):
            across = field.centerx + (index - (count - 1) / 2) * unit * 0.6
            canvas.disc((across, field.centery), unit * 0.17, theme.accent)
        self._paint_keys(canvas, body, 5, [], Button("OK", _("OK"), self._try))

    def _try(self) -> None:
        digits, self._text = self._text, ""
        if digits and self._lock.opens(digits):
            self._enter()
        elif digits:
            self._refuse(_("Wrong PIN."))
