"""The life of a kiosk, from install to uninstall, in one QEMU guest. The tests run in order.

It takes minutes, so its name keeps it out of plain pytest. Run: make test-kiosk
"""

import json
import os
import shutil
import sys
import time
from functools import cache

import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.kiosk import image
from tests.kiosk.guest import PANEL_PORT, Guest
from tests.kiosk.image import CHECKOUT, OFFLINE, OUTPUT

INSTALL = f"sudo {OFFLINE} /{CHECKOUT}/deploy/install.sh"
SOURCE = f"/{CHECKOUT}/host/pegbox"
SIZE = (800, 480)
BELOW_TOP_BAR = (0, 80, 800, 400)  # the bar has the panel's indicator
READ_SAVE = """runuser -u pegbox -- python3 -c "import sqlite3
print(*sqlite3.connect('/var/lib/pegbox/pegbox.db').execute('SELECT play FROM saves').fetchone())"
"""
# The smallest plugin that there is: a bundled game under another id.
PLUGIN = "from pegbox_eptaxia import pegbox_input, pegbox_render, pegbox_rules"
PLUGIN_PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "pegbox-packaged"
version = "1"
dependencies = ["pegbox"]
entry-points."pegbox.v1".packaged = "pegbox_packaged"
"""


@pytest.fixture(scope="module")
def wheel():
    tools = ("debootstrap", "qemu-system-x86_64", "qemu-aarch64-static", "mke2fs", "xz")
    if os.geteuid() or not all(map(shutil.which, tools)):
        pytest.exit(f"This needs root, and these programs: {', '.join(tools)}. See docs/kiosk.md.", 1)
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir(parents=True)
    return image.build_wheel(OUTPUT)


@pytest.fixture(scope="module")
def kiosk(wheel):
    guest = Guest(image.installed_disk(wheel, "--panel", PANEL_PORT))
    try:
        guest.switch_on("modprobe.blacklist=virtio_gpu")  # the first test loads it, late
        yield guest
        guest.run("journalctl --unit pegbox --no-pager")  # into commands.log
    finally:
        guest.cut_power()
        guest.disk.unlink()


def alike(first, second):
    """Equal, but for the level or two by which anti-aliasing differs between machines."""
    colours = [pygame.image.tobytes(picture, "RGB") for picture in (first, second)]
    return first.size == second.size and all(abs(a - b) <= 4 for a, b in zip(*colours, strict=True))


def saved_game(kiosk):
    return json.loads(kiosk.run(READ_SAVE))


def secret_of(save):
    return dict(word.split("=") for word in save["puzzle"].split())["secret"]


def belongings(kiosk):
    """All that the owner would hate to lose."""
    games = json.loads(kiosk.run("pegbox-kiosk list --json"))
    return {
        "games": {game["id"] for game in games if not game["error"]},
        "scores": json.loads(kiosk.run("pegbox-kiosk scores --json")),
        "config": kiosk.run("cat /etc/pegbox/config.toml"),
    }


def venvs(kiosk):
    return kiosk.run("readlink /opt/pegbox/current; ls /opt/pegbox").split()


@cache
def rehearsal():
    """The launcher's picture, and where the targets are, from the same host with no guest around it."""
    with Player(flags=["--kiosk"]) as player:
        picture, places = player.picture(), {"card": player._find("Mastermind").rect.center}
        player.tap("Mastermind")
        places |= {peg: player._find(Action("peg", int(peg))).rect.center for peg in "123456"}
        player.press(1, 1, 1, 1)
        return picture, places | {"score": player._find("Score").rect.center}


def place(name):
    return rehearsal()[1][name]


def is_launcher(screen):
    return alike(screen.subsurface(BELOW_TOP_BAR), rehearsal()[0].subsurface(BELOW_TOP_BAR))


def near_miss(secret):
    """A guess that gets three black marks."""
    return secret[:3] + ("1" if secret[3] != "1" else "2")


