"""An author's way: the tutorial, the scaffold, and installing beside a built wheel."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import pegbox

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, timeout=600)
    if "Retrying" in done.stderr and "No matching distribution" in done.stderr:
        pytest.skip("needs a package index")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_tutorial(tmp_path):
    page = (ROOT / "docs" / "plugins.md").read_text()
    *game, test = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "pegbox_towers.py").write_text("\n\n".join(game))
    (tmp_path / "test_towers.py").write_text(test)
    assert "1 passed" in run(sys.executable, "-m", "pytest", cwd=tmp_path)
    commands = re.findall(r"^pegbox ((?:check|replay) pegbox_towers.*)", page, re.MULTILINE)
    assert [pegbox(*command.split(), cwd=tmp_path).returncode for command in commands] == [0, 0]


def test_the_scaffold_comes_with_passing_tests(tmp_path):
    assert pegbox("new", "two_words", cwd=tmp_path).returncode == 0
    assert "2 passed" in run(sys.executable, "-m", "pytest", cwd=tmp_path / "pegbox-two_words")


def test_a_scaffold_installs_beside_the_wheel_and_is_listed_checked_and_won(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python, command = tmp_path / "venv/bin/python", tmp_path / "venv/bin/pegbox"
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(python, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    run(python, "-m", "pip", "install", "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl"), cwd=tmp_path)
    assert list(tmp_path.glob("venv/lib/*/site-packages/pegbox/py.typed"))
    run(command, "new", "lamps", cwd=tmp_path)
    run(python, "-m", "pip", "install", "./pegbox-lamps", cwd=tmp_path)
    games = json.loads(run(command, "list", "--json", cwd=tmp_path))
    assert {game["id"]: game["error"] for game in games} == dict.fromkeys(
        ["mastermind", "eptaxia", "codemaker", "lamps"]
    )
    assert "all checks pass" in run(command, "check", "lamps", cwd=tmp_path)
    win = """
from pegbox.testing import Player
for game in ("lamps", "mastermind", "eptaxia"):
    with Player(game) as player:
        player.press(*["HINT"] * 98)
        print(player.status.phase)
"""
    assert run(python, "-c", win, cwd=tmp_path).split() == ["won"] * 3
