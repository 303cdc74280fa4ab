"""Releases that do not exist yet, to upgrade to: this one with another number, and perhaps a fault."""

import shutil
from zipfile import ZipFile

from deploy import bundle as bundling
from pegbox import __version__
from pegbox.store.schema import MIGRATIONS

FORMAT = len(MIGRATIONS)
# The kiosk dies with its database open, once it has migrated that and spoilt it.
FATAL_BUG = f"""
def _die_after_migrating():
    import os, sqlite3, time
    db = sqlite3.connect("/var/lib/pegbox/pegbox.db")
    while db.execute("PRAGMA user_version").fetchone() != ({FORMAT},):
        time.sleep(0.5)
    db.executescript("DELETE FROM scores")
    os.write(2, b"A new bug, with the data migrated\\n")
    os._exit(1)

import sys, threading
if "--kiosk" in sys.argv:
    threading.Thread(target=_die_after_migrating).start()
"""


def release(bundle, version, added_code=""):
    """An unpacked bundle, beside `bundle`."""
    root = bundle.with_name(f"pegbox-{version}")
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(bundle, root, ignore=shutil.ignore_patterns("pegbox-*.whl"))
    [wheel] = bundle.glob("wheels/pegbox-*.whl")
    with (
        ZipFile(wheel) as old,
        ZipFile(root / "wheels" / wheel.name.replace(__version__, version), "w") as new,
    ):
        for name in old.namelist():
            data = old.read(name)
            if name == "pegbox/__init__.py" or ".dist-info/" in name:
                data = data.replace(__version__.encode(), version.encode())
            new.writestr(
                name.replace(__version__, version),
                data + added_code.encode() * (name == "pegbox/__init__.py"),
            )
    bundling.write_checksums(root)
    return root


def card(bundle, version, added_code=""):
    bundling.write_card(release(bundle, version, added_code), path := bundle.with_name("later-card.zip"))
    return path
