"""The staff's first screen: the volume, the state of the machine, and the ways to usage and scores."""

import os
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
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, centred, cut_bottom, cut_left, cut_right, cut_top, prose_height

THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")  # in thousandths of a degree
SWITCH_OFF = "PEGBOX_SWITCH_OFF"  # names a file that systemd watches for, on an installed kiosk
_VOLUME_STEP = 10
_REFRESH_SECONDS = 10


class StaffHome(Screen):
    go: Flow

    def __init__(self, flow: Flow, started_at: float) -> None:
        super().__init__(flow)
        self._started_at = started_at
        self._games = [game for game in flow.games.values() if isinstance(game, Game)]

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, canvas.margin
        off = Button("Switch off", _("Switch off"), self._ask_to_switch_off)
        body = self.page(canvas, _("Staff"), buttons=[off] if os.environ.get(SWITCH_OFF) else [])
        if mistakes := "\n".join(self.go.notices.mistakes):
            strip = cut_bottom(body, min(prose_height(canvas, mistakes, body.width), unit * 2.4), canvas.gap)
            canvas.text(
                strip, mistakes, size=unit * 0.36, colour=canvas.theme.warning, align="left", wrap=True
            )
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
        choose = partial(self.go.preferences.choose, "volume")
        canvas.box(card, canvas.theme.card)
        card.inflate_ip(-2 * space, -2 * space)
        canvas.text(cut_top(card, card.height * 0.36), _("Volume"), colour=canvas.theme.soft)
        quieter = Button("Quieter", "\u2212", partial(choose, str(max(0, volume - _VOLUME_STEP))))
        louder = Button("Louder", "+", partial(choose, str(min(100, volume + _VOLUME_STEP))))
        quieter.draw(canvas, cut_left(card, canvas.unit * 1.6))
        louder.draw(canvas, cut_right(card, canvas.unit * 1.6))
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
        self.go.push(UsageChart(self.go, self._games))

    def _scores(self) -> None:
        self.go.push(ScoreEditor(self.go, self._games))

    def _ask_to_switch_off(self) -> None:
        text = _("Wait until the screen is dark before you pull the plug or take the card out.")
        self.go.ask(_("Switch the kiosk off?"), text, Button("Switch off", _("Switch off"), self._switch_off))

    def _switch_off(self) -> None:
        try:
            Path(os.environ[SWITCH_OFF]).touch()
        except OSError as error:
            self.go.notices.post("switch off", partial(str, error))
        else:
            self.go.notices.post("switch off", lambda: _("Switching off..."))

    def _state(self, panel: bool | None) -> list[tuple[str, str]]:
        """Names and values, without those that this machine cannot tell."""
        clock, folder = self.go.visit.clock, self.go.visit.store.database.path.parent
        lines = [
            (_("Date and time"), f"{clock.local():%Y-%m-%d %H:%M}"),
            # Translators: followed by how long the program has been running, such as 26:05:10.
            (_("Time running"), clock_text(clock.now() - self._started_at)),
            (_("Games available"), f"{len(self._games)} / {len(self.go.games)}"),
        ]
        with suppress(OSError):
            free = _("{count} MB").format(count=shutil.disk_usage(folder).free // 10**6)
            # Translators: the room that is left on the memory card.
            lines.append((_("Free space"), free))
        with suppress(OSError, ValueError):
            lines.append((_("Temperature"), f"{int(THERMOMETER.read_text()) / 1000:.0f} \u00b0C"))
        lines.append((_("Version"), __version__))
        if panel is not None:
            lines.append((_("Button panel"), _("Connected") if panel else _("Not connected")))
        return lines
