"""The screens of a kiosk that has been left: a question, and then the games playing their demos."""

from collections.abc import Callable
from math import ceil

import pygame

from pegbox import gettext as _
from pegbox import ngettext
from pegbox.core.game import Game
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_right, cut_top
from pegbox.ui.kit.previews import Demos
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, below_top_bar, button_row


class StillPlaying(Screen):
    """A strip over the top bar, so that the board stays visible."""

    live_buttons = "12345678"

    def __init__(self, go: Navigator, under: Screen, until: Callable[[], float]) -> None:
        super().__init__(go)
        self._under, self._until = under, until

    def paint(self, canvas: SurfaceCanvas) -> None:
        self._under.paint(canvas)
        canvas.frame.targets.clear()
        left = max(1, ceil(self._until() - canvas.frame.now))
        canvas.frame.repaint_at(self._until() - left + 1)
        unit = canvas.unit
        strip = canvas.area.move_to(height=round(unit * (1.25 if canvas.wide else 2.45)))
        canvas.box(strip, canvas.theme.card, radius=0)
        canvas.box(strip, canvas.theme.accent, radius=0, width=max(2, unit // 20))
        room = strip.inflate(-2 * canvas.margin, -canvas.margin)
        buttons = [
            # Translators: for a new visitor, who does not want the last one's game.
            Button("Start afresh", _("Start afresh"), self.go.end_visit),
            Button("Keep playing", _("Keep playing"), self.back, primary=True, focus=True),
        ]
        width = min(sum(button.width(canvas) + canvas.gap for button in buttons), room.width * 0.6)
        row = cut_right(room, width, canvas.gap) if canvas.wide else cut_bottom(room, unit, canvas.gap)
        button_row(canvas, row, buttons)
        words = ngettext("Starting afresh in {count} second.", "Starting afresh in {count} seconds.", left)
        widgets.heading(canvas, room, _("Still playing?"), words.format(count=left))


class Attract(Screen):
    holds_sound_open = False

    def __init__(self, go: Navigator, has_touch: Callable[[], bool]) -> None:
        super().__init__(go)
        self._demos = Demos([game for game in go.games.values() if isinstance(game, Game)])
        self._has_touch = has_touch
        self._brightness = 100  # of the picture, where there is no backlight to dim

    @property
    def live_buttons(self) -> str:
        """All of them wake it, but a dark kiosk has a dark panel."""
        return "12345678" if self._brightness else ""

    def dim(self, percent: int) -> None:
        self._brightness = percent

    def paint(self, canvas: SurfaceCanvas) -> None:
        if not self._brightness:
            canvas.surface.fill((0, 0, 0))
            return
        unit, space, area = canvas.unit, canvas.gap, below_top_bar(canvas)
        strip = cut_bottom(area, unit * 1.1, space)
        call = centred(strip, unit * 9, strip.height)
        if (game := self._demos.advance(canvas.frame)) is None:
            _paint_sign(canvas, area)
        else:
            widgets.brand(canvas, widgets.top_bar(canvas, None), unit * 0.64)
            if canvas.wide:
                call = cut_right(strip, strip.width * 0.52, canvas.margin)
            else:
                strip = cut_top(area, unit * 1.1, space)
            widgets.heading(canvas, strip, game.translate(game.title), game.translate(game.tagline))
            self._demos.paint(canvas, area)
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
