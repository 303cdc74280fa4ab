"""`pegbox play`: joins the parts together."""

import logging
import signal
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from pegbox import language
from pegbox import options as flags
from pegbox.config import folders, keys
from pegbox.config.artwork import load_artwork
from pegbox.config.boards import owners_boards
from pegbox.config.games import board_asked_for, find_sources, pick
from pegbox.config.settings import Settings
from pegbox.core.boards import Board
from pegbox.core.clock import Clock
from pegbox.core.crashes import Crashes
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.jobs import Job
from pegbox.core.listeners import Listeners
from pegbox.core.play import Play
from pegbox.core.plugins import Plugins, Source, Unavailable
from pegbox.devices.systemd import Notifier
from pegbox.devices.waiting import Waiter
from pegbox.devices.window import Display
from pegbox.errors import NoScreen, UserError
from pegbox.store.store import Store
from pegbox.tools import config
from pegbox.ui.flow import Flow
from pegbox.ui.kit.icons import window_icon
from pegbox.ui.kit.look import make_look
from pegbox.ui.kit.previews import Previews
from pegbox.ui.loop import Loop
from pegbox.ui.preferences import Preferences
from pegbox.visit import Visit

log = logging.getLogger(__name__)
_FIRST_DEAL_SECONDS = 1.0  # a slower one goes on behind a sign of progress


class _Request(NamedTuple):
    """What the flags and the owner's folder ask for."""

    settings: Settings
    problems: list[str]
    artwork: tuple[Surface | None, str]
    language: str | None
    data: Path
    crashes: Crashes
    plugins: Plugins
    games: dict[str, Game | Unavailable]
    watched: Source | None
    dealer: Dealer
    game: Game | None
    board: Board | None
    deal: Job[Play] | None


class Host(NamedTuple):
    loop: Loop
    listeners: Listeners
    settings: Settings

    def close(self) -> None:
        self.loop.close()
        self.listeners.wait()
        language.speak("en")


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser, optional=True)
    flags.board(parser)
    parser.add_argument("--daily", action="store_true", help="play today's puzzle")
    parser.add_argument(
        "--watch", action="store_true", help="reload the game's .py file whenever it is saved"
    )
    flags.language(parser)
    config.add_arguments(parser)


def run(args: Namespace) -> int:
    # A handler only takes note, so that a signal never lands in the middle of a save.
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: signals.append(received))
    with closing(Waiter()) as waiter:
        if host := start(args, Clock(), waiter.wake, stopped=lambda: bool(signals), on_desktop=True):
            with closing(host):
                while not signals:
                    pause = host.loop.turn()
                    if not host.loop.flow.running:
                        break
                    waiter.wait(pause)
    return 0


def start(
    args: Namespace, clock: Clock, wake: Callable[[], None], *, stopped: Callable[[], bool], on_desktop: bool
) -> Host | None:
    """Everything up to the first frame. Only `on_desktop` do the system's language and screen size count."""
    asked, notifier = _read_request(args), Notifier()
    settings, game, watched = asked.settings, asked.game, asked.watched
    unsized = on_desktop and args.size is None and settings.display.size == Settings().display.size
    if (display := _open_display(settings, notifier, stopped, suit_desktop=unsized)) is None:
        return None
    for problem in asked.problems:
        log.error("%s", problem)
    for other in asked.games.values():
        if isinstance(other, Unavailable):
            log.error("%s is unavailable: %s", other.id, other.error, exc_info=other.fault)

    store, listeners = Store(asked.data), Listeners(asked.plugins.listeners)
    versions = {name: g.version if isinstance(g, Game) else None for name, g in asked.plugins.games.items()}
    # An author who names files is trying them in turn, and the others are not missing.
    store.match(versions | ({watched.id: None} if watched else {}), archive_missing=not args.plugin)
    visit = Visit(store, asked.dealer, clock, listeners.send, settings.kiosk.scores)
    owner = folders.config_file(args.config).parent
    preferences = Preferences(settings, visit, owner, asked.artwork, asked.language, follow_system=on_desktop)
    new_flow = partial(
        Flow, asked.games, visit, preferences, Previews(asked.crashes), settings.kiosk, for_author=args.watch
    )
    new_loop = partial(
        Loop,
        display=display,
        settings=settings,
        notifier=notifier,
        warnings=[config.summary(asked.problems)] if asked.problems else [],
    )
    if settings.kiosk.enabled:
        from pegbox.kiosk import duty, rude

        loop = new_loop(new_flow(partial(rude.is_rude, blocked=settings.kiosk.blocked)))
        loop.wings.append(duty.Kiosk(loop, settings.kiosk, asked.data))
        if game and asked.board:
            visit.start_on(game, asked.board)
    else:
        loop = new_loop(new_flow())
    if watched:
        from pegbox.tools.watch import Watch

        loop.wings.append(watch := Watch(loop.flow, asked.plugins, watched, args))

    def open_game() -> None:
        if watched and not args.daily:
            watch.show(asked.games[watched.id])
        elif game:
            job = asked.deal or Job("generate", visit.open_daily(game) if args.daily else visit.open(game))
            job.work(_FIRST_DEAL_SECONDS - job.spent)
            loop.flow.deal(game, job)

    loop.start(wake, open_game)
    return Host(loop, listeners, settings)


