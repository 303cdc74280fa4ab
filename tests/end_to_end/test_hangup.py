"""Closing the terminal."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from pegbox.testing import Player
from tests.support.counter import write_plugin
from tests.support.process import Pegbox
from tests.support.systems import skip_on_windows
from tests.support.wire import PATIENCE

pytestmark = skip_on_windows("ptys and the hang-up signal")

# Leaves something unwritten in both streams, as a plugin's print may.
CHATTY = """
def paint(canvas, view):
    for stream in (sys.stdout, sys.stderr):
        stream.buffer.write(b".")
"""


@contextmanager
def in_a_terminal(folder, plugin, *launcher):
    """Gives the running game, and the terminal to close."""
    box, (master, slave) = Pegbox(folder), os.openpty()
    box.wire.plug()
    command = [*launcher, sys.executable, "-m", "pegbox", "play", plugin, "--data", box.data]
    box.process = subprocess.Popen(
        [*command, "--panel", box.wire.link], cwd=folder, preexec_fn=lambda: os.login_tty(slave)
    )
    os.close(slave)
    try:
        with os.fdopen(master, "rb") as terminal:
            box.greet()
            yield box, terminal
    finally:
        box.__exit__()


@pytest.fixture(autouse=True)
def as_from_a_shell(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    earlier = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, earlier)


def test_closing_the_terminal_saves_and_ends_well(tmp_path):
    plugin = write_plugin(tmp_path, CHATTY)
    with in_a_terminal(tmp_path, plugin) as (box, terminal):
        box.play("1", "1")
        terminal.close()
        assert box.process.wait(PATIENCE) == 0
    with Player(write_plugin(tmp_path), data=box.data) as player:
        assert player.moves == ["up", "up"]


def test_under_nohup_the_game_goes_on(tmp_path):
    with in_a_terminal(tmp_path, write_plugin(tmp_path), "nohup") as (box, terminal):
        terminal.close()
        assert box.play("1", "1", "1").startswith("WON")
        assert box.terminate() == 0
