"""Slow work, done a slice at a time so that the screen stays alive."""

import time
from collections.abc import Generator
from typing import Generic, TypeVar

from pegbox import Illegal
from pegbox.core import guard
from pegbox.core.guard import PluginFault

T = TypeVar("T")
Steps = Generator[None, None, T]  # yields whenever it may be paused, and returns its result
TOTAL_SECONDS = 60.0  # a search bounds its own work; this catches one that never ends


class Job(Generic[T]):
    def __init__(self, what: str, steps: Steps[T]) -> None:
        self.done = False
        self.spent = 0.0
        self._what, self._steps = what, steps
        self._outcome: T | PluginFault | Illegal

    def work(self, seconds: float) -> bool:
        """Work for about `seconds`, and return whether the job is done."""
        until = self.spent + seconds
        while not self.done and self.spent < until:
            began = time.monotonic()
            try:
                next(self._steps)
                if self.spent >= TOTAL_SECONDS:
                    raise PluginFault(f"{self._what} was still thinking after {TOTAL_SECONDS:g} seconds")
            except StopIteration as end:
                self.done, self._outcome = True, end.value
            except (PluginFault, Illegal) as error:
                self.done, self._outcome = True, error
            self.spent += min(time.monotonic() - began, guard.TIME_LIMIT)  # any more was a stall
        return self.done

    def steps(self) -> Steps[T]:
        """What is left of it, as a part of another job."""
        while not self.work(1e-9):
            yield
        return self.result()

    def result(self) -> T:
        """What the steps return or raise. It first does any work that is left."""
        self.work(float("inf"))
        if isinstance(self._outcome, PluginFault | Illegal):
            raise self._outcome
        return self._outcome


def finish(what: str, steps: Steps[T]) -> T:
    """Do all the work at once, where no screen is waiting."""
    return Job(what, steps).result()
