"""`pegbox config` prints the settings in force. `pegbox doctor` finds what would stop the program.

Both only look. They open neither the screen nor the panel's port, which a running kiosk holds.
"""

import errno
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pygame
import tomli_w

from pegbox import Illegal
from pegbox.config import folders
from pegbox.config.owner import OwnersFolder
from pegbox.config.settings import READERS, Settings, SoundSettings
from pegbox.core import boards
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault, finish
from pegbox.core.plugins import Unavailable
from pegbox.devices import sound
from pegbox.errors import NOT_PLAIN, UserError, quoted
from pegbox.options import CommandLine, with_flags
from pegbox.panel.link import explain
from pegbox.store.reader import examine
from pegbox.tools import oversights
from pegbox.tools.games import owners_folder
from pegbox.tools.output import say, warn
from pegbox.tools.replay import snapshot
from pegbox.ui.kit.sprites import Sprites

OK, NOTE, FAIL = "ok", "note", "FAIL"
LEAST_FREE_BYTES = 10_000_000


class Finding(NamedTuple):
    verdict: str
    topic: str
    text: str


def config(command: CommandLine) -> int:
    command.add_setting_flags()
    args = command.read()
    owner = owners_folder(args)
    settings, mistakes = with_flags(owner.settings, args), owner.mistakes + oversights.check_owner(owner.path)
    warn(*mistakes, *owner.unknown_games, *owner.unknown_languages, *oversights.find(owner, settings))
    if mistakes:
        return UserError.status
    print(as_toml(settings), end="")
    return 0


def as_toml(settings: Settings) -> str:
    tables = {
        name: table._asdict() if name in READERS else {str(key): value for key, value in table.items()}
        for name, table in settings._asdict().items()
    }
    tables["display"]["size"] = "{}x{}".format(*settings.display.size)
    if "; " in settings.kiosk.open:
        tables["kiosk"]["open"] = settings.kiosk.open.split("; ")
    # tomli_w escapes only what TOML forbids, which is less than a terminal acts on.
    return re.sub(rf"(?!\n){NOT_PLAIN}", lambda found: f"\\u{ord(found[0]):04x}", tomli_w.dumps(tables))


