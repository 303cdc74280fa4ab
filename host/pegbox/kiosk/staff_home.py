"""The staff's first screen: the volume, the state of the machine, and the ways to usage and scores."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from pegbox import gettext as _
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_left, cut_right, cut_top, gap, is_wide, margin
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Run
from pegbox.ui.preferences import Preferences

_VOLUME_STEP = 10
_REFRESH_SECONDS = 10


class StaffHome(Screen):
    def __init__(
        self,
        state: Callable[[], list[tuple[str, str]]],
        preferences: Preferences,
        usage: Run,
        scores: Run,
        back: Run,
    ) -> None:
        super().__init__(back)
        self._state, self._preferences, self._usage, self._scores = state, preferences, usage, scores
        self._lines, self._refresh_at = state(), 0.0

    @property
    def deadline(self) -> float:
        return self._refresh_at

    def tick(self, now: float) -> bool:
        if due := now >= self._refresh_at:
            self._lines, self._refresh_at = self._state(), now + _REFRESH_SECONDS
        return due

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, margin(canvas)
        body = self.page(canvas, _("Staff"))
        if is_wide(canvas):
            body = centred(body, body.width, unit * 7)
            controls = cut_left(body, body.width * 0.4, space)
        else:
            body = centred(body, body.width, unit * 12.5)
            controls = cut_top(body, body.height * 0.48, space)
        row = (controls.height - 2 * space) * 0.28
        # Translators: how much the kiosk is played: visits, games and time.
        Button("Usage", _("Usage"), self._usage, focus=True).draw(canvas, cut_top(controls, row, space))
        Button("Scores", _("Scores"), self._scores).draw(canvas, cut_top(controls, row, space))
        self._paint_volume(canvas, controls)
        self._paint_state(canvas, body)

    def _paint_volume(self, canvas: SurfaceCanvas, card: Rect) -> None:
        volume, space = self._preferences.sound.volume, gap(canvas)
        canvas.box(card, canvas.theme.card)
        card.inflate_ip(-2 * space, -2 * space)
        canvas.text(cut_top(card, card.height * 0.36), _("Volume"), colour=canvas.theme.soft)
        steps = (
            ("Quieter", "\u2212", cut_left, max(0, volume - _VOLUME_STEP)),
            ("Louder", "+", cut_right, min(100, volume + _VOLUME_STEP)),
        )
        for name, sign, cut, level in steps:
            button = Button(name, sign, partial(self._preferences.set_volume, level))
            button.draw(canvas, cut(card, canvas.unit * 1.6))
        canvas.text(card, f"{volume}%", size=canvas.unit * 0.56, bold=True)

    def _paint_state(self, canvas: SurfaceCanvas, card: Rect) -> None:
        lines, space, size = self._lines, margin(canvas), canvas.unit * 0.4
        if (panel := canvas.frame.panel) is not None:
            lines = [*lines, (_("Button panel"), _("Connected") if panel else _("Not connected"))]
        canvas.box(card, canvas.theme.card)
        rows = canvas.grid(card.inflate(-3 * space, -2 * space), 1, len(lines))
        for row, (name, value) in zip(rows, lines, strict=True):
            width = canvas.text_width(value, size) + 1
            canvas.text(cut_right(row, width, space), value, size=size, bold=True, align="right")
            canvas.text(row, name, size=size, colour=canvas.theme.soft, align="left", wrap=True)
