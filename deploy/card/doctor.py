"""`pegbox-kiosk doctor`: the host's doctor, with the checks of a machine that has no desktop."""

import ctypes
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pegbox import cli
from pegbox.config.settings import Settings, SoundSettings
from pegbox.kiosk.hardware import abilities, is_touchscreen, read, udev_facts
from pegbox.tools import doctor
from pegbox.tools.doctor import FAIL, NOTE, OK, Finding

ROOT = Path("/")  # the tests point this at a machine made of folders
EARLIEST_YEAR = 2025
LEAST_BATTERY_MICROVOLTS = 1_500_000

# What SDL loads to draw without a desktop, and Debian's package for each.
LIBRARIES = {
    "libdrm.so.2": "libdrm2",
    "libgbm.so.1": "libgbm1",
    "libEGL.so.1": "libegl1",
    "libGLESv2.so.2": "libgles2",
    "libGL.so.1": "libgl1",
    "libudev.so.1": "libudev1",
}
DEVICE_GROUPS = {"dev/dri/card*": "video", "dev/dri/renderD*": "render", "dev/input/event*": "input"}
_GAME_KEYS = sum(1 << code for code in range(1, 112))  # Esc to Delete; a bare board has Power and the volume


class Attached(NamedTuple):
    kind: str
    name: str


def main(flags: list[str]) -> int:
    doctor.examine_machine = examine
    return cli.main(["doctor", *flags])


def examine(settings: Settings) -> Iterator[Finding]:
    """The service runs as a kiosk, whatever the config says."""
    yield from chain(_screens(), _libraries(), _inputs(settings), _groups(), _backlights())
    yield _sound(settings.sound)
    yield _clock()
    mounts = read(ROOT / "proc/mounts")
    if "overlayroot / " in mounts and " /var/lib/pegbox " not in mounts:
        yield Finding(NOTE, "data", "The root is read-only, so /var/lib/pegbox is lost at power-off.")


def _loads(library: str) -> bool:
    with suppress(OSError):
        ctypes.CDLL(library)
        return True
    return False


def _join(group: str) -> str:
    return f"Run `sudo usermod -aG {group} {os.environ.get('USER', 'USER')}`, then log in again."


def _screens() -> Iterator[Finding]:
    outputs = sorted(ROOT.glob("sys/class/drm/card*-*"))
    screens = [output for output in outputs if read(output / "status") == "connected"]
    for screen in screens:
        size = read(screen / "modes").partition("\n")[0]
        yield Finding(OK, "video", f"kmsdrm on {screen.name} {size}".rstrip())
    if len(screens) > 1:
        last = screens[-1].name.partition("-")[2]
        remedy = f"Unplug one, or turn it off by name in /boot/firmware/cmdline.txt, as in video={last}:d"
        yield Finding(NOTE, "video", f"Only one screen gets the picture, and it may be either. {remedy}")
    if not outputs:
        remedy = "On a Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt."
        yield Finding(FAIL, "video", f"There is no graphics driver. {remedy}")
    elif not screens:
        yield Finding(FAIL, "video", "No screen is connected. Check its cable and its power, then reboot.")


def _libraries() -> Iterator[Finding]:
    missing = [package for library, package in LIBRARIES.items() if not _loads(library)]
    if not any(chain(ROOT.glob("usr/lib*/dri/*_dri.so"), ROOT.glob("usr/lib/*/dri/*_dri.so"))):
        missing.append("libgl1-mesa-dri")
    if missing:
        yield Finding(FAIL, "libraries", f"Some are missing. Run `sudo apt install {' '.join(missing)}`.")
    else:
        yield Finding(OK, "libraries", "DRM, GBM, EGL, OpenGL, Mesa and udev")


def _attached() -> Iterator[Attached]:
    """Those that a game can be played with, as udev classes them, and as SDL then reads them.

    A button on a Pi's pin is a keyboard with one key.
    """
    for event in sorted(ROOT.glob("sys/class/input/event*")):
        name, facts = read(event / "device/name"), udev_facts(event, ROOT)
        if is_touchscreen(event, ROOT):
            yield Attached("touchscreen", name)
        elif "ID_INPUT_MOUSE=1" in facts:
            yield Attached("mouse", name)
        elif "ID_INPUT_JOYSTICK=1" in facts:
            yield Attached("gamepad", name)
        # A Pi's HDMI port offers the keys of a television's remote, whether or not there is one.
        elif "ID_INPUT_KEY=1" in facts and abilities(event, "key") & _GAME_KEYS and name[:3] != "vc4":
            yield Attached("keys", name)


