"""The half of `pegbox doctor` that looks at the machine: screen, inputs, sound, panel and clock."""

import ctypes
import errno
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pygame

from pegbox.config.settings import Settings, SoundSettings
from pegbox.devices import sound
from pegbox.errors import quoted
from pegbox.kiosk.hardware import attached, read
from pegbox.panel.port import explain

OK, NOTE, FAIL = "ok", "note", "FAIL"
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


class Finding(NamedTuple):
    verdict: str
    topic: str
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    if _has_no_desktop():
        yield from chain(_screens(), _libraries(), _inputs(settings), _groups(), _backlights(settings))
    else:
        yield from _desktop()
    yield _sound(settings.sound)
    yield from _panel(settings.panel.port)
    yield _clock(kept_by_desktop=not (_has_no_desktop() or settings.kiosk.enabled))


def _has_no_desktop() -> bool:
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver.lower() == "kmsdrm"
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def may_use(path: Path | str) -> bool:
    return os.access(path, os.R_OK | os.W_OK)


def _loads(library: str) -> bool:
    with suppress(OSError):
        ctypes.CDLL(library)
        return True
    return False


def _join(group: str) -> str:
    return f"Run `sudo usermod -aG {group} {os.environ.get('USER', 'USER')}`, then log in again."


def _desktop() -> Iterator[Finding]:
    # In a process of its own, which a broken driver may crash. SDL must not fall back on kmsdrm.
    probe = "import pygame; pygame.display.init(); print(pygame.display.get_driver())"
    environment = {"SDL_VIDEODRIVER": "x11,wayland"} if sys.platform == "linux" else {}
    environment |= {name: value for name, value in os.environ.items() if value}
    try:
        result = subprocess.run(
            [sys.executable, "-P", "-c", probe], env=environment, capture_output=True, text=True, timeout=60
        )
    except subprocess.TimeoutExpired:
        yield Finding(FAIL, "video", "The desktop does not answer. Check DISPLAY.")
        return
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or f"status {result.returncode}"
        yield Finding(FAIL, "video", f"SDL cannot start ({cause}). Check DISPLAY and SDL_VIDEODRIVER.")
    elif (driver := result.stdout.split()[-1]) in ("dummy", "offscreen"):
        yield Finding(NOTE, "video", f"The {driver} driver shows nothing. Unset SDL_VIDEODRIVER to play.")
    else:
        yield Finding(OK, "video", driver)
    yield Finding(OK, "input", "Left to the desktop")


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
        remedy = "On a Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt; on a desktop, set DISPLAY."
        yield Finding(FAIL, "video", f"No desktop and no graphics driver. {remedy}")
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


def _inputs(settings: Settings) -> Iterator[Finding]:
    devices = attached(ROOT)
    kinds = {device.kind for device in devices}
    if settings.kiosk.enabled and "mouse" in kinds:
        kinds.remove("mouse")
        yield Finding(NOTE, "input", "A kiosk hides the pointer, so visitors cannot use its mouse.")
    for kind in sorted(kinds):
        names = dict.fromkeys(device.name for device in devices if device.kind == kind)
        yield Finding(OK, "input", f"{kind.capitalize()}: {', '.join(names)}")
    if not kinds and not settings.panel.port:
        text = "There is no touchscreen, keyboard, button, gamepad or panel. Check the cables."
        yield Finding(FAIL if settings.kiosk.enabled else NOTE, "input", text)
    elif "touchscreen" not in kinds:
        yield Finding(NOTE, "input", "No touchscreen. If there is one, check its cables.")


def _groups() -> Iterator[Finding]:
    groups = [group for nodes, group in DEVICE_GROUPS.items() if not all(map(may_use, ROOT.glob(nodes)))]
    if groups:
        yield Finding(FAIL, "groups", f"No access to the screen or to input. {_join(','.join(groups))}")
    else:
        yield Finding(OK, "groups", "No graphics or input device is out of reach")


def _backlights(settings: Settings) -> Iterator[Finding]:
    for light in sorted(ROOT.glob("sys/class/backlight/*")) if settings.kiosk.enabled else ():
        if may_use(light / "brightness"):
            yield Finding(OK, "backlight", light.name)
        else:
            remedy = "Run deploy/install.sh, whose udev rule allows it, and reboot."
            yield Finding(NOTE, "backlight", f"No permission to dim {light.name}. {remedy}")


