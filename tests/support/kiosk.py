"""A kiosk to play on, with its config and data in one folder."""

import pygame

from pegbox.testing import Player
from tests.support.screen import SECRET, configured, loop


def kiosk(folder, keys="", *, idle=30, **options):
    flags = ["--kiosk", *configured(folder, f"[kiosk]\nidle_seconds = {idle}\n{keys}")]
    return Player(data=folder / "data", flags=flags, **options)


def brightness(player):
    return sum(pygame.transform.average_color(player.picture())[:3])


def sign_scores(folder, *initials):
    """Win Mastermind on a desktop, which refuses no initials, once for each of these."""
    for letters in initials:
        with Player("mastermind", puzzle=SECRET, data=folder / "data") as player:
            player.press(*"3632", "OK")
            player.wait(2)
            player.tap("Add initials")
            player.type(f"{letters}\n")


def skip_syncs(player):
    loop(player).flow.visit.store._db.read("PRAGMA synchronous = OFF")


def one_turn(player, events, seconds):
    """Unlike `Player.wait`, this leaves a hint or a deal at work, for the next input to fall into."""
    for kind, fields in events:
        pygame.event.post(pygame.Event(kind, fields))
    loop(player).flow.visit.clock.seconds += seconds
    loop(player).turn()
