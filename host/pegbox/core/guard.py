"""The guard around every call into a plugin, and the jobs that do its slow work a slice at a time."""

import signal
import threading
import time
from collections.abc import Callable, Generator, Sequence
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from pegbox import Illegal
from pegbox.errors import printable

T = TypeVar("T")
TIME_LIMIT = 5.0
_TICK = 0.25
_LARGEST_NUMBER = 2**63 - 1  # what SQLite stores
# The classes that an annotation allows, where that is not just itself. Messages name the first.
_ALLOWED: dict[Any, tuple[type, ...]] = {
    Any: (object,),
    Literal: (str,),
    bool: (bool, int),
    tuple: (tuple, list),
    Sequence: (tuple, list),
}
Steps = Generator[None, None, T]  # yields whenever it may be paused, and returns its result
TOTAL_SECONDS = 60.0  # a search bounds its own work; this catches one that never ends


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


def expect(value: T, annotation: Any, what: str) -> T:
    """`value`, if it has this type, and all that it holds has the types that the API's classes declare."""
    for kind, allowed, parts, fields in _choices(annotation):
        if not isinstance(value, allowed):
            continue
        if kind is Literal and value not in parts:
            raise PluginFault(f"{what} must be {' or '.join(map(repr, parts))}, not {value!r}")
        if kind is int and abs(value) > _LARGEST_NUMBER:
            raise PluginFault(f"{what} must fit in 64 bits")
        for item in value if kind in (tuple, Sequence) else ():
            expect(item, parts[0], f"each of {what}")
        for name in fields:
            expect(getattr(value, name, ""), fields[name], f"{kind.__name__}.{name}")
        return value
    wanted = " or ".join(allowed[0].__name__ for _, allowed, *_ in _choices(annotation))
    comma = ". Is there a stray comma after it?" * (isinstance(value, tuple) and len(value) == 1)
    raise PluginFault(f"{what} must be {wanted}, not {type(value).__name__}{comma}")


@cache
def _choices(annotation: Any) -> list[Any]:
    """For each type that it offers: that, the classes allowed, what is in its brackets, and its fields."""
    if isinstance(annotation, UnionType):
        return [choice for part in get_args(annotation) for choice in _choices(part)]
    kind = get_origin(annotation) or annotation
    fields = get_type_hints(kind) if kind.__module__.startswith("pegbox") else {}
    fields.pop("_", None)  # which marks the keyword-only ones
    return [(kind, _ALLOWED.get(kind, (kind,)), get_args(annotation), fields)]


def _describe(error: BaseException) -> str:
    import traceback

    if isinstance(error, PluginFault):
        return f"failed: {error}"
    if isinstance(error, _TooSlow):
        summary = f"ran for more than {TIME_LIMIT:g} seconds"
    elif isinstance(error, Illegal):
        summary = f"raised Illegal({str(error)[:80]!r}), which only generate, start, apply and input may"
    elif isinstance(error, SyntaxError) and error.filename:
        file = Path(error.filename).name
        return f"raised {type(error).__name__}: {error.msg} ({file}, line {error.lineno})"
    else:
        summary = "raised " + printable("".join(traceback.format_exception_only(error))).strip()[:300]
    host = Path(__file__).parents[1]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith("<") and host not in Path(frame.filename).parents:
            return f"{summary} ({Path(frame.filename).name}, line {frame.lineno})"
    return summary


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
            self.spent += min(time.monotonic() - began, TIME_LIMIT)  # any more was a stall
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
