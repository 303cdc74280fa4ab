"""Both games in a real X window, played with xdotool."""

import shutil
import subprocess

import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.process import Pegbox
from tests.support.screen import centre, secret_of
from tests.support.steering import steer
from tests.support.tours import full_tour, jumps
from tests.support.wire import PATIENCE, wait_until
from tests.support.xvfb import xvfb

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs X11, with xvfb and xdotool"
)
APART = 0.5  # seconds between two presses that are not to be one double press


def xdotool(*args):
    return subprocess.run(
        ["xdotool", *map(str, args)], check=True, capture_output=True, text=True, timeout=PATIENCE
    ).stdout


def test_both_games_are_won_by_mouse_and_keyboard(tmp_path, monkeypatch):
    size = (1000, 640)
    with Player(size=size, flags=["--seed", "7"]) as player:  # a rehearsal, to learn where things are
        clicks = [centre(player, "Mastermind")]
        player.tap("Mastermind")
        for thing in (*(Action("peg", int(peg)) for peg in secret_of(player)), "Score"):
            clicks.append(centre(player, thing))
            player.tap(thing)
        player.press("MENU")
        to_all_games = ["Right"] * steer(player, "All games")
    with xvfb() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("SDL_VIDEODRIVER")
        with Pegbox(tmp_path, "--seed", "7") as box:  # its panel only listens
            window = xdotool("search", "--sync", "--pid", box.process.pid).split()[0]
            xdotool(
                "windowmove",
                window,
                0,
                0,
                "windowsize",
                "--sync",
                window,
                *size,
                "windowfocus",
                "--sync",
                window,
            )
            xdotool("key", "Up", "key", "Down")
            box.next_show(), box.next_show()
            for x, y in clicks:
                xdotool("mousemove", "--window", window, x, y, "click", 1, "sleep", APART)
            assert box.await_show("WON") == "WON - BBBB"
            xdotool("key", "Escape", *to_all_games, "Return", "BackSpace", "Right", "Return")
            box.await_show("IDLE"), box.await_show("PLAY")
            xdotool("sleep", APART, "key", "Return")
            xdotool("key", *jumps(full_tour()))
            assert box.await_show("WON - BBBBBBBB")
            xdotool("key", "ctrl+q")
            assert box.process.wait(PATIENCE) == 0


@pytest.mark.skipif(not shutil.which("openbox"), reason="needs X11, with openbox")
def test_f11_fills_the_screen_and_alt_enter_gives_the_window_back(tmp_path, monkeypatch):
    def active_size():
        command = ["xdotool", "getactivewindow", "getwindowgeometry"]
        return subprocess.run(command, capture_output=True, text=True).stdout.rpartition(" ")[2].strip()

    with xvfb("1280x800") as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("SDL_VIDEODRIVER")
        # A window that opens while openbox is still starting may never be shown, and SDL waits for that.
        command = ["openbox", "--startup", f"touch {tmp_path / 'ready'}"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as manager:
            try:
                wait_until((tmp_path / "ready").exists, "openbox")
                with Pegbox(tmp_path) as box:
                    for size, keys in zip(
                        ("800x480", "1280x800") * 2, ("F11", "alt+Return") * 2, strict=True
                    ):
                        wait_until(lambda size=size: active_size() == size, size)
                        xdotool("key", keys, "sleep", APART)
                        box.next_show()
                    assert "Warning" not in box.log
            finally:
                manager.terminate()


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs X11, with x11-xkb-utils")
@pytest.mark.parametrize("layout", ["ru", "gr"])
def test_shortcuts_work_under_another_alphabet(tmp_path, monkeypatch, layout):
    h, z, q = 43, 52, 24  # X11's numbers for the keys themselves
    with xvfb() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("SDL_VIDEODRIVER")
        subprocess.run(["setxkbmap", layout], check=True)
        with Pegbox(tmp_path, "play", "eptaxia") as box:
            start = box.shown
            xdotool("key", h, "sleep", APART, "key", h)  # the second plays the hint
            wait_until(lambda: box.next_show() != start)
            xdotool("keydown", "ctrl", "key", z, "keyup", "ctrl")
            assert box.await_show(start)
            xdotool("keydown", "ctrl", "key", q, "keyup", "ctrl")
            assert box.process.wait(PATIENCE) == 0


def test_the_first_window_suits_a_large_desktop(tmp_path, monkeypatch):
    with xvfb("3840x2160") as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("SDL_VIDEODRIVER")
        with Pegbox(tmp_path) as box:
            window = xdotool("search", "--sync", "--pid", box.process.pid).split()[0]
            assert "2000x1200" in xdotool("getwindowgeometry", window)
