"""A picture of a game that needs no screen and no store."""

from math import inf
from typing import Any

import pygame

from pegbox import View
from pegbox.core.play import Play
from pegbox.ui.kit import game_area, widgets
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas
from pegbox.ui.kit.look import Look, make_look
from pegbox.ui.kit.sprites import Sprites

DARK = make_look()


def snapshot(
    play: Play,
    view: View[Any],
    size: tuple[int, int],
    sprites: Sprites,
    elapsed: float = inf,
    look: Look = DARK,
) -> tuple[SurfaceCanvas, pygame.Rect]:
    """The canvas, laid out as in play, and the area that the game was given."""
    sprites.fit(size)
    canvas = SurfaceCanvas(pygame.Surface(size, depth=32), Frame(sprites, look, elapsed))
    canvas.surface.fill(look.theme.back)
    widgets.heading(canvas, widgets.top_bar(canvas, None), play.game.translate(play.game.title))
    words = (view.hint.text, look.theme.accent) if view.hint else (play.status.text, look.theme.text)
    area = game_area.status_line(canvas, *words)
    game_area.paint_game(canvas, area, play.game, view)
    return canvas, area
