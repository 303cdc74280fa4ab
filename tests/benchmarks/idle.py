"""Memory in a game, and what an untouched Pegbox costs, with a panel connected."""

import os
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.launch import BARE
from tests.benchmarks.report import resident_mib, row, scratch
from tests.support.notify import Listener
from tests.support.process import Pegbox

SECONDS = 20
BLANKING = "[kiosk]\nidle_seconds = 5\nblank_seconds = 1\n"


def usage(pid):
    """Times woken and seconds on a processor, over all threads."""
    woken = busy = 0
    for task in Path(f"/proc/{pid}/task").iterdir():
        lines = (task / "status").read_text().splitlines()
        woken += next(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt"))
        busy += int((task / "schedstat").read_text().split()[0]) / 1e9
    return woken, busy


def be_a_panel(box, seconds):
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        if box.wire.line(left) == "HOST HELLO":
            box.wire.send(b"PEG HELLO 1 bench\n")


def rates(box):
    """Wake-ups a second, and percent of a processor."""
    before = usage(box.process.pid)
    be_a_panel(box, SECONDS)
    woken, busy = (now - then for now, then in zip(usage(box.process.pid), before, strict=True))
    return woken / SECONDS, 100 * busy / SECONDS


def bare_memory():
    with Listener() as systemd:
        env = {**os.environ, "NOTIFY_SOCKET": systemd.address}
        with subprocess.Popen([sys.executable, "-c", BARE], env=env) as process:
            systemd.next()
            memory = resident_mib(process.pid)
            process.kill()
    return memory


def main():
    with scratch() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        with Pegbox(folder) as box:
            box.play("OK", *"1123", "OK", *"4415", "OK", "3")
            be_a_panel(box, 5)
            woken, cpu = rates(box)
            memory = resident_mib(box.process.pid)
        (config := Path(folder, "kiosk.toml")).write_text(BLANKING)
        with Pegbox(folder, "--kiosk", "--config", config) as box:
            be_a_panel(box, 23)
            blank, _ = rates(box)
    bare = bare_memory()
    extra = memory - bare
    met = (
        row(
            "Resident memory in a game",
            f"{memory:.1f} MiB",
            f"{bare:.1f} MiB (that script)",
            f"+{extra:.1f} MiB",
            "+15 MiB or less",
            extra <= 15,
        ),
        row("Idle in a game: wake-ups", f"{woken:.1f} a second", "", "", "25 or fewer", woken <= 25),
        row("Idle in a game: processor", f"{cpu:.2f}%", "", "", "0.5% or less", cpu <= 0.5),
        row("Blanked kiosk: wake-ups", f"{blank:.1f} a second", "", "", "6 or fewer", blank <= 6),
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
