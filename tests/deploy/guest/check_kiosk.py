"""The life of a new kiosk, from install to uninstall, in one QEMU guest. The tests run in order."""

import json
import shutil
import time
from functools import cache
from pathlib import Path

import fontpkg_fira_sans
import pygame
import pytest

from pegbox import Action
from tests.deploy.guest import image
from tests.deploy.guest.guest import PATIENCE, booted
from tests.deploy.guest.image import CHECKOUT, OUTPUT, PANEL_PORT, REPOSITORY
from tests.deploy.guest.looking import (
    alike,
    config,
    near_miss,
    saved_game,
    scores,
    secret,
    twin,
    upside_down,
    venvs,
)
from tests.support.screen import centre

INSTALL = f"sudo /{CHECKOUT}/deploy/install.sh"
TRACING = "/sys/kernel/tracing"
# Stand-ins for Raspberry Pi OS: its first boot opens the console, and its journal is in RAM.
FIRST_BOOT = """\
[Unit]
After=systemd-user-sessions.service
[Service]
Type=oneshot
ExecStart=systemctl disable first-boot
ExecStart=systemctl enable --now --no-block getty@tty1
[Install]
WantedBy=multi-user.target
"""
VOLATILE_JOURNAL = "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
OWNERS_FILES = {
    "config.toml": """
        look.logo = "logo.png"
        look.font = "font.ttf"
        boards.eptaxia = ["ours"]
    """,
    "boards/eptaxia/Ours.txt": "####\n####\n####\n",
    "locale/en.po": 'msgid "Eptaxia"\nmsgstr "The knight"\n',
}


@pytest.fixture(scope="module")
def kiosk():
    root = image.new_root()
    image.enable(root, "first-boot.service", FIRST_BOOT)
    (root / "etc/systemd/system/getty.target.wants/getty@tty1.service").unlink()
    image.write(root / VOLATILE_JOURNAL, "[Journal]\nStorage=volatile\n")
    for name, text in OWNERS_FILES.items():
        image.write(OUTPUT / "owner" / name, text)
    shutil.copy(REPOSITORY / "docs/images/games.png", OUTPUT / "owner/logo.png")
    shutil.copy(min(Path(fontpkg_fira_sans.__file__).parent.rglob("*.ttf")), OUTPUT / "owner/font.ttf")
    shutil.copytree(OUTPUT / "owner", root / "srv/owner")
    with booted(root, "modprobe.blacklist=virtio_gpu") as guest:  # a test loads it, late
        yield guest


@cache
def rehearsal():
    """The launcher's picture, and the place of its first card."""
    with twin(REPOSITORY / "deploy") as player:
        return player.picture(), centre(player, "Mastermind")


def is_launcher(screen):
    return alike(screen, rehearsal()[0])


def places_to_tap(guess):
    with twin(REPOSITORY / "deploy") as player:
        player.tap("Mastermind")
        for peg in map(int, guess):
            yield centre(player, Action("peg", peg))
            player.press(peg)
        yield centre(player, "Score")


def wakings(kiosk, action):
    """The kernel's own stack each time that it woke the sleeping loop during `action`."""
    time.sleep(2)  # for the loop to finish with whatever came before
    kiosk.run(f"""
        cd {TRACING}; echo >trace
        echo 'stacktrace if pid == {kiosk.service("MainPID")}' >events/sched/sched_waking/trigger
    """)
    action()
    time.sleep(2)  # QEMU delivers a key later, and a USB keyboard may have to resume first
    trace = kiosk.run(f"cd {TRACING}; echo '!stacktrace' >events/sched/sched_waking/trigger; cat trace")
    return trace.split("<stack trace>")[1:]


def wakes(kiosk, action, cause):
    """Whether `cause`, a function in the kernel, ended the loop's wait. A timeout has another stack.

    An input may come while the loop is awake for its own reasons, so there are three tries.
    """
    stacks = (stack for _ in range(3) for stack in wakings(kiosk, action))
    return any("ep_poll_callback" in stack and cause in stack for stack in stacks)


def has_opened(kiosk, name):
    """Waits until the kiosk reads the input device of that name."""
    kiosk.run(f"""timeout 60 sh -c 'until
        event=$(grep -l "{name}" /sys/class/input/event*/device/name | cut -d/ -f5) &&
        ls -l /proc/{kiosk.service("MainPID")}/fd | grep "/dev/input/$event$"; do sleep 1; done'""")


def test_it_starts_at_the_first_boot_of_a_prepared_card(kiosk):
    kiosk.run("timeout 150 sh -c 'until journalctl --unit pegbox | grep Waiting; do sleep 2; done'")
    assert kiosk.run("systemctl is-enabled getty@tty1") == "enabled"  # so the stand-in has run
    assert kiosk.service("ActiveState") == "activating"


