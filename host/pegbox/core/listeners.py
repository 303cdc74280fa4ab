"""Telling plugins what has happened."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from pegbox import Event
from pegbox.core import guard
from pegbox.core.guard import PluginFault, guarded

if TYPE_CHECKING:
    from queue import Queue

log = logging.getLogger(__name__)
MOST_WAITING = 100  # events for one listener


class Listeners:
    """Each hears its events in order, on a thread of its own, so that a slow one holds up nobody."""

    def __init__(self, hooks: Callable[[], Mapping[str, Callable[..., object]]]) -> None:
        self._hooks = hooks
        self._queues: dict[str, Queue[Callable[[], object] | None]] = {}  # None ends the thread
        self.fault: PluginFault | None = None  # the last that a listener had

    def send(self, event: Event) -> None:
        for name, hook in self._hooks().items():
            if name not in self._queues:
                from queue import Queue  # here, since most runs have no listener

                self._queues[name] = Queue()
                threading.Thread(target=self._tell, args=[name], daemon=True).start()
            if self._queues[name].unfinished_tasks < MOST_WAITING:
                self._queues[name].put(partial(hook, event=event))
            else:
                log.error("%s: pegbox_event has not returned, so it misses %s", name, event)

    def wait(self) -> None:
        """Until all have heard everything, or for as long as one call to a plugin may take."""
        until = time.monotonic() + guard.TIME_LIMIT
        for calls in self._queues.values():
            calls.put((heard := threading.Event()).set)
            heard.wait(until - time.monotonic())

    def close(self) -> None:
        self.wait()
        for calls in self._queues.values():
            calls.put(None)

    def _tell(self, name: str) -> None:
        calls = self._queues[name]
        while call := calls.get():
            try:
                guarded("pegbox_event", call)
            except PluginFault as fault:
                log.error("%s: %s", name, fault, exc_info=fault)
                self.fault = fault
            calls.task_done()
