"""A picture of a game that needs no screen and no store."""

from math import inf
from typing import Any

import pygame

from pegbox import View
from pegbox.core.session import Session
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.kit.sprites import Sprites
from pegbox.ui.screens import board_view


def snapshot(
    session: Session, view: View[Any], size: tuple[int, int], sprites: Sprites, elapsed: float = inf
) -> tuple[SurfaceCanvas, pygame.Rect]:
    """The canvas, laid out as in play, and the area that the game was given."""
    sprites.fit(size)
    canvas = SurfaceCanvas(pygame.Surface(size, depth=32), Frame(sprites, elapsed))
    canvas.surface.fill(THEME.back)
    widgets.heading(canvas, widgets.top_bar(canvas, None, (), None), session.game.title)
    words = (view.hint.text, THEME.accent) if view.hint else (session.status.text, THEME.text)
    area = board_view.status_line(canvas, *words)
    board_view.paint_game(canvas, area, session.game, view)
    return canvas, area
