"""The example puzzles, and ways to play them with only one kind of input."""

import importlib.util
import sys
from pathlib import Path

from tests.support.screen import key, send

FOLDER = Path(__file__).parents[2] / "plugins" / "examples"
PANEL = {*range(1, 9), "UP", "DOWN", "LEFT", "RIGHT", "OK", "BACK", "HINT", "MENU"}


def load(name):
    spec = importlib.util.spec_from_file_location(f"example_{name}", FOLDER / f"pegbox_{name}.py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def on_panel(player, *buttons):
    assert set(buttons) <= PANEL
    player.press(*buttons)


def on_keyboard(player, *buttons):
    """Press the keys for these buttons, as SDL reports them."""
    for button in buttons:
        name = {"OK": "return", "BACK": "backspace"}.get(button, str(button).lower())
        send(player, key(name), seconds=0.4)
