"""The settings in force: the config file's, overridden by flags."""

from argparse import Namespace
from dataclasses import replace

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
    display = settings.display
    return replace(
        settings,
        display=replace(
            display,
            size=display.size if args.size is None else config.read_size(args.size),
            fullscreen=display.fullscreen or args.fullscreen,
            rotate=display.rotate if args.rotate is None else args.rotate,
        ),
        sound=replace(settings.sound, mute=settings.sound.mute or args.mute),
        panel=replace(settings.panel, port=settings.panel.port if args.panel is None else args.panel),
        kiosk=replace(settings.kiosk, enabled=settings.kiosk.enabled or args.kiosk),
    )


def print_config(args: Namespace) -> int:
    print(config.as_toml(with_flags(from_file(args), args)).rstrip())
    return 0
