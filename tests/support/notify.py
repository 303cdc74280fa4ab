"""systemd's end of NOTIFY_SOCKET."""

import socket
import tempfile

from tests.support.systems import windows_lacks
from tests.support.wire import PATIENCE


class Listener:
    def __enter__(self):
        windows_lacks("systemd and its socket")
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        self.address = f"{self._folder.name}/notify"
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.bind(self.address)
        self._socket.settimeout(PATIENCE)
        return self

    def __exit__(self, *_):
        self._socket.close()
        self._folder.cleanup()

    def next(self):
        return self._socket.recv(256).decode()
