"""The window or screen. The picture is painted upright and turned on its way there."""

import os
import warnings

import pygame

from pegbox.config.settings import SMALLEST_SIDE, DisplaySettings
from pegbox.core.errors import NoScreen
from pegbox.devices.stderr import silenced

_INVISIBLE = ("offscreen", "dummy", "evdev")
_NO_SCREEN = "no screen to draw on{}. Run it on a desktop, or draw to a file with `pegbox replay --png FILE`."


def start_video() -> str:
    """Start SDL's video, and return the driver's name. Raises NoScreen."""
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # or the click that focuses the window is lost
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        with silenced():  # libwayland complains while SDL tries each driver
            pygame.display.init()
    except pygame.error as error:
        raise NoScreen(_NO_SCREEN.format(f" ({error})")) from error
    driver = pygame.display.get_driver().lower()
    if driver in _INVISIBLE and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()  # SDL falls back to these without a word, and the program seems to hang
        raise NoScreen(_NO_SCREEN.format(""))
    return driver


class Display:
    def __init__(
        self, settings: DisplaySettings, *, kiosk: bool = False, icon: pygame.Surface | None = None
    ) -> None:
        self._driver = start_video()
        if self._driver == "x11":
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would cost 90 ms and 87 MiB
        elif self._driver == "kmsdrm":
            os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")  # without libGL the default stays black
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")  # async flips garble a Pi 4 or 5
        self._rotate, self._windowed_size = settings.rotate, settings.size
        self._fullscreen = settings.fullscreen or kiosk
        self._upright = pygame.Surface((0, 0))
        pygame.display.set_caption("Pegbox")
        if icon is not None:
            pygame.display.set_icon(icon)
        try:
            self._open()
        except pygame.error as error:
            pygame.display.quit()
            raise NoScreen(_NO_SCREEN.format(f" ({error})")) from error
        pygame.mouse.set_visible(not kiosk)
        pygame.display.set_allow_screensaver(not kiosk)

    @property
    def window(self) -> pygame.Surface:
        window = pygame.display.get_surface()
        assert window is not None
        return window

    @property
    def picture(self) -> pygame.Surface:
        """The surface to paint on: the window itself, unless that is turned or too small to lay out."""
        width, height = self.window.get_size()[:: -1 if self._rotate % 180 else 1]
        if not self._rotate and min(width, height) >= SMALLEST_SIDE:
            return self.window
        scale = min(max(1, SMALLEST_SIDE / max(1, min(width, height))), 4)
        size = max(SMALLEST_SIDE, round(width * scale)), max(SMALLEST_SIDE, round(height * scale))
        if self._upright.get_size() != size:
            self._upright = pygame.Surface(size)
        return self._upright

    def flip(self) -> None:
        window, picture = self.window, self.picture
        if picture is not window:
            picture = pygame.transform.rotate(picture, -self._rotate)
            if picture.get_size() != window.get_size():
                picture = pygame.transform.smoothscale(picture, window.get_size())
            window.blit(picture, (0, 0))
        pygame.display.flip()

    def locate(self, across: float, down: float) -> tuple[int, int]:
        """The picture's pixel at a point of the window, given in fractions of its sides."""
        for _ in range(self._rotate // 90):
            across, down = down, 1 - across
        width, height = self.picture.get_size()
        return min(max(int(across * width), 0), width - 1), min(max(int(down * height), 0), height - 1)

    def toggle_fullscreen(self) -> None:
        if not self._fullscreen:
            self._windowed_size = self.window.get_size()
        self._fullscreen = not self._fullscreen
        self._open()
        if not self._fullscreen:
            self._open()  # the first call only leaves full screen, and the window keeps the screen's size

    def _open(self) -> None:
        with warnings.catch_warnings(action="ignore"):  # pygame warns when a window manager picks the size
            if self._driver == "kmsdrm" or (self._fullscreen and self._driver not in _INVISIBLE):
                pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
            else:
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
