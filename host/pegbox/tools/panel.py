"""`pegbox panel`: find a port, test the wiring, or do without hardware."""

import sys
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from pegbox.config import owner
from pegbox.errors import UserError
from pegbox.options import CommandLine
from pegbox.panel.link import Port, explain
from pegbox.panel.protocol import HELLO_SECONDS, HOST_HELLO, PANEL_BUTTONS, Hello, Parser, Press, show_line
from pegbox.tools.output import say

STABLE_NAMES = Path("/dev/serial/by-id")
READ_SECONDS = 0.25
SILENT_SECONDS = 5.0  # opening resets an Arduino, which is then deaf for two seconds


def run(command: CommandLine) -> int:
    command.add_argument(
        "task", choices=("list", "watch", "simulate"), help="show the ports, test the wiring, or be a panel"
    )
    command.add_argument("port", nargs="?", metavar="PORT", help="the port to watch")
    args = command.read()
    if (args.task == "watch") != (args.port is not None):
        raise UserError(
            "`pegbox panel watch` takes a PORT, and the others do not. `pegbox panel list` shows them."
        )
    if args.task == "watch":
        settings, mistakes = owner.read_settings(args.config)
        if mistakes:
            raise UserError(owner.summary(mistakes))
        return watch(args.port, settings.panel.baud)
    return list_ports() if args.task == "list" else simulate()


def list_ports() -> int:
    """Prints the serial ports. It opens none: that resets whatever is attached, 3D printers too."""
    from serial.tools.list_ports import comports  # here, since it fails to import on an unknown system

    try:
        ports = sorted(comports())
        links = {link.resolve(): link for link in sorted(STABLE_NAMES.glob("*"))}
    except (OSError, TypeError, ValueError) as error:  # pyserial reads files that leave with the device
        raise UserError("A serial device came or went during the listing. Try again.") from error
    if not ports:
        print("No serial ports. Plug the panel in with a data cable, or try `pegbox panel simulate`.")
        return 0
    for port in ports:
        link = links.get(Path(port.device))
        details = [
            port.description if port.description != "n/a" else "",
            f"now {port.device}" if link else "",
        ]
        say(f"{link or port.device}  {', '.join(filter(None, details))}".rstrip())
    print("\nTest one with `pegbox panel watch PORT`, then play with `pegbox --panel PORT`.")
    return 0


def watch(port: str, baud: int) -> int:
    """The wiring test. Ctrl+C ends it with status 0, an unplug with 1."""
    try:
        opened = Port(port, baud)
    except OSError as error:
        raise UserError(explain(port, error)) from error
    with closing(opened):
        try:
            say(f"Watching {port} at {baud} baud. Press every button; Ctrl+C ends.")
            _WiringTest(opened, baud).run()
        except KeyboardInterrupt:
            return 0
        except BrokenPipeError:
            raise  # from stdout, not from the port
        except OSError:
            print(f"Lost {port}. Check the cable, then run this again.", file=sys.stderr)
    return 1


def simulate() -> int:
    """A panel in the terminal."""
    if sys.platform == "win32":
        raise UserError("The simulator needs a pty, which Windows lacks. The keyboard has every button.")
    from pegbox.tools.simulator import run  # here, because it imports POSIX-only modules

    return run()


class _WiringTest:
    def __init__(self, port: Port, baud: int) -> None:
        self._port, self._baud = port, baud
        self._parser = Parser()
        self._unseen = list(PANEL_BUTTONS)
        self._lights = show_line("PLAY", "12345678", "BBBBWWWW")
        self._told: set[str] = set()

    def run(self) -> None:
        hello_at = started = time.monotonic()
        heard = False
        while True:
            data = self._port.read(READ_SECONDS)
            now = time.monotonic()
            heard = heard or bool(data)
            self._report(self._parser.feed(data, now))
            if (not data or now >= hello_at) and (complaint := self._parser.complaint(now, self._baud)):
                # Escaped, so that stray bytes cannot drive the terminal.
                self._once(complaint, f"Junk: {self._parser.junk.strip()[-60:]!a}\n  ")
            if not heard and now - started > SILENT_SECONDS:
                self._once("Nothing heard yet. If presses show nothing, check the port and the firmware.")
            if now >= hello_at:
                hello_at = now + HELLO_SECONDS
                self._port.write(HOST_HELLO + self._lights)

    def _report(self, messages: Iterable[Press | Hello]) -> None:
        for message in messages:
            if isinstance(message, Hello):
                self._once(f"The panel says hello as {message.name[:40]!a}.")
                self._port.write(self._lights)
                continue
            self._unseen = [button for button in self._unseen if button != message.button]
            progress = f"still unseen: {' '.join(self._unseen)}" if self._unseen else "all 16 buttons work"
            say(f"Pressed {message.button:<5}  {progress}")
            if message.button.isdigit():
                self._lights = show_line("PLAY", message.button, "B" * int(message.button))
                self._port.write(self._lights)

    def _once(self, news: str, evidence: str = "") -> None:
        if news not in self._told and len(self._told) < 100:
            self._told.add(news)
            say(*(evidence + news).split("\n"))
