"""The card's own logic, on a kiosk that is made of folders. tests/deploy/guest shows it on a real system."""

import os
import re
import shutil
import subprocess
import sys
import unicodedata
from codecs import BOM_UTF8
from pathlib import Path
from zipfile import ZipFile

import pytest

from deploy import bundle
from pegbox import __version__
from pegbox.config.reader import load
from pegbox.testing import Player
from tests.support.command import pegbox
from tests.support.systems import skip_on_windows

pytestmark = skip_on_windows("the Unix shell and users of a kiosk")

REPOSITORY = Path(__file__).parents[2]
SAMPLE = REPOSITORY / "deploy/exhibit"
STAND_INS = {
    "runuser": 'shift 3; exec "$@"',
    "systemctl": 'echo "$@" >>"$PEGBOX_ROOT/systemctl.log"',
    "sync": "",
    "umount": "",
    "mount": "",
}
# Nobody reads the screen here, so nothing waits for that.
RUN = "import runpy, sys, time; time.sleep = lambda _: 0; runpy.run_module(sys.argv.pop(1), None, '__main__')"
# Ends with the next of the statuses that the test has listed, and installs if that is 0.
INSTALLER = """
cd "$PEGBOX_ROOT"
status=$(head -n 1 statuses); sed -i 1d statuses
echo "-> Installing Pegbox."
[ "$status" = 0 ] || { echo "pip: no luck"; exit "$status"; }
site=opt/pegbox/current/lib/python3.13/site-packages
rm -rf $site; mkdir -p $site/pegbox-VERSION.dist-info
"""


