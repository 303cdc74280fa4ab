"""`pegbox config`: the settings in force, which are the config file's, overridden by flags."""

import re

import tomli_w

from pegbox.config.settings import READERS, Settings
from pegbox.errors import NOT_PLAIN, UserError
from pegbox.options import CommandLine, with_flags
from pegbox.tools import oversights
from pegbox.tools.games import owners_folder
from pegbox.tools.output import warn


def run(command: CommandLine) -> int:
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
