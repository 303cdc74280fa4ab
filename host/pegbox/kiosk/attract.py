"""The screens of a kiosk that has been left: a question, and then the games playing their demos."""

from collections.abc import Callable
from math import ceil, inf

import pygame

from pegbox import gettext as _
from pegbox import ngettext
from pegbox.core.game import Game
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.demo import DemoPlayer
from pegbox.ui.kit.layout import below_top_bar, centred, cut_bottom, cut_right, cut_top, gap, is_wide, margin
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Run


class StillPlaying(Screen):
    """A strip over the top bar, so that the board stays visible."""

    def __init__(self, under: Screen, until: float, back: Run) -> None:
        super().__init__(back)
        self._under, self._until, self._left = under, until, 0

    @property
    def deadline(self) -> float:
        return self._until - self._left + 1

    def tick(self, now: float) -> bool:
        before, self._left = self._left, max(1, ceil(self._until - now))
        return self._left != before

    def paint(self, canvas: SurfaceCanvas) -> None:
        self._under.paint(canvas)
        canvas.frame.targets.clear()
        strip = canvas.area.move_to(height=round(canvas.unit * 1.25))
        canvas.box(strip, canvas.theme.card, radius=0)
        canvas.box(strip, canvas.theme.accent, radius=0, width=max(2, canvas.unit // 20))
        room = centred(strip, strip.width - 2 * margin(canvas), canvas.unit)
        keep = Button("Keep playing", _("Keep playing"), self.back, primary=True)
        keep.draw(canvas, cut_right(room, keep.width(canvas), gap(canvas)))
        words = ngettext(
            "Starting afresh in {count} second.", "Starting afresh in {count} seconds.", self._left
        )
        widgets.heading(canvas, room, _("Still playing?"), words.format(count=self._left))


class Attract(Screen):
    def __init__(self, games: list[Game], has_touch: Callable[[], bool]) -> None:
        super().__init__()
        self._has_touch = has_touch
        self._games = games  # the next to be shown is first
        self._demo: DemoPlayer | None = None
        self._brightness = 100  # of the picture, where there is no backlight to dim

    @property
    def deadline(self) -> float:
        return self._demo.deadline if self._demo and self._brightness else inf

    def dim(self, percent: int) -> None:
        self._brightness = percent

    def tick(self, now: float) -> bool:
        demo = self._demo
        if not self._brightness or not (demo or self._games) or (demo and demo.play and now < demo.deadline):
            return False
        if demo is None or not demo.advance(now):
            self._games += [demo.game] if demo and demo.play else []  # one that failed leaves the loop
            demo = self._demo = DemoPlayer(self._games.pop(0), now) if self._games else None
        self.changed_at = demo.moved_at if demo else -inf
        return True

    def paint(self, canvas: SurfaceCanvas) -> None:
        if not self._brightness:
            canvas.surface.fill((0, 0, 0))
            return
        unit, space, area = canvas.unit, gap(canvas), below_top_bar(canvas)
        strip = cut_bottom(area, unit * 1.1, space)
        call = centred(strip, unit * 9, strip.height)
        if self._demo is None:
            _paint_sign(canvas, area)
        else:
            widgets.brand(canvas, widgets.top_bar(canvas, None), unit * 0.64)
            if is_wide(canvas):
                call = cut_right(strip, strip.width * 0.52, margin(canvas))
            else:
                strip = cut_top(area, unit * 1.1, space)
            game = self._demo.game
            widgets.heading(canvas, strip, game.translate(game.title), game.translate(game.tagline))
            self._demo.paint(canvas, area)
        canvas.box(call, canvas.look.fill, radius=call.height)
        if not self._has_touch():
            words = _("Press a button to play")
        else:
            words = _("Touch or press a button to play") if canvas.frame.panel else _("Touch to play")
        room = call.inflate(-unit * 0.7, 0)
        canvas.text(room, words, size=unit * 0.52, colour=canvas.look.on_fill, bold=True, wrap=True)
        if self._brightness < 100:
            canvas.surface.fill([255 * self._brightness // 100] * 3, special_flags=pygame.BLEND_RGB_MULT)


def _paint_sign(canvas: SurfaceCanvas, area: pygame.Rect) -> None:
    """The owner's logo and title, large, for when no game has a demo."""
    look, size = canvas.look, canvas.unit * 1.2
    width = canvas.text_width(look.title, size) + canvas.unit * 3
    widgets.brand(canvas, centred(area, width * 1.3 if look.logo else width, size * 2.5), size)