class Kiosk:
    def __init__(self, root):
        self.root, self.card = root, root / "boot/firmware/pegbox"
        self.home, self.data = root / "etc/pegbox", root / "var/lib/pegbox"
        self.exhibit, self.reports = self.card / "exhibit", self.card / "reports"
        for folder in (self.card, self.data, "opt/pegbox", "var/lib/pegbox-card", "run/pegbox-card"):
            (root / folder).mkdir(parents=True)
        write(self.home / "config.toml", (REPOSITORY / "deploy/config.toml").read_text())
        write(root / "dev/tty1", "")
        for name, body in STAND_INS.items():
            write(root / "bin" / name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def run(self, module, *words):
        for name in ("dev/tty1", "systemctl.log"):
            write(self.root / name, "")
        variables = {"PEGBOX_ROOT": str(self.root), "PATH": f"{self.root}/bin:{os.environ['PATH']}"}
        command = [sys.executable, "-c", RUN, f"deploy.{module}", *map(str, words)]
        done = subprocess.run(
            command, cwd=REPOSITORY, env=os.environ | variables, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done

    def start(self, module="card.changes", *words):
        """Returns what this boot has to say in status.txt."""
        notes = write(self.root / "run/pegbox-card/notes", "")
        assert self.run(module, *words).returncode == 0
        return notes.read_text()

    def report(self):
        assert self.run("card.reports").returncode == 0
        return self.status()

    def status(self):
        return (self.reports / "status.txt").read_text("utf-8-sig")

    def settings(self):
        settings, problems = load(self.home / "config.toml", required=True)
        assert problems == []
        return settings

    def win(self):
        with Player("mastermind", puzzle="secret=1234", data=self.data) as player:
            player.press(*"1234", "OK")

    def unzip(self, version, *statuses):
        write(self.card / "program/SHA256SUMS", f"00  wheels/pegbox-{version}-py3-none-any.whl\n")
        write(self.card / "program/deploy/install.sh", INSTALLER.replace("VERSION", version))
        write(self.root / "statuses", "".join(f"{status}\n" for status in statuses))

    def seen(self, name):
        return " ".join((self.root / name).read_text().split())


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def kiosk(tmp_path):
    return Kiosk(tmp_path / "kiosk")


def test_the_zip_has_the_cards_layout_and_nothing_of_the_owners(tmp_path):
    shutil.copytree(REPOSITORY / "deploy", tmp_path / "bundle/deploy")
    bundle.write_card(tmp_path / "bundle", tmp_path / "card.zip")
    with ZipFile(tmp_path / "card.zip") as card:
        tops = {"/".join(name.split("/")[:2]) for name in card.namelist()}
        hook = card.read("vendor-data").decode()
        assert tops == {"vendor-data", "pegbox/README.txt", "pegbox/program", "pegbox/sample-exhibit"}
        assert hook.startswith("#cloud-boothook\n")
        assert re.search(r"sh /boot/firmware/(\S+)", hook)[1] in card.namelist()


def test_the_install_needs_no_pegbox_to_start():
    subprocess.run([sys.executable, "-S", "-c", "import deploy.card.__main__"], cwd=REPOSITORY, check=True)


def test_an_install_waits_for_a_network_and_is_done_once(kiosk):
    kiosk.unzip("7.1", 3, 3, 0)
    assert "Installed" in kiosk.start("card", "boot")
    assert "Waiting for a network" in kiosk.seen("dev/tty1")
    assert kiosk.seen("systemctl.log").endswith("start pegbox")
    assert kiosk.start("card", "boot") == ""
    assert "stop" not in kiosk.seen("systemctl.log")
    kiosk.start("card", "shutdown")
    assert "Do not pull the plug" in kiosk.seen("dev/tty1")


def test_a_failed_install_says_why_and_is_tried_again(kiosk):
    kiosk.unzip("7.1", 1, 0)
    kiosk.start("card", "boot")
    for text in (kiosk.status(), kiosk.seen("dev/tty1")):
        assert "could not be installed" in text and "pip: no luck" in text
    assert "Installed" in kiosk.start("card", "boot")


def test_a_bad_upgrade_is_given_up_an_older_zip_is_left_and_a_newer_one_is_taken(kiosk):
    kiosk.unzip("7.9", 0)
    kiosk.start("card", "boot")
    kiosk.unzip("7.10", 2, 3, 1, 1, 0)  # the first is a refusal, which is no try
    for _ in range(4):
        assert "stays on Pegbox 7.9" in kiosk.start("card", "boot")
        assert kiosk.seen("systemctl.log").endswith("start pegbox")
    assert "no longer tried" in kiosk.start("card", "boot")
    kiosk.unzip("7.2", 0)
    assert "older" in kiosk.start("card", "boot")
    kiosk.unzip("7.11", 0)
    kiosk.start("card", "boot")
    assert re.match(r"Pegbox 7.11\nWritten 20.*\n\nUpgraded", kiosk.status())


def test_an_exhibit_is_taken_once_and_the_machine_keeps_its_settings(kiosk):
    old = '[display]\nrotate = 90\n[touch]\nflip_x = true\nflip_y = true\n[panel]\nport = "/dev/x"\n'
    write(kiosk.home / "config.toml", old + '[sound]\ndevice = "USB"\nvolume = 5\n[kiosk]\npin = "1234"\n')
    before = contents(kiosk.home)
    shutil.copytree(SAMPLE, kiosk.exhibit)
    write(kiosk.exhibit / "boards/eptaxia/Level.xsb", "which is only warned of")
    write(kiosk.exhibit / "config.toml", (SAMPLE / "config.toml").read_text() + "[touch]\nFlip-X = false\n")
    assert "Took" in kiosk.start()
    now = kiosk.settings()
    assert (now.look.title, now.sound.volume, now.touch.flip_x) == ("Harbour Puzzles", 70, False)
    kept = now.display.rotate, now.touch.flip_y, now.panel.port, now.sound.device, now.kiosk.pin
    assert kept == (90, True, "/dev/x", "USB", "1234")
    assert contents(kiosk.root / "etc/pegbox.before") == before

    write(kiosk.home / "config.toml", 'look.title = "Changed over SSH"\nkiosk.pin = "1234"\n')
    write(kiosk.exhibit / ".DS_Store", "a Mac has looked at it")
    assert (kiosk.start(), kiosk.seen("systemctl.log")) == ("", "")
    assert kiosk.settings().look.title == "Changed over SSH"


def test_a_new_card_gets_a_random_pin_which_an_exhibits_own_replaces(kiosk, tmp_path):
    other = Kiosk(tmp_path / "other")
    pins = [(one.start(), one.settings().kiosk.pin)[1] for one in (kiosk, kiosk, other)]
    assert re.fullmatch("[1-8]{6}", pins[0]) and pins[0] == pins[1] != pins[2]
    assert f"Staff PIN: {pins[0]}\n" in kiosk.report()
    write(kiosk.exhibit / "config.toml", "[kiosk]\npin = 8765\n")
    kiosk.start()
    assert kiosk.settings().kiosk.pin == "8765"


def test_a_folder_saved_on_windows_or_a_mac_is_taken(kiosk):
    folder = kiosk.exhibit / "My exhibit"
    config = '[look]\r\ntitle = "Musée"\r\nlogo = "art\\é.svg"\r\n[boards]\r\neptaxia = ["île"]\r\n'
    write(folder / "CONFIG.TOML", config, "utf-16")
    write(folder / unicodedata.normalize("NFD", "Art/É.SVG"), (SAMPLE / "logo.svg").read_text())
    write(folder / unicodedata.normalize("NFD", "BOARDS/Eptaxia/Île.TXT"), "####\r\n" * 3, "utf-8-sig")
    write(folder / "Locale/EN.PO", (SAMPLE / "locale/en.po").read_text())
    write(folder / "Plugins/Mine.PY", "from pegbox_eptaxia import pegbox_input, pegbox_render, pegbox_rules")
    for litter in ("../Thumbs.db", "._CONFIG.TOML", "BOARDS/Eptaxia/desktop.ini", "Plugins/._Mine.PY"):
        write(folder / litter, "\0\5\x16\7")
    assert "Took" in kiosk.start()
    assert kiosk.settings().look.title == "Musée"
    names = {unicodedata.normalize("NFC", name) for name in contents(kiosk.home)}
    assert names == {"config.toml", "art/é.svg", "boards/Eptaxia/Île.TXT", "locale/EN.PO", "plugins/Mine.py"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"config.toml": "\n[look]\ntitel = 'x'"}, "\npegbox/exhibit/config.toml, line 3: .*'title'"),
        ({"config.toml": "kiosk.games = ['eptaxa']"}, "no game 'eptaxa'"),
        ({"config.toml": "", "boards/eptaxia/Box.txt": "###\n" * 3}, "exhibit/boards/eptaxia/Box.txt"),
        ({"config.toml": "", "plugins/bad.py": "import nothing"}, "bad: .*'nothing'"),
        ({"config.toml": "", "plugins/bad.py": "import os; os._exit(9)"}, "crashed.*plugin"),
        ({"config.toml.txt": ""}, r"Take the \.txt"),
        ({"boards/eptaxia/Box.txt": ""}, "has no config.toml"),
        ({"config.toml": "", "Config.toml": ""}, "same name"),
        ({"config.toml": "", "Ch?teau.txt": ""}, "letters that cannot be read"),
        ({f"{number}.txt": "" for number in range(2001)}, "over 2000 files"),
    ],
)
def test_a_broken_exhibit_is_named_and_changes_nothing(kiosk, files, words):
    write(kiosk.home / "config.toml", "kiosk.pin = '1234'")
    before = contents(kiosk.root / "etc")
    for name, text in files.items():
        write(kiosk.exhibit / name, text)
    assert re.search(words, kiosk.start())
    assert "has a mistake" in kiosk.seen("dev/tty1") and not re.search(words, kiosk.seen("dev/tty1"))
    assert contents(kiosk.root / "etc") == before


