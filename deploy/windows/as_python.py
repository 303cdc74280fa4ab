"""Pegbox starts another Python as `sys.executable -P -c CODE`, and in the app that is one of its programs."""

import sys
import traceback


def run_code_if_asked() -> None:
    """It then ends the process."""
    match sys.argv[1:]:
        case ["-P", "-c", code, *arguments]:
            sys.argv[1:] = arguments
            try:
                exec(code, {"__name__": "__main__"})
            except Exception:  # noqa: BLE001 - PyInstaller would add a report of its own, or wait in a dialog
                traceback.print_exc()
                sys.exit(1)
            sys.exit(0)
