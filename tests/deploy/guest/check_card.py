"""The life of a kiosk that is only ever reached through its card. The tests run in order.

Nothing is typed in these guests. The agent is their touchscreen, and reads out the text console.
"""

import csv
import re
import shutil
import sqlite3
import time
from codecs import BOM_UTF8
from contextlib import closing, contextmanager

import pygame
import pytest

from pegbox import __version__
from tests.deploy.guest import image, later, pi_os
from tests.deploy.guest.guest import PATIENCE, Guest
from tests.deploy.guest.image import OUTPUT, PANEL_PORT, run
from tests.deploy.guest.looking import alike, twin, upside_down
from tests.support.screen import centre

INSTALLING = 6 * PATIENCE
CARD_ZIP = OUTPUT / f"pegbox-{__version__}-card.zip"
EXHIBIT = OUTPUT / "exhibit"
REPORTS = {"status.txt", "usage.csv", "scores.csv", "backup.db"}
MACHINE = f'[display]\nrotate = 180\n[panel]\nport = "{PANEL_PORT}"\n'
CONFIG = """\
[look]
title = "{title}"
logo = "logo.png"
[boards]
mastermind = ["château"]
[kiosk]
games = ["mastermind"]
idle_seconds = 9000
"""


class Pi(Guest):
    def __init__(self, root, name):
        super().__init__(image.disk_of(root))
        self.card, self.qemu = pi_os.BootPartition(name), None

    def start(self):
        """With no network, until one is plugged in."""
        if self.qemu:
            self.cut_power()  # a test that failed has left it running
        self.last_status = self.card.read("pegbox/reports/status.txt")
        drive = ["-drive", f"file={self.card.path},format=raw,if=virtio,cache=unsafe"]
        self.switch_on("systemd.journald.forward_to_console=1", [*drive, *pi_os.network()])

    def status(self):
        return self.card.read("pegbox/reports/status.txt").decode("utf-8-sig")

    def wait_for_reports(self):
        """Those of this boot, of which status.txt is the last."""
        deadline = time.monotonic() + INSTALLING
        while (
            status := self.card.read("pegbox/reports/status.txt")
        ) == self.last_status or b"mend." not in status:
            assert time.monotonic() < deadline, status
            time.sleep(2)
        with (OUTPUT / "commands.log").open("a") as log:
            print(time.strftime("%X"), self.status(), file=log)
        return self.status()

    def table(self, name):
        data = self.card.read(f"pegbox/reports/{name}")
        assert data.startswith(BOM_UTF8)
        return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))

    def pin(self):
        return re.search(r"Staff PIN: ([1-8]{6})\r\n", self.status())[1]

    def put_exhibit(self, title, more=""):
        self.card.delete("pegbox/exhibit")
        self.card.copy_in(saved_on_windows(title, more), to="pegbox")

    def shows_exhibit(self, name, title):
        with twin(plain_exhibit(title)) as player:
            wanted = pygame.transform.rotate(player.picture(), 180)
        self.wait_for_screen(name, lambda screen: alike(screen, wanted))

    def win(self):
        assert self.press("OK").startswith("PLAY")
        assert self.press(*"1234", "OK").startswith("WON")


@contextmanager
def assembled(root, name):
    pi = Pi(root, name)
    try:
        yield pi
    finally:
        if pi.qemu:
            pi.cut_power()
        pi.disk.rename(OUTPUT / f"{name}-root.img")


def plain_exhibit(title, more=""):
    shutil.rmtree(EXHIBIT, ignore_errors=True)
    image.write(EXHIBIT / "config.toml", CONFIG.format(title=title) + more)
    image.write(EXHIBIT / "boards/mastermind/Château.txt", "secret=1234\n")
    shutil.copy(image.REPOSITORY / "docs/images/games.png", EXHIBIT / "logo.png")
    return EXHIBIT


def saved_on_windows(title, more):
    """In Notepad's ANSI, with capitals of its own, and having been on a Mac as well."""
    config = plain_exhibit(title, more) / "config.toml"
    config.write_bytes(config.read_text().replace("\n", "\r\n").encode("cp1252"))
    for name, saved in (("config.toml", "Config.toml"), ("logo.png", "LOGO.PNG"), ("boards", "Boards")):
        (EXHIBIT / name).rename(EXHIBIT / saved)
    (EXHIBIT / "Boards/mastermind/._Château.txt").write_bytes(b"\0\5\x16\7")
    return EXHIBIT


