import subprocess
import sys
import tomllib

import pytest

from pegbox import __version__
from tests.support.command import pegbox, pegbox_json
from tests.support.counter import write_plugin
from tests.support.systems import windows_lacks

HUGE = "9" * 100_000
BAD_INPUT = [
    (["lits"], "Did you mean 'list'"),
    (["--nonsense"], "pegbox --help"),
    (["play", "mastermid"], "Did you mean 'mastermind'"),
    (["play", HUGE], "Choose from: mastermind"),
    (["play", "a\nb"], "no game"),
    (["--preset", "junior"], "Name it"),
    (["play", "mastermind", "--preset", "clasic"], "Did you mean 'classic'"),
    (["play", "mastermind", "-o", "peg=3"], "Did you mean 'pegs'"),
    (["play", "mastermind", "-o", "pegs"], "KEY=VALUE"),
    (["play", "mastermind", "-o", f"pegs={HUGE}"], "from 2 to 6"),
    (["play", "mastermind", "-o", "colours=3", "-o", "repeats=no"], "at least 4 colours"),
    (["play", "mastermind", "--puzzle", "secret=1234", "--seed", "1"], "Leave out"),
    (["play", "mastermind", "--seed", HUGE], "whole number"),
    (["play", "eptaxia", "-o", "cols=4", "-o", "rows=4"], "4x4 board has no tour"),
    (["play", "eptaxia", "--preset", "heart", "-o", "cols=5"], "ready-made"),
    (["--size", "319x480"], "320 to 8192"),
    (["--size", "800x8193"], "320 to 8192"),
    (["--size", HUGE], "320 to 8192"),
    (["--rotate", "45"], "90"),
    (["--plugin", "nowhere.py"], "no such Python file"),
    (["--plugin", f"{HUGE}.py"], "9.py"),  # Python 3.14 calls it missing, and earlier ones too long
    (["--config", "nowhere.toml"], "does not exist"),
    (["scores", "eptaxa"], "Did you mean 'eptaxia'"),
    (["scores", "--remove", "7"], "no score 7"),
    (["scores", "--json", "--clear"], "not allowed"),
    (["panel", "watch"], "PORT"),
    (["check", "nothing"], "no game"),
    (["new", "My Game"], "lower-case"),
    (["new", "../out"], "lower-case"),
    (["new", "eptaxia"], "already a game"),
]


@pytest.mark.parametrize(("args", "words"), BAD_INPUT, ids=[" ".join(args)[:50] for args, _ in BAD_INPUT])
def test_bad_input_gets_one_line_and_changes_nothing(args, words, tmp_path, private_home):
    done = pegbox(*args, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr[:2000]
    assert words in done.stderr and len(done.stderr) < 450
    assert not list(tmp_path.iterdir()) and not list(private_home.rglob("*.db"))


def test_help_and_version():
    assert pegbox("--version").stdout == f"pegbox {__version__}\n"
    assert all(word in pegbox("--help").stdout for word in ("replay", "doctor", "--kiosk"))
    assert "--png" in pegbox("replay", "--help").stdout


def test_list():
    assert pegbox_json("list") == [
        {"id": name.lower(), "title": name, "error": None, "kind": "game"}
        for name in ("Mastermind", "Eptaxia", "Codemaker")
    ]


def test_with_no_screen_it_says_so(monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setenv("XDG_RUNTIME_DIR", "/nonexistent")
    done = pegbox()
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "pegbox replay --png" in done.stderr


def test_flags_override_the_config(tmp_path):
    (tmp_path / "c.toml").write_text('[display]\nrotate = 90\nsize = "480x320"\n')
    done = pegbox("config", "--config", tmp_path / "c.toml", "--rotate", "0", "--kiosk")
    found = tomllib.loads(done.stdout)
    assert (found["display"]["rotate"], found["display"]["size"], found["kiosk"]["enabled"]) == (
        0,
        "480x320",
        True,
    )


def test_new_refuses_an_existing_folder(tmp_path):
    (tmp_path / "pegbox-lamps").mkdir()
    done = pegbox("new", "lamps", cwd=tmp_path)
    assert done.returncode == 2 and "already exists" in done.stderr and not list(tmp_path.glob("*/*"))


def test_the_game_plays_without_posix_only_names():
    windows_lacks("the POSIX names that this takes away")
    code = """
import os, signal, socket, sys
os.supports_dir_fd.clear()  # as on Windows, or shutil itself would use O_NONBLOCK
import pygame, subprocess, platformdirs
for module in ("fcntl", "termios", "tty", "pty", "grp", "pwd", "resource"):
    sys.modules[module] = None
del signal.setitimer, signal.SIGALRM, socket.AF_UNIX, os.geteuid, os.openpty, os.O_NONBLOCK
from pegbox.testing import Player
sys.platform, os.environ["NOTIFY_SOCKET"] = "win32", "nowhere"
with Player("mastermind", puzzle="secret=12") as player:
    player.press(1, 2, "OK")
    assert player.status.phase == "won"
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("command", [["play"], ["replay", "--png", "unwritten.png"]])
def test_garbage_is_collected_again_once_a_command_is_loaded(tmp_path, command):
    plugin = write_plugin(
        tmp_path, "import gc, os\npaint = lambda canvas, view: os._exit(10 + gc.isenabled())"
    )
    assert pegbox(*command, plugin, "--puzzle", "goal=3", cwd=tmp_path).returncode == 11
