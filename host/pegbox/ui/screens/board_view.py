"""The middle and the bottom of a game's screen: the plugin's area and the status line."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from pygame import Rect

from pegbox import View
from pegbox._view import Colour
from pegbox.core.game import Game
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.kit.widgets import Button, cut_bottom, cut_right, gap, is_wide, margin

_CONFETTI_SECONDS = 1.8


def status_line(canvas: SurfaceCanvas, text: str, colour: Colour, buttons: Sequence[Button] = ()) -> Rect:
    """Paint it, and return the area that is left for the game. It grows rather than cut its text."""
    unit, space, wide = canvas.unit, gap(canvas), is_wide(canvas)
    area = widgets.below_top_bar(canvas)
    area.height += margin(canvas)
    widths = [unit * (0.24 * len(button.label) + 0.8) for button in buttons]
    room = area.width - 2 * space - (round(sum(widths)) + space * len(widths) if wide else 0)
    height = max(round(unit * (1.2 if wide else 1.7)), widgets.prose_height(canvas, text, room))
    stacked = unit + space if buttons and not wide else 0
    bar = cut_bottom(area, min(height + stacked, area.height * 0.6))
    if buttons:
        strip = Rect(canvas.area.left, bar.top + space // 3, canvas.area.width, bar.height)
        canvas.box(strip, THEME.hole, radius=0)
        canvas.box(strip.move_to(height=max(1, unit // 32)), THEME.button, radius=0)
    if stacked:
        row = cut_bottom(bar, stacked).move_to(height=unit)
        for button, rect in zip(buttons, canvas.grid(row, len(buttons), 1, gap=space), strict=True):
            button.draw(canvas, rect)
    elif buttons:
        for button, width in zip(reversed(buttons), reversed(widths), strict=True):
            button.draw(canvas, widgets.centred(cut_right(bar, width, space), width, unit))
    canvas.text(
        bar.inflate(-2 * space, -space),
        text,
        size=max(14, unit * 0.4),
        colour=colour,
        align="left",
        wrap=True,
    )
    return area


def paint_game(canvas: SurfaceCanvas, area: Rect, game: Game, view: View[Any]) -> None:
    canvas.surface.set_clip(area)
    try:
        game.paint(SurfaceCanvas(canvas.surface, canvas.frame, area, canvas.unit), view)
    finally:
        canvas.surface.set_clip(None)


def confetti(canvas: SurfaceCanvas, area: Rect) -> None:
    """Pegs thrown up from both bottom corners."""
    if (time := canvas.progress(_CONFETTI_SECONDS)) == 1:
        return
    rng = Random(0)
    canvas.surface.set_clip(area)
    for piece in range(60):
        reach, lift = rng.uniform(0.1, 0.9) * area.width, rng.uniform(0.45, 1) * area.height
        flight = time * rng.uniform(1.1, 1.5)
        x = area.left + reach * flight if piece % 2 else area.right - reach * flight
        radius = canvas.unit * (0.1 + 0.04 * (piece % 3))
        y = area.bottom + radius - lift * math.sin(math.pi * min(flight, 1))
        canvas.disc((x, y), radius, THEME.pegs[piece % 7])
    canvas.surface.set_clip(None)
