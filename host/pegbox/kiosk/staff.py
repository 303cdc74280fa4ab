"""The way to the staff's screens: a held title or five presses, and then a PIN."""

import logging
import re
from math import ceil, inf

from pegbox import gettext as _
from pegbox import ngettext
from pegbox.config.settings import PEG_BUTTONS
from pegbox.devices.inputs import Down, Input, Move, Press, Up
from pegbox.kiosk.staff_home import StaffHome
from pegbox.store.store import Store
from pegbox.ui.flow import Flow
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.screen import Navigator
from pegbox.ui.kit.widgets import Button, Run
from pegbox.ui.screens.keypad import Keypad
from pegbox.ui.screens.launcher import Launcher
from pegbox.visit import Clock

log = logging.getLogger(__name__)
TRIES, LOCKED_SECONDS = 5, 300
_MOST_DIGITS = 9  # more than any PIN, so that one with a digit too many is wrong
HOLD_SECONDS, MENU_PRESSES = 3, 5


class Lock:
    """It is stored, so that neither leaving the pad nor pulling the plug wins more tries."""

    def __init__(self, pin: str, clock: Clock, store: Store) -> None:
        self._pin, self._clock, self._store, self._now = pin, clock, store, clock.now
        self._wrong, self._locked_until = 0, -inf
        if stored := re.fullmatch("([0-4]) ([0-9]{1,12})", store.recall("pin lock")):
            # A Pi's date may have gone back since then.
            left = min(int(stored[2]) - clock.local().timestamp(), LOCKED_SECONDS)
            self._wrong, self._locked_until = int(stored[1]), self._now() + left

    @property
    def minutes_left(self) -> int:
        return ceil(max(0, self._locked_until - self._now()) / 60)

    def opens(self, digits: str) -> bool:
        if self.minutes_left:
            return False
        self._wrong = 0 if digits == self._pin else self._wrong + 1
        if self._wrong == TRIES:
            self._wrong, self._locked_until = 0, self._now() + LOCKED_SECONDS
            log.warning("The staff screen is locked for five minutes, after five wrong PINs.")
        until = int(self._clock.local().timestamp()) + LOCKED_SECONDS if self.minutes_left else 0
        self._store.remember("pin lock", f"{self._wrong} {until}")
        return digits == self._pin


class PinPad(Keypad):
    def __init__(self, go: Navigator, lock: Lock, enter: Run) -> None:
        super().__init__(go, PEG_BUTTONS, _MOST_DIGITS)
        self._lock, self._enter = lock, enter
        self._was_locked = False

    @property
    def live_buttons(self) -> str:
        return "" if self._lock.minutes_left else super().live_buttons

    def paint(self, canvas: SurfaceCanvas) -> None:
        if minutes := self._lock.minutes_left:
            self._refusal = ngettext(
                "Locked. Try again in {count} minute.", "Locked. Try again in {count} minutes.", minutes
            ).format(count=minutes)
            canvas.frame.repaint_at(canvas.frame.now + 1)  # to count down
        elif self._was_locked:
            self._text = self._refusal = ""
        self._was_locked = bool(minutes)
        # Translators: the title of the screens for a museum's or school's own people.
        page = self.page(canvas, _("Staff"))
        body = self._paint_field(canvas, page, _("Enter the PIN."), "\u2022" * len(self._text))
        self._paint_keys(canvas, body, 5, [], Button("OK", _("OK"), self._try))

    def _try(self) -> None:
        digits, self._text = self._text, ""
        if self._lock.opens(digits):
            self._enter()
        else:
            self._refuse(_("Wrong PIN."))


class Staff:
    """With no PIN it never shows."""

    def __init__(self, flow: Flow) -> None:
        self.deadline = inf  # when the finger on the title will have been there long enough
        self._flow = flow
        self._lock = Lock(flow.kiosk.pin, flow.visit.clock, flow.visit.store)
        self._started_at = flow.visit.clock.now()
        self._menu_presses = 0
        # Of the staff's volume and the config's, the one that was changed later wins.
        store, configured = flow.visit.store, str(flow.preferences.settings.sound.volume)
        if store.recall("configured volume") not in ("", configured):
            store.remember("volume", "")
            flow.preferences.load()
        store.remember("configured volume", configured)

    @property
    def showing(self) -> bool:
        """Whether the PIN pad is open, or any screen behind it."""
        return any(isinstance(screen, PinPad | StaffHome) for screen in self._flow.stack)

    def intercept(self, event: Input, now: float) -> bool:
        """Watch the launcher for a held title, and for MENU five times running."""
        launcher = self._flow.top
        if not (self._flow.kiosk.pin and isinstance(launcher, Launcher)):
            return False
        title = launcher.title_area
        match event:
            case Down(point) if title.collidepoint(point):
                self.deadline = now + HOLD_SECONDS
            case Move(point) if title.inflate(0, title.height).collidepoint(point):
                pass
            case Down() | Move() | Up() | Press():
                self.deadline = inf
        if isinstance(event, Press | Down):
            is_menu = isinstance(event, Press) and event.button == "MENU"
            self._menu_presses = self._menu_presses + 1 if is_menu else 0
        if asked := self._menu_presses == MENU_PRESSES:
            self._ask_for_pin()
        return asked

    def tick(self, now: float) -> None:
        if not isinstance(self._flow.top, Launcher):
            self.deadline, self._menu_presses = inf, 0
        elif now >= self.deadline:
            self._ask_for_pin()

    def _ask_for_pin(self) -> None:
        self.deadline, self._menu_presses = inf, 0
        self._flow.push(PinPad(self._flow, self._lock, self._enter))

    def _enter(self) -> None:
        self._flow.back()
        self._flow.push(StaffHome(self._flow, self._started_at))
