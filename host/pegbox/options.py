"""The flags that commands share, and the game, board and settings that they ask for."""

import argparse
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from pegbox import __version__
from pegbox.config.settings import Settings, read_size
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.plugins import from_file
from pegbox.errors import UserError, quoted, suggest

argparse._ = str  # type: ignore[attr-defined]  # commands speak English, so it need not seek translations


class CommandLine(ArgumentParser):
    """The words after a command's name, which is empty for plain `pegbox`. A mistake raises UserError."""

    def __init__(self, name: str, words: Sequence[str], summary: str = "") -> None:
        super().__init__(
            prog=f"pegbox {name}".strip(),
            usage=None if name else "pegbox [COMMAND] [FLAGS]",
            description=summary,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,  # an abbreviation would stop working when a later release adds a flag
        )
        self._words = words

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See `{self.prog} --help`.")

    def add_game(self, *, optional: bool = False) -> None:
        words = "an id from `pegbox list`, or a plugin's .py file"
        self.add_argument("game", nargs="?" if optional else None, metavar="GAME", help=words)

    def add_puzzle_flags(self) -> None:
        add = self.add_argument
        add("--preset", metavar="NAME", help="play on this board")
        add("-o", dest="option", action="append", default=[], metavar="KEY=VALUE", help="set a game's option")
        add("--seed", type=whole, metavar="N", help="the same N gives everyone the same puzzle")
        add("--puzzle", metavar="TEXT", help="play exactly this puzzle")
        add("--language", metavar="CODE", help="the player's language, such as fr")

    def add_setting_flags(self) -> None:
        """Those that `with_flags` reads."""
        add = self.add_argument
        add("--size", metavar="WxH", help="the window's size")
        add("--fullscreen", action="store_true", help="fill the screen")
        add("--rotate", type=whole, choices=(0, 90, 180, 270), metavar="DEG", help="turn it all clockwise")
        add("--kiosk", action="store_true", help="run unattended")
        add("--panel", metavar="PORT", help="the button panel's serial port")
        add("--mute", action="store_true", help="start with the sound off")

    def read(self, *, intermixed: bool = True) -> Namespace:
        """Only an intermixed reading lets flags stand between a command's words, but it is slower."""
        add = self.add_argument
        add("--config", type=Path, metavar="FILE", help="the config file; plugins/ is beside it")
        add("--data", type=Path, metavar="DIR", help="the folder for saves and scores")
        add("--plugin", type=Path, action="append", default=[], metavar="FILE.py", help="also load this game")
        add("--version", action="version", version=f"pegbox {__version__}")
        args = (self.parse_intermixed_args if intermixed else self.parse_args)(self._words)
        if (game := getattr(args, "game", None) or "").endswith(".py"):
            args.game = from_file(Path(game)).id
            args.plugin.append(Path(game))
        return args


def play_options(command: CommandLine) -> Namespace:
    """What `App` takes."""
    command.add_game(optional=True)
    command.add_puzzle_flags()
    command.add_argument("--daily", action="store_true", help="play today's puzzle")
    command.add_argument("--watch", action="store_true", help="reload the game's .py file when it is saved")
    command.add_argument("--preview", action="store_true", help="try a kiosk's config here, keeping nothing")
    command.add_setting_flags()
    return command.read(intermixed=False)


def whole(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number of up to 18 digits")
    return int(text)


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


def for_preview(settings: Settings, args: Namespace) -> Settings:
    """A kiosk, without what belongs to the kiosk's own machine. A turned screen is shown upright."""
    display, plain = settings.display, Settings()
    width, height = display.size
    size = (height, width) if display.rotate % 180 else (width, height)
    return settings._replace(
        display=display._replace(size=size, fullscreen=args.fullscreen, rotate=0),
        touch=plain.touch,
        sound=settings.sound._replace(device=plain.sound.device),
        panel=plain.panel if args.panel is None else settings.panel,
        kiosk=settings.kiosk._replace(enabled=True),
    )


def board_asked_for(game: Game | None, args: Namespace) -> Board | None:
    """That of --preset, -o or --puzzle. With --seed alone, it is the default one."""
    shaped = args.preset is not None or bool(args.option)
    if not shaped and args.puzzle is None:
        return boards.default(game) if game is not None and args.seed is not None else None
    if game is None:
        raise UserError("--preset, -o and --puzzle belong to one game. Name it: pegbox play GAME ...")
    if args.puzzle is not None and (shaped or args.seed is not None):
        raise UserError("--puzzle gives the whole puzzle. Leave out --preset, -o and --seed.")
    if args.puzzle is not None:
        return boards.with_puzzle(game, args.puzzle)
    if args.preset is None:
        # -o changes the game's own default board, whichever the owner offers first.
        board = boards.presets(game)[0] if game.presets else boards.default(game)
        return _with_options(game, board, args.option)
    board = _preset(game, args.preset)
    if args.option and board.puzzle is not None:
        raise UserError(f"the preset {board.key} is a ready-made puzzle. Leave out -o or --preset.")
    return _with_options(game, board, args.option) if args.option else board


def check_daily(game: Game | None, args: Namespace, settings: Settings) -> None:
    """Raises UserError unless --daily can be given."""
    if game is None:
        raise UserError("--daily belongs to one game. Name it: pegbox play GAME --daily")
    if args.preset is not None or args.option or args.puzzle is not None or args.seed is not None:
        raise UserError("--daily gives the whole puzzle. Leave out --preset, -o, --puzzle and --seed.")
    if settings.kiosk.enabled:
        raise UserError(
            "a kiosk has no daily puzzle, since the last visitor has seen the answer. Leave out --daily."
        )
    if not game.traits.daily:
        raise UserError(f"{game.id} has no daily puzzle. Leave out --daily.")


def _preset(game: Game, name: str) -> Board:
    """By its id; failing that, by its id or title in any case and with any punctuation."""
    presets = {board.key: board for board in boards.presets(game)}
    alike = [
        preset.id for preset in game.presets if _plain(name) in (_plain(preset.id), _plain(preset.title))
    ]
    if not alike:
        raise UserError(f"{game.id} has no preset {quoted(name)}. {suggest(name, presets)}")
    return presets.get(name, presets[alike[0]])


def _with_options(game: Game, board: Board, words: list[str]) -> Board:
    options, values = {option.key.lower(): option for option in game.options}, dict(board.options)
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise UserError(f"-o {quoted(word)} has no value. Write it as KEY=VALUE.")
        if (option := options.get(key.strip().lower())) is None:
            raise UserError(f"{game.id} has no option {quoted(key)}. {suggest(key, options)}")
        values[option.key] = option.read(value)
    return boards.with_options(game, values)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
