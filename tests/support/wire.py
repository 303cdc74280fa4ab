"""The panel's end of a serial cable: a pty behind a link, like one in /dev/serial/by-id."""

import os
import select
import time
from collections import deque
from pathlib import Path

from tests.support.systems import windows_lacks

PATIENCE = 30.0  # seconds; only a failing test waits this long


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.002)
    return result


class Wire:
    def __init__(self, link):
        windows_lacks("ptys, which stand in for the panel's cable")
        self.link = Path(link)
        self.fd = None

    def __enter__(self):
        self.plug()
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self):
        import tty

        # The host's end stays open here too, or reads would fail until the host opens it.
        self.fd, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self.fd, False)
        self._lines, self._unfinished = deque(), b""
        self.link.symlink_to(os.ttyname(self._host_end))

    def unplug(self):
        if self.fd is not None:
            self.link.unlink()  # first: the pty's number may go to somebody's terminal next
            os.close(self.fd)
            os.close(self._host_end)
            self.fd = None

    def send(self, data):
        rest = memoryview(data)
        while rest:
            assert select.select([], [self.fd], [], PATIENCE)[1], "the host stopped reading"
            rest = rest[os.write(self.fd, rest) :]

    def press(self, *buttons):
        self.send("".join(f"PEG PRESS {button}\n" for button in buttons).encode())

    def line(self, seconds=PATIENCE):
        """The host's next line, or None if there is none in time."""
        while not self._lines:
            if not select.select([self.fd], [], [], max(seconds, 0))[0]:
                return None
            *lines, self._unfinished = (self._unfinished + os.read(self.fd, 65536)).split(b"\n")
            self._lines.extend(lines)
        return self._lines.popleft().decode()

    def show(self, seconds=PATIENCE):
        """The next SHOW, like "PLAY 123456 BW", or None if there is none in time."""
        deadline = time.monotonic() + seconds
        while (line := self.line(deadline - time.monotonic())) is not None:
            if line.startswith("HOST SHOW "):
                return line.removeprefix("HOST SHOW ")
        return None
