"""Run as either program starts, so that the app draws SVG logos under Wine 8 too.

resvg needs a library that every Windows 10 has. The stand-in for it, which wine.py makes, lies where Windows
does not look, and is loaded only if the real one is missing.
"""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

try:
    ctypes.WinDLL("bcryptprimitives.dll")
except OSError:
    ctypes.WinDLL("xinput1_4.dll")  # held for good, since Wine 8's can crash when SDL unloads it
    with suppress(OSError):  # an app that was built on Windows has none
        ctypes.WinDLL(str(Path(sys.prefix, "wine", "bcryptprimitives.dll")))
