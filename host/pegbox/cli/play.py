"""`pegbox play`."""

import logging
import signal
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from random import Random

from pegbox.cli import config as configured
from pegbox.cli import flags
from pegbox.cli.games import find_sources, pick
from pegbox.config import folders
from pegbox.config import keys as config
from pegbox.config.settings import Settings
from pegbox.core import boards
from pegbox.core import plugins as registry
from pegbox.core.boards import Board
from pegbox.core.dealer import Dealer
from pegbox.core.deaths import Deaths
from pegbox.core.errors import NoScreen, UserError, quoted, suggest
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.plugins import Unavailable
from pegbox.devices.display import Display
from pegbox.devices.systemd import Notifier
from pegbox.store.saves import Store
from pegbox.ui.app import App
from pegbox.ui.kit.icons import window_icon
from pegbox.ui.loop import Loop

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser, optional=True)
    flags.board(parser)
    configured.add_arguments(parser)


def run(args: Namespace) -> int:
    # A handler only takes note, so that a signal never lands in the middle of a save.
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: signals.append(received))
    loop = prepare(args, time.monotonic, stopped=lambda: bool(signals))
    if loop is not None:
        with closing(loop):
            loop.start()
            while loop.app.running and not signals:
                loop.sleep(loop.turn())
    return 0


def prepare(args: Namespace, clock: Callable[[], float], stopped: Callable[[], bool]) -> Loop | None:
    """Everything up to the first frame. Bad input is refused before a window opens or a save changes."""
    settings, problems = configured.read_file(args)
    settings = configured.with_flags(settings, args)
    data, notifier = folders.data_folder(args.data), Notifier()
    deaths = Deaths(data)
    everything = registry.load_all(find_sources(args.config, args.plugin), deaths)
    games = everything
    if settings.kiosk.enabled:
        problems += config.unknown_games(folders.config_file(args.config), settings, games)
        ids = {name.lower(): name for name in games}
        games = {ids[name]: games[ids[name]] for name in settings.kiosk.games if name in ids} or games
    if problems and not args.kiosk:
        raise UserError(configured.summary(problems))
    game = None if args.game is None else pick(games, args.game)
    board = _board_asked_for(game, args)
    display = _open_display(settings, notifier, stopped)
    if display is None:
        return None
    for problem in problems:
        log.error("%s", problem)
    for other in games.values():
        if isinstance(other, Unavailable):
            log.error("%s is unavailable: %s", other.id, other.error, exc_info=other.fault)

    store = Store(data)
    store.tidy(
        {name: found.version if isinstance(found, Game) else None for name, found in everything.items()}
    )
    app = App(games, store, Dealer(store, args.seed), deaths, display, settings, clock)
    app.warnings = [configured.summary(problems)] if problems else []
    if game is not None:
        app.settle(lambda: app.open(game, board))
    return Loop(app, notifier)


def _board_asked_for(game: Game | None, args: Namespace) -> Board | None:
    shaped = args.preset is not None or bool(args.option)
    if not shaped and args.puzzle is None:
        return boards.default(game) if game is not None and args.seed is not None else None
    if game is None:
        raise UserError("--preset, -o and --puzzle belong to one game. Name it: pegbox play GAME ...")
    if args.puzzle is not None and (shaped or args.seed is not None):
        raise UserError("--puzzle gives the whole puzzle. Leave out --preset, -o and --seed.")
    board = boards.with_puzzle(game, args.puzzle) if args.puzzle is not None else _shaped(game, args)
    with suppress(PluginFault):  # it will happen again in the window, which has a card for it
        game.start(board.deal(game, Random(args.seed)))
    return board


def _shaped(game: Game, args: Namespace) -> Board:
    presets = {board.key: board for board in boards.presets(game)}
    board = boards.default(game)
    if args.preset is not None:
        wanted = _plain(args.preset)
        found = [
            preset for preset in presets.values() if wanted in (_plain(preset.key), _plain(preset.title))
        ]
        if not found:
            raise UserError(f"{game.id} has no preset {quoted(args.preset)}. {suggest(args.preset, presets)}")
        board = presets.get(args.preset, found[0])
        if args.option and board.puzzle is not None:
            raise UserError(f"the preset {board.key} is a ready-made puzzle. Leave out -o or --preset.")
    options, values = {option.key.lower(): option for option in game.options}, dict(board.options)
    for word in args.option:
        key, equals, value = word.partition("=")
        if not equals:
            raise UserError(f"-o {quoted(word)} has no value. Write it as KEY=VALUE.")
        if (option := options.get(key.strip().lower())) is None:
            raise UserError(f"{game.id} has no option {quoted(key)}. {suggest(key, options)}")
        values[option.key] = option.read(value)
    return boards.with_options(game, values) if args.option else board


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _open_display(settings: Settings, notifier: Notifier, stopped: Callable[[], bool]) -> Display | None:
    """A kiosk waits for its screen: at boot the GPU's driver loads late."""
    told = False
    while not stopped():
        try:
            return Display(settings.display, kiosk=settings.kiosk.enabled, icon=window_icon())
        except NoScreen as error:
            if not settings.kiosk.enabled:
                raise
            if not told:
                log.warning(
                    "Waiting for a screen (%s). `pegbox doctor` checks it.", error.__cause__ or "none found"
                )
            told = True
            notifier.send("EXTEND_TIMEOUT_USEC=60000000")
            time.sleep(0.5)
    return None
