"""Painting a screen, with the notices above it and the focus and pointer over it."""

import pygame
from pygame import Rect

from pegbox._view import Colour
from pegbox.devices.inputs import Pixel
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas
from pegbox.ui.kit.focus import target_at
from pegbox.ui.kit.gestures import Stroke, Touch
from pegbox.ui.kit.layout import cut_top
from pegbox.ui.kit.look import LOST, WHITE
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import prose_height


def paint(
    surface: pygame.Surface, frame: Frame, screen: Screen, mouse: Pixel | None, touch: Touch | Stroke | None
) -> None:
    play = screen.go.visit.play
    frame.sprites.fit(surface.get_size(), play and play.game)
    canvas = SurfaceCanvas(surface, frame)
    theme, pen = canvas.theme, max(2, canvas.unit // 16)
    surface.fill(theme.back)
    if frame.notices:
        _banner(canvas, " ".join(frame.notices))
    screen.paint(canvas)
    screen.focus.update(frame.targets)
    focused = screen.focus.target
    if touch and (pressed := touch.target) and pressed.live and pressed in frame.targets:
        canvas.picture(pressed.rect, _glow, theme.text, canvas.unit * 0.2 / max(1, pressed.rect.width))
    hovered = target_at(frame.targets, touch.point if touch and touch.carried else mouse)
    if hovered and hovered != focused:
        _ring(canvas, hovered.rect, theme.text if hovered.live else theme.soft, max(1, pen * 2 // 3))
    if focused is not None:
        _ring(canvas, focused.rect, theme.accent, pen)
    if touch and touch.carried:
        surface.blit(touch.carried, touch.carried.get_rect(center=touch.point))


def _ring(canvas: SurfaceCanvas, rect: Rect, colour: Colour, pen: int) -> None:
    """Lined with the background on both sides, so that it shows on any colour, its own included."""
    radius, lining = canvas.unit * 0.2 + pen, pen + 1 + max(1, pen * 2 // 3)
    canvas.box(rect.inflate(2 * pen + 2, 2 * pen + 2), canvas.theme.back, radius=radius + 1, width=lining)
    canvas.box(rect.inflate(2 * pen, 2 * pen), colour, radius=radius, width=pen)


def _glow(surface: pygame.Surface, colour: Colour, rounding: float) -> None:
    pygame.draw.rect(
        surface, (*colour, 56), surface.get_rect(), border_radius=round(surface.width * rounding)
    )


def _banner(canvas: SurfaceCanvas, text: str) -> None:
    width = canvas.area.width - 2 * canvas.margin
    strip = cut_top(canvas.area, min(prose_height(canvas, text, width), canvas.unit * 2))
    canvas.box(strip, LOST, radius=0)
    canvas.text(strip.inflate(-2 * canvas.margin, 0), text, size=canvas.unit * 0.36, colour=WHITE, wrap=True)
