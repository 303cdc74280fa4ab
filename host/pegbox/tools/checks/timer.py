"""Shares a limited time among the checks, and shows progress when they are slow."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
TOTAL_SECONDS = 60.0
LEAST_SECONDS = 3.0  # what a check gets even when the total is spent
QUIET_SECONDS = 3.0  # between lines of progress


class Timer:
    def __init__(self, game_id: str) -> None:
        self.cut_short: list[str] = []
        self._game_id, self._check = game_id, ""
        self._began = self._last_line = self._deadline = time.monotonic()

    @property
    def left(self) -> float:
        return self._deadline - time.monotonic()

    def begin(self, check: str) -> None:
        """A check may use a third of what is left, so that a slow one leaves time for the rest."""
        now = time.monotonic()
        self._check = check
        self._deadline = now + max(LEAST_SECONDS, (self._began + TOTAL_SECONDS - now) / 3)

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """The first of `items`, and as many more as the check has time for."""
        for number, item in enumerate(items):
            if number and self.left <= 0:
                self.note_cut_short()
                return
            self.show_progress()
            yield item

    def note_cut_short(self) -> None:
        if self._check not in self.cut_short:
            self.cut_short.append(self._check)

    def show_progress(self) -> None:
        if (now := time.monotonic()) - self._last_line >= QUIET_SECONDS:
            self._last_line = now
            print(
                f"{self._game_id}: checking {self._check}, {now - self._began:.0f} s so far", file=sys.stderr
            )


def work_clock() -> float:
    """Wall time less the time spent waiting for a processor, so that a busy machine fails no one."""
    with suppress(OSError, IndexError, ValueError), open("/proc/thread-self/schedstat") as file:  # noqa: PTH123
        return time.monotonic() - int(file.read().split()[1]) / 1e9
    return time.monotonic()
