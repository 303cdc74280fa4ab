"""Kiosk duty: noticing that the visitor has gone, tidying up, and attracting the next."""

from pegbox.config.settings import KioskSettings
from pegbox.core.game import Game
from pegbox.devices.backlight import set_backlight
from pegbox.devices.inputs import Down, Input, Press
from pegbox.kiosk.attract import Attract, StillPlaying
from pegbox.ui.flow import Flow
from pegbox.ui.loop import Loop

ASK_SECONDS = 15


def is_rude(settings: KioskSettings, initials: str) -> bool:
    return initials.upper() in settings.blocked


class Kiosk:
    """A wing of the loop."""

    def __init__(self, loop: Loop, settings: KioskSettings) -> None:
        self._flow: Flow = loop.flow
        self._settings, self._now = settings, loop.flow.visit.clock.now
        self._touched_at = self._now()
        self._brightness = 100
        set_backlight(100)  # an earlier run may have ended in the dark

    @property
    def deadline(self) -> float:
        settings, asked = self._settings, self._touched_at + self._settings.idle_seconds
        alone = asked + ASK_SECONDS
        moments = (asked, alone, alone + settings.dim_seconds, alone + settings.blank_seconds)
        return min((moment for moment in moments if moment > self._now()), default=float("inf"))

    @property
    def holds_sound(self) -> bool:
        return not isinstance(self._flow.top, Attract)

    def intercept(self, event: Input) -> bool:
        """A press or a touch that wakes the kiosk does nothing else."""
        if not isinstance(event, Press | Down):
            return False
        self._touched_at, screen = self._now(), self._flow.top
        if isinstance(screen, Attract):
            self._light(screen, 100)
        if asleep := isinstance(screen, Attract | StillPlaying):
            self._flow.pop()
        return asleep

    def tick(self, now: float) -> bool:
        flow, settings = self._flow, self._settings
        asked = now - self._touched_at - settings.idle_seconds
        if isinstance(flow.top, Attract):
            alone = asked - ASK_SECONDS
            if 0 < settings.blank_seconds <= alone:
                return self._light(flow.top, 0)
            if 0 < settings.dim_seconds <= alone:
                return self._light(flow.top, settings.dim_percent)
        elif asked >= ASK_SECONDS:
            flow.visit.end(flow.games)
            flow.preferences.load()
            flow.launcher(afresh=True)
            flow.push(Attract([game for game in flow.games.values() if isinstance(game, Game) and game.demo]))
        elif asked >= 0 and not isinstance(flow.top, StillPlaying):
            flow.push(StillPlaying(flow.top, now + ASK_SECONDS - asked, flow.pop))
        return False

    def close(self) -> None:
        if self._brightness != 100:
            set_backlight(100)

    def _light(self, screen: Attract, percent: int) -> bool:
        if percent == self._brightness:
            return False
        self._brightness = percent
        screen.dim(100 if set_backlight(percent) and percent else percent)
        return True
