"""These tests take minutes, so their names keep them out of plain pytest. Run: make test-kiosk"""

import os
import shutil

import pytest

from deploy.bundle import make
from pegbox import __version__
from tests.deploy.guest.image import OUTPUT, run

TOOLS = (
    "debootstrap",
    "qemu-system-x86_64",
    "qemu-aarch64-static",
    "mke2fs",
    "mkfs.vfat",
    "mcopy",
    "xz",
    "git",
)


@pytest.fixture(scope="session", autouse=True)
def empty_output():
    if os.geteuid() or not all(map(shutil.which, TOOLS)):
        pytest.exit(f"This needs root, and these programs: {', '.join(TOOLS)}. See docs/kiosk.md.", 1)
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir(parents=True)


@pytest.fixture(scope="session")
def bundle(empty_output):
    """What `make bundle` writes, unpacked. The card's zip lies beside it."""
    run("tar", "--extract", "--file", make(OUTPUT)[0], "--directory", OUTPUT)
    return OUTPUT / f"pegbox-{__version__}"
