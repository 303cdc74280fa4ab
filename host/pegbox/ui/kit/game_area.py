"""The middle and the bottom of a game's screen: the plugin's area and the status line."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from pygame import Rect

from pegbox import View
from pegbox._view import Colour
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import below_top_bar, centred, cut_bottom, cut_right, prose_height
from pegbox.ui.kit.widgets import Button, button_row

_CONFETTI_SECONDS = 1.8


def status_line(canvas: SurfaceCanvas, text: str, colour: Colour, buttons: Sequence[Button] = ()) -> Rect:
    """Paint it, and return the area that is left for the game. It grows rather than cut its text."""
    unit, space, wide = canvas.unit, canvas.gap, canvas.wide
    area = below_top_bar(canvas)
    area.height += canvas.margin
    beside = min(sum(button.width(canvas) + space for button in buttons), area.width * 0.64) if wide else 0
    room = round(area.width - 2 * space - beside)
    height = max(round(unit * (1.2 if wide else 1.7)), prose_height(canvas, text, room))
    stacked = unit + space if buttons and not wide else 0
    bar = cut_bottom(area, min(height + stacked, area.height * 0.6))
    if buttons:
        strip = Rect(canvas.area.left, bar.top + space // 3, canvas.area.width, bar.height)
        canvas.box(strip, canvas.theme.card, radius=0)
        row = cut_bottom(bar, stacked).move_to(height=unit) if stacked else cut_right(bar, beside)
        button_row(canvas, centred(row, row.width, unit), buttons)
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
    if canvas.surface.get_locked():
        raise PluginFault("the painter left canvas.surface locked; close each PixelArray of it")


def confetti(canvas: SurfaceCanvas, area: Rect) -> None:
    """Pegs thrown up from both bottom corners."""
    if (time := canvas.progress(_CONFETTI_SECONDS)) == 1:
        return
    rng = Random(0)
    canvas.surface.set_clip(area)
    for piece in range(60):
        reach, lift = rng.uniform(0.1, 0.9) * area.width, rng.uniform(0.45, 1) * area.height
        if (flight := time * rng.uniform(1.1, 1.5)) < 1:
            x = area.left + reach * flight if piece % 2 else area.right - reach * flight
            radius = canvas.unit * (0.1 + 0.04 * (piece % 3))
            y = area.bottom + radius - lift * math.sin(math.pi * flight)
            canvas.disc((x, y), radius, canvas.theme.pegs[piece % 7])
    canvas.surface.set_clip(None)
