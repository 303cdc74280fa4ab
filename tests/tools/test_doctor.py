"""The doctor, on a Raspberry Pi that is made of folders."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from deploy.card import doctor as hardware
from pegbox.cli import main
from pegbox.tools import doctor
from tests.support.counter import write_plugin

PI = {
    "sys/class/drm/card1-DSI-1/status": "connected\n",
    "sys/class/drm/card1-DSI-1/modes": "800x480\n",
    "sys/class/drm/card1-HDMI-A-1/status": "disconnected\n",
    "sys/class/input/event2/dev": "13:66\n",
    "sys/class/input/event2/device/name": "ft5x06\n",
    "run/udev/data/c13:66": "E:ID_INPUT=1\nE:ID_INPUT_TOUCHSCREEN=1\n",
    "sys/class/backlight/10-0045/brightness": "255\n",
    "sys/class/sound/card0/id": "Headphones\n",
    "usr/lib/aarch64-linux-gnu/dri/vc4_dri.so": "",
    "dev/dri/card1": "",
    "dev/input/event2": "",
    "dev/snd/pcmC0D0p": "",
    "proc/mounts": "/dev/mmcblk0p2 / ext4 rw 0 0\n",
    "etc/config.toml": "[kiosk]\nenabled = true\n",
}


class Machine:
    def __init__(self, root, capsys):
        self.root, self.capsys, self.online = root, capsys, True
        self.denied, self.missing_libraries = set(), set()  # root may do anything, so access is played

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def remove(self, name):
        shutil.rmtree(self.root / name)

    def attach(self, facts, name="Thing", **abilities):
        """In place of the touchscreen."""
        self.write("run/udev/data/c13:66", f"E:ID_INPUT=1\nE:ID_INPUT_{facts}=1\n")
        self.write("sys/class/input/event2/device/name", name)
        for kind, bits in abilities.items():
            self.write(f"sys/class/input/event2/device/capabilities/{kind}", bits)

    def deny(self, name):
        self.denied.add(str(self.root / name))

    def examine(self, *, desktop=False):
        """The findings that are not ok, without their padding."""
        flags = [f"--config={self.root}/etc/config.toml", f"--data={self.root}/data"]
        status = main(["doctor", *flags]) if desktop else hardware.main(flags)
        self.report = self.capsys.readouterr().out
        lines = [" ".join(line.split()) for line in self.report.splitlines()]
        assert status == any(line.startswith("FAIL") for line in lines)
        return [line for line in lines if line.startswith(("FAIL", "note"))]


@pytest.fixture
def pi(tmp_path, monkeypatch, capsys):
    if sys.platform != "linux":
        pytest.skip("only Linux has the /sys and /dev that these checks read")
    machine = Machine(tmp_path, capsys)
    for name, text in PI.items():
        machine.write(name, text)
    (tmp_path / "data").mkdir()
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr(hardware, "ROOT", tmp_path)
    monkeypatch.setattr(doctor, "may_use", lambda path: str(path) not in machine.denied)
    monkeypatch.setattr(hardware, "_loads", lambda library: library not in machine.missing_libraries)
    monkeypatch.setattr(hardware, "_is_synchronised", lambda: machine.online)
    monkeypatch.setattr(doctor, "examine_machine", doctor.examine_machine)  # so that it is put back
    monkeypatch.setattr(doctor.sound, "open_mixer", lambda device: None)
    monkeypatch.setattr(doctor.sound, "speakers", lambda: ["bcm2835 Headphones", "USB Audio"])
    return machine


def test_a_healthy_pi_passes_and_is_described(pi):
    assert pi.examine() == []
    for fact in ("card1-DSI-1 800x480", "ft5x06", "10-0045", "Headphones", "mastermind, eptaxia"):
        assert fact in pi.report


def test_the_report_has_no_greeting_from_pygame(pi, monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT")
    flags = [f"--config={pi.root}/etc/config.toml", f"--data={pi.root}/data"]
    command = [sys.executable, "-m", hardware.__name__, *flags]
    report = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    assert report.split()[:2] == ["ok", "config"]


def test_an_installed_kiosk_is_examined_as_one_whatever_its_config_says(pi):
    pi.write("etc/config.toml", "")
    pi.attach("MOUSE")
    assert [finding.split()[:2] for finding in pi.examine()] == [["note", "input"], ["FAIL", "input"]]


@pytest.mark.parametrize(
    ("harm", "start", "remedy"),
    [
        (lambda pi: pi.remove("sys/class/drm"), "FAIL video", "vc4-kms-v3d"),
        (lambda pi: pi.remove("sys/class/drm/card1-DSI-1"), "FAIL video", "cable"),
        (lambda pi: pi.missing_libraries.add("libgbm.so.1"), "FAIL libraries", "apt install libgbm1`"),
        (lambda pi: pi.remove("usr/lib"), "FAIL libraries", "apt install libgl1-mesa-dri"),
        (lambda pi: pi.remove("sys/class/input"), "FAIL input", "cables"),
        (lambda pi: pi.write("sys/class/drm/card1-HDMI-A-1/status", "connected"), "note video", "HDMI-A-1:d"),
        (lambda pi: pi.write("etc/config.toml", "[sound]\ndevice = 'HDMI'"), "note sound", '"USB Audio"'),
        (lambda pi: (pi.remove("dev/snd"), pi.write("dev/snd/pcmC1D0p", "")), "note sound", '"USB Audio"'),
        (lambda pi: pi.deny("dev/input/event2"), "FAIL groups", "usermod -aG input "),
        (lambda pi: pi.deny("dev/dri/card1"), "FAIL groups", "usermod -aG video "),
        (lambda pi: pi.deny("sys/class/backlight/10-0045/brightness"), "note backlight", "install.sh"),
        (lambda pi: pi.remove("dev/snd"), "note sound", "speaker"),
        (lambda pi: pi.deny("dev/snd/pcmC0D0p"), "note sound", "usermod -aG audio "),
        (lambda pi: (pi.remove("data"), pi.write("data", "")), "FAIL data", "not a folder"),
        (lambda pi: (pi.write("data/pegbox.db", ""), pi.deny("data/pegbox.db")), "FAIL data", "owner"),
        (lambda pi: pi.write("proc/mounts", "overlayroot / overlay rw"), "note data", "lost at power-off"),
        (lambda pi: pi.write("etc/config.toml", "[display]\nrotat = 90"), "FAIL config", "'rotate'"),
        (lambda pi: pi.write("etc/config.toml", "[panel]\nport = '/gone'"), "FAIL panel", "panel list"),
        (lambda pi: pi.write("etc/config.toml", "[panel]\nport = '/'"), "FAIL panel", "not a serial port"),
        (lambda pi: pi.write("etc/config.toml", "[kiosk]\ngames = ['eptaxa']"), "FAIL plugins", "'eptaxia'"),
        (lambda pi: pi.write("etc/config.toml", "[look]\nlogo = 'gone.png'"), "FAIL config", "gone.png"),
        (lambda pi: pi.write("etc/config.toml", "[boards]\neptaxia = ['hart']"), "FAIL config", "'heart'"),
        (lambda pi: pi.write("etc/boards/eptaxia/Ours.txt", "cols=99"), "FAIL config", "Ours.txt"),
        (lambda pi: pi.write("etc/locale/fr.po", 'msgid "Back"\nRetour'), "FAIL config", "fr.po"),
        (lambda pi: pi.write("etc/config.toml", "[display]\nlanguages = ['xx']"), "FAIL config", "'xx'"),
        (lambda pi: pi.write("etc/plugins/bad.py", "import nothing"), "FAIL plugins bad:", "'nothing'"),
    ],
)
def test_each_fault_is_found_with_its_remedy(pi, harm, start, remedy):
    harm(pi)
    [finding] = pi.examine()
    assert finding.startswith(start)
    assert remedy in finding


@pytest.mark.parametrize(
    ("facts", "abilities", "listed"),
    [
        ("KEY", {"key": "10000000"}, "Keys: Thing"),  # Enter, on a pin
        ("KEY", {"key": "8000000000 0"}, "Keys: Thing"),  # Up
        ("JOYSTICK", {}, "Gamepad: Thing"),
        ("MOUSE", {"abs": "3"}, "Touchscreen: Thing"),
    ],
)
def test_a_kiosk_passes_with_any_input_that_visitors_can_use(pi, facts, abilities, listed):
    pi.attach(facts, **abilities)
    assert not any(finding.startswith("FAIL") for finding in pi.examine())
    assert listed in pi.report


@pytest.mark.parametrize(
    ("facts", "name", "abilities"),
    [
        ("MOUSE", "Mouse", {"abs": "0"}),
        ("KEY", "pwr_button", {"key": "10000000000000 0"}),
        ("KEY", "vc4-hdmi-0", {"key": "10000000"}),
    ],
)
def test_a_kiosk_fails_with_only_a_mouse_or_what_every_pi_has(pi, facts, name, abilities):
    pi.attach(facts, name, **abilities)
    assert pi.examine()[-1].startswith("FAIL input")


def test_the_sound_device_in_use_is_named_and_opened(pi, monkeypatch):
    pi.write("etc/config.toml", "[sound]\ndevice = 'usb audio'")
    assert pi.examine() == []
    assert 'Plays on "USB Audio"' in pi.report

    def refuse(device):
        raise doctor.pygame.error("no such format")

    monkeypatch.setattr(doctor.sound, "open_mixer", refuse)
    [finding] = pi.examine()
    assert finding.startswith('note sound "USB Audio" does not open (no such format)')


@pytest.mark.parametrize(
    ("clock", "trusted"),
    [
        ({}, False),
        ({"name": "rtc-ds1307"}, True),
        ({"name": "rpi-rtc", "battery_voltage": "4273"}, False),
        ({"name": "rpi-rtc", "battery_voltage": "2950000"}, True),
    ],
)
def test_with_no_network_only_a_clock_with_a_battery_is_trusted(pi, clock, trusted):
    pi.online = False
    for name, text in clock.items():
        pi.write(f"sys/class/rtc/rtc0/{name}", text)
    assert ["cannot be trusted" in finding for finding in pi.examine()] == ([] if trusted else [True])


def test_a_clock_that_says_1970_is_never_trusted(pi, monkeypatch):
    monkeypatch.setattr(time, "localtime", lambda *_: time.gmtime(0))
    [finding] = pi.examine()
    assert finding.startswith("note clock 1970-01-01")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("Counter.generate = lambda *_: 1 / 0", "ZeroDivisionError"),
        ("Counter.generate = lambda *_: 'goal=99'", "99"),
        ("Counter.status = lambda *_: None", "status"),
        ("paint = lambda *_: print('painting') or 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_game_that_loads_but_cannot_start_fails_unless_it_is_hidden(pi, fault, cause):
    write_plugin(pi.root / "etc/plugins", fault)
    [finding] = pi.examine()
    assert finding.startswith("FAIL plugins counter: it cannot start")
    assert cause in finding
    assert "painting\n" not in pi.report
    pi.write("etc/config.toml", "[kiosk]\nenabled = true\ngames = ['eptaxia']")
    assert pi.examine() == []


def test_a_full_disk_fails(pi, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    [finding] = pi.examine()
    assert finding.startswith("FAIL data")
    assert "is full" in finding


def test_the_panels_port_is_checked_but_never_opened(pi):
    ours, theirs = os.openpty()
    port = os.ttyname(theirs)
    os.close(theirs)
    pi.write("etc/config.toml", f"[panel]\nport = '{port}'")
    opened = []
    sys.addaudithook(lambda event, arguments: event == "open" and arguments[0] == port and opened.append(1))
    assert pi.examine() == []
    pi.denied.add(port)
    assert "dialout" in pi.examine()[0]
    assert not opened
    os.close(ours)


def test_a_desktop_needs_no_touchscreen_sound_or_panel(pi, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for folder in ("sys", "dev", "usr"):
        pi.remove(folder)
    assert [finding.split()[:2] for finding in pi.examine(desktop=True)] == [["note", "video"]]


def test_a_video_driver_that_cannot_start_fails(pi, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "nonesuch")
    [finding] = pi.examine(desktop=True)
    assert finding.startswith("FAIL video")
    assert "nonesuch" in finding


def test_the_command_runs_on_this_machine():
    result = subprocess.run([sys.executable, "-m", "pegbox", "doctor"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("Nothing to mend.\n")