def test_it_waits_for_a_late_graphics_driver_and_shows_the_launcher(kiosk):
    kiosk.run("timeout 200 sh -c 'until journalctl --unit pegbox | grep Waiting; do sleep 2; done'")
    assert "no graphics driver" in kiosk.run("sudo pegbox-kiosk doctor", status=1)
    kiosk.run("modprobe virtio_gpu")
    assert kiosk.shows("IDLE") == "HOST SHOW IDLE - -"
    kiosk.wait_for_screen("launcher", is_launcher)
    assert (kiosk.service("ActiveState"), kiosk.service("NRestarts")) == ("active", "0")


def test_no_key_leaves_the_kiosk(kiosk):
    process = kiosk.service("MainPID")
    for keys in ("ctrl alt delete", "ctrl alt f2", "alt f2", "alt f4", "ctrl c", "ctrl q"):
        kiosk.keys(*keys.split())
        time.sleep(1)
    assert kiosk.run("cat /sys/class/tty/tty0/active") == "tty1"
    assert (kiosk.service("ActiveState"), kiosk.service("MainPID")) == ("active", process)


def test_the_doctor_is_content_and_disturbs_nothing(kiosk):
    process = kiosk.service("MainPID")
    report = kiosk.run("sudo pegbox-kiosk doctor")
    assert all(fact in report for fact in ("kmsdrm", "800x480", "Test touchscreen", PANEL_PORT))
    assert kiosk.service("MainPID") == process
    assert kiosk.run(f"stat -c %U /proc/{process}; find /var/lib/pegbox ! -user pegbox") == "pegbox"
    assert "ID_MM_DEVICE_IGNORE=1" in kiosk.run(f"udevadm info {PANEL_PORT}")


def test_touch_plays_a_row(kiosk):
    kiosk.tap(*place("card"))
    kiosk.shows("PLAY 123456 -")
    guess = near_miss(secret_of(saved_game(kiosk)))
    for target in (*guess, "score"):
        kiosk.tap(*place(target))
    kiosk.shows("PLAY 123456 BBB")
    assert saved_game(kiosk)["moves"] == [guess]
    kiosk.screen("touched")


def test_the_panel_wins_the_game(kiosk):
    assert kiosk.press(*secret_of(saved_game(kiosk)), "OK") == "WON - BBBB"
    [score] = belongings(kiosk)["scores"]
    assert (score["game"], score["won"], score["score"]) == ("mastermind", True, 9)
    kiosk.screen("won")


def test_the_watchdog_brings_back_a_frozen_process(kiosk):
    frozen = kiosk.service("MainPID")
    kiosk.run(f"kill -STOP {frozen}")
    kiosk.shows("IDLE")
    assert kiosk.service("MainPID") not in (frozen, "0")
    assert "Watchdog timeout" in kiosk.run("journalctl --unit pegbox --no-pager")
    kiosk.wait_for_screen("after-watchdog", is_launcher)


def test_a_game_survives_a_power_cut(kiosk):
    assert kiosk.press("OK") == "PLAY 123456 -"
    secret = secret_of(saved_game(kiosk))
    assert kiosk.press(*near_miss(secret), "OK", secret[0]) == "PLAY 123456 BBB"
    kiosk.cut_power()  # the moment that the panel has its answer

    kiosk.switch_on()
    kiosk.shows("IDLE")
    kiosk.screen("after-power-cut")
    assert kiosk.press("OK") == "PLAY 123456 BBB"
    kiosk.screen("resumed")
    assert kiosk.press(*secret[1:], "OK") == "WON - BBBB"  # so the half-made row came back too
    assert len(belongings(kiosk)["scores"]) == 2


def test_a_second_run_changes_only_the_option_that_it_is_given(kiosk):
    before, venv = belongings(kiosk), venvs(kiosk)
    kiosk.run(f"{INSTALL} --rotate 180")
    assert belongings(kiosk) == before | {
        "config": before["config"].replace("rotate = 0\n", "rotate = 180\n")
    }
    assert venvs(kiosk) == venv
    kiosk.wait_for_screen("rotated", lambda screen: is_launcher(pygame.transform.rotate(screen, 180)))
    kiosk.panel.forget()
    kiosk.tap(*(side - at for side, at in zip(SIZE, place("card"), strict=True)))
    kiosk.shows("PLAY 123456 -")


