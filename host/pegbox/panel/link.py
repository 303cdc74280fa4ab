"""The button panel: its serial port, and the thread that queues its presses and sends it the lights."""

import errno
import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import serial

from pegbox.panel.protocol import HELLO_SECONDS, HOST_HELLO, Hello, Parser, show_line

WRITE_SECONDS = 0.5  # pyserial spins on a full port if this is None or 0

if sys.platform == "win32":
    _ODD_ERRORS = (ValueError, OverflowError)
    # There, a cancel_read() that comes just before the read is lost, so reads are short. The timeout is set
    # only once, because each change calls SetCommState, at which some drivers drop what they have received.
    _FIXED_READ: float | None = 0.05
else:
    import termios

    _ODD_ERRORS = (ValueError, OverflowError, NotImplementedError, termios.error)
    _FIXED_READ: float | None = None
MOST_PRESSES = 512  # waiting to be played; later ones are dropped
MOST_SHOWS = 1024  # waiting to be sent; earlier ones are dropped
RETRY_SECONDS = 1.0
STEADY_SECONDS = 0.25
CLOSE_SECONDS = 1.0

log = logging.getLogger(__name__)


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Most of pyserial's errors are OSErrors, but not a bad baud rate, nor a flush after an unplug."""
    try:
        yield
    except _ODD_ERRORS as error:
        raise OSError(*error.args) from error


class Port:
    """Fails only with OSError. It belongs to one thread; others may only `interrupt` it while it is open."""

    def __init__(self, name: str, baud: int) -> None:
        with _as_os_error():
            # Not serial_for_url: a port's name must never open a network connection.
            self._serial = serial.Serial(
                name, baud, timeout=_FIXED_READ, write_timeout=WRITE_SECONDS, exclusive=True
            )
        self._stalled = False

    def read(self, seconds: float) -> bytes:
        """What has arrived, waiting up to `seconds` for the first byte."""
        with _as_os_error():
            if waiting := self._serial.in_waiting:
                return self._serial.read(waiting)
            if _FIXED_READ is None:
                self._serial.timeout = max(seconds, 0)
            return self._serial.read(1)

    def interrupt(self) -> None:
        """Makes the current or the next read return at once."""
        self._serial.cancel_read()

    def write(self, line: bytes) -> bool:
        """False if the far end is not reading; then earlier lines may be lost too."""
        with _as_os_error():
            if self._stalled and self._serial.out_waiting:
                return False  # some USB drivers cannot discard output; do not wait for them again
            try:
                # A stall may have cut a line short, so end it.
                self._serial.write(b"\n" + line if self._stalled else line)
            except serial.SerialTimeoutException:
                self._serial.reset_output_buffer()
                self._stalled = True
            else:
                self._stalled = False
        return not self._stalled

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()


def explain(port: str, error: OSError) -> str:
    """Why `port` did not open, and the remedy."""
    # On Windows pyserial gives no errno, but names the cause in its text. A port in use is "denied" there.
    text = str(error)
    if error.errno in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return f"There is no port {port}. Plug the panel in; `pegbox panel list` shows the ports."
    if error.errno in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in text:
        return f"Another program is using {port}. Close it: a serial monitor, ModemManager or another pegbox."
    if error.errno in (errno.EACCES, errno.EPERM):
        return f"No permission to open {port}. Run `sudo usermod -aG dialout $USER`, then log in again."
    if error.errno == errno.EISDIR or "Could not configure port" in text:
        return f"{port} is not a serial port. `pegbox panel list` shows the ports."
    return f"Cannot use {port} ({error.strerror or text}). Check its name, its baud rate and the cable."


