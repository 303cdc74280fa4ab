"""Resident memory after 1,000 resizes and 1,000 games, once as many before them have filled the caches."""

import sys
from random import Random

import pygame

from pegbox.testing import Player
from tests.benchmarks.report import resident_mib, row
from tests.support.tours import full_tour, jumps


def resize(player, rng):
    pygame.display.set_mode((rng.randint(320, 1280), rng.randint(320, 1280)), pygame.RESIZABLE)
    pygame.event.post(pygame.Event(pygame.WINDOWSIZECHANGED))
    player.wait(0.1)


def play(player, rng):
    while player.status.phase == "playing":
        player.press(*rng.choices("123456", k=4), "OK")
    player.wait(1)
    player.tap("Play again")
    if "Skip" in player.text:
        player.tap("Skip")


def growth(what, player, step):
    rng, memory = Random(0), []
    for _ in range(2):
        for _ in range(1000):
            step(player, rng)
        pygame.display.set_mode((800, 480), pygame.RESIZABLE)
        player.press("UP")
        memory.append(resident_mib())
    before, after = memory
    ratio = after / before
    return row(
        what,
        f"{after:.1f} MiB",
        f"{before:.1f} MiB (after the first 1,000)",
        f"{ratio:.2f}x",
        "1.05x or less",
        ratio <= 1.05,
    )


def main():
    with Player("mastermind", flags=["-o", "rows=3"]) as player:
        games = growth("Memory after 1,000 more games", player, play)
    with Player("eptaxia") as player:
        player.press("OK", *jumps(full_tour()[:20]))
        resizes = growth("Memory after 1,000 more resizes", player, resize)
    return 0 if games and resizes else 1


if __name__ == "__main__":
    sys.exit(main())
