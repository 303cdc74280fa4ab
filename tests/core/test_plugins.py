"""Finding plugins, and containing those that do not load."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pegbox.core import crashes, guard
from tests.support.command import pegbox, pegbox_json
from tests.support.counter import SOURCE, write_plugin
from tests.support.process import Pegbox
from tests.support.systems import WINDOWS, windows_lacks

BUNDLED = ["mastermind", "eptaxia", "codemaker"]
FAULTS = {
    "import missing_thing": "No module named 'missing_thing'",
    "def (": "SyntaxError",
    "sys.exit(0)": "SystemExit",
    "Counter.traits = Traits(ladder=('easy',))": "not the id of a preset",
    "Counter.options = (Option('n', 'N', low=1, high=3, default=2, names=('a',)),)": "a name for each value",
    "del pegbox_render": "pegbox_render is missing",
    "@hookimpl\ndef pegbox_rule(): pass": "Did you mean 'pegbox_rules'",
    "@hookimpl\ndef pegbox_input(view): pass": "takes no arguments",
    "@hookimpl\ndef pegbox_rules(): return Counter": "write Counter()",
    "@hookimpl\ndef pegbox_rules(): return 7": "must be Rules, not int",
    "@hookimpl\ndef pegbox_render(): return 7": "must return a function",
    "@hookimpl\nasync def pegbox_event(event): pass": "pegbox_event would never run",
    "@hookimpl\ndef pegbox_event(event): yield": "pegbox_event would never run",
    "del Counter.title": "needs a title",
    "Counter.order = 'first'": "Rules.order must be int",
    "Counter.presets = (Preset('big', 'Big', options={'size': 9}),)": "no Option allows",
    "Counter.options = (Option('n', 'N', low=3, high=1, default=2),)": "low <= default <= high",
    "Counter.demo = Demo('goal=1', 'up')": "Demo.moves must be tuple",
}
if not WINDOWS:  # which lacks the interval timer that stops them
    FAULTS |= dict.fromkeys(("while True: pass", "time.sleep(5)"), "more than 5 seconds")


def errors(*flags):
    return {game["id"]: game["error"] for game in pegbox_json("list", *flags)}


def install(folder, package, group, name, source=SOURCE):
    (folder / f"{package}-1.0.dist-info").mkdir()
    (folder / f"{package}-1.0.dist-info" / "entry_points.txt").write_text(f"[{group}]\n{name} = {package}\n")
    (folder / f"{package}-1.0.dist-info" / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
    (folder / f"{package}.py").write_text(source)


def test_each_broken_plugin_is_unavailable_with_its_reason_and_the_others_load(private_home):
    folder = private_home / "config" / "pegbox" / "plugins"
    for number, fault in enumerate(FAULTS):
        write_plugin(folder, fault, f"bad{number}")
    write_plugin(folder, "print('noise on stdout')", "good")
    found = errors()
    assert [name for name, error in found.items() if error is None] == [*BUNDLED, "good"]
    for number, reason in enumerate(FAULTS.values()):
        assert reason in found[f"bad{number}"]


def test_installed_plugins_duplicates_and_other_api_versions(tmp_path, monkeypatch):
    install(tmp_path, "fine", "pegbox.v1", "counter")
    install(tmp_path, "future", "pegbox.v2", "later", "raise SystemExit")
    install(tmp_path, "a_copy", "pegbox.v1", "eptaxia")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    games = pegbox_json("list", "--plugin", write_plugin(tmp_path / "loose", name="mastermind"))
    assert [game["title"] for game in games if game["error"] is None] == [
        "Mastermind",
        "Eptaxia",
        "Codemaker",
        "Counter",
    ]
    broken = {game["id"]: game["error"] for game in games if game["error"]}
    assert (
        "pegbox.v2" in broken["later"]
        and "same id" in broken["eptaxia"]
        and "same id" in broken["mastermind"]
    )


def test_an_authors_file_wins_over_its_installed_copy(tmp_path, monkeypatch):
    install(tmp_path, "fine", "pegbox.v1", "counter")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    file = write_plugin(tmp_path / "source")
    assert [game["error"] for game in pegbox_json("list", "--plugin", file)] == [None] * 4
    write_plugin(tmp_path / "source", "Counter.title = 'Edited'")
    assert [game["title"] for game in pegbox_json("list", "--plugin", file)][3] == "Edited"
    assert pegbox("check", file).returncode == 0
    assert "same id" in pegbox("check", write_plugin(tmp_path / "source", name="eptaxia")).stdout


def test_a_zipped_package_is_found(tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    install(tmp_path / "files", "zipped", "pegbox.v1", "counter")
    monkeypatch.setenv(
        "PYTHONPATH", shutil.make_archive(tmp_path / "plugin", "zip", tmp_path / "files"), os.pathsep
    )
    assert errors()["counter"] is None
    assert pegbox("replay", "counter", "--puzzle", "goal=1", "up", "--language", "fr").returncode == 0


def test_a_slip_in_another_packages_entry_points_costs_no_game(tmp_path, monkeypatch):
    install(tmp_path, "sloppy", "console_scripts]\nno equals sign\n[other", "tool")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    assert errors() == dict.fromkeys(BUNDLED)


def test_a_stall_while_loading_is_not_the_plugins_fault(tmp_path):
    windows_lacks("the interval timer that stops a slow plugin")
    plugin = write_plugin(tmp_path, "import signal; os.kill(os.getpid(), signal.SIGSTOP); time.sleep(0.3)")
    command = [sys.executable, "-m", "pegbox", "list", "--plugin", plugin]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        os.waitpid(process.pid, os.WUNTRACED)
        time.sleep(5.5)
        process.send_signal(signal.SIGCONT)
        assert "unavailable" not in process.communicate()[0]


def test_a_plugins_thread_blocks_neither_a_command_nor_sigterm(tmp_path):
    plugin = write_plugin(
        tmp_path, "import threading; threading.Thread(target=time.sleep, args=[999]).start()"
    )
    assert "Counter" in pegbox("list", "--plugin", plugin).stdout
    with Pegbox(tmp_path, "play", plugin) as box:
        assert box.terminate() == 0
    with Pegbox(tmp_path, "play", plugin) as box:
        box.press("MENU", *["RIGHT"] * 6, "OK")
        assert box.process.wait(30) == 0


def test_a_plugin_that_kills_the_process_twice_is_set_aside_until_told(tmp_path):
    flags = ("--plugin", write_plugin(tmp_path, "os._exit(9)"), "--data", tmp_path / "data")
    assert [pegbox("list", *flags).returncode for _ in range(2)] == [9, 9]
    found = errors(*flags)
    assert "set aside" in found["counter"] and found["mastermind"] is None
    Path(errors(*flags)["counter"].rpartition("delete ")[2]).unlink()
    assert pegbox("list", *flags).returncode == 9


def test_so_is_one_that_dies_painting_its_card(tmp_path):
    flags = ("--plugin", write_plugin(tmp_path, "def paint(*_): os.kill(os.getpid(), 9)"))
    assert [pegbox(*flags, "--data", tmp_path / "data").returncode for _ in range(2)] == [
        9 if WINDOWS else -9
    ] * 2
    with Pegbox(tmp_path, *flags) as box:
        assert box.play("OK") == "PLAY 123456 -"
    assert "set aside" in box.log


def test_crashes_must_be_in_a_row(tmp_path):
    flags = ("--plugin", tmp_path / "pegbox_counter.py", "--data", tmp_path / "data")
    write_plugin(tmp_path, "if os.environ['DIE']: os._exit(9)")
    for die in ("yes", "", "yes", ""):
        done = pegbox("list", *flags, env=os.environ | {"DIE": die})
    assert done.returncode == 0 and "set aside" not in done.stdout


def test_a_power_cut_is_not_the_plugins_fault(tmp_path, monkeypatch):
    flags = ("--plugin", write_plugin(tmp_path, "os._exit(9)"), "--data", tmp_path)
    assert [pegbox("list", *flags).returncode for _ in range(2)] == [9, 9]
    monkeypatch.setattr(crashes, "_boot_id", lambda: "another-boot")
    assert crashes.Crashes(tmp_path).why_set_aside("counter", list) == ""


@pytest.mark.parametrize("step", ["load", "card"])
def test_copies_in_the_middle_of_a_step_are_not_crashes(tmp_path, step):
    windows_lacks("/proc, which tells a running copy from one that has crashed")
    with crashes.Crashes(tmp_path).watch("counter", step), crashes.Crashes(tmp_path).watch("counter", step):
        assert crashes.Crashes(tmp_path).why_set_aside("counter", list) == ""


def test_work_counts_against_the_limit_however_late_the_ticks_come(monkeypatch):
    windows_lacks("the interval timer that stops a slow plugin")
    monkeypatch.setattr(guard, "_TICK", 0.002)
    monkeypatch.setattr(guard, "TIME_LIMIT", 0.02)
    with pytest.raises(guard.PluginFault, match="ran for more than"):
        guard.guarded("work", lambda: [hashlib.pbkdf2_hmac("sha256", b"", b"", 10**6) for _ in range(2)])
