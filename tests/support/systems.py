"""What some tests need, and Windows lacks."""

import os
import sys
from unittest import SkipTest  # pytest takes it too, and the benchmarks run without pytest

WINDOWS = sys.platform == "win32"


def windows_lacks(what):
    """On Windows, skips the test."""
    if WINDOWS:
        raise SkipTest(f"Windows lacks {what}")


def skip_on_windows(what):
    """The same, as a mark."""
    import pytest

    return pytest.mark.skipif(WINDOWS, reason=f"Windows lacks {what}")


def make_fifo(path):
    windows_lacks("named pipes in a folder")
    os.mkfifo(path)


def make_link(path, target):
    windows_lacks("symbolic links for ordinary users, and Wine makes none")
    path.symlink_to(target)
