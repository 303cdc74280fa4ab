"""A full repaint of a late game, and what a move costs as a game grows."""

import sys
import time
from random import Random
from statistics import median

import pygame

from pegbox import Action
from pegbox.devices.inputs import Down, Move, Press
from pegbox.testing import Player
from tests.benchmarks.report import ratio_row, row, scratch
from tests.support.examples import FOLDER
from tests.support.screen import centre, frame, loop
from tests.support.tours import full_tour, jumps

LARGEST = "cols=12 rows=12"
LATE_GAMES = {
    "Mastermind, row 10": ("mastermind", "secret=3632", [*["1", "2", "3", "4", "OK"] * 9, "5", "6"]),
    "Eptaxia 7x7, move 45": ("eptaxia", "cols=7 rows=7", ["OK", *jumps(full_tour()[:45])]),
    "Eptaxia 12x12, move 140": ("eptaxia", LARGEST, ["OK", *jumps(full_tour(LARGEST)[:140])]),
}


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def bare_painter(screen):
    """A fill, and 100 cached alpha sprites a tenth of the screen's height."""
    side, rng = screen.height // 10, Random(0)
    sprite = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.aacircle(sprite, "red", (side / 2, side / 2), side / 2)
    places = [(rng.randrange(screen.width - side), rng.randrange(screen.height - side)) for _ in range(100)]

    def paint():
        screen.fill((22, 26, 35))
        for place in places:
            screen.blit(sprite, place)

    return paint


def repaint(name, size):
    game, puzzle, presses = LATE_GAMES[name]
    with Player(game, puzzle=puzzle, size=size) as player:
        player.press(*presses)
        player.wait(1)
        host = loop(player)
        # A button with no meaning changes nothing, but like any other it brings a full repaint.
        painters = (lambda: host.take(Press("")), bare_painter(host.display.window))
        ours, bare = map(
            median, zip(*([timed(paint) for paint in painters] for _ in range(300)), strict=True)
        )
    return ratio_row(f"Repaint at {size[0]}x{size[1]}: {name}", ours, bare, "fill, 100 sprites", 8)


def stroke():
    """A finger goes to and fro between two squares of a nearly full board, so that each move is painted."""
    with Player(FOLDER / "pegbox_nonogram.py", flags=["--preset", "10"]) as player:
        player.press(*["HINT"] * 40)
        host, times = loop(player), []
        first, *ends = (centre(player, Action("square", square)) for square in (105, 118, 119))
        host.take(Down(first, "deliberate"))
        bare = bare_painter(host.display.window)
        for turn in range(300):
            times.append((timed(lambda: (host.take(Move(ends[turn % 2])), host.turn())), timed(bare)))  # noqa: B023
            assert len(frame(player).trail) == 14 + turn % 2
    ours, bare = map(median, zip(*times, strict=True))
    what, against = (
        "Repaint at 800x480: a stroke on a 15x15 nonogram",
        f"{bare * 1000:.4g} ms (fill, 100 sprites)",
    )
    return row(
        what, f"{ours * 1000:.4g} ms", against, f"{ours / bare:.3g}x", "16.7 ms or less", ours <= 1 / 60
    )


def moves():
    """Each is played, painted and stored; then taken back, untimed."""
    pegs, times = jumps(full_tour(LARGEST)), {14: [], 140: []}
    with scratch() as folder:
        for run in range(3):
            for number, samples in times.items():
                with Player("eptaxia", puzzle=LARGEST, data=f"{folder}/{run}-{number}") as player:
                    player.press("OK", *pegs[: number - 2])
                    for _ in range(50):
                        samples.append(timed(lambda: loop(player).take(Press(pegs[number - 2]))))  # noqa: B023
                        assert len(player.moves) == number
                        player.press("BACK")
    return ratio_row("Move 140 on a 12x12 board", median(times[140]), median(times[14]), "move 14", 2)


def main():
    met = [repaint(name, size) for size in ((800, 480), (1920, 1080)) for name in LATE_GAMES]
    return 0 if all([*met, stroke(), moves()]) else 1


if __name__ == "__main__":
    sys.exit(main())
