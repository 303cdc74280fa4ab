"""Sleeping until there is something to do.

SDL's own wait polls every millisecond. On Linux this blocks on the descriptors that SDL reads instead.
"""

import os
import select
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pygame

LONGEST_SLEEP = 1.0  # SDL finds some devices only by looking for them
_NAP_WHILE_PLAYED, _NAP_WHEN_LEFT, _PLAYED_SECONDS = 0.01, 0.06, 3.0
_DRIVERS = ("x11", "wayland", "kmsdrm")  # those whose input all comes through descriptors
_DESCRIPTORS = Path("/proc/self/fd")
_INPUTS = ("socket:", "/dev/input/", "/dev/hidraw", "anon_inode:inotify")


class Waiter:
    def __init__(self) -> None:
        self._sleeper = _Epoll() if sys.platform == "linux" and _DESCRIPTORS.is_dir() else _Nap()
        self._input_at = time.monotonic()

    def wake(self) -> None:
        """Ends the current or the next wait. Any thread may call it."""
        self._sleeper.wake()

    def wait(self, seconds: float) -> None:
        """Returns after `seconds` at the latest, and sooner on input, a wake or a signal."""
        if seconds <= 0:
            return
        if pygame.display.get_init() and pygame.display.get_driver().lower() in _DRIVERS:
            watching = self._sleeper.watch_input()
        else:
            watching = False
        played = time.monotonic() - self._input_at < _PLAYED_SECONDS
        longest = LONGEST_SLEEP if watching else _NAP_WHILE_PLAYED if played else _NAP_WHEN_LEFT
        # Showing a frame can pull a key into Xlib's own queue, and leave the socket empty.
        if not _has_events():
            self._sleeper.sleep(min(seconds, longest))
        if not watching and _has_events():
            self._input_at = time.monotonic()

    def close(self) -> None:
        self._sleeper.close()


def _has_events() -> bool:
    return pygame.display.get_init() and pygame.event.peek()


class _Nap:
    def __init__(self) -> None:
        self._woken = threading.Event()

    def watch_input(self) -> bool:
        return False

    def wake(self) -> None:
        self._woken.set()

    def sleep(self, seconds: float) -> None:
        self._woken.wait(seconds)
        self._woken.clear()

    def close(self) -> None:
        self.wake()


class _Epoll:
    def __init__(self) -> None:
        self._epoll = select.epoll()
        self._reader, self._writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._epoll.register(self._reader, select.EPOLLIN)
        self._closing = threading.RLock()  # a late wake must not write to a descriptor that was reused
        self._earlier_wakeup: int | None = None
        if threading.current_thread() is threading.main_thread():
            # Python would otherwise run a signal's handler and go back to sleep.
            self._earlier_wakeup = signal.set_wakeup_fd(self._writer, warn_on_full_buffer=False)

    def watch_input(self) -> bool:
        """Devices come and go, so this looks each time. Edge-triggered, one that nobody reads cannot spin."""
        with suppress(OSError):
            for link in _DESCRIPTORS.iterdir():
                with suppress(OSError):  # it has been closed, or is watched already
                    if str(link.readlink()).startswith(_INPUTS):
                        self._epoll.register(int(link.name), select.EPOLLIN | select.EPOLLET)
            return True
        return False

    def wake(self) -> None:
        with self._closing, suppress(BlockingIOError):
            if not self._epoll.closed:
                os.write(self._writer, b"\0")

    def sleep(self, seconds: float) -> None:
        if any(ready == self._reader for ready, _ in self._epoll.poll(seconds)):
            os.read(self._reader, 65536)

    def close(self) -> None:
        with self._closing:
            if self._epoll.closed:
                return
            self._epoll.close()
            if self._earlier_wakeup is not None:
                signal.set_wakeup_fd(self._earlier_wakeup)
            os.close(self._reader)
            os.close(self._writer)
