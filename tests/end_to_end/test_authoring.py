"""An author's way: the tutorial, the recipes, the scaffold, and installing beside a built wheel."""

import ast
import json
import re
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import polib
import pytest
from pygame import Vector2

from pegbox import Action
from pegbox.testing import Player, check
from tests.support.command import pegbox
from tests.support.counter import write_plugin
from tests.support.screen import centre
from tests.support.systems import WINDOWS

ROOT = Path(__file__).parents[2]
REST_OF_DICE = """
from pegbox import Action, Step, hookimpl

def paint(canvas, view):
    for rect, move in zip(canvas.grid(canvas.area, 2, 1), ("take", "pass")):
        canvas.button(rect, move, Action(move))

def handle(view, action):
    return Step(move=action.kind) if action.kind in ("take", "pass") else None

pegbox_rules = hookimpl(lambda: DiceWithLevels())
pegbox_render = hookimpl(lambda: paint)
pegbox_input = hookimpl(lambda: handle)
"""


def blocks(page, kind="python"):
    return re.findall(f"```{kind}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, timeout=600)
    if "Retrying" in done.stderr and "No matching distribution" in done.stderr:
        pytest.skip("needs a package index")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_tutorial(tmp_path):
    page = (ROOT / "docs" / "plugins.md").read_text()
    *game, test = blocks("plugins.md")
    (tmp_path / "pegbox_towers.py").write_text("\n\n".join(game))
    (tmp_path / "test_towers.py").write_text(test)
    assert "1 passed" in run(sys.executable, "-m", "pytest", cwd=tmp_path)
    commands = re.findall(r"^pegbox ((?:check|replay) pegbox_towers.*)", page, re.MULTILINE)
    assert [pegbox(*command.split(), cwd=tmp_path).returncode for command in commands] == [0, 0, 0]


def test_the_dice_recipes_make_a_sound_game_with_a_ladder(tmp_path):
    *parts, _hexagons, _lock = blocks("recipes.md")
    game = tmp_path / "pegbox_dice.py"
    game.write_text("\n".join([*parts, REST_OF_DICE]))
    (tmp_path / "pegbox_dice.levels.txt").write_text(blocks("recipes.md", "text")[0])
    assert check(game) == []
    with Player(game) as player:
        assert player.puzzle == "goal=10 seed=4"
        while player.status.phase == "playing":
            needed, die = map(int, re.findall(r"\d+", player.status.text))
            player.tap("take" if die <= needed else "pass")
        player.wait(3)
        assert "Classic" in player.text
        moves = player.moves
    assert "Spot on!" in pegbox("replay", game, "--puzzle", "GOAL=10 Seed=4", *moves).stdout


def test_the_hexagon_recipe_gives_each_hexagon_the_touches_in_its_corners(tmp_path):
    handler = (
        "def handle(view, action): return Step(notes=str(action.index), move=None if action.index else 'up')"
    )
    game = write_plugin(tmp_path, blocks("recipes.md")[-2] + handler)
    assert check(game) == []
    with Player(game) as player:
        middle, beside = (Vector2(centre(player, Action("cell", n))) for n in (5, 6))
        for turn in range(30, 360, 60):
            to_corner = (beside - middle).rotate(turn) / 3**0.5
            for reach, inside in ((0.93, True), (1.07, False)):
                player.tap(tuple(map(round, middle + to_corner * reach)))
                assert (player.notes == "5") == inside


@pytest.mark.parametrize(("hinted", "opened"), [(False, True), (True, False)])
def test_the_lock_recipe_opens_for_an_unaided_win(tmp_path, monkeypatch, hinted, opened):
    log = []

    def pin(*where):
        log.append(where)
        return nullcontext(SimpleNamespace(write=log.append))

    monkeypatch.setitem(sys.modules, "periphery", SimpleNamespace(GPIO=pin, sleep=log.append))
    lock = tmp_path / "pegbox_lock.py"
    lock.write_text(blocks("recipes.md")[-1].replace("from time import", "from periphery import"))
    with Player("mastermind", flags=["--plugin", lock]) as player:
        if hinted:
            player.press("HINT")
        player.press(*re.search(r"secret=(\d+)", player.puzzle)[1])
        assert log == []
        player.press("OK")
        assert player.status.phase == "won"
    assert log == ([("/dev/gpiochip0", 17, "out"), True, 5, False] if opened else [])


def test_the_scaffold_has_french_for_every_text_but_its_name(tmp_path):
    assert pegbox("new", "lamps", cwd=tmp_path).returncode == 0
    game = tmp_path / "pegbox-lamps/pegbox_lamps.py"
    calls = [node for node in ast.walk(ast.parse(game.read_text())) if isinstance(node, ast.Call)]
    marked = {call.args[0].value for call in calls if ast.unparse(call.func) in ("_", "ngettext")}
    assert marked - {"Lamps"} == {entry.msgid for entry in polib.pofile(game.with_suffix(".fr.po"))}
    with Player(game, puzzle="size=3 pressed=4", flags=["--language", "fr"]) as player:
        assert "Appuyez sur une lampe" in player.text
        player.tap(Action("light", 4))
        assert "Gagné en 1 coup" in player.text


def test_the_scaffold_comes_with_passing_tests(tmp_path):
    assert pegbox("new", "two_words", cwd=tmp_path).returncode == 0
    assert "2 passed" in run(sys.executable, "-m", "pytest", cwd=tmp_path / "pegbox-two_words")


@pytest.mark.long
@pytest.mark.skipif(WINDOWS, reason="Wine 8 lacks CopyFile2, which building a wheel calls")
def test_a_scaffold_installs_beside_the_wheel_and_is_listed_checked_and_won(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python, command = tmp_path / "venv/bin/python", tmp_path / "venv/bin/pegbox"
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(python, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    run(python, "-m", "pip", "install", "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl"), cwd=tmp_path)
    assert list(tmp_path.glob("venv/lib/*/site-packages/pegbox/py.typed"))
    run(command, "new", "lamps", cwd=tmp_path)
    (tmp_path / "pegbox-lamps/pegbox_lamps_data").mkdir()
    data = ["pegbox_lamps.levels.txt", "pegbox_lamps_data/words.txt"]
    for name in data:
        (tmp_path / "pegbox-lamps" / name).write_text("data")
    run(python, "-m", "pip", "install", "./pegbox-lamps", cwd=tmp_path)
    [site] = tmp_path.glob("venv/lib/*/site-packages")
    assert [(site / name).read_text() for name in data] == ["data", "data"]
    assert not (site / "test_lamps.py").exists()
    french = run(
        command, "replay", "lamps", "--puzzle", "size=3 pressed=4", "--language", "fr", "4", cwd=tmp_path
    )
    assert "Gagné en 1 coup" in french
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