def test_an_upgrade_keeps_scores_config_and_both_kinds_of_plugin(kiosk):
    kiosk.run(f"""
        echo '{PLUGIN}' >/etc/pegbox/plugins/dropped.py
        mkdir /tmp/packaged
        echo '{PLUGIN}' >/tmp/packaged/pegbox_packaged.py
        echo '{PLUGIN_PROJECT}' >/tmp/packaged/pyproject.toml
        sudo {OFFLINE} pegbox-kiosk pip install --quiet /tmp/packaged
        rm -r /tmp/packaged
    """)
    before, venv = belongings(kiosk), venvs(kiosk)
    assert {"dropped", "packaged"} < before["games"]
    kiosk.run(f"""sed -i 's/^__version__ = .*/__version__ = "99.0"/' {SOURCE}/__init__.py; {INSTALL}""")
    assert "99.0" in kiosk.run("pegbox-kiosk --version")
    assert belongings(kiosk) == before
    assert len(venvs(kiosk)) == len(venv)
    assert venvs(kiosk)[0] != venv[0]
    assert venvs(kiosk)[0] in kiosk.run(f"tr '\\0' ' ' </proc/{kiosk.service('MainPID')}/cmdline")
    assert kiosk.press("OK") == "PLAY 123456 -"


def test_an_upgrade_that_cannot_be_built_never_touches_the_old_version(kiosk):
    process, venv = kiosk.service("MainPID"), venvs(kiosk)
    pins = f"/{CHECKOUT}/constraints.txt"
    output = kiosk.run(f"sed -i.good 's/^hatchling==.*/hatchling==0/' {pins}; {INSTALL}", status=1)
    kiosk.run(f"mv {pins}.good {pins}")
    assert "old version is still in place" in output
    assert (kiosk.service("MainPID"), venvs(kiosk)) == (process, venv)


def test_an_upgrade_that_dies_on_the_screen_is_rolled_back(kiosk):
    before, venv = belongings(kiosk), venvs(kiosk)
    bug = 'import sys; "--kiosk" in sys.argv and sys.exit("A new bug")'
    output = kiosk.run(f"echo '{bug}' >>{SOURCE}/__init__.py; {INSTALL} --rotate 90", status=1)
    assert "A new bug" in output
    assert (belongings(kiosk), venvs(kiosk), kiosk.service("ActiveState")) == (before, venv, "active")
    assert kiosk.press("OK") == "PLAY 123456 -"


def test_uninstall_gives_the_console_back_and_keeps_the_owners_files(kiosk):
    for _ in range(2):
        kiosk.run(f"{INSTALL} --uninstall")
    assert kiosk.run("find /opt /usr/local /etc/systemd /etc/udev /var/cache -name '*pegbox*'") == ""
    assert kiosk.run("sleep 5; systemctl is-active getty@tty1") == "active"
    assert kiosk.service("MainPID") == "0"
    kiosk.run("ls /etc/pegbox/config.toml /etc/pegbox/plugins/dropped.py /var/lib/pegbox/pegbox.db")
    assert kiosk.screen("uninstalled").get_at((400, 470))[:3] == (0, 0, 0)


def test_the_arm_wheels_draw_the_same_frame(wheel):
    root, site = image.bare_root("arm64"), OUTPUT / "arm"
    image.pip_for("aarch64", "install", "--no-compile", "--target", site, wheel)
    replay = ["-m", "pegbox", "replay", "mastermind", "--puzzle", "secret=3632", "1122", "1344", "--png"]
    arm = ["qemu-aarch64-static", "-L", root, root / f"usr/bin/python{image.PYTHON}"]
    image.run(*arm, *replay, OUTPUT / "arm.png", env=os.environ | {"PYTHONPATH": str(site)})
    image.run(sys.executable, *replay, OUTPUT / "native.png")
    assert alike(pygame.image.load(OUTPUT / "arm.png"), pygame.image.load(OUTPUT / "native.png"))
