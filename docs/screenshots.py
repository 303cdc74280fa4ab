"""Draws the README's pictures with the real host: `make screenshots`."""

from pathlib import Path

import pygame

from pegbox.testing import Player

IMAGES = Path(__file__).with_name("images")


def shot(player: Player) -> pygame.Surface:
    player.wait(2)
    return player.picture()


def main() -> None:
    with Player() as player:
        launcher = shot(player)
    with Player("mastermind", flags=["--seed", 3]) as player:
        player.press(*"1123", "OK", *"4415", "OK", *"3526", "OK", 2, 4)
        mastermind = shot(player)
    with Player("eptaxia") as player:
        player.press("OK", *["HINT"] * 27)
        eptaxia = shot(player)
        player.tap("Menu")
        player.tap("Choose board")
        boards = shot(player)
    for name, pair in {"games": (mastermind, eptaxia), "menus": (launcher, boards)}.items():
        sheet = pygame.Surface((1616, 480), pygame.SRCALPHA)
        sheet.blits(zip(pair, ((0, 0), (816, 0)), strict=True))
        pygame.image.save(sheet, IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
