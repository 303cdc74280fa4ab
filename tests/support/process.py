"""The real `pegbox` process, played through a pty as its panel.

with Pegbox(tmp_path, "play", "mastermind", "--puzzle", "secret=3632") as box:
    assert box.play("3", "6", "3", "2", "OK") == "WON - BBBB"
"""

import subprocess
import sys
import time
from pathlib import Path

from tests.support.wire import PATIENCE, Wire


class Pegbox:
    """Keeps its data in `folder`/data, so the next one in the same folder finds it."""

    def __init__(self, folder, *args, plugged=True, greet=True):
        self.data = Path(folder) / "data"
        self.wire = Wire(Path(folder) / "panel")
        self.shown = None  # the last SHOW read, like "PLAY 123456 BW"
        self._log = Path(folder) / "pegbox.log"
        self._args, self._plugged, self._greet = args, plugged, plugged and greet

    def __enter__(self):
        if self._plugged:
            self.wire.plug()
        command = [sys.executable, "-m", "pegbox", *self._args]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, "--panel", self.wire.link, "--data", self.data],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            if self._greet:
                self.greet()
        except AssertionError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.wire.unplug()

    @property
    def log(self):
        """All that the process has printed."""
        return self._log.read_text("utf-8")

    def greet(self):
        """Waits for the port to be opened, which discards input, then says HELLO and reads the answer."""
        self.next_show()
        self.wire.send(b"PEG HELLO 1 test\n")
        return self.next_show()

    def press(self, *buttons):
        """Sends the presses in one write, without waiting."""
        self.wire.press(*buttons)

    def play(self, *buttons):
        """Presses each button and waits for its SHOW, so it is stored. Returns the last SHOW."""
        for button in buttons:
            self.press(button)
            self.next_show()
        return self.shown

    def next_show(self):
        deadline = time.monotonic() + PATIENCE
        while True:
            running = self.process.poll() is None
            if show := self.wire.show(0.1):
                self.shown = show
                return show
            assert running, f"pegbox ended with status {self.process.returncode}:\n{self.log}"
            assert time.monotonic() < deadline, f"no SHOW after {self.shown!r}:\n{self.log}"

    def await_show(self, start):
        """Reads on to a SHOW that begins with `start`, and returns it."""
        while not self.next_show().startswith(start):
            pass
        return self.shown

    def terminate(self):
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()
