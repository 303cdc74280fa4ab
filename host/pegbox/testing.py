"""For plugin authors: the checks behind `pegbox check`, and a headless player that drives the real host."""

from pegbox.tools.check import check
from pegbox.tools.player import Player

__all__ = ["Player", "check"]
