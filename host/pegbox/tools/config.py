"""The settings in force: the config file's, overridden by flags."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path

from pegbox import language
from pegbox import options as flags
from pegbox.config import folders
from pegbox.config import keys as config
from pegbox.config.artwork import load_artwork
from pegbox.config.boards import Games, has_boards, owners_boards
from pegbox.config.games import find_sources, load_games
from pegbox.config.settings import READERS, Settings, read_size
from pegbox.core.game import Game
from pegbox.errors import UserError
from pegbox.tools import catalogues


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--size", metavar="WxH", help="the window's size")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument(
        "--rotate",
        type=flags.whole,
        choices=(0, 90, 180, 270),
        metavar="DEG",
        help="turn picture and touch clockwise",
    )
    parser.add_argument("--kiosk", action="store_true", help="run unattended")
    parser.add_argument("--panel", metavar="PORT", help="the button panel's serial port")
    parser.add_argument("--mute", action="store_true", help="start with the sound off")


def read_file(args: Namespace) -> tuple[Settings, list[str]]:
    return config.load(folders.config_file(args.config), required=args.config is not None)


def from_file(args: Namespace) -> Settings:
    settings, problems = read_file(args)
    if problems:
        raise UserError(summary(problems))
    return settings


def summary(problems: list[str]) -> str:
    more = len(problems) - 1
    return problems[0] + (f" (`pegbox config` lists {more} more.)" if more else "")


def with_flags(settings: Settings, args: Namespace) -> Settings:
    display, sound, panel, kiosk = settings.display, settings.sound, settings.panel, settings.kiosk
    return settings._replace(
        display=display._replace(
            size=display.size if args.size is None else read_size(args.size),
            fullscreen=display.fullscreen or args.fullscreen,
            rotate=display.rotate if args.rotate is None else args.rotate,
        ),
        sound=sound._replace(mute=sound.mute or args.mute),
        panel=panel._replace(port=panel.port if args.panel is None else args.panel),
        kiosk=kiosk._replace(enabled=kiosk.enabled or args.kiosk),
    )


def unknown_languages(settings: Settings, path: Path, games: Games) -> Iterator[str]:
    homes = [game.home for game in games.values() if isinstance(game, Game)]
    for code in settings.display.languages:
        try:
            language.require(code, path.parent, homes)
        except UserError as error:
            yield f"{path}: [display] languages: {error}"


def run(args: Namespace) -> int:
    settings, problems = read_file(args)
    settings, path = with_flags(settings, args), folders.config_file(args.config)
    needs_games = has_boards(settings, path) or settings.display.languages  # or else no plugin's code runs
    games = load_games(args.config, args.data, args.plugin) if needs_games else {}
    problems += load_artwork(settings.look, path)[2] + owners_boards(games, settings, path)[1]
    problems += catalogues.check_owner(path.parent)
    installed = [source.id for source in find_sources(args.config, args.plugin)]
    # A game or a language may be listed before it is installed, so that is no reason to hide the settings.
    warnings = [*config.unknown_games(path, settings, installed), *unknown_languages(settings, path, games)]
    for problem in (*problems, *warnings):
        print(f"pegbox: {problem}", file=sys.stderr)
    if problems:
        return UserError.status
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as TOML asks, even when Windows redirects it to a file
    print(as_toml(settings), end="")
    return 0


def as_toml(settings: Settings) -> str:
    import tomli_w

    tables = {
        name: table._asdict() if name in READERS else {str(key): value for key, value in table.items()}
        for name, table in settings._asdict().items()
    }
    tables["display"]["size"] = "{}x{}".format(*settings.display.size)
    return tomli_w.dumps(tables)
