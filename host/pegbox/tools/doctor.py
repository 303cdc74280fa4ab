"""`pegbox config` prints the settings in force. `pegbox doctor` finds what would stop the program.

Both only look. They open neither the screen nor the panel's port, which a running kiosk holds.
"""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path

import tomli_w

from pegbox import Illegal
from pegbox.config import folders
from pegbox.config.owner import OwnersFolder
from pegbox.config.settings import READERS, Settings
from pegbox.core import boards
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault, finish
from pegbox.core.plugins import Unavailable
from pegbox.errors import NOT_PLAIN, UserError
from pegbox.kiosk.hardware import read
from pegbox.options import CommandLine, with_flags
from pegbox.store.reader import examine
from pegbox.tools import hardware, oversights
from pegbox.tools.games import owners_folder
from pegbox.tools.hardware import FAIL, NOTE, OK, Finding
from pegbox.tools.output import say, warn
from pegbox.tools.replay import snapshot
from pegbox.ui.kit.sprites import Sprites

LEAST_FREE_BYTES = 10_000_000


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
        hardware.examine(owner.settings),
        _data(folders.data_folder(args.data)),
        about_games,
    ):
        say(f"{verdict:<5} {topic:<10} {text}")
        failures += verdict == FAIL
    print(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    if warnings:
        print(f"Read the warnings above too: {len(warnings)} in all.")
    return 1 if failures else 0


def _config(path: Path, problems: list[str]) -> Iterator[Finding]:
    for problem in problems:
        yield Finding(FAIL, "config", problem)
    if not problems:
        yield Finding(OK, "config", str(path) if path.exists() else f"The defaults, as there is no {path}")


def _data(folder: Path) -> Iterator[Finding]:
    try:
        # The program makes the folder when it needs it, so judge the part that exists.
        place = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        locked = [path for path in (place, *folder.glob("*")) if not hardware.may_use(path)]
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
    elif (
        "overlayroot / " in read(hardware.ROOT / "proc/mounts")
        and place.stat().st_dev == hardware.ROOT.stat().st_dev
    ):
        yield Finding(NOTE, "data", f"The root is read-only, so {folder} is lost at power-off.")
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