def doctor(command: CommandLine) -> int:
    args = command.read()
    owner = owners_folder(args)
    with redirect_stdout(sys.stderr):  # a plugin's print is no part of the report
        about_games = list(_games(owner))
    problems = [*owner.mistakes, *oversights.check_owner(owner.path), *owner.unknown_languages]
    warn(*(warnings := oversights.find(owner, owner.settings)))
    failures = 0
    for verdict, topic, text in chain(
        _config(owner.file, problems),
        examine_machine(owner.settings),
        _panel(owner.settings.panel.port),
        _data(folders.data_folder(args.data)),
        about_games,
    ):
        say(f"{verdict:<5} {topic:<10} {text}")
        failures += verdict == FAIL
    print(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    if warnings:
        print(f"Read the warnings above too: {len(warnings)} in all.")
    return 1 if failures else 0


def may_use(path: Path | str) -> bool:
    return os.access(path, os.R_OK | os.W_OK)


def _video() -> Finding:
    # In a process of its own, which a broken driver may crash. SDL must not fall back on kmsdrm.
    probe = "import pygame; pygame.display.init(); print(pygame.display.get_driver())"
    environment = {"SDL_VIDEODRIVER": "x11,wayland"} if sys.platform == "linux" else {}
    environment |= {name: value for name, value in os.environ.items() if value}
    try:
        result = subprocess.run(
            [sys.executable, "-P", "-c", probe], env=environment, capture_output=True, text=True, timeout=60
        )
    except subprocess.TimeoutExpired:
        return Finding(FAIL, "video", "The desktop does not answer. Check DISPLAY.")
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or f"status {result.returncode}"
        remedy = "Check DISPLAY and SDL_VIDEODRIVER, or on a kiosk run `sudo pegbox-kiosk doctor`."
        return Finding(FAIL, "video", f"SDL cannot start ({cause}). {remedy}")
    if (driver := result.stdout.split()[-1]) in ("dummy", "offscreen"):
        return Finding(NOTE, "video", f"The {driver} driver shows nothing. Unset SDL_VIDEODRIVER to play.")
    return Finding(OK, "video", driver)


def examine_machine(settings: Settings) -> Iterator[Finding]:
    """A desktop's. An installed kiosk puts its own checks in the place of these."""
    yield _video()
    yield Finding(OK, "input", "Left to the desktop")
    yield examine_speaker(settings.sound, (OK, "Plays on the desktop's default device."))
    yield Finding(OK, "clock", time.strftime("%Y-%m-%d %H:%M %Z"))


def examine_speaker(settings: SoundSettings, default: tuple[str, str]) -> Finding:
    """Never a failure: the games are complete without sound. `default` is the verdict on that device."""
    if settings.mute or not settings.volume:
        return Finding(OK, "sound", "Turned off in the config")
    names, chosen = [], None
    with suppress(pygame.error):
        names, chosen = sound.speakers(), sound.find_speaker(settings.device)
    listing = ", ".join(f'"{name}"' for name in names)
    choice = f"[sound] device can be {listing}." if names else "SDL finds no device to choose."
    verdict, text = default
    if chosen:
        try:
            sound.open_mixer(chosen)
            verdict, text = OK, f'Plays on "{chosen}".'
        except pygame.error as error:
            verdict, text = NOTE, f'"{chosen}" does not open ({error}).'
        sound.close_mixer()
    elif settings.device:
        verdict, text = NOTE, f"There is no {quoted(settings.device)}, so the default plays."
    return Finding(verdict if names else NOTE, "sound", f"{text} {choice}")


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


def _config(path: Path, problems: list[str]) -> Iterator[Finding]:
    for problem in problems:
        yield Finding(FAIL, "config", problem)
    if not problems:
        yield Finding(OK, "config", str(path) if path.exists() else f"The defaults, as there is no {path}")


def _data(folder: Path) -> Iterator[Finding]:
    try:
        # The program makes the folder when it needs it, so judge the part that exists.
        place = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        locked = [path for path in (place, *folder.glob("*")) if not may_use(path)]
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
    elif not folder.exists():
        yield Finding(NOTE, "data", f"There is no folder {folder}. Check its name, or play to make it.")
    elif trouble := examine(folder):
        yield Finding(FAIL, "data", trouble)
    else:
        yield Finding(OK, "data", f"{folder}, {free // 1_000_000:,} MB free")


def _games(owner: OwnersFolder) -> Iterator[Finding]:
    games, add_ons, settings = owner.plugins.games, owner.plugins.add_ons, owner.settings
    chosen = [name for name in games if settings.kiosk.enabled and name.lower() in settings.kiosk.games]
    troubles = {name: _why_not(games[name], settings, shown=name in (chosen or games)) for name in games}
    if working := [name for name, trouble in troubles.items() if not trouble]:
        yield Finding(OK, "plugins", ", ".join(working))
    elif not games:
        yield Finding(FAIL, "plugins", "No game is installed. Install Pegbox again with pip.")
    if add_ons:
        yield Finding(OK, "add-ons", ", ".join(add_ons))
    for name, game in games.items():
        if troubles[name]:
            yield Finding(FAIL, "plugins", f"{game.id}: {troubles[name].rstrip('.')}. Mend it or remove it.")
    # Games in one package share their catalogues.
    mistakes = dict.fromkeys(mistake for home in owner.homes for mistake in oversights.check_plugin(home))
    for problem in (*mistakes, *owner.unknown_games):
        yield Finding(FAIL, "plugins", problem)


def _why_not(game: Game | Unavailable, settings: Settings, *, shown: bool) -> str:
    """Why a tap on this game's card would not start it. Empty if it would, or if it has no card."""
    if isinstance(game, Unavailable):
        return game.error
    size = settings.display.size[:: -1 if settings.display.rotate % 180 else 1]
    try:
        if shown:
            play = finish("generate", Dealer(seed=0).deal(game, boards.default(game)))
            snapshot(play, play.view(), (size[0], size[1]), Sprites())
    except (PluginFault, Illegal) as error:
        return f"it cannot start: {error}"
    return ""
