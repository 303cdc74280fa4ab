"""Reaching a host's button with the arrows, wherever a screen puts it."""

from tests.support.screen import focused


def steer(player, name):
    """Presses RIGHT until the focus is on the button called `name`, and returns how many times."""
    for presses in range(50):
        if focused(player) and focused(player).kind == name:
            return presses
        player.press("RIGHT")
    raise AssertionError(f"RIGHT does not reach {name}:\n{player.text}")
