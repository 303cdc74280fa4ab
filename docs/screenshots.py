"""Draws the README's pictures with the real host: `make screenshots`."""

import shutil
import tempfile
from pathlib import Path

import pygame

from pegbox.testing import Player

IMAGES = Path(__file__).with_name("images")


def shot(player: Player) -> pygame.Surface:
    player.wait(2)
    return player.picture()


def exhibit() -> tuple[pygame.Surface, pygame.Surface]:
    """The sample's launcher and attract loop, from a copy that is open at whatever hour this runs."""
    with tempfile.TemporaryDirectory() as folder:
        config = shutil.copytree(IMAGES.parents[1] / "deploy/exhibit", Path(folder, "copy")) / "config.toml"
        config.write_text(config.read_text().replace("09:30-17:00", "00:00-24:00"))
        with Player(flags=["--config", config]) as player:
            launcher = shot(player)
            for seconds in (105, *[0.5] * 14, 0.4):
                player.wait(seconds)
            return launcher, player.picture()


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
    pairs = {"games": (mastermind, eptaxia), "menus": (launcher, boards), "exhibit": exhibit()}
    for name, pair in pairs.items():
        sheet = pygame.Surface((1616, 480), pygame.SRCALPHA)
        sheet.blits(zip(pair, ((0, 0), (816, 0)), strict=True))
        pygame.image.save(sheet, IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
