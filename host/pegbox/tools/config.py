"""`pegbox config`: the settings in force, which are the config file's, overridden by flags."""

import sys
from io import TextIOWrapper

import tomli_w

from pegbox.config.settings import READERS, Settings
from pegbox.errors import UserError
from pegbox.options import CommandLine, with_flags
from pegbox.tools import catalogues
from pegbox.tools.games import owners_folder


def run(command: CommandLine) -> int:
    command.add_setting_flags()
    args = command.read()
    owner = owners_folder(args)
    settings, mistakes = with_flags(owner.settings, args), owner.mistakes + catalogues.check_owner(owner.path)
    for problem in (*mistakes, *owner.unknown_games, *owner.unknown_languages):
        print(f"pegbox: {problem}", file=sys.stderr)
    if mistakes:
        return UserError.status
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as TOML asks, even when Windows redirects it to a file
    print(as_toml(settings), end="")
    return 0


def as_toml(settings: Settings) -> str:
    tables = {
        name: table._asdict() if name in READERS else {str(key): value for key, value in table.items()}
        for name, table in settings._asdict().items()
    }
    tables["display"]["size"] = "{}x{}".format(*settings.display.size)
    return tomli_w.dumps(tables)