def _read_request(args: Namespace) -> _Request:
    """Bad input is refused here, before a window opens or a save changes."""
    settings, problems = config.read_file(args)
    settings, path = config.with_flags(settings, args), folders.config_file(args.config)
    data, sources = folders.data_folder(args.data), find_sources(args.config, args.plugin)
    plugins = Plugins(sources, crashes := Crashes(data, playing=True))
    games, bad_boards = owners_boards(plugins.games, settings, path)
    logo, font, bad_artwork = load_artwork(settings.look, path)
    problems += bad_boards + bad_artwork
    if settings.kiosk.enabled:
        problems += keys.unknown_games(path, settings, games)
        ids = {name.lower(): name for name in games}
        games = {ids[name]: games[ids[name]] for name in settings.kiosk.games if name in ids} or games
    if problems and not args.kiosk:
        raise UserError(config.summary(problems))
    homes = [game.home for game in games.values() if isinstance(game, Game)]
    if unknown := list(config.unknown_languages(settings, path, games)):
        problems += unknown  # they are shown, but never stop a start: a plugin may bring the language later
        known = tuple(
            code for code in settings.display.languages if language.exists(code, path.parent, homes)
        )
        settings = settings._replace(display=settings.display._replace(languages=known))
    code = args.language and language.require(args.language, path.parent, homes)
    watched, dealer = _watched(args, sources), Dealer(args.seed)
    game = board = deal = None
    if not (watched and isinstance(games.get(watched.id), Unavailable)):  # that is shown in the window
        game = None if args.game is None else pick(games, args.game, plugins.add_ons)
        board = board_asked_for(game, args)
        _check_daily(args, game, settings)
    if game and board:
        deal = Job("generate", dealer.deal(game, board))
    if deal and deal.work(_FIRST_DEAL_SECONDS):
        with suppress(PluginFault):  # the window has a card for it
            deal.result()
    return _Request(
        settings,
        problems,
        (logo, font),
        code,
        data,
        crashes,
        plugins,
        games,
        watched,
        dealer,
        game,
        board,
        deal,
    )


def _watched(args: Namespace, sources: list[Source]) -> Source | None:
    if not args.watch:
        return None
    source = next((source for source in sources if source.id == args.game), None)
    if source is None or Path(source.origin).suffix != ".py":
        raise UserError("--watch reloads one file. Name it: pegbox play FILE.py --watch")
    return source


def _check_daily(args: Namespace, game: Game | None, settings: Settings) -> None:
    if not args.daily:
        return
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


def _open_display(
    settings: Settings, notifier: Notifier, stopped: Callable[[], bool], *, suit_desktop: bool
) -> Display | None:
    """A kiosk waits for its screen: at boot the GPU's driver loads late."""
    told, kiosk, icon = False, settings.kiosk.enabled, window_icon(make_look().theme)
    while not stopped():
        try:
            return Display(
                settings.display, kiosk=kiosk, icon=icon, title=settings.look.title, suit_desktop=suit_desktop
            )
        except NoScreen as error:
            if not kiosk:
                raise
            if not told:
                log.warning(
                    "Waiting for a screen (%s). `pegbox doctor` checks it.", error.__cause__ or "none found"
                )
            told = True
            notifier.send("EXTEND_TIMEOUT_USEC=60000000")
            time.sleep(0.5)
    return None