@pytest.mark.parametrize(("syncs", "title"), [(1, "Pegbox"), (2, "New")])
def test_a_kill_on_either_side_of_the_change_leaves_a_whole_exhibit(kiosk, syncs, title):
    write(kiosk.exhibit / "config.toml", "look.title = 'New'")
    write(
        kiosk.root / "bin/sync",
        f'#!/bin/sh\necho >>"$0.log"; [ $(wc -l <"$0.log") != {syncs} ] || kill -9 $PPID',
    )
    assert kiosk.run("card.changes").returncode == -9
    assert kiosk.settings().look.title == title
    assert "Took" in kiosk.start()
    before = load(kiosk.root / "etc/pegbox.before/config.toml", required=True)[0]
    assert (before.look.title, kiosk.settings().look.title) == ("Pegbox", "New")


def test_the_command_takes_a_folder_goes_back_and_refuses_a_broken_one(kiosk, tmp_path):
    assert kiosk.run("card.exhibit", SAMPLE).returncode == 0
    assert kiosk.seen("systemctl.log") == "try-restart --no-block pegbox"
    assert "already" in kiosk.run("card.exhibit", SAMPLE).stdout
    assert kiosk.run("card.exhibit", kiosk.root / "etc/pegbox.before").returncode == 0
    config = write(tmp_path / "broken/config.toml", "[look]\nlogo = 'gone.png'")
    done = kiosk.run("card.exhibit", config.parent)
    assert (done.returncode, kiosk.settings().look.title) == (2, "Pegbox")
    assert done.stderr.startswith(f"pegbox-kiosk: {config}: [look] logo")


