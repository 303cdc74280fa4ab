"""The built app, used as a player, an owner and an author would. `make test-windows` runs this."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from pegbox.devices.window import suited
from pegbox.testing import Player
from tests.support.screen import centre
from tests.support.wire import PATIENCE, wait_until
from tests.windows.desktop import SCREEN, as_windows, desktop

APART = 0.6  # seconds between two presses that are not to be one double press


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    with desktop(tmp_path_factory.mktemp("app") / "Мої ігри 遊び") as pc:
        yield pc


@pytest.fixture
def pc(installed):
    """The program's own folder must stay as it was unzipped."""
    installed.clear()
    before = {path: path.stat().st_mtime_ns for path in installed.app.rglob("*")}
    yield installed
    assert {path: path.stat().st_mtime_ns for path in installed.app.rglob("*")} == before


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def close(pc, process, title="Pegbox"):
    pc.window(title)
    pc.xdotool("key", "alt+F4")
    assert process.wait(PATIENCE) == 0


def saved(pc):
    with closing(sqlite3.connect(pc.home / "pegbox.db")) as db:
        return json.loads(db.execute("SELECT play FROM saves").fetchone()[0])


def test_a_game_is_begun_resumed_in_a_newer_copy_and_won(pc, tmp_path, monkeypatch):
    size = suited((800, 480), SCREEN)
    with Player(size=size) as player:  # a rehearsal, to learn where things are
        x, y = centre(player, "Mastermind")
    process = pc.double_click()
    window = pc.window()
    assert "Geometry: {}x{}".format(*size) in pc.xdotool("getwindowgeometry", window)
    pc.xdotool("mousemove", "--window", window, x, y, "click", 1, "sleep", 2, "key", 1, "sleep", APART)
    close(pc, process)
    secret = saved(pc)["puzzle"].partition("secret=")[2].split()[0]
    monkeypatch.setattr(pc, "app", shutil.copytree(pc.app, tmp_path / "newer"))
    process = pc.double_click()
    pc.xdotool("mousemove", "--window", pc.window(), x, y, "click", 1, "sleep", 2)
    pc.xdotool("key", "--delay", 200, "BackSpace", *secret, "Return", "sleep", APART)
    close(pc, process)
    [score] = json.loads(pc.pegbox("scores", "--json"))
    assert (score["game"], score["won"], score["result"]) == ("mastermind", True, "1 guess")
    monkeypatch.undo()


def test_every_example_loads_from_the_owners_folder(pc):
    shutil.copytree(pc.app / "examples", pc.home / "plugins")
    examples = {path.stem.removeprefix("pegbox_") for path in (pc.app / "examples").glob("*.py")}
    games = {game["id"]: game["error"] for game in json.loads(pc.pegbox("list", "--json"))}
    assert examples and games == dict.fromkeys({"mastermind", "eptaxia", "codemaker", *examples})


def test_a_new_game_passes_check_with_all_that_it_may_import(pc, tmp_path):
    pc.pegbox("new", "lamps", cwd=tmp_path)
    game = tmp_path / "pegbox-lamps" / "pegbox_lamps.py"
    imports = "import decimal, sqlite3, ssl, statistics, urllib.request, xml.dom.minidom, PIL.ImageFilter\n"
    write(game, game.read_text("utf-8") + imports + "import pygame.gfxdraw, resvg_py, serial\n")
    assert "all checks pass" in pc.pegbox("check", as_windows(game))


def test_the_commands_work_and_print_utf_8(pc):
    assert "Nothing to mend" in pc.pegbox("doctor")
    assert 'msgid "Mastermind"' in pc.pegbox("texts", "fr")
    said = pc.pegbox("replay", "eptaxia", "--puzzle", "cols=5 rows=5", "a1", "--language", "uk")
    assert "?" not in said and not said.isascii()


@pytest.mark.parametrize("dropped", ["", "config.toml"], ids=["folder", "config"])
def test_a_dropped_exhibit_is_previewed_with_its_logo_and_nothing_is_kept(pc, tmp_path, dropped):
    folder = tmp_path / "Μουσείο 1"
    write(folder / "config.toml", '[look]\ntitle = "Harbour"\nlogo = "a.svg"\n[kiosk]\nenabled = true\n')
    square = '<rect width="9" height="9" fill="darkorchid"/>'
    write(folder / "a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{square}</svg>')
    process = pc.double_click(folder / dropped)
    pc.window("Harbour.*")
    wait_until(lambda: pc.pixels_near((153, 50, 204)) > 1000, "the logo")
    close(pc, process, "Harbour.*")
    assert not pc.home.exists() and len(list(folder.iterdir())) == 2


def test_every_mistake_in_the_config_is_shown_in_one_window(pc):
    write(pc.home / "config.toml", '[look]\ntheme = "drak"\n[display]\nrotate = 45\n')
    process = pc.double_click()
    said = pc.message()
    assert "drak" in said and "rotate" in said and process.wait(PATIENCE) == 2


def test_a_warning_is_shown_and_then_the_game_opens(pc):
    write(pc.home / "config.toml", '[display]\nlanguages = ["en", "xx"]\n')
    process = pc.double_click()
    assert "xx" in pc.message()
    close(pc, process)


def test_a_second_copy_says_that_one_is_running(pc):
    first = pc.double_click()
    pc.window()
    second = pc.double_click()
    assert "already running" in pc.message() and second.wait(PATIENCE) == 2
    close(pc, first)


def test_a_crash_is_shown_and_the_log_stays_bounded(pc, tmp_path):
    chatter = "for n in range(3000): print('x' * 500)\nprint('the last words', flush=True)\n"
    process = pc.double_click(write(tmp_path / "fatal.py", f"import os\n{chatter}os._exit(7)\n"))
    said = pc.message()
    assert "stopped unexpectedly" in said and "pegbox.log" in said and process.wait(PATIENCE) == 7
    assert (pc.home / "pegbox.log").read_text().endswith("the last words\n")
    assert sum(log.stat().st_size for log in pc.home.glob("pegbox.log*")) < 510_000


def test_it_has_the_licences_and_nothing_of_the_machine_that_built_it(pc):
    licensed = {path.parent.name for path in pc.app.glob("licences/*/*")}
    assert licensed >= {"pegbox", "python", "pygame-ce", "pillow", "resvg-py", "fontpkg-fira-sans"}
    assert not list(pc.app.rglob("direct_url.json"))
    assert [path.parent.name for path in pc.app.rglob("bcryptprimitives.dll")] == ["wine"]


def test_a_dropped_folder_that_is_no_exhibit_is_explained(pc):
    process = pc.double_click(pc.app / "licences")
    assert "config.toml" in pc.message() and process.wait(PATIENCE) == 2
