"""Sleeping until there is something to do, and telling systemd that the program is still alive.

SDL's own wait polls every millisecond. On Linux this blocks on the descriptors that SDL reads instead.
"""

import math
import os
import select
import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pygame

if sys.platform == "win32":
    import socket
else:
    import _socket as socket  # the module around this one adds nothing that is needed, and is slow to import

LONGEST_SLEEP = 1.0  # SDL finds some devices only by looking for them
_NAP_WHILE_PLAYED, _NAP_WHEN_LEFT, _PLAYED_SECONDS = 0.01, 0.06, 3.0
_DRIVERS = ("x11", "wayland", "kmsdrm")  # those whose input all comes through descriptors
_DESCRIPTORS = Path("/proc/self/fd")
_INPUTS = ("socket:", "/dev/input/", "/dev/hidraw", "anon_inode:inotify")


class Waiter:
    def __init__(self) -> None:
        self._reader, self._writer = socket.socketpair()  # not a pipe, which Windows cannot wait for
        self._writer.setblocking(False)
        self._inputs = select.epoll() if sys.platform == "linux" and _DESCRIPTORS.is_dir() else None
        self._input_at = time.monotonic()
        # Python would otherwise run a signal's handler and go back to sleep.
        self._earlier_wakeup = signal.set_wakeup_fd(self._writer.fileno(), warn_on_full_buffer=False)

    def wake(self) -> None:
        """Ends the current or the next wait. Any thread may call it."""
        with suppress(OSError):  # enough wakes are waiting, or it has been closed
            self._writer.send(b"\0")

    def wait(self, seconds: float) -> None:
        """Returns after `seconds` at the latest, and sooner on input, a wake or a signal."""
        if seconds <= 0:
            return
        inputs = self._watch_inputs()
        played = time.monotonic() - self._input_at < _PLAYED_SECONDS
        longest = LONGEST_SLEEP if inputs else _NAP_WHILE_PLAYED if played else _NAP_WHEN_LEFT
        # Showing a frame can pull a key into Xlib's own queue, and leave the socket empty.
        if not _has_events():
            ready = select.select([self._reader.fileno(), *inputs], [], [], min(seconds, longest))[0]
            if self._reader.fileno() in ready:
                self._reader.recv(65536)
            if self._inputs:
                self._inputs.poll(0)
        if not inputs and _has_events():
            self._input_at = time.monotonic()

    def close(self) -> None:
        signal.set_wakeup_fd(self._earlier_wakeup)
        self._reader.close()
        self._writer.close()
        if self._inputs:
            self._inputs.close()

    def _watch_inputs(self) -> list[int]:
        """The descriptor that tells of any input, if there is one. Devices come and go at any time."""
        if not (
            self._inputs and pygame.display.get_init() and pygame.display.get_driver().lower() in _DRIVERS
        ):
            return []
        with suppress(OSError):
            for link in _DESCRIPTORS.iterdir():
                with suppress(OSError):  # it has been closed, or is watched already
                    if str(link.readlink()).startswith(_INPUTS):
                        # Edge-triggered, so that one which nobody reads cannot make the loop spin.
                        self._inputs.register(int(link.name), select.EPOLLIN | select.EPOLLET)
            return [self._inputs.fileno()]
        return []


def _has_events() -> bool:
    return pygame.display.get_init() and pygame.event.peek()


class Notifier:
    """Does nothing unless NOTIFY_SOCKET is set. A failed send is ignored."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self.deadline = self._interval = math.inf  # the deadline is when `beat` is next needed
        with suppress(ValueError):
            ours = os.environ.get("WATCHDOG_PID", "") in ("", str(os.getpid()))
            if self._address and ours and (allowed := int(os.environ.get("WATCHDOG_USEC", ""))) > 0:
                self._interval = allowed / 1e6 / 4  # a beat may be one slow turn late, and still in time
                self.deadline = 0.0

    def beat(self, now: float) -> None:
        if now >= self.deadline:
            self.deadline = now + self._interval
            self.send("WATCHDOG=1")

    def send(self, message: str) -> None:
        if not self._address or sys.platform == "win32":
            return
        address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
        with suppress(OSError), closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)
