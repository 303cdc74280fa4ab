"""The main loop: take input, show what changed, and sleep."""

import threading
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from pegbox.devices.controls import Controls, Hover, Input, Press, Tap
from pegbox.devices.systemd import Notifier
from pegbox.ui.app import App

if TYPE_CHECKING:
    from pegbox.devices.panel import Panel
    from pegbox.ui.kiosk import Kiosk

FRAME = 1 / 60
# SDL's own wait polls every millisecond, so the loop sleeps instead: longer as the screen stays untouched.
_NAP_WHILE_PLAYED, _NAP_WHEN_LEFT, _NAP_WHEN_BLANK = 0.01, 0.06, 0.25
_PLAYED_SECONDS = 3.0
_PRESSES_A_TURN = 16  # so that a flood cannot starve the screen, the watchdog or a signal


class Loop:
    def __init__(self, app: App, notifier: Notifier) -> None:
        self.app, self._notifier = app, notifier
        self._controls = Controls(app.display, app.settings, app.clock)
        self._awake = threading.Lock()  # released to end a sleep, at a fraction of an Event's cost
        self._panel: Panel | None = None
        self._kiosk: Kiosk | None = None
        self._shown: object = None
        self._lights: tuple[str, str, str] | None = None
        self._input_at = self._drawn_at = app.clock()
        if app.settings.kiosk.enabled:
            from pegbox.ui import kiosk

            self._kiosk = kiosk.Kiosk(app)

    def start(self) -> None:
        """Show the first frame, then do what can wait until after it."""
        app, settings = self.app, self.app.settings.panel
        app.settle(app.screen.tick)
        self._flip()
        self._notifier.send("READY=1")
        if settings.port:
            from pegbox.devices import panel

            self._panel = panel.Panel(settings.port, settings.baud, self._wake)
            self._tell_panel(always=True)
        self._controls.find_gamepads()

    def turn(self) -> float:
        """One pass. Returns how long the loop may then sleep."""
        app = self.app
        presses, owed = 0, app.screen.owes_a_move
        for event in self._controls.read(until=lambda: app.screen.owes_a_move):
            self.take(event)
        while self._panel and presses < _PRESSES_A_TURN and not app.screen.owes_a_move:
            if (button := self._panel.take()) is None:
                break
            self.take(Press(button))
            presses += 1
        owed |= app.screen.owes_a_move
        app.settle(self._tick)
        if self._shown is not app.stage.frame:
            self._flip()
            self._tell_panel(always=owed)
        now = app.clock()
        app.sound.tick(now)
        self._notifier.beat(now)
        return 0 if presses or owed or app.screen.busy else min(self._nap(now), self._notifier.interval)

    def sleep(self, seconds: float) -> None:
        self._awake.acquire(timeout=seconds)

    def close(self) -> None:
        self.app.close_session()
        self.app.store.db.close()
        for device in (self._panel, self._kiosk):
            if device is not None:
                device.close()

    def take(self, event: Input) -> None:
        app, kiosk = self.app, self._kiosk
        if not app.running or (kiosk and isinstance(event, Hover)):
            return
        self._input_at = app.clock()
        woke = kiosk is not None and isinstance(event, Press | Tap) and kiosk.touch()
        app.settle(app.screen.tick if woke else partial(app.handle, event))
        if isinstance(event, Press | Tap):
            # In a burst only some presses are flipped: waiting for the screen each time would lag.
            if app.clock() - self._drawn_at >= FRAME / 4:
                self._flip()
            self._tell_panel(always=True)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # it was released already
            self._awake.release()

    def _tick(self) -> None:
        app = self.app
        if self._kiosk:
            self._kiosk.tick()
        app.screen.tick()
        if self._panel and app.panel != self._panel.connected:
            app.panel, app.stale = not app.panel, True
        if app.stage.frame.animating and app.clock() - self._drawn_at >= FRAME * 0.9:
            app.stale = True

    def _flip(self) -> None:
        if self._shown is not self.app.stage.frame:
            self.app.display.flip()
            self._shown, self._drawn_at = self.app.stage.frame, self.app.clock()

    def _tell_panel(self, *, always: bool = False) -> None:
        if self._panel and not self.app.screen.owes_a_move:
            lights = self.app.lights()
            if always or lights != self._lights:
                self._panel.show(*lights)
            self._lights = lights

    def _nap(self, now: float) -> float:
        if self.app.stage.frame.animating:
            return max(0.001, self._drawn_at + FRAME - now)
        if self._kiosk and self._kiosk.blank:
            return _NAP_WHEN_BLANK
        return _NAP_WHILE_PLAYED if now - self._input_at < _PLAYED_SECONDS else _NAP_WHEN_LEFT
