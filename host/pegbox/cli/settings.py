"""The settings in force: the config file's, overridden by flags."""

import sys
from argparse import Namespace

from pegbox.cli.games import find_sources
from pegbox.core import config, folders
from pegbox.core.errors import UserError
from pegbox.core.settings import Settings


def read_file(args: Namespace) -> tuple[Settings, list[str]]:
    return config.load(folders.config_file(args.config), required=args.config is not None)


def from_file(args: Namespace) -> Settings:
    settings, problems = read_file(args)
    if problems:
        raise UserError(summary(problems))
    return settings


def summary(problems: list[str]) -> str:
    more = len(problems) - 1
    return problems[0] + (f" (`pegbox doctor` lists {more} more.)" if more else "")


def with_flags(settings: Settings, args: Namespace) -> Settings:
    display, sound, panel, kiosk = settings.display, settings.sound, settings.panel, settings.kiosk
    return settings._replace(
        display=display._replace(
            size=display.size if args.size is None else config.read_size(args.size),
            fullscreen=display.fullscreen or args.fullscreen,
            rotate=display.rotate if args.rotate is None else args.rotate,
        ),
        sound=sound._replace(mute=sound.mute or args.mute),
        panel=panel._replace(port=panel.port if args.panel is None else args.panel),
        kiosk=kiosk._replace(enabled=kiosk.enabled or args.kiosk),
    )


def print_config(args: Namespace) -> int:
    settings = with_flags(from_file(args), args)
    installed = [source.id for source in find_sources(args.config, args.plugin)]
    # A game may be listed before it is installed, so this is no reason to hide the settings.
    for problem in config.unknown_games(folders.config_file(args.config), settings, installed):
        print(f"pegbox: {problem}", file=sys.stderr)
    print(config.as_toml(settings), end="")
    return 0
