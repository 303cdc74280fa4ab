"""Telling systemd that the program is up, and still alive."""

import math
import os
import socket
from contextlib import suppress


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
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
        with suppress(OSError, AttributeError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)