def switch_off(pi, monkeypatch):
    """From the launcher, as staff do."""
    monkeypatch.setenv("PEGBOX_SWITCH_OFF", str(OUTPUT / "switch-off"))
    with twin(plain_exhibit("Any", f'pin = "{pi.pin()}"')) as player:
        for _ in range(5):
            pi.panel.send("PEG PRESS MENU")
            time.sleep(0.4)
        pi.press(*pi.pin(), "OK")
        player.press(*["MENU"] * 5, *pi.pin(), "OK")
        for name in ("staff", "question"):
            time.sleep(3)
            pi.screen(name)
            pi.tap(*upside_down(centre(player, "Switch off")))
            player.tap("Switch off")
    assert pi.qemu.wait(PATIENCE) == 0


@pytest.fixture(scope="class")
def pi(bundle):
    with assembled(pi_os.fresh_root(pi_os.bare_lite(), wizard=True), "card") as pi:
        pi.card.unzip(CARD_ZIP)
        yield pi


class TestANewCard:
    def test_with_no_network_it_says_so_on_the_screen_and_on_the_card(self, pi):
        pi.put_exhibit("Musée", MACHINE)
        pi.start()
        pi.wait_for_words("Waiting for a network")
        pi.screen("waiting")
        assert "Waiting for a network" in pi.status()

    def test_it_carries_on_when_one_is_plugged_in_and_loses_its_power_in_dpkg(self, pi):
        pi.plug_in_network()
        pi.wait_for_words("Unpacking libllvm", INSTALLING)
        pi.screen("installing")
        pi.cut_power()

    def test_it_carries_on_and_loses_its_power_in_pip(self, pi):
        pi.start()
        pi.plug_in_network()
        pi.wait_for_words("Installing Pegbox.", INSTALLING)
        time.sleep(40)  # the kernel has written some of it by then
        pi.cut_power()

    def test_it_carries_on_with_no_network_and_shows_the_exhibit(self, pi):
        pi.start()
        status = pi.wait_for_reports()
        pi.shows_exhibit("installed", "Musée")
        assert status.startswith(f"Pegbox {__version__}\r\nWritten 20")
        assert "Nothing to mend" in status
        assert re.search("EES?T", status)  # so Imager's own user-data has done its work too
        pi.first_pin = pi.pin()

    def test_play_writes_nothing_to_the_boot_partition(self, pi):
        before = pi.card.path.stat().st_mtime_ns
        pi.win()
        time.sleep(3)
        pi.screen("won")
        with twin(plain_exhibit("Any")) as player:
            player.press("OK", *"1234", "OK")
            pi.tap(*upside_down(centre(player, "Finished")))
        pi.shows("IDLE")
        time.sleep(40)
        assert pi.card.path.stat().st_mtime_ns == before

    def test_switch_off_leaves_fresh_reports_on_a_clean_partition(self, pi, monkeypatch):
        assert pi.table("scores.csv") == []
        switch_off(pi, monkeypatch)
        run("fsck.vfat", "-n", pi.card.path)
        assert pi.card.names("pegbox/reports") == REPORTS
        [score], [day] = pi.table("scores.csv"), pi.table("usage.csv")
        assert (score["board"], day["visits"], day["won"]) == ("château", "1", "1")
        (OUTPUT / "backup.db").write_bytes(pi.card.read("pegbox/reports/backup.db"))
        with closing(sqlite3.connect(OUTPUT / "backup.db")) as backup:
            assert backup.execute("SELECT board FROM scores").fetchall() == [("château",)]
        assert "Nothing to mend" in pi.status()

    def test_a_change_that_loses_its_power_is_taken_at_the_next_boot(self, pi):
        pi.put_exhibit("Harbour")
        pi.start()
        pi.wait_for_words("Checking the new exhibit")
        pi.cut_power()
        pi.start()
        assert "Took the new exhibit" in pi.wait_for_reports()
        pi.shows_exhibit("changed", "Harbour")  # still upside down, and with the panel
        assert pi.pin() == pi.first_pin
        pi.cut_power()

    def test_a_broken_exhibit_is_named_and_the_working_one_stays(self, pi):
        pi.put_exhibit("Broken", "idle_second = 5\n")
        pi.start()
        pi.wait_for_words("has a mistake")
        pi.screen("mistake")
        status = pi.wait_for_reports()
        assert "pegbox/exhibit/config.toml, line 9: [kiosk] has no key 'idle_second'" in status
        pi.shows_exhibit("broken", "Harbour")
        pi.cut_power()
        pi.put_exhibit("Harbour")

    def test_a_bad_upgrade_is_rolled_back_even_after_a_power_cut(self, pi, bundle):
        pi.card.unzip(later.card(bundle, "98.0", later.FATAL_BUG))
        pi.start()
        pi.wait_for_words("Upgrading to Pegbox 98.0")
        pi.wait_for_words("Starting the kiosk.", INSTALLING)
        time.sleep(3)
        pi.cut_power()
        pi.start()
        pi.wait_for_words("The upgrade failed", INSTALLING)
        pi.screen("upgrade-failed")
        assert f"The upgrade failed, so the kiosk stays on Pegbox {__version__}" in pi.wait_for_reports()
        pi.shows_exhibit("rolled-back", "Harbour")
        assert len(pi.table("scores.csv")) == 1
        pi.cut_power()

    def test_a_newer_zip_over_the_old_ones_upgrades_it(self, pi, bundle):
        pi.card.unzip(later.card(bundle, "99.0"))
        pi.start()
        assert pi.wait_for_reports().startswith("Pegbox 99.0\r\n")
        pi.shows_exhibit("upgraded", "Harbour")
        assert (len(pi.table("scores.csv")), pi.pin()) == (1, pi.first_pin)
        pi.cut_power()
        (OUTPUT / "old-card").mkdir()
        for folder in ("exhibit", "reports"):
            pi.card.copy_out(f"pegbox/{folder}", OUTPUT / "old-card")


