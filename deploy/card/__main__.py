"""What pegbox-card.service runs: python3 -m deploy.card boot|shutdown"""

import subprocess
import sys
from contextlib import suppress

from deploy.card import program, screen
from deploy.card.files import BOOT, VENV, write_status

PATIENCE = 60  # seconds for the kiosk to reach the screen


def boot() -> None:
    try:
        program.take()
        _in_venv("deploy.card.changes")
    finally:
        _start_kiosk()
    report()


def shutdown() -> None:
    screen.show("Writing the reports. Do not pull the plug yet.")  # staff are told to wait for a dark screen
    report()


def report() -> None:
    if not _in_venv("deploy.card.reports"):
        write_status(program.installed_version() or "is not installed yet", ["No figures could be written."])
    subprocess.run(["sync", "--file-system", BOOT])  # or the kernel would finish its own notes there later


def _in_venv(module: str) -> bool:
    """Whether it ran and ended well. Pegbox 1.1, which a failed upgrade can leave, has no such module."""
    if not (VENV / "deploy").is_dir():
        return False
    return subprocess.run([VENV / "bin/python", "-B", "-P", "-m", module]).returncode == 0


def _start_kiosk() -> None:
    """Waits for it, as the doctor would otherwise miss a graphics driver or a panel that comes late."""
    if subprocess.run(["systemctl", "is-enabled", "--quiet", "pegbox"]).returncode == 0:
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(["systemctl", "start", "pegbox"], timeout=PATIENCE)


if __name__ == "__main__":
    {"boot": boot, "shutdown": shutdown}[sys.argv[1]]()
