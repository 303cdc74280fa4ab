"""Setting aside a plugin that kills the process, so that it cannot make a boot loop.

A process keeps a marker file during each risky step. One that it leaves behind is a crash, unless that
is from an earlier boot: a power cut is not the plugin's fault.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

CRASHES_ALLOWED = 2


class Crashes:
    """With no data folder, or one that cannot be written, nothing is counted."""

    def __init__(self, data: Path | None = None) -> None:
        self._data, self._boot = data, _boot_id()
        self._watched: set[tuple[str, str]] = set()

    def why_set_aside(self, game_id: str) -> str:
        """Why the plugin must not be loaded; empty if it may be."""
        if self._data is None:
            return ""
        flag, markers = self._data / "set-aside" / game_id, _markers(self._data, game_id)
        aside = sum(map(self._is_crash, markers)) >= CRASHES_ALLOWED
        with suppress(OSError):
            if aside:
                _touch(flag)
                _delete(markers)
            aside = flag.exists()
        return f"set aside after it killed Pegbox twice; to bring it back, delete {flag}" if aside else ""

    @contextmanager
    def watch(self, game_id: str, step: str) -> Iterator[None]:
        """Count a crash if the process ends inside this block. Only a step's first run is watched."""
        if self._data is None or (game_id, step) in self._watched:
            yield
            return
        self._watched.add((game_id, step))
        earlier = _markers(self._data, game_id, step)
        marker = self._data / "loading" / f"{game_id}.{step}.{self._boot}.{os.getpid()}-{len(earlier)}"
        with suppress(OSError):
            _touch(marker)
        try:
            yield
        finally:
            # With no /proc, another process may have taken this step for a crash, and set the flag.
            _delete([marker, *earlier, self._data / "set-aside" / game_id])

    def _is_crash(self, marker: Path) -> bool:
        process = marker.suffix[1:].partition("-")[0]
        return marker.stem.endswith(f".{self._boot}") and not Path("/proc", process).exists()


def _markers(data: Path, game_id: str, *step: str) -> list[Path]:
    wanted = [game_id, *step]
    with suppress(OSError):
        return [m for m in (data / "loading").iterdir() if m.name.rsplit(".", 3)[: len(wanted)] == wanted]
    return []


def _touch(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()


def _delete(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()


def _boot_id() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return str(round((time.time() - time.monotonic()) / 600))
