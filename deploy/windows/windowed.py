"""The program that a player double-clicks. It has no terminal, so it logs what Pegbox prints, and shows it.

Pegbox plays in a second process, so that even a crash in C code is told.
"""

import ctypes
import logging
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from deploy.windows.as_python import run_code_if_asked
from pegbox.config import folders
from pegbox.errors import UserError

LOG_BYTES = 250_000  # in pegbox.log, and as many again in pegbox.log.1
_LONGEST_LINE, _LINES_KEPT, _MOST_SHOWN = 1000, 200, 6
_PEGBOX = "import faulthandler, sys, pegbox.__main__ as start; faulthandler.enable(); sys.exit(start.main())"
_WARNING, _ERROR, _IN_FRONT = 0x30, 0x10, 0x10000  # MessageBox's flags
_SHARP_ON_EVERY_MONITOR = ctypes.c_void_p(-4)


class Ending(NamedTuple):
    status: int
    lines: Sequence[str]  # the last on stderr

    @property
    def messages(self) -> list[str]:
        return [line.removeprefix("pegbox: ") for line in self.lines if line.startswith("pegbox: ")]


def main(words: list[str]) -> int:
    if words and all(Path(word).is_absolute() for word in words):  # as Explorer gives what is dropped
        words = _for_dropped(*map(Path, words))
        if not words:
            show(["Drop one of these: a folder that has a config.toml, that file, or a game's .py file."])
            return UserError.status
    flags = _read_flags(words)
    log = folders.data_folder(flags.data) / "pegbox.log"
    told = [] if flags.kiosk else _check_owners_folder(flags, log)  # a kiosk must not wait for an OK
    ending = run(words, log)
    if ending.status == UserError.status and ending.messages:
        if not ending.messages[-1].startswith(tuple(told)):
            show(ending.messages[-1:])
    elif ending.status:
        cause = list(ending.lines)[-1:] if ending.status == 1 else []  # Python's own last words
        more = [f"There is more in {log}"] if ending.lines else []
        show([f"Pegbox stopped unexpectedly, with status {ending.status}.", *cause, *more])
    return ending.status


def run(words: Iterable[str], log: Path) -> Ending:
    """Run a command, and add its stderr to the log."""
    lines: deque[str] = deque(maxlen=_LINES_KEPT)
    file = RotatingFileHandler(log, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    command, nowhere = [sys.executable, "-P", "-c", _PEGBOX, *words], subprocess.DEVNULL
    with (
        closing(file),
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=subprocess.PIPE) as pegbox,
    ):
        assert pegbox.stderr
        while line := pegbox.stderr.readline(_LONGEST_LINE):
            lines.append(line.decode(errors="replace").rstrip())
            with suppress(OSError):
                log.parent.mkdir(parents=True, exist_ok=True)
                file.emit(logging.makeLogRecord({"msg": lines[-1]}))
    return Ending(pegbox.returncode, lines)


def show(paragraphs: Iterable[str], icon: int = _ERROR) -> None:
    """Returns once the window has been closed."""
    ctypes.windll.user32.SetProcessDpiAwarenessContext(_SHARP_ON_EVERY_MONITOR)
    ctypes.windll.user32.MessageBoxW(None, "\n\n".join(paragraphs), "Message from Pegbox", icon | _IN_FRONT)


def _for_dropped(path: Path, *others: Path) -> list[str]:
    """The command, if there is one. Pegbox tells of a config whose name is nearly right."""
    if others:
        return []
    if any(path.glob("config*")):
        path /= "config.toml"
    if path.suffix == ".py":
        return ["play", str(path)]
    return ["play", "--preview", "--config", str(path)] if ".toml" in path.name.lower() else []


def _read_flags(words: Sequence[str]) -> Namespace:
    """Those that matter here. Pegbox itself tells of any slip."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config", type=Path, nargs="?")
    parser.add_argument("--data", type=Path, nargs="?")
    parser.add_argument("--kiosk", action="store_true")
    return parser.parse_known_args(words)[0]


def _check_owners_folder(flags: Namespace, log: Path) -> list[str]:
    """Show and return what `pegbox config` finds, since playing tells only of the first mistake."""
    # The data shares the usual folder. With nothing else there, the launch need not wait for a check.
    owners = (file for file in folders.config_file(None).parent.glob("*") if not _is_data(file.name))
    if not (flags.config or any(owners)):
        return []
    with TemporaryDirectory() as data:  # a check leaves nothing behind
        ending = run(
            ["config", f"--data={data}", *([f"--config={flags.config}"] if flags.config else [])], log
        )
    if found := ending.messages:
        more = [f"The rest are in {log}"] if len(found) > _MOST_SHOWN else []
        show(found[:_MOST_SHOWN] + more, _ERROR if ending.status else _WARNING)
    return found


def _is_data(name: str) -> bool:
    return name in ("loading", "set-aside") or name.startswith(("pegbox.", "pegbox-"))


if __name__ == "__main__":
    run_code_if_asked()
    sys.exit(main(sys.argv[1:]))
