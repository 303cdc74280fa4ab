"""Setting aside a plugin that kills the process, so that it cannot make a boot loop.

A risky step holds a locked marker file while it runs. A marker that nobody holds is a crash, unless it
is from an earlier boot: a power cut is not the plugin's fault.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

CRASHES_ALLOWED = 2


class Crashes:
    """With no data folder, or one that cannot be written, nothing is counted."""

    def __init__(self, data: Path | None = None) -> None:
        self._data = data
        self._boot = _boot_id()
        self._survived: set[tuple[str, str]] = set()
        self._crashes: list[Path] = []
        if data is not None:
            with suppress(OSError):
                self._crashes = [marker for marker in (data / "loading").iterdir() if self._is_crash(marker)]

    def why_set_aside(self, game_id: str) -> str:
        """Why the plugin must not be loaded; empty if it may be."""
        if self._data is None:
            return ""
        flag = self._data / "set-aside" / game_id
        markers = self._markers(game_id)
        aside = len(markers) >= CRASHES_ALLOWED
        with suppress(OSError):
            if aside:
                flag.parent.mkdir(exist_ok=True)
                flag.touch()
                self._forget(markers)
            aside = flag.exists()
        return f"set aside after it killed Pegbox twice; to bring it back, delete {flag}" if aside else ""

    @contextmanager
    def watch(self, game_id: str, step: str) -> Iterator[None]:
        """Count a crash if the process ends inside this block. Only a step's first run is watched."""
        with ExitStack() as cleanup:
            if self._data is not None and (game_id, step) not in self._survived:
                self._survived.add((game_id, step))
                marker = self._data / "loading" / f"{game_id}.{step}.{self._boot}.{os.urandom(4).hex()}"
                cleanup.callback(self._forget, [marker, *self._markers(game_id, step)])
                with suppress(OSError):
                    marker.parent.mkdir(parents=True, exist_ok=True)
                    _lock(cleanup.enter_context(marker.open("w")))
            yield

    def _is_crash(self, marker: Path) -> bool:
        with suppress(OSError):
            if marker.name.rsplit(".", 3)[2:3] != [self._boot]:
                marker.unlink()
                return False
            with marker.open() as file:
                _lock(file)
                return True
        return False  # another copy is in the middle of that step

    def _markers(self, game_id: str, *step: str) -> list[Path]:
        wanted = [game_id, *step]
        return [marker for marker in self._crashes if marker.name.rsplit(".", 3)[: len(wanted)] == wanted]

    def _forget(self, markers: list[Path]) -> None:
        self._crashes = [marker for marker in self._crashes if marker not in markers]
        for marker in markers:
            with suppress(OSError):
                marker.unlink()


def _lock(file: IO[str]) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _boot_id() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return str(round((time.time() - time.monotonic()) / 600))