def _inputs(settings: Settings) -> Iterator[Finding]:
    devices = list(_attached())
    kinds = {device.kind for device in devices}
    if "mouse" in kinds:
        kinds.remove("mouse")
        yield Finding(NOTE, "input", "A kiosk hides the pointer, so visitors cannot use its mouse.")
    for kind in sorted(kinds):
        names = dict.fromkeys(device.name for device in devices if device.kind == kind)
        yield Finding(OK, "input", f"{kind.capitalize()}: {', '.join(names)}")
    if not kinds and not settings.panel.port:
        text = "There is no touchscreen, keyboard, button, gamepad or panel. Check the cables."
        yield Finding(FAIL, "input", text)
    elif "touchscreen" not in kinds:
        yield Finding(NOTE, "input", "No touchscreen. If there is one, check its cables.")


def _groups() -> Iterator[Finding]:
    groups = [
        group for nodes, group in DEVICE_GROUPS.items() if not all(map(doctor.may_use, ROOT.glob(nodes)))
    ]
    if groups:
        yield Finding(FAIL, "groups", f"No access to the screen or to input. {_join(','.join(groups))}")
    else:
        yield Finding(OK, "groups", "No graphics or input device is out of reach")


def _backlights() -> Iterator[Finding]:
    for light in sorted(ROOT.glob("sys/class/backlight/*")):
        if doctor.may_use(light / "brightness"):
            yield Finding(OK, "backlight", light.name)
        else:
            remedy = "Run deploy/install.sh, whose udev rule allows it, and reboot."
            yield Finding(NOTE, "backlight", f"No permission to dim {light.name}. {remedy}")


def _sound(settings: SoundSettings) -> Finding:
    """Never a failure: the games are complete without sound."""
    outputs, wanted = list(ROOT.glob("dev/snd/pcm*p")), settings.volume and not settings.mute
    if wanted and outputs and not any(map(doctor.may_use, outputs)):
        return Finding(NOTE, "sound", f"No access to the sound card. {_join('audio')}")
    if wanted and outputs and not _loads("libasound.so.2"):
        return Finding(NOTE, "sound", "ALSA is missing. Run `sudo apt install alsa-utils`.")
    if not outputs:
        default = NOTE, "No sound card, so games are silent. For sound, plug in a USB speaker."
    elif not any(output.name.startswith("pcmC0D") for output in outputs):
        default = NOTE, "The default, card 0, cannot play, so games are silent."
    else:
        default = OK, f"Plays on card 0, {read(ROOT / 'sys/class/sound/card0/id')}."
    return doctor.examine_speaker(settings, default)


def _clock() -> Finding:
    """Never a failure: a touch wakes a kiosk whatever its clock says."""
    now = time.localtime()
    says = time.strftime("%Y-%m-%d %H:%M %Z", now)
    harm = "Opening hours and the dates of scores need it: see docs/kiosk.md."
    rtc = ROOT / "sys/class/rtc/rtc0"
    battery = read(rtc / "battery_voltage")  # only a Pi 5 has this; its clock is there with or without one
    flat = battery.isdigit() and int(battery) < LEAST_BATTERY_MICROVOLTS
    if now.tm_year < EARLIEST_YEAR:
        return Finding(NOTE, "clock", f"{says} cannot be trusted. Set it with `sudo date --set`. {harm}")
    if _is_synchronised():
        return Finding(OK, "clock", f"{says}, set from the network")
    if read(rtc / "name") and not flat:
        return Finding(OK, "clock", f"{says}, kept by {read(rtc / 'name')}")
    lack = "There is no network time and no clock with a battery; fit one."
    return Finding(NOTE, "clock", f"{says} cannot be trusted. {lack} {harm}")


def _is_synchronised() -> bool:
    """Asks the kernel, as timedatectl cannot at shutdown. Zeros set nothing, and 5 is TIME_ERROR."""
    return 0 <= int(ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(256))) < 5


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
