"""The staff's first screen: the volume, the state of the machine, and the ways to usage and scores."""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect

from pegbox import __version__
from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.kiosk.score_editor import ScoreEditor
from pegbox.kiosk.usage_chart import UsageChart
from pegbox.store.scores import clock_text
from pegbox.ui.flow import Flow
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_left, cut_right, cut_top
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Run

THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")  # in thousandths of a degree
_VOLUME_STEP = 10
_REFRESH_SECONDS = 10


class StaffHome(Screen):
    def __init__(self, flow: Flow, data: Path, started_at: float, close: Run) -> None:
        super().__init__(flow)
        self._flow, self._data, self._started_at, self._close = flow, data, started_at, close
        self._games = [game for game in flow.games.values() if isinstance(game, Game)]

    def back(self) -> None:
        self._close()

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, canvas.margin
        body = self.page(canvas, _("Staff"))
        if canvas.wide:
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
        volume, space = int(self.go.preferences["volume"]), canvas.gap
        canvas.box(card, canvas.theme.card)
        card.inflate_ip(-2 * space, -2 * space)
        canvas.text(cut_top(card, card.height * 0.36), _("Volume"), colour=canvas.theme.soft)
        steps = (
            ("Quieter", "\u2212", cut_left, max(0, volume - _VOLUME_STEP)),
            ("Louder", "+", cut_right, min(100, volume + _VOLUME_STEP)),
        )
        for name, sign, cut, level in steps:
            button = Button(name, sign, partial(self.go.preferences.choose, "volume", str(level)))
            button.draw(canvas, cut(card, canvas.unit * 1.6))
        canvas.text(card, f"{volume}%", size=canvas.unit * 0.56, bold=True)

    def _paint_state(self, canvas: SurfaceCanvas, card: Rect) -> None:
        lines, space, size = self._state(canvas.frame.panel), canvas.margin, canvas.unit * 0.4
        canvas.frame.repaint_at(canvas.frame.now + _REFRESH_SECONDS)
        canvas.box(card, canvas.theme.card)
        rows = canvas.grid(card.inflate(-3 * space, -2 * space), 1, len(lines))
        for row, (name, value) in zip(rows, lines, strict=True):
            width = canvas.text_width(value, size) + 1
            canvas.text(cut_right(row, width, space), value, size=size, bold=True, align="right")
            canvas.text(row, name, size=size, colour=canvas.theme.soft, align="left", wrap=True)

    def _usage(self) -> None:
        self._flow.push(UsageChart(self.go, self._games))

    def _scores(self) -> None:
        self._flow.push(ScoreEditor(self._flow, self._games))

    def _state(self, panel: bool | None) -> list[tuple[str, str]]:
        """Names and values, without those that this machine cannot tell."""
        clock = self.go.visit.clock
        lines = [
            (_("Date and time"), f"{clock.local():%Y-%m-%d %H:%M}"),
            # Translators: followed by how long the program has been running, such as 26:05:10.
            (_("Time running"), clock_text(clock.now() - self._started_at)),
            (_("Games available"), f"{len(self._games)} / {len(self.go.games)}"),
        ]
        with suppress(OSError):
            free = _("{count} MB").format(count=shutil.disk_usage(self._data).free // 10**6)
            # Translators: the room that is left on the memory card.
            lines.append((_("Free space"), free))
        with suppress(OSError, ValueError):
            lines.append((_("Temperature"), f"{int(THERMOMETER.read_text()) / 1000:.0f} \u00b0C"))
        lines.append((_("Version"), __version__))
        if panel is not None:
            lines.append((_("Button panel"), _("Connected") if panel else _("Not connected")))
        return lines
