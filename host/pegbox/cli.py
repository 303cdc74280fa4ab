"""The table of commands, and the one place where an error becomes a message."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from io import TextIOWrapper
from typing import Any

from pegbox import Illegal
from pegbox.core.guard import PluginFault
from pegbox.errors import UserError, printable, quoted, suggest
from pegbox.options import CommandLine, play_options

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or its greeting heads a command's output
# Only the chosen one is imported. Its function adds its flags to a CommandLine, and returns the exit status.
COMMANDS = {
    "play": ("cli:play", "open the launcher, or go straight into a game (the default command)"),
    "list": ("tools.games:list_games", "list the games, and say why any of them did not load"),
    "replay": ("tools.replay:run", "play moves with no screen, storing nothing"),
    "scores": ("tools.data:scores", "print, export or clear the high scores"),
    "usage": ("tools.data:usage", "print or export how much each game was played, by day"),
    "backup": ("tools.data:save", "copy the saves, scores and usage to one file"),
    "restore": ("tools.data:restore", "put a backup in place, keeping what was there"),
    "panel": ("tools.panel:run", "find, test or simulate a button panel"),
    "keys": ("tools.keys:run", "show what the config calls each key or pad button that you press"),
    "config": ("tools.doctor:config", "print the settings in force, as TOML"),
    "texts": ("tools.texts:run", "print every text that a player reads, to translate or reword"),
    "doctor": ("tools.doctor:doctor", "check this machine, and say how to mend what is wrong"),
    "new": ("tools.games:new", "write ./pegbox-NAME/, a complete game to edit into your own"),
    "check": ("tools.check:run", "test a game's plugin, and say how to mend what is wrong"),
}


def main(argv: Sequence[str] | None = None) -> int:
    status = _run(sys.argv[1:] if argv is None else argv)
    if argv is None and sum(not thread.daemon for thread in threading.enumerate()) > 1:
        # Python would wait for a plugin's thread to end, which may be never.
        atexit._run_exitfuncs()
        os._exit(status)
    return status


def play(command: CommandLine) -> int:
    options = play_options(command)
    # A handler only takes note, so that a signal never lands in the middle of a save.
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, getattr(signal, "SIGHUP", None)):  # Windows lacks the last
        if number and (number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # for nohup
            signal.signal(number, lambda received, _: signals.append(received))
    with closing(_imported("tools.watch:WatchingApp" if options.watch else "app:App")(options)) as app:
        gc.freeze()  # what has been loaded stays, so the collector need never look at it
        gc.enable()
        app.run(stopped=lambda: bool(signals))
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # the terminal has gone, and what it missed is no reason to fail
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 0


class _PlainLog(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A traceback is indented, so that no line of an error's text can pass for a message."""
        message, traceback = record.getMessage(), super().format(record)
        lines = [f"pegbox: {message}", *traceback.removeprefix(message).split("\n")[1:]]
        return "\n  ".join(map(printable, lines))


def _run(argv: Sequence[str]) -> int:
    handler = logging.StreamHandler()
    handler.setFormatter(_PlainLog())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, TextIOWrapper):  # only a terminal has an encoding of its own to respect
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
    try:
        status = _dispatch(argv)
        if sys.stdout is not None:
            sys.stdout.flush()
    except UserError as error:
        return _fail(str(error), error.status)
    except Illegal as refusal:
        return _fail(str(refusal))
    except PluginFault as fault:
        return _fail(f"the game's plugin is at fault: {fault}. `pegbox check` may say more.", 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `pegbox scores | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename or 'output'}: {error.strerror}. Check the path and the disk.")
    return status


def _dispatch(argv: Sequence[str]) -> int:
    if not argv or argv[0].startswith("-"):
        listing = "\n".join(f"  {name:8} {summary}" for name, (_, summary) in COMMANDS.items())
        return play(CommandLine("", argv, f"Puzzles for a desktop or a kiosk.\n\ncommands:\n{listing}"))
    name, *words = argv
    if name not in COMMANDS:
        raise UserError(
            f"{quoted(name)} is not a command. {suggest(name, COMMANDS)} To play: pegbox play GAME"
        )
    function, summary = COMMANDS[name]
    if name != "play":  # which has more to load first
        gc.enable()
    return int(_imported(function)(CommandLine(name, words, summary)))


def _imported(place: str) -> Any:
    module, name = place.split(":")
    return getattr(import_module(f"pegbox.{module}"), name)


def _fail(message: str, status: int = UserError.status) -> int:
    if len(message) > 400:
        message = f"{message[:220]} ... {message[-160:]}"
    print("pegbox:", printable(message), file=sys.stderr)
    return status