def test_the_reports_are_the_commands_own_files_and_a_failed_one_leaves_the_last(kiosk, tmp_path):
    kiosk.win()
    write(kiosk.home / "boards/eptaxia/Level.xsb", "#")
    status = kiosk.report()
    assert "Level.xsb" in status  # a warning
    assert status.startswith(f"Pegbox {__version__}\nWritten 20") and "ok    plugins" in status
    first = contents(kiosk.reports)
    assert set(first) == {"status.txt", "usage.csv", "scores.csv", "backup.db"}
    assert first["status.txt"].startswith(BOM_UTF8) and b"\r\n" in first["status.txt"]
    for name, words in {"usage.csv": ["usage", "--by", "day"], "scores.csv": ["scores"]}.items():
        pegbox(*words, "--csv", "--output", tmp_path / name, "--data", kiosk.data, check=True)
        assert first[name] == (tmp_path / name).read_bytes()

    write(kiosk.data / "pegbox.db", "damaged" * 1000)
    assert kiosk.start() == ""
    assert kiosk.report().count("was not written this time") == 3
    assert contents(kiosk.reports) | {"status.txt": first["status.txt"]} == first


@pytest.fixture(scope="module")
def old_reports(tmp_path_factory):
    old = Kiosk(tmp_path_factory.mktemp("old"))
    write(old.home / "config.toml", "[display]\nrotate = 270\n[touch]\nflip_x = true\n[kiosk]\npin = 4444\n")
    shutil.copy(REPOSITORY / "tests/data/format-3.db", old.data / "pegbox.db")
    old.report()
    return old.reports


def test_a_new_card_restores_the_figures_and_the_settings_under_the_exhibits_own(kiosk, old_reports):
    write(kiosk.exhibit / "config.toml", "[kiosk]\npin = 5555\n")
    kiosk.start()  # once without them, as when the owner forgot
    shutil.copytree(old_reports, kiosk.reports)
    assert "Restored" in kiosk.start()
    settings = kiosk.settings()
    assert (settings.display.rotate, settings.touch.flip_x, settings.kiosk.pin) == (270, True, "5555")
    kiosk.report()
    old, new = contents(old_reports), contents(kiosk.reports)
    assert (set(new), new["scores.csv"], new["usage.csv"]) == (set(old), old["scores.csv"], old["usage.csv"])
    assert new["backup.db"] != old["backup.db"]
    assert kiosk.start() == ""

    shutil.rmtree(kiosk.data)
    kiosk.data.mkdir()
    assert "Restored" in kiosk.start()  # its own backup, which an empty one would otherwise replace


def test_a_kiosk_with_figures_neither_restores_nor_replaces_another_backup(kiosk, old_reports):
    kiosk.win()
    shutil.copytree(old_reports, kiosk.reports)
    assert (kiosk.start(), kiosk.settings().display.rotate) == ("", 0)
    for _ in range(2):
        assert "this kiosk's backup is backup-2.db" in kiosk.report()
    assert sorted(file.name for file in kiosk.reports.glob("backup*")) == ["backup-2.db", "backup.db"]
    assert contents(kiosk.reports)["backup.db"] == contents(old_reports)["backup.db"]


def test_a_backup_that_cannot_be_restored_is_named_and_kept(kiosk, old_reports):
    half = contents(old_reports)["backup.db"][:9000]
    write(kiosk.reports / "backup.db", "").write_bytes(half)
    assert re.match("backup.db was not restored.\n.*damaged", kiosk.start())
    kiosk.win()
    kiosk.report()
    assert contents(kiosk.reports)["backup.db"] == half
