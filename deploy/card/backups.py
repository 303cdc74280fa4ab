"""The card's backup: an ordinary one, with a table that names its writer and that machine's settings."""

import json
import sqlite3
from contextlib import closing, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

from deploy.card import machine
from deploy.card.files import CONFIG, REPORTS, STATE, read, write

BACKUP = REPORTS / "backup.db"
RESTORED = STATE / "restored"  # a checksum for each backup that this kiosk restored; pegbox-kiosk adds to it


class Label(NamedTuple):
    writer: str = ""
    settings: str = "[]"
    has_figures: bool = True


def label_of(path: Path) -> Label:
    """A backup that was made by hand, or is damaged, is nobody's."""
    query = "SELECT writer, settings, EXISTS (SELECT 1 FROM scores UNION SELECT 1 FROM usage) FROM machine"
    address = f"{path.as_uri()}?immutable=1"  # so that nothing is written beside it
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
        return Label(*db.execute(query).fetchone() or ())
    return Label()


def is_ours(path: Path) -> bool:
    """Whether this kiosk wrote it or restored it."""
    return label_of(path).writer == _this_kiosk() or checksum(path.read_bytes()) in read(RESTORED)


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def save(backup: bytes) -> Path:
    """Returns its place, which is beside backup.db if that is another kiosk's."""
    names = (REPORTS / f"backup-{number}.db" if number > 1 else BACKUP for number in count(1))
    target = next(path for path in names if not path.exists() or is_ours(path))
    with TemporaryDirectory() as scratch:
        (copy := Path(scratch, "copy")).write_bytes(backup)
        with closing(sqlite3.connect(copy)) as db, db:
            db.execute("DROP TABLE IF EXISTS machine")  # a restore brings it along
            label = _this_kiosk(), json.dumps(machine.settings_of(CONFIG))
            db.execute("CREATE TABLE machine AS SELECT ? AS writer, ? AS settings", label)
        write(target, copy.read_bytes())
    return target


def _this_kiosk() -> str:
    if not read(STATE / "id"):
        write(STATE / "id", uuid4().hex.encode())
    return read(STATE / "id")
