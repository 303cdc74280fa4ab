"""Painting a screen, with the notices above it and the focus and pointer over it."""

from collections.abc import Callable, Sequence
from math import inf

import pygame
from pygame import Rect

from pegbox.ui.kit.canvas import Frame, SurfaceCanvas, Target
from pegbox.ui.kit.focus import Focus, target_at
from pegbox.ui.kit.look import THEME, WARNING, WARNING_BACK
from pegbox.ui.kit.sprites import Sprites
from pegbox.ui.kit.widgets import cut_top, margin, prose_height


class Stage:
    def __init__(self) -> None:
        self.frame = Frame(Sprites())
        self.changed_at = -inf  # when the running animation began
        self.pointer: tuple[int, int] | None = None
        self.pressed: Target | None = None

    def paint(
        self,
        surface: pygame.Surface,
        paint: Callable[[SurfaceCanvas], None],
        focus: Focus,
        notices: Sequence[str] = (),
        now: float = 0,
    ) -> None:
        self.frame = Frame(self.frame.sprites, now - self.changed_at)
        self.frame.sprites.fit(surface.get_size())
        canvas = SurfaceCanvas(surface, self.frame)
        surface.fill(THEME.back)
        if notices:
            _banner(canvas, " ".join(notices))
        paint(canvas)
        focus.update(self.frame.targets)
        self._highlight(canvas, focus.target)

    def target_at(self, point: tuple[int, int] | None) -> Target | None:
        return target_at(self.frame.targets, point)

    def _highlight(self, canvas: SurfaceCanvas, focused: Target | None) -> None:
        pen = max(2, canvas.unit // 16)
        if self.pressed in self.frame.targets and self.pressed is not None and self.pressed.live:
            canvas.picture(self.pressed.rect, _glow, canvas.unit * 0.2 / max(1, self.pressed.rect.width))
        if (hovered := self.target_at(self.pointer)) is not None and hovered != focused:
            _ring(canvas, hovered.rect, THEME.text if hovered.live else THEME.soft, max(1, pen * 2 // 3))
        if focused is not None:
            _ring(canvas, focused.rect, THEME.accent, pen)


def _ring(canvas: SurfaceCanvas, rect: Rect, colour: tuple[int, int, int], pen: int) -> None:
    """Lined with dark on both sides, so that it shows on any colour, its own included."""
    radius = canvas.unit * 0.2 + pen
    canvas.box(
        rect.inflate(2 * pen + 2, 2 * pen + 2),
        THEME.back,
        radius=radius + 1,
        width=pen + 1 + max(1, pen * 2 // 3),
    )
    canvas.box(rect.inflate(2 * pen, 2 * pen), colour, radius=radius, width=pen)


def _glow(surface: pygame.Surface, rounding: float) -> None:
    pygame.draw.rect(
        surface, (255, 255, 255, 56), surface.get_rect(), border_radius=round(surface.width * rounding)
    )


def _banner(canvas: SurfaceCanvas, text: str) -> None:
    width = canvas.area.width - 2 * margin(canvas)
    strip = cut_top(canvas.area, min(prose_height(canvas, text, width), canvas.unit * 2))
    canvas.box(strip, WARNING_BACK, radius=0)
    canvas.text(
        strip.inflate(-2 * margin(canvas), 0), text, size=canvas.unit * 0.36, colour=WARNING, wrap=True
    )
