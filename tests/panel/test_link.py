"""The panel's thread, on a real pty."""

import errno
import logging
import os
import socket
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from pegbox.config.settings import BUTTONS
from pegbox.panel import link as panel_module
from pegbox.panel.link import MOST_PRESSES, Panel, Port, explain
from tests.support.systems import WINDOWS
from tests.support.wire import Wire, wait_until


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(panel_module, "RETRY_SECONDS", 0.002)


@pytest.fixture
def quick_hellos(monkeypatch):
    monkeypatch.setattr(panel_module, "HELLO_SECONDS", 0.02)


@pytest.fixture
def attempts(monkeypatch):
    """The name of each port that the panel tries to open."""
    names = []
    monkeypatch.setattr(panel_module, "Port", lambda name, baud: names.append(name) or Port(name, baud))
    return names


@pytest.fixture
def wakes():
    return []


@pytest.fixture
def wire(tmp_path):
    with Wire(tmp_path / "panel") as wire:
        yield wire


@pytest.fixture
def panel(wire, wakes):
    with closing(Panel(str(wire.link), 115200, lambda: wakes.append(1))) as panel:
        assert wire.line() == "HOST HELLO"
        wire.send(b"PEG HELLO 1 test\n")
        wire.press("MENU")
        assert wait_until(panel.take) == "MENU"
        yield panel


def taken(panel, count):
    return [wait_until(panel.take, "a press") for _ in range(count)]


def warnings(caplog):
    return [record.message for record in caplog.records if record.levelno == logging.WARNING]


def test_a_press_wakes_the_loop_and_is_taken_once(panel, wire, wakes):
    wait_until(lambda: len(wakes) == 2, "wakes for the connection and the first press")
    wire.press("OK")
    wait_until(lambda: len(wakes) == 3)
    assert [panel.take(), panel.take()] == ["OK", None]


def test_a_message_split_across_reads(panel, wire):
    for byte in b"PEG PRESS LEFT\r":
        assert panel.take() is None
        wire.send(bytes([byte]))
    assert taken(panel, 1) == ["LEFT"]


