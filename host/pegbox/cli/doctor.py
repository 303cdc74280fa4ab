"""`pegbox doctor`: what would stop the program on this machine, and the remedy.

It only looks. It opens neither the screen nor the panel's port, which a running kiosk holds.
"""

import ctypes
import errno
import os
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pegbox.cli.games import load_games
from pegbox.config import folders
from pegbox.config.keys import load, unknown_games
from pegbox.config.settings import Settings
from pegbox.core.game import Game
from pegbox.core.plugins import Unavailable
from pegbox.devices.port import explain
from pegbox.store.reader import examine

OK, NOTE, FAIL = "ok", "note", "FAIL"
ROOT = Path("/")  # the tests point this at a machine made of folders
LEAST_FREE_BYTES = 10_000_000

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


def run(args: Namespace) -> int:
    return doctor(args.config, args.data, args.plugin)


def doctor(config: Path | None, data: Path | None, plugins: list[Path]) -> int:
    path = folders.config_file(config)
    settings, problems = load(path, required=config is not None)
    failures = 0
    for verdict, topic, text in chain(
        _config(path, problems),
        _console(settings) if _has_no_desktop() else _desktop(),
        _sound(settings),
        _panel(settings.panel.port),
        _data(folders.data_folder(data)),
        _games(load_games(config, data, plugins), path, settings),
    ):
        print(f"{verdict:<5} {topic:<10} {text}")
        failures += verdict == FAIL
    print(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    return 1 if failures else 0


def _has_no_desktop() -> bool:
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver.lower() == "kmsdrm"
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _read(path: Path) -> str:
    """Empty if it cannot be read: files in /sys leave with their device."""
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""


def _may_use(path: Path | str) -> bool:
    return os.access(path, os.R_OK | os.W_OK)


def _loads(library: str) -> bool:
    with suppress(OSError):
        ctypes.CDLL(library)
        return True
    return False


def _join(group: str) -> str:
    return f"Run `sudo usermod -aG {group} {os.environ.get('USER', 'USER')}`, then log in again."


def _config(path: Path, problems: list[str]) -> Iterator[Finding]:
    for problem in problems:
        yield Finding(FAIL, "config", problem)
    if not problems:
        yield Finding(OK, "config", str(path) if path.exists() else f"The defaults, as there is no {path}")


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
    yield Finding(OK, "touch", "Left to the desktop")


def _console(settings: Settings) -> Iterator[Finding]:
    return chain(_screens(), _libraries(), _touch(settings), _groups(), _backlights(settings))


def _screens() -> Iterator[Finding]:
    outputs = sorted(ROOT.glob("sys/class/drm/card*-*"))
    screens = [output for output in outputs if _read(output / "status") == "connected"]
    for screen in screens:
        size = _read(screen / "modes").partition("\n")[0]
        yield Finding(OK, "video", f"kmsdrm on {screen.name} {size}".rstrip())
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


def _touch(settings: Settings) -> Iterator[Finding]:
    # SDL goes by udev's opinion of a device, so ask that.
    devices = [
        (_read(event / "device/name"), _read(ROOT / f"run/udev/data/c{_read(event / 'dev')}"))
        for event in sorted(ROOT.glob("sys/class/input/event*"))
    ]
    if touchscreens := [name for name, facts in devices if "ID_INPUT_TOUCHSCREEN=1" in facts]:
        yield Finding(OK, "touch", ", ".join(touchscreens))
        return
    others = any(f"ID_INPUT_{kind}=1" in facts for _, facts in devices for kind in ("MOUSE", "JOYSTICK"))
    needed = settings.kiosk.enabled and not settings.panel.port and not others
    yield Finding(FAIL if needed else NOTE, "touch", "No touchscreen. If there is one, check its cables.")


def _groups() -> Iterator[Finding]:
    groups = [group for nodes, group in DEVICE_GROUPS.items() if not all(map(_may_use, ROOT.glob(nodes)))]
    if groups:
        yield Finding(FAIL, "groups", f"No access to the screen or to input. {_join(','.join(groups))}")
    else:
        yield Finding(OK, "groups", "No graphics or input device is out of reach")


def _backlights(settings: Settings) -> Iterator[Finding]:
    for light in sorted(ROOT.glob("sys/class/backlight/*")) if settings.kiosk.enabled else ():
        if _may_use(light / "brightness"):
            yield Finding(OK, "backlight", light.name)
        else:
            remedy = "Run deploy/install.sh, whose udev rule allows it, and reboot."
            yield Finding(NOTE, "backlight", f"No permission to dim {light.name}. {remedy}")


def _sound(settings: Settings) -> Iterator[Finding]:
    """Never a failure: the games are complete without sound."""
    outputs = list(ROOT.glob("dev/snd/pcm*p"))
    if settings.sound.mute or not settings.sound.volume:
        yield Finding(OK, "sound", "Turned off in the config")
    elif sys.platform != "linux":
        yield Finding(OK, "sound", "Left to the desktop")
    elif not outputs:
        yield Finding(NOTE, "sound", "No sound card, so games are silent. For sound, plug in a USB speaker.")
    elif not any(map(_may_use, outputs)):
        yield Finding(NOTE, "sound", f"No access to the sound card. {_join('audio')}")
    elif not _loads("libasound.so.2"):
        yield Finding(NOTE, "sound", "ALSA is missing. Run `sudo apt install alsa-utils`.")
    else:
        cards = [_read(card / "id") for card in sorted(ROOT.glob("sys/class/sound/card*"))]
        yield Finding(OK, "sound", ", ".join(cards))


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
    return None if _may_use(port) else OSError(errno.EACCES, "denied")


def _data(folder: Path) -> Iterator[Finding]:
    try:
        # The program makes the folder when it needs it, so judge the part that exists.
        place = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        locked = [path for path in (place, *folder.glob("*")) if not _may_use(path)]
        free = shutil.disk_usage(place).free
    except OSError as error:
        yield Finding(FAIL, "data", f"Cannot reach {folder} ({error.strerror}). Choose another with --data.")
        return
    if not place.is_dir():
        yield Finding(FAIL, "data", f"{place} is not a folder. Move it, or choose another with --data.")
    elif locked:
        yield Finding(FAIL, "data", f"Cannot write to {locked[0]}. Check its owner with `ls -ld`.")
    elif free < LEAST_FREE_BYTES:
        yield Finding(FAIL, "data", f"The disk that holds {folder} is full. Delete something.")
    elif trouble := examine(folder):
        yield Finding(FAIL, "data", trouble)
    elif "overlayroot / " in _read(ROOT / "proc/mounts") and place.stat().st_dev == ROOT.stat().st_dev:
        yield Finding(NOTE, "data", f"The root is read-only, so {folder} is lost at power-off.")
    else:
        yield Finding(OK, "data", f"{folder}, {free // 1_000_000:,} MB free")


def _games(games: Mapping[str, Game | Unavailable], config: Path, settings: Settings) -> Iterator[Finding]:
    if working := [name for name, game in games.items() if not isinstance(game, Unavailable)]:
        yield Finding(OK, "plugins", ", ".join(working))
    elif not games:
        yield Finding(FAIL, "plugins", "No game is installed. Install Pegbox again with pip.")
    for game in games.values():
        if isinstance(game, Unavailable):
            yield Finding(FAIL, "plugins", f"{game.id}: {game.error.rstrip('.')}. Mend it or remove it.")
    for problem in unknown_games(config, settings, games):
        yield Finding(FAIL, "plugins", problem)