def test_a_replaced_card_gets_the_figures_and_the_old_machines_settings(bundle):
    with assembled(pi_os.fresh_root(pi_os.bare_lite(), wizard=False), "replaced") as pi:
        pi.card.unzip(CARD_ZIP)
        pi.card.copy_in(*(OUTPUT / "old-card").iterdir(), to="pegbox")
        old = pi.pin(), pi.table("scores.csv"), pi.table("usage.csv")
        pi.start()
        pi.plug_in_network()
        assert "Restored backup.db" in pi.wait_for_reports()
        pi.shows_exhibit("replaced", "Harbour")
        assert (pi.pin(), pi.table("scores.csv"), pi.table("usage.csv")) == old
        assert pi.card.names("pegbox/reports") == REPORTS


def test_the_zip_takes_over_a_1_1_kiosk_which_keeps_its_own_data_and_another_cards_backup(bundle):
    root = pi_os.fresh_root(image.release_root(image.RELEASE_1_1, pi_os.bare_lite()), wizard=False)
    shutil.copytree(plain_exhibit("Old", MACHINE), root / "etc/pegbox", dirs_exist_ok=True)
    with assembled(root, "taken-over") as pi:
        pi.start()
        pi.shows("IDLE")
        pi.win()
        time.sleep(40)  # for the kernel to write what cloud-init remembers of its first boot
        pi.cut_power()
        pi.card.unzip(CARD_ZIP)
        pi.card.copy_in(OUTPUT / "old-card/reports", to="pegbox")
        other_pin, other_scores = pi.pin(), pi.table("scores.csv")
        pi.start()
        status = pi.wait_for_reports()
        pi.shows_exhibit("taken-over", "Old")
        assert status.startswith(f"Pegbox {__version__}\r\n")
        assert all(fact in status for fact in ("Upgraded", "dropped", "packaged", "backup-2.db"))
        assert len(pi.table("scores.csv")) == 1
        assert pi.table("scores.csv") != other_scores and pi.pin() != other_pin
        assert (
            pi.card.read("pegbox/reports/backup.db") == (OUTPUT / "old-card/reports/backup.db").read_bytes()
        )
