"""The bundle, and its upgrades of a running 1.0 kiosk that has no network. The tests run in order."""

import json
import os
import shutil
import sys
from itertools import product

import pygame
import pytest
from packaging.metadata import parse_email
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from deploy import bundle as bundling
from pegbox import __version__
from tests.deploy.guest import image, later
from tests.deploy.guest.guest import booted
from tests.deploy.guest.image import OUTPUT
from tests.deploy.guest.looking import alike, config, near_miss, query, saved_game, scores, secret, venvs

SYSTEM_FILES = "find /etc /usr/local/bin -name '*pegbox*' -xtype f -exec cksum {} +"


@pytest.fixture(scope="module")
def kiosk(bundle):
    root = image.copy_of(image.release_root(image.RELEASE_1_0, image.bare_root("amd64")))
    for name, source in {"good": bundle, "fatal": later.release(bundle, "98.0", later.FATAL_BUG)}.items():
        shutil.copytree(
            source, root / "media/stick" / name, copy_function=shutil.copyfile
        )  # FAT has no modes
    with booted(root) as guest:
        yield guest


def install_for(python, machine, bundle):
    site = OUTPUT / f"site-{python}-{machine}"
    offline = ["--no-index", "--find-links", bundle / "wheels", *bundling.on_behalf_of(python, machine)]
    image.pip("install", *offline, "--no-compile", "--target", site, "pegbox", cwd=bundle)
    return site


def upgrade(kiosk, name, options="", status=0):
    return kiosk.run(f"sudo sh /media/stick/{name}/deploy/install.sh {options}", status=status)


def belongings(kiosk):
    """All that the owner would hate to lose."""
    games = {game["id"] for game in json.loads(kiosk.run("pegbox-kiosk list --json")) if not game["error"]}
    play = saved_game(kiosk)
    return {
        "games": games,
        "scores": scores(kiosk),
        "config": config(kiosk),
        "save": (play["puzzle"], play["moves"], play["draft"]),
    }


@pytest.mark.parametrize(("python", "machine"), list(product(bundling.PYTHONS.values(), bundling.MACHINES)))
def test_the_bundle_has_every_wheel(bundle, python, machine):
    site = install_for(python, machine, bundle)
    packages = [parse_email(path.read_bytes())[0] for path in site.glob("*.dist-info/METADATA")]
    needs = [Requirement(line) for package in packages for line in package.get("requires_dist", ())]
    # pip judges a marker by this machine, whichever it installs for.
    there = {"python_version": python, "python_full_version": python, "platform_machine": machine}
    needed = {
        canonicalize_name(need.name) for need in needs if not need.marker or need.marker.evaluate(there)
    }
    assert {"pygame-ce"} < needed < {canonicalize_name(package["name"]) for package in packages}
    shutil.rmtree(site)


def test_its_arm_wheels_draw_the_same_frame(bundle):
    root, site = image.bare_root("arm64"), install_for(image.PYTHON, "aarch64", bundle)
    replay = ["-m", "pegbox", "replay", "mastermind", "--puzzle", "secret=3632", "1122", "1344", "--png"]
    arm = ["qemu-aarch64-static", "-L", root, root / f"usr/bin/python{image.PYTHON}"]
    image.run(*arm, *replay, OUTPUT / "arm.png", env=os.environ | {"PYTHONPATH": str(site)})
    image.run(sys.executable, *replay, OUTPUT / "native.png")
    assert alike(pygame.image.load(OUTPUT / "arm.png"), pygame.image.load(OUTPUT / "native.png"))


def test_release_1_gets_a_score_and_a_save(kiosk):
    kiosk.shows("IDLE")
    assert kiosk.press("OK") == "PLAY 123456 -"
    assert kiosk.press(*secret(kiosk), "OK") == "WON - BBBB"
    if kiosk.press("OK").startswith("WON"):
        kiosk.press("BACK")  # no initials
    code = secret(kiosk)
    assert kiosk.press(*near_miss(code), "OK", code[0]) == "PLAY 123456 BBB"
    kiosk.screen("release-1")
    kiosk.before = belongings(kiosk)
    assert {"dropped", "packaged"} < kiosk.before["games"]
    assert (len(kiosk.before["scores"]), query(kiosk, "PRAGMA user_version")) == (1, "1")


def test_an_upgrade_that_cannot_be_built_never_touches_the_old_version(kiosk):
    process, venv = kiosk.service("MainPID"), venvs(kiosk)
    output = kiosk.run("ulimit -f 100; sh /media/stick/good/deploy/install.sh", status=1)  # as on a full card
    assert "Installing Pegbox" in output
    assert "old version is still in place" in output
    assert (kiosk.service("MainPID"), venvs(kiosk)) == (process, venv)


def test_an_upgrade_that_dies_after_the_migration_is_rolled_back_with_the_data(kiosk):
    venv, files = venvs(kiosk), kiosk.run(f"{SYSTEM_FILES} | sort")
    assert "A new bug, with the data migrated" in upgrade(kiosk, "fatal", "--rotate 90", status=1)
    assert (venvs(kiosk), kiosk.run(f"{SYSTEM_FILES} | sort")) == (venv, files)
    assert (kiosk.service("ActiveState"), query(kiosk, "PRAGMA user_version")) == ("active", "1")
    assert belongings(kiosk) == kiosk.before
    assert kiosk.run("find /var/lib/pegbox ! -user pegbox -o -name '.before*'") == ""
    kiosk.shows("IDLE")
    assert kiosk.press("OK") == "PLAY 123456 BBB"
    kiosk.screen("rolled-back")


def test_an_upgrade_keeps_scores_save_config_and_both_kinds_of_plugin(kiosk):
    old = venvs(kiosk)
    kiosk.panel.forget()
    assert "installed and running" in upgrade(kiosk, "good")
    new = venvs(kiosk)
    assert (len(new), new[0] != old[0]) == (len(old), True)
    assert new[0] in kiosk.run(f"tr '\\0' ' ' </proc/{kiosk.service('MainPID')}/cmdline")
    assert (kiosk.run("pegbox-kiosk --version"), query(kiosk, "PRAGMA user_version")) == (
        f"pegbox {__version__}",
        str(later.FORMAT),
    )
    after = belongings(kiosk)
    after["scores"] = [{field: row[field] for field in kiosk.before["scores"][0]} for row in after["scores"]]
    assert after == kiosk.before
    assert kiosk.run("find /var/lib/pegbox ! -user pegbox -o -name '.before*'") == ""


def test_a_game_is_won_on_the_new_version(kiosk):
    kiosk.shows("IDLE")
    assert kiosk.press("OK") == "PLAY 123456 -"  # the migrated save is kept as the desktop's
    kiosk.screen("upgraded")
    assert kiosk.press(*secret(kiosk), "OK") == "WON - BBBB"
    assert len(scores(kiosk)) == 2
