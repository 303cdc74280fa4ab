"""Setting aside a plugin that kills the process, so that it cannot make a boot loop.

A process keeps a marker file during each risky step. One that it leaves behind is a crash, unless that
is from an earlier boot (a power cut is not the plugin's fault) or from before the plugin last changed.
"""

import os
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

CRASHES_ALLOWED = 2


class Crashes:
    """With no data folder, or one that cannot be written, nothing is counted."""

    def __init__(self, data: Path | None = None) -> None:
        self._data, self._boot = data, _boot_id()
        self._borrowed = bool(data and not os.path.lexists(data))  # a command that reads leaves no folder
        self._watched: set[tuple[str, str]] = set()

    def why_set_aside(self, game_id: str, code: Callable[[], Iterable[Path]]) -> str:
        """Why the plugin must not be loaded; empty if it may be. `code` lists its files."""
        if self._data is None:
            return ""
        flag, markers = self._data / "set-aside" / game_id, _markers(self._data, game_id)
        crashes, aside = list(filter(self._is_crash, markers)), False
        with suppress(OSError):
            if len(crashes) >= CRASHES_ALLOWED or flag.exists():  # so an ordinary launch reads no code
                files = [file for file in code() if os.access(file, os.R_OK) and file.is_file()]
                fingerprint = b"%x\n" % zlib.crc32(b"".join(map(Path.read_bytes, files)))
                changed = _last_change(files)
                if aside := sum(crash.stat().st_mtime >= changed for crash in crashes) >= CRASHES_ALLOWED:
                    _write(flag, fingerprint)
                    _delete(markers)
                aside = flag.read_bytes() == fingerprint
        return f"set aside after it killed Pegbox twice; mend or update it, or delete {flag}" if aside else ""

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
            _write(marker, b"")
        try:
            yield
        finally:
            # With no /proc, another process may have taken this step for a crash, and set the flag.
            _delete([marker, *earlier, self._data / "set-aside" / game_id])
            if self._borrowed:
                with suppress(OSError):  # it holds another plugin's marker
                    marker.parent.rmdir()
                    self._data.rmdir()

    def _is_crash(self, marker: Path) -> bool:
        process = marker.suffix[1:].partition("-")[0]
        running = sys.platform == "linux" and Path("/proc", process).exists()
        return marker.stem.endswith(f".{self._boot}") and not running


def _markers(data: Path, game_id: str, *step: str) -> list[Path]:
    wanted = [game_id, *step]
    with suppress(OSError):
        return [m for m in (data / "loading").iterdir() if m.name.rsplit(".", 3)[: len(wanted)] == wanted]
    return []


def _last_change(files: list[Path]) -> float:
    """A time in the future is from a wrong clock, and would excuse every crash."""
    times = [when for status in map(os.stat, files) for when in (status.st_mtime, status.st_ctime)]
    return max((when for when in times if when <= time.time()), default=0)


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _delete(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()


def _boot_id() -> str:
    with suppress(OSError):
        if sys.platform == "linux":  # under Wine, /proc is that of the Linux around it
            return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return str(round((time.time() - time.monotonic()) / 600))
