"""Installing or upgrading from the card's program/ folder. deploy/install.sh does the work."""

import re
import subprocess
import time
from contextlib import suppress
from hashlib import sha256

from deploy.card import screen
from deploy.card.files import PROGRAM, STATE, VENV, note, read, write, write_status

REFUSED, NO_NETWORK = 2, 3  # the installer's exit statuses
MOST_TRIES = 3  # of one upgrade, each at a boot of its own
RETRY_SECONDS = 15
WAITING = """\
Waiting for a network. The first start needs one, to fetch the graphics drivers.

Plug in a network cable, and the set-up carries on by itself. For Wi-Fi, write the card again with \
its name and password in Imager. It is safe to switch off."""


def installed_version() -> str:
    """Empty if there is none."""
    records = VENV.glob("lib/python3*/site-packages/pegbox-*.dist-info")
    return next((record.stem.removeprefix("pegbox-") for record in records), "")


def take() -> None:
    """Does nothing if the card's program has been taken already."""
    listing, old = read(PROGRAM / "SHA256SUMS"), installed_version()
    mark = sha256(listing.encode()).hexdigest()
    if old and (not PROGRAM.exists() or read(STATE / "program") == mark):
        return
    new = "".join(re.findall(r"wheels/pegbox-([^-]+)-", listing))
    failures = read(STATE / "failures")
    if new and _numbers(new) < _numbers(old):
        note(f"The card holds Pegbox {new}, which is older than the kiosk's, so it is left alone.")
    elif old and failures.count(mark) >= MOST_TRIES:
        note(f"The upgrade to {new} failed {MOST_TRIES} times, and is no longer tried. {_reason()}")
    elif not (status := _install(f"Upgrading to Pegbox {new}." if old else f"Setting up Pegbox {new}.")):
        write(STATE / "program", mark.encode())
        note("Upgraded at this start." if old else "Installed at this start.")
    elif old:
        if status != REFUSED:  # that costs no time, and unzipping again may mend it
            write(STATE / "failures", f"{failures}{mark}\n".encode())
        screen.complain(
            f"The upgrade failed, so the kiosk stays on Pegbox {installed_version()}. {_reason()}"
        )
    else:
        screen.complain(f"Pegbox could not be installed, and tries again at the next start. {_reason()}")


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _install(heading: str) -> int:
    screen.take()
    status = _run_installer(heading)
    # A kiosk that can run is not kept waiting.
    if status == NO_NETWORK and not installed_version() and not _is_full():
        with suppress(OSError):
            write_status("is not installed yet", [WAITING, _last_words()])
        while status == NO_NETWORK:
            screen.hold(f"{WAITING}\n\n{_last_words()}", RETRY_SECONDS)
            status = _run_installer(heading)
    return status


def _run_installer(heading: str) -> int:
    start = time.monotonic()
    with (STATE / "install.log").open("w") as log:
        installer = subprocess.Popen(["sh", PROGRAM / "deploy/install.sh", "--card"], stdout=log, stderr=log)
    while installer.poll() is None:
        minutes, seconds = divmod(int(time.monotonic() - start), 60)
        steps = [line.removeprefix("-> ") for line in _log() if line.startswith("-> ")]
        detail = "".join(line[: screen.WIDTH] for line in _log()[-1:] if not line.startswith("-> "))
        clock = f"This takes some minutes. So far: {minutes}:{seconds:02}"
        screen.show("\n".join([heading, clock, "", *steps, "", detail]))
        with suppress(subprocess.TimeoutExpired):
            installer.wait(1)
    print(*_log(), sep="\n", flush=True)
    return installer.returncode


def _log() -> list[str]:
    return [line.strip() for line in read(STATE / "install.log").split("\n") if line.strip()]


def _last_words() -> str:
    """What apt or pip said just before the installer's own last line."""
    lines = [line[:160] for line in _log() if not line.startswith(("install.sh: ", "-> "))]
    return "\n".join(["The last messages were:", *lines[-4:]])


def _is_full() -> bool:
    return any("No space left on device" in line or "enough free space" in line for line in _log())


def _reason() -> str:
    if _is_full():
        return "The card is full. Use a larger one."
    # Its first message is the cause, if it knows of one.
    if cause := re.search(r"^install\.sh: (?!failed, for)(.)(.*)", "\n".join(_log()), re.MULTILINE):
        return cause[1].upper() + cause[2]
    return _last_words()
