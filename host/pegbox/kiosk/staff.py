"""The way to the staff's screens."""

from math import inf

from pegbox.core.notices import Notices
from pegbox.devices.inputs import Down, Input, Move, Press, Up
from pegbox.kiosk.pin import Lock, PinPad
from pegbox.kiosk.staff_home import StaffHome
from pegbox.ui.flow import Flow
from pegbox.ui.screens.launcher import Launcher

HOLD_SECONDS, MENU_PRESSES = 3, 5


class Staff:
    """With no PIN it never shows."""

    def __init__(self, flow: Flow, notices: Notices) -> None:
        self.showing = False  # the PIN pad, or any screen behind it
        self.deadline = inf  # when the finger on the title will have been there long enough
        self._flow, self._notices = flow, notices
        self._lock = Lock(flow.kiosk.pin, flow.visit.clock, flow.visit.store)
        self._started_at = flow.visit.clock.now()
        self._menu_presses = 0
        # Of the staff's volume and the config's, the one that was changed later wins.
        store, configured = flow.visit.store, str(flow.preferences.settings.sound.volume)
        if store.recall("configured volume") not in ("", configured):
            store.remember("volume", "")
            flow.preferences.load()
        store.remember("configured volume", configured)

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

    def close(self) -> None:
        self.showing = False
        self._flow.launcher()

    def _ask_for_pin(self) -> None:
        self.showing, self.deadline, self._menu_presses = True, inf, 0
        self._flow.push(PinPad(self._flow, self._lock, self._enter, self.close))

    def _enter(self) -> None:
        self._flow.back()
        self._flow.push(StaffHome(self._flow, self._notices, self._started_at, self.close))
