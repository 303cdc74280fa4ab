"""What the tests ask about a guest's data and its screen."""

import json
from contextlib import contextmanager

import pygame

from pegbox.testing import Player
from tests.deploy.guest.image import OUTPUT
from tests.support.wire import Wire

SIZE = (800, 480)


@contextmanager
def twin(folder):
    """The same host with no guest around it. It has a panel too, as that changes what is drawn."""
    flags = ["--kiosk", "--config", folder / "config.toml", "--panel", OUTPUT / "panel"]
    with Wire(OUTPUT / "panel") as wire, Player(flags=flags) as player:
        assert wire.show()
        player.wait(1)
        yield player


def upside_down(place):
    return [side - at for side, at in zip(SIZE, place, strict=True)]


def alike(first, second):
    """Equal, but for the level or two by which anti-aliasing differs between machines."""
    colours = [pygame.image.tobytes(picture, "RGB") for picture in (first, second)]
    return first.size == second.size and all(abs(a - b) <= 4 for a, b in zip(*colours, strict=True))


def query(kiosk, sql):
    """The one value that the kiosk's database answers."""
    database = "sqlite3.connect('/var/lib/pegbox/pegbox.db')"
    script = f"import sqlite3; print(*{database}.execute('{sql}').fetchone())"
    return kiosk.run(f'runuser -u pegbox -- python3 -c "{script}"')


def saved_game(kiosk):
    return json.loads(query(kiosk, "SELECT play FROM saves ORDER BY rowid DESC"))


def secret(kiosk):
    return dict(word.split("=") for word in saved_game(kiosk)["puzzle"].split())["secret"]


def near_miss(code):
    """A guess in which only the last peg is wrong."""
    return code[:-1] + ("1" if code[-1] != "1" else "2")


def scores(kiosk):
    return json.loads(kiosk.run("pegbox-kiosk scores --json"))


def config(kiosk):
    return kiosk.run("cat /etc/pegbox/config.toml")


def venvs(kiosk):
    return kiosk.run("readlink /opt/pegbox/current; ls /opt/pegbox").split()
