"""The panel protocol, version 1, without any I/O. docs/panel-protocol.md describes it."""

import re
from typing import NamedTuple

from pegbox.config.settings import BUTTONS

PANEL_BUTTONS = tuple(button for button in BUTTONS if button not in ("9", "0"))  # those two are taken too
HOST_HELLO = b"HOST HELLO\n"
HELLO_SECONDS = 2.0
HOST_GONE_SECONDS = 5.0  # of silence, as a panel judges it
BOUNCE_SECONDS = 0.030
JUNK_SECONDS = 0.25  # junk is forgiven if a message follows it this soon
HALF_LINE_SECONDS = 3.0  # or this soon, if it could be the start of one
LONGEST_LINE = 1024  # of a longer line only the end counts, because junk comes in front of a message

_MESSAGE = re.compile(
    rf"PEG\s+(?:(?P<kind>PRESS|RELEASE)\s+(?P<button>{'|'.join(BUTTONS)})|HELLO)(?!\S)",
    re.ASCII | re.IGNORECASE,
)
_HALF_MESSAGE = re.compile(r"P(E(G[\s!-~]*)?)?$", re.ASCII | re.IGNORECASE)
_COLOUR = re.compile(r"\x1b(\[[0-9;]*[mK]|(\[[0-9;]*)?$)")  # or half of one; an ESP32's logger prints them
_STRANGER = "This is not the panel protocol. Check that the port is the panel's, and flash the firmware."


class Press(NamedTuple):
    button: str


class Hello(NamedTuple):
    name: str


def show_line(phase: str, live: str, lamps: str) -> bytes:
    """A SHOW message. The lamps come from a plugin, and a stray byte 3 would stop a Pico's program."""
    live = "".join(peg for peg in "12345678" if peg in live)
    lamps = re.sub(r"[^BW]", ".", lamps[:8])
    return f"HOST SHOW {phase} {live or '-'} {lamps or '-'}\n".encode("ascii")


class Lines:
    """Cuts a stream into the same lines however it is split into reads, in bounded memory."""

    def __init__(self) -> None:
        self.unfinished = ""

    def feed(self, data: bytes) -> list[str]:
        # Latin-1 gives every byte one character, so no read can end in the middle of one.
        text = self.unfinished + data.decode("latin-1").replace("\r", "\n")
        *lines, self.unfinished = (line[-LONGEST_LINE:] for line in text.split("\n"))
        return [line for line in lines if line]


class Parser:
    """What a panel says during one connection. Use a new one for the next, or half a line lives on."""

    def __init__(self) -> None:
        self._lines = Lines()
        self._junk = ""
        self._junk_since: float | None = None
        self._spoke = self._said_hello = False
        self._pressed_at: dict[str, float] = {}

    def feed(self, data: bytes, now: float) -> list[Press | Hello]:
        """The messages that `data` completes, less bounces. `now` is when it arrived, in seconds."""
        messages: list[Press | Hello] = []
        for coloured in self._lines.feed(data):
            line = _COLOUR.sub("", coloured)
            if not (found := list(_MESSAGE.finditer(line))):
                self._junk = f"{self._junk}{line}\n"[-LONGEST_LINE:]
                continue
            self._junk, self._junk_since, self._spoke = "", None, True
            message = found[-1]  # any earlier one was cut short, as by a reset
            if not message["kind"]:
                self._said_hello = True
                messages.append(Hello(" ".join(line[message.end() :].split()[1:2])))
            elif message["kind"].upper() == "PRESS" and not self._bounced(message["button"].upper(), now):
                messages.append(Press(message["button"].upper()))
        if self._junk_since is None and self.junk.strip():
            self._junk_since = now
        return messages

    @property
    def junk(self) -> str:
        """The end of what has arrived since the last message."""
        return self._junk + _COLOUR.sub("", self._lines.unfinished)

    def complaint(self, now: float, baud: int) -> str:
        """What is wrong with the far end. Empty if nothing is, or if it is too soon to say."""
        half_read = _HALF_MESSAGE.search(self.junk[len(self._junk) :])
        patience = HALF_LINE_SECONDS if half_read else JUNK_SECONDS
        if self._junk_since is None or now - self._junk_since < patience:
            return ""
        cause = diagnose(self.junk, baud)
        return "" if self._spoke and cause == _STRANGER else cause  # a panel may log lines of its own

    def _bounced(self, button: str, now: float) -> bool:
        before = self._pressed_at.get(button)
        self._pressed_at[button] = now
        return not self._said_hello and before is not None and now - before < BOUNCE_SECONDS


def diagnose(junk: str, baud: int) -> str:
    """The likely cause of `junk`, and its remedy."""
    if ">>>" in junk or "Traceback" in junk:
        return "MicroPython is at its prompt, so main.py is not running. Copy it to the board and replug."
    if re.search(r"[^ -~\t\n]", junk):
        return (
            f"This looks like a wrong baud rate. Set the firmware and [panel] baud alike; here it is {baud}."
        )
    if "HOST " in junk:
        return "The port echoes what it is sent. Check that TX is not joined to RX, and flash the firmware."
    if re.search(r"^(AT|OK$|ERROR$|RING$)", junk, re.MULTILINE):
        return "This is modem talk. Check that the port is the panel's, and stop ModemManager."
    if "PEG" in junk.upper():
        return f"Send PEG PRESS, then one of {' '.join(BUTTONS)}, then a line end."
    return _STRANGER
