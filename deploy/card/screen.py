"""The kiosk's screen, borrowed as a text console to show progress and failures."""

import os
import subprocess
import textwrap
import time
from contextlib import suppress

from deploy.card.files import ROOT, THIS_BOOT, note

WIDTH = 56  # the smallest screen has 60 columns
READING_SECONDS = 20
_LONGEST = 500  # characters; it has 20 rows
_CLEAR = "\033[H\033[J\033[?25l"  # and hide the cursor


def take() -> None:
    """Stops the kiosk, or cancels its start. It is started again when the card's work is over."""
    (THIS_BOOT / "has-screen").touch()
    for unit in ("pegbox", "getty@tty1"):
        subprocess.run(["systemctl", "stop", unit], stderr=subprocess.DEVNULL)  # there may be no kiosk yet


def show(text: str) -> None:
    lines = [
        part for line in f"\nPEGBOX\n\n{text}".split("\n") for part in textwrap.wrap(line, WIDTH) or [""]
    ]
    page = _CLEAR + "".join(f"  {line}\r\n" for line in lines)
    with suppress(OSError):  # the log and status.txt say it too
        # As this process's terminal, the console would be denied to the kiosk.
        console = os.open(ROOT / "dev/tty1", os.O_WRONLY | os.O_APPEND | os.O_NOCTTY | os.O_NONBLOCK)
        with os.fdopen(console, "w", errors="replace") as file:
            file.write(page)


def hold(text: str, seconds: int) -> None:
    """Shows it afresh every second, since the boot's own messages land on the same console."""
    for _ in range(seconds):
        show(text)
        time.sleep(1)


def complain(text: str, details: str = "") -> None:
    """The details are only for status.txt. They may quote a config, which visitors must not read."""
    note(f"{text}\n{details}".strip())
    take()
    start = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
    hold(f"{start}\n\nSee pegbox/reports/status.txt on the card.", READING_SECONDS)
