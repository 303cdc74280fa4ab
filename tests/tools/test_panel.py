"""`pegbox panel list`, `watch` and `simulate`."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from serial.tools.list_ports_common import ListPortInfo

from pegbox.errors import UserError
from pegbox.panel.link import Panel
from pegbox.panel.protocol import PANEL_BUTTONS
from pegbox.tools import panel as commands
from tests.support.systems import skip_on_windows
from tests.support.wire import PATIENCE, Wire, wait_until

pytestmark = skip_on_windows("ptys and their signals, and Wine 8 a function that lists the ports")


class Command:
    def __init__(self, process, output):
        self.process, self._output = process, output

    @property
    def printed(self):
        return self._output.read_text()

    def prints(self, pattern):
        return wait_until(lambda: re.search(pattern, self.printed), repr(pattern))

    def status(self):
        return self.process.wait(PATIENCE)


@contextmanager
def running(folder, *args, stdin=subprocess.DEVNULL):
    output = folder / "output"
    command = [sys.executable, "-m", "pegbox", "panel", *args]
    with (
        output.open("wb") as file,
        subprocess.Popen(command, stdin=stdin, stdout=file, stderr=file, preexec_fn=_allow_ctrl_c) as process,
    ):
        try:
            yield Command(process, output)
        finally:
            process.terminate()


def _allow_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell ignores it in background jobs, like a CI run


@pytest.fixture
def watching(tmp_path):
    with Wire(tmp_path / "panel") as wire, running(tmp_path, "watch", wire.link) as watch:
        assert wire.line() == "HOST HELLO"
        yield watch, wire


@contextmanager
def host_of(simulator):
    link = simulator.prints(r"pegbox --panel (\S+)\n")[1]
    with closing(Panel(link, 115200, lambda: None)) as host:
        host.show("IDLE", "", "")
        yield host, Path(link)


def test_list_prefers_stable_names_and_opens_nothing(tmp_path, monkeypatch, capsys):
    uno, plain = (ListPortInfo(str(tmp_path / name)) for name in ("ttyACM0", "ttyAMA0"))
    uno.description = "Arduino Uno"
    stable = tmp_path / "by-id/usb-Arduino_1234-if00"
    stable.parent.mkdir()
    stable.symlink_to("../ttyACM0")
    monkeypatch.setattr(commands, "STABLE_NAMES", stable.parent)
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [plain, uno])
    monkeypatch.setattr("serial.Serial.open", lambda _: pytest.fail("opened a port"))
    assert commands.list_ports() == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == [f"{stable}  Arduino Uno, now {uno.device}", plain.device]


def test_list_with_no_ports_points_to_the_simulator(monkeypatch, capsys):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    assert commands.list_ports() == 0
    assert "pegbox panel simulate" in capsys.readouterr().out


def test_list_while_a_device_leaves(monkeypatch):
    monkeypatch.setattr(
        "serial.tools.list_ports.comports", lambda: int(None, 16)
    )  # as pyserial reads a vanished id
    with pytest.raises(UserError, match="Try again"):
        commands.list_ports()


def test_watching_a_missing_port_is_a_one_line_error(tmp_path):
    with running(tmp_path, "watch", tmp_path / "nothing") as watch:
        assert watch.status() == 2
        (line,) = watch.printed.splitlines()
        assert "pegbox panel list" in line


def test_watch_counts_the_buttons_off_and_lights_them(watching):
    watch, wire = watching
    assert wire.show() == "PLAY 12345678 BBBBWWWW"
    wire.send(b"PEG HELLO 1 uno\n")
    wire.press(*PANEL_BUTTONS[:-2])
    watch.prints(r"(?s)hello as 'uno'.*Pressed BACK +still unseen: HINT MENU\n")
    assert wait_until(lambda: wire.show() == "PLAY 3 BBB")
    wire.press("HINT", "MENU")
    watch.prints("Pressed MENU +all 16 buttons work")
    watch.process.send_signal(signal.SIGINT)
    assert watch.status() == 0
    assert "Traceback" not in watch.printed


def test_watch_diagnoses_junk_and_keeps_it_from_the_terminal(watching):
    watch, wire = watching
    wire.send(b"\x1b[2J\x80\xf8")
    watch.prints("wrong baud rate")
    wire.send(b"\r\n>>> ")
    watch.prints("main.py is not running")
    assert "\x1b" not in watch.printed
    assert "Pressed" not in watch.printed


def test_watch_waits_for_the_rest_of_a_line_and_reads_it_in_colour(watching):
    watch, wire = watching
    wire.send(b"\x1b[32mPEG PRE")
    assert wait_until(lambda: wire.line() == "HOST HELLO")  # so the check has fallen on half a line
    wire.send(b"SS 1\x1b[0m\n")
    watch.prints("Pressed 1")
    assert "Junk" not in watch.printed


def test_watch_ends_at_an_unplug(watching):
    watch, wire = watching
    wire.unplug()
    assert watch.status() == 1
    assert watch.printed.splitlines()[-1].startswith("Lost ")


@pytest.mark.parametrize("ending", ["q", "SIGINT", "SIGTERM", "SIGHUP"])
def test_simulate_turns_keys_into_presses_shows_lamps_and_tidies_up(tmp_path, ending):
    import termios

    keyboard, terminal = os.openpty()
    modes = termios.tcgetattr(terminal)
    with running(tmp_path, "simulate", stdin=terminal) as simulator, host_of(simulator) as (host, link):
        simulator.prints("IDLE")
        os.write(keyboard, b"11\x1b[A\x1bOB\x1b[D\x1b[C\r\x7fHmx\x1b[15~\x1b")
        expected = ["1", "1", "UP", "DOWN", "LEFT", "RIGHT", "OK", "BACK", "HINT", "MENU", "MENU"]
        assert [wait_until(host.take) for _ in expected] == expected
        host.show("PLAY", "27", "BWW")
        simulator.prints(r" 8 +1 .*\n +\[7\] +\[2\].*\n(.*\n)+ +Lamps +B W W \. \. \. \. \.\n +PLAY")
        if ending == "q":
            os.write(keyboard, b"q")
        else:
            simulator.process.send_signal(signal.Signals[ending])
        assert simulator.status() == 0
        assert not link.parent.exists()
    assert termios.tcgetattr(terminal) == modes
    os.close(keyboard)
    os.close(terminal)


def test_simulate_plays_a_piped_script_once_a_host_listens(tmp_path):
    with running(tmp_path, "simulate", stdin=subprocess.PIPE) as simulator:
        simulator.process.stdin.write(b"ok 1123\r\nOK")
        simulator.process.stdin.close()
        with host_of(simulator) as (host, _):
            for count, button in enumerate(["OK", "1", "1", "2", "3", "OK"], 1):
                assert wait_until(host.take) == button
                host.show("PLAY", "", "B" * count)
            assert simulator.status() == 0
        assert "\nIDLE - -\n" in simulator.printed


def test_simulate_refuses_a_word_that_is_no_button(tmp_path):
    with running(tmp_path, "simulate", stdin=subprocess.PIPE) as simulator:
        simulator.process.stdin.write(b"OK START\n")
        simulator.process.stdin.close()
        assert simulator.status() == 2
        assert "'START' is not a button" in simulator.printed.splitlines()[-1]
