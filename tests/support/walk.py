"""A walk through every screen of the host and the three games, in any language.

The host's buttons are found by their English names, which hold in every language, and a game's by Action.
"""

import sqlite3
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from pegbox import Action
from pegbox.testing import Player
from pegbox.ui.kit import lettering
from pegbox.ui.kit.canvas import SurfaceCanvas
from tests.support.counter import write_plugin
from tests.support.screen import SECRET, configured, frame

SIZES = ((480, 320), (800, 480), (720, 1280))
SMALLEST = 10  # pixels
SEED = ("--seed", 88888888)  # a puzzle's number is at most this wide
KIOSK = '[kiosk]\nenabled = true\nidle_seconds = 60\nblocked = ["ZZZ"]\npin = "1234"\n'
# Its words are digits, since it has no catalogue. It refuses its first deal, and fails on its second move.
FAULTY = """
    deals = []
    def generate(self, options, rng):
        deals.append(1)
        if len(deals) == 1:
            raise Illegal("5")
        return "goal=3"
    Counter.title, Counter.generate, Counter.status = "123", generate, lambda self, state: Status("4")
    Counter.apply = lambda self, state, move: (1 // (1 - state[0]), 3)
    paint = lambda canvas, view: None
"""


class Drawn(NamedTuple):
    text: str
    fit: lettering.Fit

    @property
    def flaw(self):
        if self.fit.clipped:
            return "clipped"
        if boxes := lettering.missing(self.text):
            return f"{boxes} is a box"
        return f"{self.fit.size} px" if self.fit.size < SMALLEST and self.text.strip() else ""


def walk(folder, code, size):
    """Yields the name of each stop, the Player, and the texts on its screen. `folder` is the owner's."""
    with _recording() as drawn:
        for part in PARTS:
            name, data = part.__name__.strip("_"), folder / part.__name__
            data.mkdir()
            for number, player in enumerate(part(partial(_player, folder, code, size, data)), 1):
                player.wait(4)  # for the confetti to land
                yield f"{name} {number}", player, [each for on, each in drawn if on is frame(player)]
                drawn[:] = [(on, each) for on, each in drawn if on is frame(player)]


@contextmanager
def _recording():
    drawn, fits, text, fit = [], [], SurfaceCanvas.text, lettering.fit

    def noting_fit(*args):
        fits[:] = [fit(*args)]
        return fits[0]

    def noting_text(canvas, rect, words, **style):
        place = text(canvas, rect, words, **style)
        drawn.append((canvas.frame, Drawn(str(words), fits[0])))
        return place

    with patch.object(lettering, "fit", noting_fit), patch.object(SurfaceCanvas, "text", noting_text):
        yield drawn


def _player(folder, code, size, data, game=None, *flags, config="", **options):
    flags = [*configured(folder, config.replace("CODE", code)), "--language", code, "--mute", *flags]
    return Player(game, size=size, data=data, flags=flags, **options)


def _tapping(player, *steps):
    """Stops after each step. A tuple is several taps with no stop between them."""
    for step in steps:
        for what in step if isinstance(step, tuple) else [step]:
            player.tap(what)
        yield player


def _pressing(player, *steps):
    """Stops after each step, which is the names of some buttons."""
    for step in steps:
        player.press(*step.split())
        yield player


def _launcher(start):
    with start() as player:
        yield player
        yield from _tapping(player, ("Sound", "Scores"), ("Back", "Language"))
        player.tap("Back")
        yield from _tapping(player, "Today's puzzle")
        player.press(*player.puzzle.split()[0].removeprefix("secret="), "OK")
        yield player
        yield from _tapping(player, "Add initials", ("Z", "Save", "Menu"), ("Sound", "Theme"), "Theme")
        yield from _tapping(player, ("Theme", "Scores"), "Today", ("Back", "All games"))


def _mastermind(start):
    with start("mastermind", puzzle=SECRET) as player:
        yield player
        yield from _pressing(player, "1 OK", "9", "1 2 2 3", "OK", "1 1 2 2", "OK 4 5 4 5 OK HINT")
        yield from _tapping(player, Action("give-up"), (Action("keep-playing"), "Help"))
        yield from _tapping(player, ("Back", "Menu", "New game"))
        player.tap("Keep playing")
        yield from _pressing(player, "3 6 2 3 OK HINT", "HINT", "3 6 3 2 OK")
        yield from _tapping(player, "Add initials")
        yield from _tapping(player, ("Z", "Z", "Save", "Menu", "Scores"), ("Back", "Choose board"))
        yield from _tapping(player, "Play a number", ("Back", "Custom"))
    with start("mastermind", "--preset", "first-steps", *SEED) as player:
        yield player
        yield from _pressing(player, "1 1 2 OK HINT")
        player.press(*player.puzzle.split()[0].removeprefix("secret="), "OK")
        yield player
    with start("mastermind", "--preset", "friend") as player:
        yield player
        yield from _pressing(player, "3 6 3 2", "OK")
        yield from _tapping(player, (Action("give-up"), Action("reveal")))
    with start("mastermind", puzzle="secret=123450 colours=10 rows=4 repeats=no") as player:
        yield from _pressing(player, "1 1", "2 3 4 5 6 OK " + "2 1 4 3 6 5 OK " * 2, "2 1 4 3 6 5 OK")


