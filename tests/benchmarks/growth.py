"""Whether resident memory grows over many games or resizes, once earlier ones have filled the caches."""

import ctypes
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import linear_regression

import pygame

from pegbox.testing import Player
from tests.benchmarks.report import resident_mib, row
from tests.support.tours import full_tour, jumps

WARM_UP, RESIZES, SAMPLE_EVERY = 2000, 4000, 100
LEVEL = 0.5  # MiB over all the resizes: a smaller rise is no trend
PLANTED = 256  # bytes that the leaking run keeps at each resize


def resize(player, rng):
    pygame.display.set_mode((rng.randint(320, 1280), rng.randint(320, 1280)), pygame.RESIZABLE)
    pygame.event.post(pygame.Event(pygame.WINDOWSIZECHANGED))
    player.wait(0.1)


def play(player, rng):
    while player.status.phase == "playing":
        player.press(*rng.choices("123456", k=4), "OK")
    player.wait(1)
    player.tap("Play again")


def games_row():
    rng, memory = Random(0), []
    with Player("mastermind", flags=["-o", "rows=3"]) as player:
        for _ in range(2):
            for _ in range(1000):
                play(player, rng)
            memory.append(resident_mib())
    before, after = memory
    return row(
        "Memory after 1,000 more games",
        f"{after:.1f} MiB",
        f"{before:.1f} MiB (after the first 1,000)",
        f"{after / before:.2f}x",
        "1.05x or less",
        after / before <= 1.05,
    )


def mib_in_use(player):
    """Always at one window size, and without the freed pictures that glibc keeps, which vary by 20 MiB."""
    pygame.display.set_mode((800, 480), pygame.RESIZABLE)
    player.press("UP")
    ctypes.CDLL(None).malloc_trim(0)
    return resident_mib()


def rise_under_resizing(leak):
    """How many MiB a straight line through the samples climbs, if each resize also keeps `leak` bytes."""
    rng, memory, leaked = Random(0), {}, []
    with Player("eptaxia") as player:
        player.press("OK", *jumps(full_tour()[:20]))
        for done in range(1, WARM_UP + RESIZES + 1):
            resize(player, rng)
            if leak:
                leaked.append(b"x" * leak)
            if done >= WARM_UP and done % SAMPLE_EVERY == 0:
                memory[done] = mib_in_use(player)
    return linear_regression(list(memory), list(memory.values())).slope * RESIZES


def resize_rows():
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as processes:
        rise, leaking = processes.map(rise_under_resizing, [0, PLANTED])
    trend = f"Memory's trend over {RESIZES:,} resizes"
    planted = f"The same with a planted leak of {PLANTED} bytes a resize"
    return [
        row(trend, f"{rise:+.2f} MiB", "", "", f"+{LEVEL} MiB or less", rise <= LEVEL),
        row(planted, f"{leaking:+.2f} MiB", "", "", f"caught: over +{LEVEL} MiB", leaking > LEVEL),
    ]


def main():
    return 0 if all([games_row(), *resize_rows()]) else 1


if __name__ == "__main__":
    sys.exit(main())