class Panel:
    """`wake` is called from the panel's thread when a press is queued or `connected` changes."""

    def __init__(self, port: str, baud: int, wake: Callable[[], None]) -> None:
        self.connected = False
        self._name, self._baud, self._wake = port, baud, wake
        self._presses: deque[str] = deque()
        self._told: set[str] = set()
        self._closing = threading.Event()
        self._lock = threading.Lock()  # for the next four; never held during I/O that can block
        self._port: Port | None = None
        self._interrupted = False
        self._latest = b""
        self._shows: deque[bytes] = deque(maxlen=MOST_SHOWS)
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    @property
    def pending(self) -> bool:
        return bool(self._presses)

    def take(self) -> str | None:
        """The next button pressed, if any."""
        return self._presses.popleft() if self._presses else None

    def show(self, phase: str, live: str, lamps: str) -> None:
        """Sets the lights, without waiting. A panel that is away gets the latest when it comes back."""
        with self._lock:
            self._latest = show_line(phase, live, lamps)
            self._shows.append(self._latest)
            if self._port and not self._interrupted:
                self._interrupted = True  # once is enough, and pyserial's pipe for it could fill
                self._port.interrupt()

    def close(self) -> None:
        """Sends what is still queued, unless the port is stuck."""
        self._closing.set()
        with self._lock:
            if self._port:
                self._port.interrupt()
        self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                port = Port(self._name, self._baud)
            except OSError as error:
                self._tell(log.warning, explain(self._name, error))
            else:
                self._serve(port)
            self._closing.wait(RETRY_SECONDS)

    def _serve(self, port: Port) -> None:
        opened = time.monotonic()
        self._attach(port)
        try:
            self._talk(port)
        except OSError:
            # Each outage is news, unless the port fails as soon as it opens. That it is now missing is not.
            if time.monotonic() - opened > STEADY_SECONDS:
                self._told.clear()
            self._told.add(explain(self._name, OSError(errno.ENOENT, "unplugged")))
            self._tell(log.warning, f"Lost the panel on {self._name}. Plug it in again to carry on.")
        finally:
            self._attach(None)
            port.close()

    def _attach(self, port: Port | None) -> None:
        with self._lock:
            self._port = port
            self._shows.clear()
            self._repeat_latest()
        self.connected = port is not None
        self._wake()

    def _talk(self, port: Port) -> None:
        parser = Parser()
        self._tell(log.info, f"Opened the panel's port, {self._name}.")
        port.write(HOST_HELLO)
        hello_at = time.monotonic() + HELLO_SECONDS
        while not self._closing.is_set():
            self._send_shows(port)
            self._receive(parser, port.read(hello_at - time.monotonic()))
            if time.monotonic() >= hello_at:
                hello_at = time.monotonic() + HELLO_SECONDS
                port.write(HOST_HELLO)
                # Judged only now, because junk at boot is normal if a message follows it.
                if complaint := parser.complaint(time.monotonic(), self._baud):
                    self._tell(log.warning, f"Junk on {self._name}. {complaint}")
        self._send_shows(port)

    def _receive(self, parser: Parser, data: bytes) -> None:
        queued = False
        for message in parser.feed(data, time.monotonic()):
            if isinstance(message, Hello):
                with self._lock:
                    self._repeat_latest()
            elif len(self._presses) < MOST_PRESSES:
                self._presses.append(message.button)
                queued = True
            else:
                self._tell(log.warning, f"Dropping a flood of presses on {self._name}. Check the firmware.")
        if queued:
            self._wake()

    def _send_shows(self, port: Port) -> None:
        with self._lock:
            lines = list(self._shows)
            self._shows.clear()
            self._interrupted = False
        # After a stall only the newest matters. If that fails too, it stays queued for the next turn.
        if not all(port.write(line) for line in lines) and not port.write(lines[-1]):
            with self._lock:
                self._repeat_latest()

    def _repeat_latest(self) -> None:
        if self._latest:
            self._shows.append(self._latest)

    def _tell(self, write: Callable[[str, str], None], news: str) -> None:
        """Logs `news` once, not at every retry."""
        if news not in self._told:
            self._told.add(news)
            write("%s", news)