def _codemaker(start):
    with start("codemaker", *SEED) as player:
        yield player
        yield from _pressing(player, "2 OK", "1 2 1 OK", "OK", "OK BACK")  # a code, and wrong marks
        player.tap(Action("change-code"))
        yield from _tapping(player, Action("in-head"))
        yield from _pressing(player, "3", "1 1 1 2 1", "OK", "BACK BACK BACK BACK OK", "OK OK", "1 1 2 2")
        yield from _pressing(player, "OK", "OK")
        player.tap("Help")
        yield from _pressing(player, "RIGHT")  # which adds the keys to the help


def _eptaxia(start):
    with start("eptaxia") as player:
        yield player
        yield from _tapping(player, Action("square", 1), "Hint", ("Undo", "Hint"), "Hint", "Hint", "Help")
        player.tap("Back")
        yield from _pressing(player, "RIGHT", "9")
        yield from _tapping(player, ("Menu", "Choose board"), "Custom", ("Closed tour", "Start"))
    with start("eptaxia", "--preset", "3x4", *SEED) as player:
        yield from _pressing(player, "1", "HINT", *["HINT HINT"] * 3, "HINT " * 17)
        yield from _tapping(player, ("Menu", "Scores"))
    with start("eptaxia", "--preset", "3x4", *SEED) as player:
        player.tap(Action("square", 4))
        yield from _pressing(player, "HINT")
        while player.status.phase == "playing":
            player.press(*"12345678")
        yield player
        yield from _tapping(player, "Add initials")
    with start("eptaxia", "--preset", "closed") as player:
        yield player
        yield from _tapping(player, (Action("square", 0), "Hint"))
        yield from _pressing(player, "HINT")
        yield from _tapping(player, ("Menu", "All games"))


def _kiosk(start):
    with start(config=f'[display]\nlanguages = ["CODE", "en", "uk", "pt"]\n{KIOSK}') as player:
        yield player
        yield from _tapping(player, ("Mastermind", "Menu"))
        player.tap("Resume")
        player.wait(60)
        yield player
        player.wait(15)
        yield player
    with start("mastermind", puzzle=SECRET, config=KIOSK) as player:
        player.press(*"3632", "OK")
        player.wait(1)
        yield from _tapping(player, ("Add initials", "Z", "Z", "Z", "Save"))


def _staff(start):
    unplugged = start.args[-1] / "no-panel"
    with start("mastermind", "--panel", unplugged, puzzle=SECRET, config=KIOSK) as player:
        player.press(*"3632", "OK")
        player.wait(1)
        for label in ("Add initials", "Z", "Save", "Menu", "All games"):
            player.tap(label)
        yield from _pressing(player, "MENU " * 5, "1 OK", "1 2 3 4 OK")
        yield from _tapping(player, "Usage", ("By month", "Game"), ("Back", "Scores"), "Score 1")
        yield from _tapping(player, ("Back", "Clear table"), "Clear table")
        player.tap("Back")
        player.tap("Back")
        yield from _pressing(player, "MENU " * 5 + "1 OK " * 5)


def _trouble(start):
    data = start.args[-1]
    faulty, broken = write_plugin(data, FAULTY, "123"), write_plugin(data, "1 / 0", "456")
    with start(None, "--plugin", faulty, "--plugin", broken, config=KIOSK, strict=False) as player:
        yield player
        yield from _tapping(player, "456", ("All games", "123"), ("Back", "123"))
        yield from _pressing(player, "HINT", "1 1")
        player.tap("All games")
        player.tap("Mastermind")
        player.press(*"1111", "OK", 1)
        yield from _tapping(player, ("Menu", "All games"))
    with closing(sqlite3.connect(data / "pegbox.db")) as db, db:
        db.execute("UPDATE saves SET game = '789' WHERE game = 'mastermind'")
    with start() as player:
        yield player
    (data / "pegbox.db").write_text("This is no database. " * 99)
    with start("mastermind") as player:
        yield player
    with start(config=f'{KIOSK}games = ["codemaker"]') as player:
        yield from _tapping(player, "Scores")


PARTS = [_launcher, _mastermind, _codemaker, _eptaxia, _kiosk, _staff, _trouble]
