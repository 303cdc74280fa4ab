"""A panel in the terminal: keys in, lamps out, and a real pty towards the host. POSIX only."""

import os
import re
import select
import signal
import sys
import tempfile
import termios
import time
import tty
from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path

from pegbox.config.settings import BUTTONS, PEG_BUTTONS
from pegbox.errors import UserError, quoted
from pegbox.panel.protocol import HOST_GONE_SECONDS, Lines

STDIN = 0
ANSWER_SECONDS = 1.0  # how long a piped press waits for its SHOW
KEYS = {
    "\n": "OK",
    "\r": "OK",
    " ": "OK",
    "\x7f": "BACK",
    "\b": "BACK",
    "h": "HINT",
    "m": "MENU",
    "\x1b": "MENU",
}
KEYS |= {peg: peg for peg in PEG_BUTTONS}
ARROWS = {"A": "UP", "B": "DOWN", "C": "RIGHT", "D": "LEFT"}
HELP = "Keys: 1 to 8, arrows, Enter OK, Backspace BACK, H HINT, M or Esc MENU. Q quits."
FACE = """\
      {8} {1}             UP          HINT  MENU
  {7}         {2}    LEFT    RIGHT
  {6}         {3}        DOWN         BACK   OK
      {5} {4}

  Lamps  {lamps}
  {state}
"""

_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_HOST = re.compile(r".*HOST +(?:HELLO|SHOW +(IDLE|PLAY|WON|LOST) +([1-8]+|-) +([BW.]{1,8}|-))(?: |$)")


class Firmware:
    """Does on a pty what the real firmware does on its cable."""

    def __init__(self, fd: int) -> None:
        self.fd = fd
        self.shown: tuple[str, str, str] | None = None  # None while there is no host
        self._lines = Lines()
        self._heard_at = 0.0

    def send(self, message: str) -> None:
        with suppress(BlockingIOError):  # no host is reading
            os.write(self.fd, f"PEG {message}\n".encode())

    def press(self, button: str) -> None:
        self.send(f"PRESS {button}")
        self.send(f"RELEASE {button}")

    def listen(self, seconds: float, *others: int) -> list[int]:
        """Serves the host until it or one of `others` has input, and returns those that have."""
        ready = select.select([self.fd, *others], [], [], seconds)[0]
        for line in self._lines.feed(os.read(self.fd, 4096) if self.fd in ready else b""):
            if message := _HOST.match(line.upper()):
                self._heard_at = time.monotonic()
                if message[1]:
                    self.shown = message[1], message[2], message[3]
                else:
                    self.send("HELLO 1 simulator")
        if time.monotonic() - self._heard_at > HOST_GONE_SECONDS:
            self.shown = None
        return ready


def run() -> int:
    with ExitStack() as undo, suppress(KeyboardInterrupt):
        for ending in (signal.SIGTERM, signal.SIGHUP):
            undo.callback(signal.signal, ending, signal.signal(ending, signal.default_int_handler))
        # The host's end stays open here too, or reads would fail whenever no host has it.
        ours, hosts = os.openpty()
        undo.callback(os.close, ours)
        undo.callback(os.close, hosts)
        tty.setraw(hosts)
        os.set_blocking(ours, False)
        # A link that leaves with us: a host that retried the pty's own name would open the next terminal.
        link = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="pegbox-"))) / "panel"
        link.symlink_to(os.ttyname(hosts))
        print(f"A simulated panel is on {link.readlink()}. In another terminal, run:\n")
        print(f"  pegbox --panel {link}\n", flush=True)
        if os.isatty(STDIN):
            undo.callback(termios.tcsetattr, STDIN, termios.TCSAFLUSH, termios.tcgetattr(STDIN))
            tty.setcbreak(STDIN)
            _play_keys(Firmware(ours))
        else:
            _play_script(Firmware(ours))
    return 0


def _play_keys(firmware: Firmware) -> None:
    print(HELP, end="\n\n")
    drawn = pressed = ""
    while True:
        if (face := _face(firmware.shown, pressed)) != drawn:
            back_up = "\x1b[F" * drawn.count("\n") + "\x1b[J" if sys.stdout.isatty() else ""
            print(back_up + face, end="", flush=True)
            drawn = face
        if STDIN not in firmware.listen(1, STDIN):
            continue
        for key in _KEY.findall(os.read(STDIN, 1024).decode("latin-1") or "q"):
            if key in ("q", "Q", "\x04"):
                return
            if button := ARROWS.get(key[-1]) if len(key) > 1 else KEYS.get(key.lower()):
                firmware.press(button)
                pressed = button


def _face(shown: tuple[str, str, str] | None, pressed: str) -> str:
    phase, live, lamps = shown or ("Waiting for the host", "-", "-")
    return FACE.format(
        *(f"[{peg}]" if peg in live else f" {peg} " for peg in "012345678"),
        lamps=" ".join(lamps.strip("-").ljust(8, ".")),
        state=f"{phase}. Last press: {pressed}" if pressed else phase,
    )


def _play_script(firmware: Firmware) -> None:
    """Presses the buttons that stdin names, once a host listens, and prints the lights as they change."""
    script, buttons, ended = Lines(), deque[str](), False
    printed = None
    while True:
        # One press each time the host has spoken, so that a long script is not dropped as a flood.
        if buttons and firmware.shown:
            firmware.press(buttons.popleft())
        ready = firmware.listen(ANSWER_SECONDS, *([] if ended or buttons else [STDIN]))
        if STDIN in ready:
            data = os.read(STDIN, 512)
            ended = not data
            buttons.extend(_buttons(" ".join(script.feed(data or b"\n"))))
        if firmware.shown != printed:
            print(" ".join(firmware.shown or ["The host has gone."]), flush=True)
            printed = firmware.shown
        if ended and firmware.shown and not buttons and not ready:
            return


def _buttons(text: str) -> list[str]:
    """The buttons in "OK 1123 OK": names, and runs of pegs."""
    buttons = re.findall(r"[0-9]|[^\s0-9]+", text.upper())
    for word in buttons:
        if word not in BUTTONS:
            raise UserError(f"{quoted(word)} is not a button. Use {' '.join(BUTTONS)}.")
    return buttons
