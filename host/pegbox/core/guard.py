"""The one guard around every call into a plugin."""

import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pegbox import Illegal
from pegbox.errors import printable

T = TypeVar("T")
TIME_LIMIT = 5.0
_TICK = 0.25


class PluginFault(Exception):
    """A plugin misbehaved. `__cause__` holds what it raised, if it raised anything."""


class _TooSlow(BaseException):
    """Not an Exception, so that a plugin's own `except Exception` does not swallow it."""


def guarded(what: str, call: Callable[[], T], *, may_refuse: bool = False) -> T:
    """The result of `call`. Whatever it raises becomes a PluginFault, except Illegal if it may refuse."""
    running, spent, last, worked = True, 0.0, time.monotonic(), time.thread_time()

    def tick(*_: object) -> None:
        nonlocal spent, last, worked
        now, work = time.monotonic(), time.thread_time()
        # A tick that comes very late, with no work done, means that the process stood still: no fault.
        spent += max(min(now - last, 4 * _TICK), work - worked)
        last, worked = now, work
        if running and spent >= TIME_LIMIT - _TICK / 5:
            raise _TooSlow

    # Windows has no interval timer, and only the main thread gets signals: there the call has no limit.
    timed = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if timed:
        handler = signal.signal(signal.SIGALRM, tick)
        timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        try:
            return call()
        finally:
            running = False
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if may_refuse and isinstance(error, Illegal):
            raise
        raise PluginFault(f"{what} {_describe(error)}") from error
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)


def expect(value: T, kind: type | tuple[type, ...], what: str) -> T:
    """`value`, if it has the type that the API promises."""
    if not isinstance(value, kind):
        wanted = " or ".join(k.__name__ for k in (kind if isinstance(kind, tuple) else (kind,)))
        raise PluginFault(f"{what} must be {wanted}, not {type(value).__name__}")
    return value


def _describe(error: BaseException) -> str:
    import traceback

    if isinstance(error, PluginFault):
        return f"failed: {error}"
    if isinstance(error, _TooSlow):
        summary = f"ran for more than {TIME_LIMIT:g} seconds"
    elif isinstance(error, Illegal):
        summary = f"raised Illegal({str(error)[:80]!r}), which only generate, start, apply and input may"
    elif isinstance(error, SyntaxError) and error.filename:
        return (
            f"raised {type(error).__name__}: {error.msg} ({Path(error.filename).name}, line {error.lineno})"
        )
    else:
        summary = "raised " + printable("".join(traceback.format_exception_only(error))).strip()[:300]
    host = Path(__file__).parents[1]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith("<") and host not in Path(frame.filename).parents:
            return f"{summary} ({Path(frame.filename).name}, line {frame.lineno})"
    return summary
