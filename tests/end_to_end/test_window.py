"""Both games in a real X window, played with xdotool."""

import shutil
import subprocess

import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.process import Pegbox
from tests.support.screen import centre
from tests.support.tours import full_tour, jumps
from tests.support.wire import PATIENCE, wait_until
from tests.support.xvfb import xvfb

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs the xvfb and xdotool packages"
)


def xdotool(*args):
    return subprocess.run(
        ["xdotool", *map(str, args)], check=True, capture_output=True, text=True, timeout=PATIENCE
    ).stdout


def test_both_games_are_won_by_mouse_and_keyboard(tmp_path, monkeypatch):
    size = (1000, 640)
    with Player(size=size, flags=["--seed", "7"]) as player:  # a rehearsal, to learn where things are
        clicks = [centre(player, "Mastermind")]
        player.tap("Mastermind")
        secret = player._app.session.puzzle.split()[0].removeprefix("secret=")
        clicks += [*(centre(player, Action("peg", int(peg))) for peg in secret), centre(player, "Score")]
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
                xdotool("mousemove", "--window", window, x, y, "click", 1)
            assert box.await_show("WON") == "WON - BBBB"
            xdotool(
                "key", "Escape", "Down", "Down", "Down", "Return", "BackSpace", "Right", "Return", "Return"
            )
            xdotool("key", *jumps(full_tour()))
            assert box.await_show("WON - BBBBBBBB")
            xdotool("key", "ctrl+q")
            assert box.process.wait(PATIENCE) == 0


@pytest.mark.skipif(not shutil.which("openbox"), reason="needs the openbox package")
def test_f11_fills_the_screen_and_gives_the_window_back(tmp_path, monkeypatch):
    def active_size():
        command = ["xdotool", "getactivewindow", "getwindowgeometry"]
        return subprocess.run(command, capture_output=True, text=True).stdout.rpartition(" ")[2].strip()

    with xvfb("1280x800") as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.delenv("SDL_VIDEODRIVER")
        with subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as manager:
            try:
                wait_until(lambda: subprocess.run(["xdotool", "get_desktop"], capture_output=True).stdout)
                with Pegbox(tmp_path) as box:
                    for size in ("800x480", "1280x800") * 2:
                        wait_until(lambda size=size: active_size() == size, size)
                        xdotool("key", "F11")
                        box.next_show()
                    assert "Warning" not in box.log
            finally:
                manager.terminate()
