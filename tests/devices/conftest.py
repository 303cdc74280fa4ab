import pygame
import pytest

from pegbox.config.settings import Settings
from pegbox.devices.controls import Controls
from pegbox.devices.window import Display


class Bench:
    """The controls of an 800x480 window, on a clock that only the test moves."""

    def __init__(self, settings):
        pygame.joystick.quit()
        pygame.display.quit()
        self.now = 0.0
        self.display = Display(settings)
        self.display.open()
        self.controls = Controls(self.display, settings, lambda: self.now)
        self.send()

    def send(self, *events, after=1.0):
        """The inputs that come of `events`, which arrive together `after` so many seconds."""
        self.now += after
        for kind, fields in events:
            pygame.event.post(pygame.Event(kind, fields))
        return list(iter(self.controls.next, None))

    def buttons(self, *events):
        return [press.button for press in self.send(*events)]


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    yield lambda **tables: Bench(Settings(**tables))
    pygame.joystick.quit()
