"""Running a game's hint a slice at a time."""

import time

from pegbox import Hint
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault

TOTAL_SECONDS = 60.0  # a search bounds its own work; this catches one that never ends


class Thinker:
    def __init__(self, game: Game, state: object) -> None:
        self.hint: Hint | None = None
        self.done = False
        self._steps = game.hint(state)
        self._spent = 0.0

    def think(self, seconds: float = TOTAL_SECONDS) -> bool:
        """Work for about `seconds`, and return whether the answer is in."""
        began = time.monotonic()
        for step in self._steps:
            self.hint = step or self.hint
            spent = time.monotonic() - began
            if self._spent + spent >= TOTAL_SECONDS:
                raise PluginFault(f"hint was still thinking after {TOTAL_SECONDS:g} seconds")
            if spent >= seconds:
                self._spent += spent
                return False
        self.done = True
        return True
