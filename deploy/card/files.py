"""Where everything is, and how a file is written so that a power cut leaves the old one or the new."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

ROOT = Path(os.environ.get("PEGBOX_ROOT", "/"))  # the tests point this at a machine made of folders
BOOT = ROOT / "boot/firmware"
PROGRAM, EXHIBIT, REPORTS = (BOOT / "pegbox" / name for name in ("program", "exhibit", "reports"))
VENV = ROOT / "opt/pegbox/current"
CONFIG = ROOT / "etc/pegbox/config.toml"
DATA = ROOT / "var/lib/pegbox"
STATE = ROOT / "var/lib/pegbox-card"  # what has been taken from the card
THIS_BOOT = ROOT / "run/pegbox-card"


def write(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(exist_ok=True)
    part = path.with_name(f"{path.name}.part")
    try:
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    # On FAT, a file's size and place are kept in its entry in the folder, which has just moved.
    for written in (path, path.parent):
        descriptor = os.open(written, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)


def read(path: Path) -> str:
    """Empty if there is no such file."""
    with suppress(FileNotFoundError):
        return path.read_text(errors="replace")
    return ""


def note(text: str) -> None:
    """Keeps a paragraph for the log, and for each status.txt until the next boot."""
    print(text, flush=True)
    with (THIS_BOOT / "notes").open("a") as notes:
        print(text, end="\n\n", file=notes)


def write_status(version: str, paragraphs: Iterable[str]) -> None:
    heading = f"Pegbox {version}\nWritten {time.strftime('%Y-%m-%d %H:%M %Z')}"
    text = "\n\n".join(filter(None, map(str.strip, (heading, read(THIS_BOOT / "notes"), *paragraphs))))
    write(REPORTS / "status.txt", f"{text}\n".replace("\n", "\r\n").encode("utf-8-sig", "replace"))
