"""`pegbox doctor`: what would stop the program on this machine, and the remedy.

It only looks. It opens neither the screen nor the panel's port, which a running kiosk holds.
"""

import shutil
from argparse import Namespace
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path

from pegbox.cli import hardware
from pegbox.cli.games import load_games
from pegbox.cli.hardware import FAIL, NOTE, OK, Finding
from pegbox.config import folders
from pegbox.config.keys import load, unknown_games
from pegbox.config.settings import Settings
from pegbox.core.game import Game
from pegbox.core.plugins import Unavailable
from pegbox.devices.attached import read
from pegbox.store.reader import examine

LEAST_FREE_BYTES = 10_000_000


def run(args: Namespace) -> int:
    return doctor(args.config, args.data, args.plugin)


def doctor(config: Path | None, data: Path | None, plugins: list[Path]) -> int:
    path = folders.config_file(config)
    settings, problems = load(path, required=config is not None)
    failures = 0
    for verdict, topic, text in chain(
        _config(path, problems),
        hardware.examine(settings),
        _data(folders.data_folder(data)),
        _games(load_games(config, data, plugins), path, settings),
    ):
        print(f"{verdict:<5} {topic:<10} {text}")
        failures += verdict == FAIL
    print(f"\n{failures} to mend." if failures else "\nNothing to mend.")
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
    elif trouble := examine(folder):
        yield Finding(FAIL, "data", trouble)
    elif (
        "overlayroot / " in read(hardware.ROOT / "proc/mounts")
        and place.stat().st_dev == hardware.ROOT.stat().st_dev
    ):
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