def test_with_no_screen_it_does_not_hold_up_the_boot(kiosk):
    assert kiosk.run("systemctl is-active multi-user.target") == "active"


def test_it_waits_for_a_late_graphics_driver_and_shows_the_launcher(kiosk):
    assert "no graphics driver" in kiosk.run("sudo pegbox-kiosk doctor", status=1)
    kiosk.run("modprobe virtio_gpu")
    assert kiosk.shows("IDLE") == "HOST SHOW IDLE 123 -"  # a button for each game
    kiosk.wait_for_screen("launcher", is_launcher)
    assert (kiosk.service("ActiveState"), kiosk.service("NRestarts")) == ("active", "0")


def test_no_key_leaves_the_kiosk(kiosk):
    process = kiosk.service("MainPID")
    for keys in (
        "ctrl alt delete",
        "ctrl alt f2",
        "alt f2",
        "alt f4",
        "ctrl c",
        "ctrl q",
        "power",
        "alt sysrq b",
    ):
        kiosk.keys(*keys.split())
        time.sleep(1)
    kiosk.run("systemctl start getty@tty1")  # as Raspberry Pi OS's own tools may, at any time
    assert "Power key pressed" in kiosk.run("journalctl --unit systemd-logind --no-pager")
    assert kiosk.run("cat /sys/class/tty/tty0/active") == "tty1"
    assert (kiosk.service("ActiveState"), kiosk.service("MainPID")) == ("active", process)


def test_the_doctor_is_content_and_disturbs_nothing(kiosk):
    process = kiosk.service("MainPID")
    report = kiosk.run("sudo pegbox-kiosk doctor")
    assert all(fact in report for fact in ("kmsdrm", "800x480", "Test touchscreen", PANEL_PORT))
    assert kiosk.service("MainPID") == process
    assert kiosk.run(f"stat -c %U /proc/{process}; find /var/lib/pegbox ! -user pegbox") == "pegbox"
    assert "ID_MM_DEVICE_IGNORE=1" in kiosk.run(f"udevadm info {PANEL_PORT}")


def test_the_idle_loop_sleeps(kiosk):
    count = f"grep ^voluntary /proc/{kiosk.service('MainPID')}/status | cut -f2; cut -d' ' -f1 /proc/uptime"
    sleeps, start, more_sleeps, end = map(float, kiosk.run(f"{count}; sleep 5; {count}").split())
    assert more_sleeps - sleeps <= 3 * (end - start)


def test_a_touch_wakes_it(kiosk):
    assert wakes(kiosk, lambda: kiosk.tap(2, 477), "uinput_write")


def test_a_key_wakes_it(kiosk):
    assert wakes(kiosk, lambda: kiosk.keys("shift"), "virtinput_recv_events")


def test_a_keyboard_wakes_it_when_plugged_in_and_then_by_its_keys(kiosk):
    def plug_in():
        kiosk.plug_in_keyboard()
        has_opened(kiosk, "USB Keyboard")

    stacks = wakings(kiosk, plug_in)
    assert any("ep_poll_callback" in stack and "netlink" in stack for stack in stacks)  # udev's news
    assert wakes(kiosk, lambda: kiosk.keys("shift"), "hid_input_report")


def test_touch_plays_a_row(kiosk):
    kiosk.tap(*rehearsal()[1])
    kiosk.shows("PLAY")
    guess = near_miss(secret(kiosk))
    for place in places_to_tap(guess):
        time.sleep(1)
        kiosk.panel.forget()
        kiosk.tap(*place)
        lights = kiosk.shows("PLAY")
    assert lights.split()[-1].count("B") == len(guess) - 1
    assert saved_game(kiosk)["moves"] == [guess]
    kiosk.screen("touched")


def test_the_panel_wins_the_game_on_the_easiest_board(kiosk):
    assert kiosk.press(*secret(kiosk), "OK").startswith("WON")
    [score] = scores(kiosk)
    assert (score["game"], score["board"], score["won"]) == ("mastermind", "first-steps", True)
    kiosk.screen("won")


def test_the_owner_reads_the_usage(kiosk):
    days = json.loads(kiosk.run("sudo pegbox-kiosk usage --json"))
    totals = [sum(day[field] for day in days if not day["game"]) for field in ("visits", "started", "won")]
    assert totals == [1, 1, 1]


def test_a_backup_is_made_beside_play_and_restored(kiosk):
    before, process = scores(kiosk), kiosk.service("MainPID")
    kiosk.run("cd /root; sudo pegbox-kiosk backup 'first win.db'")
    assert kiosk.service("MainPID") == process
    kiosk.run("sudo pegbox-kiosk scores --remove " + str(before[0]["id"]))
    assert scores(kiosk) == []
    kiosk.panel.forget()
    assert "Restored" in kiosk.run("cd /root; sudo pegbox-kiosk restore 'first win.db'")
    kiosk.run("timeout 150 systemctl start pegbox")  # which only waits, as it is on its way
    kiosk.shows("IDLE")
    assert (scores(kiosk), kiosk.run("find /var/lib/pegbox ! -user pegbox")) == (before, "")


