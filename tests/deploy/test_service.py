"""The unit, the udev rules and the starting config. tests/deploy/guest runs them for real."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pegbox.config import reader as config
from pegbox.config.settings import READERS, KioskSettings, Settings
from pegbox.core.guard import TIME_LIMIT
from pegbox_eptaxia.rules import Eptaxia
from pegbox_mastermind.rules import Mastermind
from tests.support.systems import windows_lacks

DEPLOY = Path(__file__).parents[2] / "deploy"
UNIT = (DEPLOY / "pegbox.service").read_text()
KEYS = dict(re.findall(r"^(\w+)=(.*)", UNIT, re.MULTILINE))


@pytest.fixture
def analyze(tmp_path):
    windows_lacks("systemd")
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs the systemd package")

    def analyze(*command, text=UNIT, also=()):
        unit = tmp_path / "pegbox.service"
        unit.write_text(text.replace("/opt/pegbox/current/bin/pegbox", sys.executable))  # it must exist
        others = [shutil.copy(DEPLOY / "system" / name, tmp_path) for name in also]
        return subprocess.run(["systemd-analyze", *command, unit, *others], capture_output=True, text=True)

    return analyze


def test_systemd_accepts_the_units(analyze):
    result = analyze(
        "verify", "--recursive-errors=no", also=[file.name for file in DEPLOY.glob("system/pegbox*")]
    )
    assert result.returncode == 0, result.stderr


def test_systemd_would_notice_a_misspelt_key(analyze):
    assert analyze("verify", "--recursive-errors=no", text=UNIT.replace("WatchdogSec", "Watchdog")).returncode


def test_the_unit_is_hardened(analyze):
    result = analyze("security", "--offline=yes", "--threshold=30")  # 3.0 of 10; lower is safer
    assert result.returncode == 0, result.stdout


def test_the_unit_has_nothing_that_is_known_to_break_sdl():
    assert not {"MemoryDenyWriteExecute", "PrivateDevices", "PrivateNetwork", "ProtectKernelTunables"} & {
        *KEYS
    }
    assert "AF_NETLINK" in KEYS["RestrictAddressFamilies"]


def test_switch_off_is_heard_where_the_kiosk_can_write():
    file = re.search("PEGBOX_SWITCH_OFF=(.*)", UNIT)[1]
    assert Path(file).parent == Path("/run", KEYS["RuntimeDirectory"])
    assert f"PathExists={file}\n" in (DEPLOY / "system/pegbox-switch-off.path").read_text()


def test_the_watchdog_outlasts_a_page_of_plugins_that_are_cut_off():
    assert int(KEYS["WatchdogSec"]) > 4 * TIME_LIMIT


def test_pegbox_kiosk_uses_the_services_own_files():
    flags = KEYS["ExecStart"].partition("--kiosk ")[2]
    assert flags == "--config /etc/pegbox/config.toml --data /var/lib/pegbox"
    assert flags in (DEPLOY / "pegbox-kiosk").read_text()


def test_the_starting_config_is_the_defaults_as_a_kiosk_with_a_list_of_boards():
    settings, problems = config.load(DEPLOY / "config.toml", required=True)
    assert (settings, problems) == (Settings(kiosk=KioskSettings(enabled=True), boards=settings.boards), [])


@pytest.mark.parametrize(("game", "rules"), [("mastermind", Mastermind), ("eptaxia", Eptaxia)])
def test_the_starting_config_offers_every_board_with_the_easiest_first(game, rules):
    boards = config.load(DEPLOY / "config.toml", required=True)[0].boards[game]
    assert tuple(boards[: len(rules.traits.ladder)]) == rules.traits.ladder
    assert set(boards) == {preset.id for preset in rules.presets} | {"custom"}


def test_the_manual_names_every_key():
    manual = (DEPLOY.parent / "docs/configuration.md").read_text()
    assert [key for keys in READERS.values() for key in keys if f"`{key}`" not in manual] == []
