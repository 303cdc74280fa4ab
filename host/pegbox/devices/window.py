"""The window or screen. The picture is painted upright and turned on its way there."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from pegbox.config.settings import SMALLEST_SIDE, Settings
from pegbox.errors import NoScreen

_INVISIBLE = ("offscreen", "dummy", "evdev")
_DESKTOP_SHARE = 0.6
_NO_SCREEN = "no screen to draw on{}. Run it on a desktop, or draw to a file with `pegbox replay --png FILE`."


def start_video() -> str:
    """Start SDL's video, and return the driver's name. Raises NoScreen."""
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # or the click that focuses the window is lost
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows stretches and blurs it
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


def suited(size: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    """`size`, enlarged by quarters until it takes up a fair share of the desktop, and never more than all."""
    room = min(whole * _DESKTOP_SHARE / side for side, whole in zip(size, desktop, strict=True))
    quarters = max(4, int(room * 4))
    return min(size[0] * quarters // 4, desktop[0]), min(size[1] * quarters // 4, desktop[1])


class Display:
    """`suit_desktop` says that nobody chose the size, so the first window may be scaled to the desktop."""

    def __init__(
        self, settings: Settings, icon: pygame.Surface | None = None, *, suit_desktop: bool = False
    ) -> None:
        self.driver = ""  # SDL's, once the window is open
        self._kiosk, self._icon, self._title = settings.kiosk.enabled, icon, settings.look.title
        self._rotate, self._suit_desktop = settings.display.rotate, suit_desktop
        self._fullscreen = settings.display.fullscreen or self._kiosk
        self._size = self._windowed_size = settings.display.size
        self._picture = pygame.Surface((0, 0))

    def open(self) -> None:
        """Raises NoScreen."""
        self.driver = start_video()
        if self.driver == "x11":
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # OpenGL would cost 90 ms and 87 MiB
        elif self.driver == "kmsdrm":
            os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")  # without libGL the default stays black
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")  # async flips garble a Pi 4 or 5
        if self._suit_desktop:
            self._windowed_size = suited(self._size, pygame.display.get_desktop_sizes()[0])
        pygame.display.set_caption(self._title)
        if self._icon is not None:
            pygame.display.set_icon(self._icon)
        try:
            self._set_mode()
        except pygame.error as error:
            pygame.display.quit()
            raise NoScreen(_NO_SCREEN.format(f" ({error})")) from error
        pygame.mouse.set_visible(not self._kiosk)
        pygame.display.set_allow_screensaver(not self._kiosk)
        self._size, self._suit_desktop = self.window.get_size(), False

    @property
    def is_open(self) -> bool:
        """False once a plugin has called pygame.quit() or pygame.display.quit()."""
        return pygame.display.get_surface() is not None

    @property
    def window(self) -> pygame.Surface:
        window = pygame.display.get_surface()
        assert window is not None
        return window

    @property
    def picture(self) -> pygame.Surface:
        """The surface to paint on. It is never the window, which a plugin could then lock or half paint."""
        size = self._picture_size()
        if self._picture.get_size() != size or self._picture.get_locked():
            self._picture = pygame.Surface(size)
        return self._picture

    def flip(self) -> None:
        """Show what was last painted."""
        if not self.is_open:
            return
        window, picture = self.window, self._picture
        if picture.get_locked():  # a painter has kept a PixelArray, and SDL refuses to blit from it
            picture = picture.copy()
        if self._rotate:
            picture = pygame.transform.rotate(picture, -self._rotate)
        if picture.get_size() != window.get_size():
            picture = pygame.transform.smoothscale(picture, window.get_size())
        window.blit(picture, (0, 0))
        pygame.display.flip()

    def locate(self, across: float, down: float) -> tuple[int, int]:
        """The picture's pixel at a point of the window, given in fractions of its sides."""
        for _ in range(self._rotate // 90):
            across, down = down, 1 - across
        width, height = self._picture_size()
        return min(max(int(across * width), 0), width - 1), min(max(int(down * height), 0), height - 1)

    def toggle_fullscreen(self) -> None:
        if not self._fullscreen:
            self._windowed_size = self.window.get_size()
        self._fullscreen = not self._fullscreen
        self._set_mode()
        if not self._fullscreen:
            self._set_mode()  # the first call only leaves full screen, and the window keeps the screen's size

    def reopen_if_closed(self) -> bool:
        """Returns whether the window had to be opened again. Raises NoScreen."""
        if self.is_open:
            return False
        if not self._fullscreen:
            self._windowed_size = self._size
        self.open()
        return True

    def _picture_size(self) -> tuple[int, int]:
        """That of the window, upright, and enlarged if it is too small to lay out."""
        if self.is_open:
            self._size = self.window.get_size()
        width, height = self._size[:: -1 if self._rotate % 180 else 1]
        scale = min(max(1, SMALLEST_SIDE / max(1, min(width, height))), 4)
        return max(SMALLEST_SIDE, round(width * scale)), max(SMALLEST_SIDE, round(height * scale))

    def _set_mode(self) -> None:
        with warnings.catch_warnings(action="ignore"):  # pygame warns when a window manager picks the size
            if self.driver == "kmsdrm" or (self._fullscreen and self.driver not in _INVISIBLE):
                pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # the size of the monitor that it is on
            else:
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)


@contextmanager
def silenced() -> Iterator[None]:
    try:
        kept = os.dup(2)
    except OSError:  # started with no stderr
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