def _sound(settings: SoundSettings) -> Finding:
    """Never a failure: the games are complete without sound."""
    if settings.mute or not settings.volume:
        return Finding(OK, "sound", "Turned off in the config")
    names, chosen = [], None
    with suppress(pygame.error):
        names, chosen = sound.speakers(), sound.find_speaker(settings.device)
    listing = ", ".join(f'"{name}"' for name in names)
    choice = f"[sound] device can be {listing}." if names else "SDL finds no device to choose."
    outputs = list(ROOT.glob("dev/snd/pcm*p"))
    if outputs and not any(map(may_use, outputs)):
        return Finding(NOTE, "sound", f"No access to the sound card. {_join('audio')}")
    if outputs and not _loads("libasound.so.2"):
        return Finding(NOTE, "sound", "ALSA is missing. Run `sudo apt install alsa-utils`.")
    if chosen:
        return Finding(OK, "sound", f'Plays on "{chosen}". {choice}')
    if settings.device:
        return Finding(
            NOTE, "sound", f"There is no {quoted(settings.device)}, so the default plays. {choice}"
        )
    if sys.platform == "linux" and not outputs:
        return Finding(NOTE, "sound", "No sound card, so games are silent. For sound, plug in a USB speaker.")
    if not _has_no_desktop():
        return Finding(OK, "sound", f"Plays on the desktop's default device. {choice}")
    if not any(output.name.startswith("pcmC0D") for output in outputs):
        return Finding(NOTE, "sound", f"The default, card 0, cannot play, so games are silent. {choice}")
    return Finding(OK, "sound", f"Plays on card 0, {read(ROOT / 'sys/class/sound/card0/id')}. {choice}")


def _clock(*, kept_by_desktop: bool) -> Finding:
    """Never a failure: a touch wakes a kiosk whatever its clock says."""
    now = time.localtime()
    says = time.strftime("%Y-%m-%d %H:%M %Z", now)
    harm = "Opening hours and the dates of scores need it: see docs/kiosk.md."
    rtc = ROOT / "sys/class/rtc/rtc0"
    battery = read(rtc / "battery_voltage")  # only a Pi 5 has this; its clock is there with or without one
    flat = battery.isdigit() and int(battery) < LEAST_BATTERY_MICROVOLTS
    if now.tm_year < EARLIEST_YEAR:
        return Finding(NOTE, "clock", f"{says} cannot be trusted. Set it with `sudo date --set`. {harm}")
    if kept_by_desktop:
        return Finding(OK, "clock", says)
    if _is_synchronised():
        return Finding(OK, "clock", f"{says}, set from the network")
    if read(rtc / "name") and not flat:
        return Finding(OK, "clock", f"{says}, kept by {read(rtc / 'name')}")
    lack = "There is no network time and no clock with a battery; fit one."
    return Finding(NOTE, "clock", f"{says} cannot be trusted. {lack} {harm}")


def _is_synchronised() -> bool:
    """Asks the kernel, as timedatectl cannot at shutdown. Zeros set nothing, and 5 is TIME_ERROR."""
    return sys.platform == "linux" and 0 <= ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(256)) < 5


def _panel(port: str) -> Iterator[Finding]:
    if not port:
        yield Finding(OK, "panel", "None is configured")
    elif trouble := _port_trouble(port):
        yield Finding(FAIL, "panel", explain(port, trouble))
    elif port.startswith(("/dev/ttyACM", "/dev/ttyUSB")):
        yield Finding(NOTE, "panel", f"{port} may be renumbered. Use the name from `pegbox panel list`.")
    else:
        yield Finding(OK, "panel", f"{port} (not opened, as that would reset the panel)")


def _port_trouble(port: str) -> OSError | None:
    """The error that opening the port would give, as far as that can be told without opening it."""
    if sys.platform == "win32":
        from serial.tools.list_ports import comports  # a COM name is no file

        known = port.upper().removeprefix("\\\\.\\") in [found.device for found in comports()]
        return None if known else OSError(errno.ENOENT, "missing")
    try:
        Path(port).stat()
    except OSError as error:
        return error
    if not Path(port).is_char_device():
        return OSError(errno.EISDIR, "not a device")
    return None if may_use(port) else OSError(errno.EACCES, "denied")
