"""Telling plugins what has happened."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial

from pegbox import Event
from pegbox.core import guard
from pegbox.core.guard import PluginFault, guarded

log = logging.getLogger(__name__)
MOST_WAITING = 100  # events for one listener


class Listeners:
    """Each hears its events in order, off the main thread, so that a slow one holds up nobody."""

    def __init__(self, hooks: Callable[[], Mapping[str, Callable[..., object]]]) -> None:
        self._hooks = hooks
        self._waiting: dict[str, list[threading.Thread]] = {}

    def send(self, event: Event) -> None:
        for name, hook in self._hooks().items():
            earlier = [thread for thread in self._waiting.get(name, ()) if thread.is_alive()]
            if len(earlier) >= MOST_WAITING:
                log.error("%s: pegbox_event has not returned, so it misses %s", name, event)
                continue
            thread = threading.Thread(
                target=_tell, args=(name, partial(hook, event=event), earlier[-1:]), daemon=True
            )
            thread.start()
            self._waiting[name] = [*earlier, thread]

    def wait(self) -> None:
        """Until all have heard everything, or for as long as one call to a plugin may take."""
        until = time.monotonic() + guard.TIME_LIMIT
        for threads in self._waiting.values():
            threads[-1].join(max(0, until - time.monotonic()))


def _tell(name: str, call: Callable[[], object], before: list[threading.Thread]) -> None:
    for thread in before:
        thread.join()
    try:
        guarded("pegbox_event", call)
    except PluginFault as fault:
        log.error("%s: %s", name, fault, exc_info=fault)