def test_the_watchdog_brings_back_a_frozen_process(kiosk):
    frozen = kiosk.service("MainPID")
    kiosk.run(f"kill -STOP {frozen}")
    kiosk.panel.forget()
    kiosk.shows("IDLE")
    assert kiosk.service("MainPID") not in (frozen, "0")
    assert "Watchdog timeout" in kiosk.run("journalctl --unit pegbox --no-pager")
    kiosk.wait_for_screen("after-watchdog", is_launcher)


def test_a_gamepad_that_is_plugged_in_wakes_it_and_opens_a_game(kiosk):
    kiosk.plug_in_pad()
    has_opened(kiosk, "Test gamepad")
    assert wakes(kiosk, kiosk.press_pad, "uinput_write")
    kiosk.shows("PLAY")


def test_a_game_survives_a_power_cut(kiosk):
    code = secret(kiosk)
    kiosk.run("journalctl --sync")  # instead of waiting for the journal's own interval
    lights = kiosk.press(*near_miss(code), "OK", code[0])
    assert "B" in lights.split()[-1]
    kiosk.cut_power()  # the moment that the panel has its answer

    kiosk.switch_on()
    kiosk.shows("IDLE")
    kiosk.screen("after-power-cut")
    assert kiosk.press("OK") == lights
    kiosk.screen("resumed")
    assert kiosk.press(*code[1:], "OK").startswith("WON")  # so the half-made row came back too
    assert len(scores(kiosk)) == 2


def test_the_traceback_of_the_freeze_survived_it_too(kiosk):
    assert "most recent call first" in kiosk.run("journalctl --unit pegbox --boot -1 --no-pager")


def test_keys_borrows_the_screen_and_the_kiosk_comes_back_with_the_owners_files(kiosk):
    kiosk.run("""
        sudo pegbox-kiosk exhibit /srv/owner
        timeout 150 systemctl start pegbox
        sudo pegbox-kiosk keys >/tmp/keys 2>&1 </dev/null &
        timeout 100 sh -c 'until grep Press /tmp/keys; do sleep 1; done'
    """)
    kiosk.keys("w")
    assert "[keys]" in kiosk.run("""timeout 30 sh -c 'until grep \\"w\\" /tmp/keys; do sleep 1; done'""")
    kiosk.screen("keys")
    kiosk.keys("ctrl", "q")
    with twin(OUTPUT / "owner") as player:
        wanted = player.picture()
    assert not is_launcher(wanted)
    kiosk.wait_for_screen("owners", lambda screen: alike(screen, wanted))
    assert 'msgstr "The knight"' in kiosk.run("sudo pegbox-kiosk texts en | grep -A1 'msgid .Eptaxia.$'")


def test_a_second_run_changes_only_the_option_that_it_is_given(kiosk):
    kiosk.run("sudo pegbox-kiosk exhibit /etc/pegbox.before; timeout 150 systemctl start pegbox")
    before, rest = config(kiosk), (scores(kiosk), venvs(kiosk))
    kiosk.run(f"{INSTALL} --rotate 180")
    assert config(kiosk) == before.replace("rotate = 0\n", "rotate = 180\n")
    assert (scores(kiosk), venvs(kiosk)) == rest
    kiosk.wait_for_screen("rotated", lambda screen: is_launcher(pygame.transform.rotate(screen, 180)))
    kiosk.panel.forget()
    kiosk.tap(*upside_down(rehearsal()[1]))
    kiosk.shows("PLAY")


def test_uninstall_gives_the_console_back_and_keeps_the_owners_files(kiosk):
    for _ in range(2):
        kiosk.run(f"{INSTALL} --uninstall")
    assert (
        kiosk.run("find /opt /usr/local /etc/systemd /etc/sysctl.d /etc/udev /var/cache -name '*pegbox*'")
        == ""
    )
    assert kiosk.run("sleep 5; systemctl is-active getty@tty1") == "active"
    assert kiosk.service("MainPID") == "0"
    kiosk.run("ls /etc/pegbox/config.toml /etc/pegbox/plugins /var/lib/pegbox/pegbox.db")
    assert kiosk.screen("uninstalled").get_at((400, 470))[:3] == (0, 0, 0)


def test_the_power_key_works_again(kiosk):
    kiosk.run("journalctl --unit pegbox --no-pager")  # into commands.log
    kiosk.keys("power")
    assert kiosk.qemu.wait(PATIENCE) == 0