def test_a_burst_is_played_and_answered_in_order(panel, wire):
    buttons = Random(1).choices(BUTTONS, k=200)
    wire.press(*buttons)
    assert taken(panel, 200) == buttons
    lamps = ["B" * (1 + n // 2 % 8) for n in range(200)]
    for each in lamps:
        panel.show("PLAY", "", each)
    assert [wire.show() for _ in lamps] == [f"PLAY - {each}" for each in lamps]


def test_a_flood_is_dropped_beyond_the_bound(panel, wire, caplog):
    panel.show("IDLE", "", "")
    assert wire.show() == "IDLE - -"
    buttons = Random(1).choices(BUTTONS, k=20_000)
    wire.press(*buttons)
    wire.send(b"PEG HELLO 1 test\n")
    assert wire.show() == "IDLE - -"  # so it has all been read
    assert list(iter(panel.take, None)) == buttons[:MOST_PRESSES]
    assert ["flood" in warning for warning in warnings(caplog)] == [True]
    wire.press("OK")
    assert taken(panel, 1) == ["OK"]


def test_ten_megabytes_with_no_line_end(panel, wire):
    wire.send(Random(1).randbytes(10_000_000).translate(bytes.maketrans(b"\r\n", b"..")))
    wire.press("3")
    assert taken(panel, 1) == ["3"]


def test_hello_repeats_and_its_answer_gets_the_lights_without_waking_the_loop(
    quick_hellos, panel, wire, wakes
):
    wait_until(lambda: len(wakes) == 2)
    panel.show("WON", "", "BBBB")
    assert wire.show() == "WON - BBBB"
    for _ in range(5):
        assert wire.line() == "HOST HELLO"
        wire.send(b"PEG HELLO 1 test\n")
        assert wire.show() == "WON - BBBB"
    assert len(wakes) == 2


def test_an_idle_panel_waits_for_the_next_hello_in_one_read(monkeypatch, wire):
    reads, read = [], Port.read
    monkeypatch.setattr(Port, "read", lambda port, seconds: reads.append(seconds) or read(port, seconds))
    with closing(Panel(str(wire.link), 115200, lambda: None)):
        assert [wire.line(), wire.line()] == ["HOST HELLO"] * 2
        assert len(reads) <= 3


def test_a_far_end_that_echoes_presses_nothing(quick_hellos, panel, wire, caplog):
    panel.show("PLAY", "12345678", "BW")
    while not warnings(caplog):
        wire.send(wire.line().encode() + b"\n")
    assert "echoes" in warnings(caplog)[0]
    assert panel.take() is None


def test_junk_is_diagnosed_once(quick_hellos, panel, wire, caplog):
    wire.send(b"Traceback (most recent call last):\r\n>>> ")
    wait_until(lambda: warnings(caplog))
    while wire.line(0):
        pass
    assert [wire.line() for _ in range(3)] == ["HOST HELLO"] * 3
    assert ["main.py is not running" in warning for warning in warnings(caplog)] == [True]


def test_a_far_end_that_never_reads_still_presses_and_later_gets_the_newest(monkeypatch, wire):
    monkeypatch.setattr(panel_module, "WRITE_SECONDS", 0.05)
    with closing(Panel(str(wire.link), 115200, lambda: None)) as panel:
        assert wire.line() == "HOST HELLO"
        wire.send(b"PEG HELLO 1 test\n")
        for _ in range(20):
            for _ in range(2000):
                panel.show("PLAY", "12345678", "BBBBWWWW")
            wire.press("OK")
            assert taken(panel, 1) == ["OK"]
        panel.show("WON", "", "BBBB")
        assert panel.connected
        stale = 0
        while (show := wire.show()) != "WON - BBBB":
            assert show
            stale += 1
        assert stale < 5000


def test_a_port_that_cannot_discard_its_output_is_waited_for_only_once(monkeypatch, wire):
    writes = []

    def time_out(_, line):
        writes.append(line)
        raise panel_module.serial.SerialTimeoutException

    with closing(Port(str(wire.link), 115200)) as port:
        with monkeypatch.context() as stuck:
            stuck.setattr(panel_module.serial.Serial, "write", time_out)
            stuck.setattr(panel_module.serial.Serial, "out_waiting", 1280)
            assert [port.write(b"HOST HELLO\n") for _ in range(3)] == [False] * 3
        assert len(writes) == 1
        assert port.write(b"HOST HELLO\n")
        assert [wire.line(), wire.line()] == ["", "HOST HELLO"]


def test_on_windows_the_port_is_set_up_only_once(monkeypatch, wire):
    # pyserial sets the whole port up again at each change of timeout, and Windows drivers then drop bytes.
    monkeypatch.setattr(panel_module, "_FIXED_READ", 0.01)
    with closing(Port(str(wire.link), 115200)) as port:
        monkeypatch.setattr("serial.Serial._reconfigure_port", lambda *_: pytest.fail("set up again"))
        assert [port.read(seconds) for seconds in (2, 1.5, 0)] == [b""] * 3
        wire.send(b"P")
        assert wait_until(lambda: port.read(2)) == b"P"


def test_close_sends_what_is_queued_and_frees_the_port(monkeypatch, panel, wire):
    monkeypatch.setattr(panel_module, "CLOSE_SECONDS", 30)
    panel.show("PLAY", "1", "")
    panel.show("IDLE", "", "")
    panel.close()
    assert [wire.show(), wire.show()] == ["PLAY 1 -", "IDLE - -"]
    assert "panel" not in [thread.name for thread in threading.enumerate()]
    Port(str(wire.link), 115200).close()


def test_a_missing_panel_is_explained_once_and_gets_the_latest_lights_when_it_comes(
    tmp_path, attempts, caplog
):
    wire = Wire(tmp_path / "panel")
    with closing(Panel(str(wire.link), 115200, lambda: None)) as panel:
        panel.show("IDLE", "", "")
        panel.show("PLAY", "123", "B")
        wait_until(lambda: len(attempts) > 5)
        assert not panel.connected
        with wire:
            assert [wire.line(), wire.line()] == ["HOST HELLO", "HOST SHOW PLAY 123 B"]
            assert panel.connected
            assert ["no port" in warning for warning in warnings(caplog)] == [True]
    assert set(attempts) == {str(wire.link)}


def test_each_unplug_is_one_warning(monkeypatch, attempts, panel, wire, caplog):
    monkeypatch.setattr(panel_module, "STEADY_SECONDS", 0)
    for _ in range(2):
        attempts.clear()
        wire.unplug()
        wait_until(lambda: len(attempts) > 5)
        wire.plug()
        assert wire.line() == "HOST HELLO"
    assert [warning.split(" on ")[0] for warning in warnings(caplog)] == ["Lost the panel"] * 2


def test_hello_is_forgotten_at_an_unplug(monkeypatch, panel, wire):
    monkeypatch.setattr("pegbox.panel.protocol.BOUNCE_SECONDS", 60)
    wire.unplug()
    wire.plug()
    assert wire.line() == "HOST HELLO"
    wire.press("1", "1", "1", "2")
    assert taken(panel, 2) == ["1", "2"]


def test_two_hundred_noisy_replugs(panel, wire):
    rng = Random(1)
    descriptors = len(list(Path("/dev/fd").iterdir()))
    for _ in range(200):
        button = rng.choice(BUTTONS)
        half = b"PEG PRESS 7\n"[: rng.randrange(12)]
        wire.send(rng.randbytes(rng.randrange(200)) + f"PEG HELLO 1 x\nPEG PRESS {button}\n".encode() + half)
        assert taken(panel, 1) == [button]
        wire.unplug()
        wait_until(lambda: not panel.connected)
        wire.plug()
        assert wire.line() == "HOST HELLO"
        wire.send(b"PEG PRESS 7\n"[len(half) :] if half else b"\n")  # must not complete the old line
    wire.press("OK")
    assert [*taken(panel, 1), panel.take()] == ["OK", None]
    assert len(list(Path("/dev/fd").iterdir())) == descriptors


def why_not(name, baud=115200):
    with pytest.raises(OSError) as caught:
        Port(str(name), baud)
    return explain(str(name), caught.value)


def test_a_port_in_use_is_left_alone(panel, wire):
    assert "Another program" in why_not(wire.link)
    wire.press("1")
    assert taken(panel, 1) == ["1"]


def test_a_file_is_not_a_port_and_is_not_written_to(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("mine")
    if WINDOWS:  # where pyserial's words are the same for a file as for a baud rate that a port refuses
        assert "Check its name" in why_not(file)
    else:
        assert "not a serial port" in why_not(file) and "not a serial port" in why_not(tmp_path)
    assert file.read_text() == "mine"


def test_a_url_is_only_a_name():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "no port" in why_not(f"socket://127.0.0.1:{server.getsockname()[1]}")
    assert "no port" in why_not("loop://")


@pytest.mark.parametrize("baud", [-1, 10**12])
def test_an_impossible_baud_rate_is_an_ordinary_failure(wire, baud):
    assert "baud rate" in why_not(wire.link, baud)


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        (OSError(errno.EACCES, os.strerror(errno.EACCES)), "dialout"),
        (OSError(errno.EBUSY, os.strerror(errno.EBUSY)), "ModemManager"),
        (OSError("could not open port 'COM3': FileNotFoundError(2, 'No file', None, 2)"), "Plug the panel"),
        (OSError("could not open port 'COM3': PermissionError(13, 'Denied', None, 5)"), "Another program"),
    ],
)
def test_failures_that_a_pty_cannot_show(error, remedy):
    assert remedy in explain("COM3", error)


def test_the_modules_import_without_pygame_or_posix():
    script = (
        "import argparse, logging, pathlib, serial, sys, threading\n"
        "import pegbox\n"
        "sys.platform = 'win32'\n"
        "sys.modules.update(dict.fromkeys(['termios', 'tty', 'pty', 'fcntl', 'pygame']))\n"
        "import pegbox.panel.link, pegbox.tools.panel\n"
        "pegbox.tools.panel.simulate()"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "UserError: The simulator needs a pty" in result.stderr
