"""Kiosk duty: noticing that the visitor has gone, tidying up, and attracting the next."""

from pegbox.devices.backlight import set_backlight
from pegbox.ui.app import App
from pegbox.ui.screens.attract import Attract
from pegbox.ui.screens.launcher import Launcher
from pegbox.ui.screens.question import StillThere

ASK_SECONDS = 15


class Kiosk:
    def __init__(self, app: App) -> None:
        self._app, self._settings = app, app.settings.kiosk
        self._touched_at = app.clock()
        self._brightness = 100
        set_backlight(100)  # an earlier run may have ended in the dark

    @property
    def blank(self) -> bool:
        return self._brightness == 0

    def touch(self) -> bool:
        """Note a press or a tap. Returns whether it woke the kiosk, in which case it must do nothing else."""
        app, screen = self._app, self._app.screen
        self._touched_at = app.clock()
        if isinstance(screen, StillThere):
            screen.back()
        elif isinstance(screen, Attract):
            self._light(screen, 100)
            app.go(Launcher(app))
        return app.screen is not screen

    def tick(self) -> None:
        app, settings = self._app, self._settings
        asked = app.clock() - self._touched_at - settings.idle_seconds
        if isinstance(app.screen, Attract):
            alone = asked - ASK_SECONDS
            if 0 < settings.blank_seconds <= alone:
                self._light(app.screen, 0)
            elif 0 < settings.dim_seconds <= alone:
                self._light(app.screen, settings.dim_percent)
        elif asked >= ASK_SECONDS:
            app.session = None
            app.store.forget_visitor(app.games)
            app.dealer.restart()
            app.sound.muted = app.settings.sound.mute
            app.go(Attract(app))
        elif asked >= 0 and not isinstance(app.screen, StillThere):
            app.go(StillThere(app, app.screen, until=app.clock() + ASK_SECONDS - asked))

    def close(self) -> None:
        if self._brightness != 100:
            set_backlight(100)

    def _light(self, screen: Attract, percent: int) -> None:
        if percent != self._brightness:
            self._brightness = percent
            screen.brightness = 100 if set_backlight(percent) and percent else percent
            self._app.stale = True
