"""One open serial port: pyserial, with its ways of failing and blocking made uniform."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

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
