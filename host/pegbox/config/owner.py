"""The owner's folder, read and checked in one place for every command."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from pegbox import language
from pegbox.config import folders, reader
from pegbox.config.boards import owners_boards
from pegbox.config.settings import Settings
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.plugins import Plugins
from pegbox.errors import UserError, quoted, suggest


class OwnersFolder:
    """The config file and all that lies beside it. Whatever is wrong is listed, and left out.

    A game or a language may be named before it is installed, so those that are unknown are listed apart.
    """

    def __init__(self, config: Path | None, plugin_files: Sequence[Path], crashes: Crashes) -> None:
        self.file = file = folders.config_file(config)
        self.path = file.parent
        self.settings, self.mistakes = read_settings(config)
        with redirect_stdout(sys.stderr):  # a plugin's print must not end up in a command's output
            self.plugins = Plugins(folders.find_sources(config, plugin_files), crashes)
            self.plugins.games, bad_boards = owners_boards(self.plugins.games, self.settings, file)
        self.logo, self.font, self.mistakes = None, b"", self.mistakes + bad_boards
        if self.settings.look.logo or self.settings.look.font:
            from pegbox.config.artwork import load_artwork  # here, since most starts have neither

            self.logo, self.font, bad_artwork = load_artwork(self.settings.look, file)
            self.mistakes += bad_artwork
        self.homes = [game.home for game in self.plugins.games.values() if isinstance(game, Game)]
        installed = [name.lower() for name in self.plugins.games]
        self.unknown_games = [
            f"{file}: [kiosk] games: there is no game {quoted(name)}. {suggest(name, installed)}"
            for name in self.settings.kiosk.games
            if name not in installed
        ]
        self.languages: list[str] = []  # those in the config that have a catalogue
        self.unknown_languages: list[str] = []
        for code in self.settings.display.languages:
            try:
                self.languages.append(language.require(code, self.path, self.homes))
            except UserError as error:
                self.unknown_languages.append(f"{file}: [display] languages: {error}")


def read_settings(config: Path | None) -> tuple[Settings, list[str]]:
    """Those of the config file alone, and its mistakes. Only a file that was named has to exist."""
    return reader.load(folders.config_file(config), required=config is not None)


def summary(mistakes: Sequence[str]) -> str:
    more = len(mistakes) - 1
    return mistakes[0] + (f" (`pegbox config` lists {more} more.)" if more else "")
