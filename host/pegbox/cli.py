"""Choosing the command, and the one place where an error becomes a message."""

import atexit
import gc
import logging
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper

from pegbox import Illegal
from pegbox.arguments import parse
from pegbox.core.guard import PluginFault
from pegbox.errors import UserError, printable


def main(argv: Sequence[str] | None = None) -> int:
    status = _run(sys.argv[1:] if argv is None else argv)
    if argv is None and sum(not thread.daemon for thread in threading.enumerate()) > 1:
        # Python would wait for a plugin's thread to end, which may be never.
        atexit._run_exitfuncs()
        os._exit(status)
    return status


def _run(argv: Sequence[str]) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    logging.basicConfig(level=logging.INFO, format="pegbox: %(message)s")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with _collector_paused():
            run, args = parse(argv)
        status = run(args)
        if sys.stdout is not None:
            sys.stdout.flush()
    except UserError as error:
        return _fail(str(error), error.status)
    except Illegal as refusal:
        return _fail(str(refusal), UserError.status)
    except PluginFault as fault:
        return _fail(f"the game's plugin is at fault: {fault}. `pegbox check` may say more.", 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `pegbox scores | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(
            f"{error.filename or 'output'}: {error.strerror}. Check the path and the disk.", UserError.status
        )
    return status


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Importing makes many objects and no garbage, so looking for garbage only slows the launch."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _fail(message: str, status: int) -> int:
    if len(message) > 400:
        message = f"{message[:220]} ... {message[-160:]}"
    print("pegbox:", printable(message), file=sys.stderr)
    return status
