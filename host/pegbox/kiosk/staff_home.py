"""The staff's first screen, with the volume and the state of the machine, and their chart of the usage."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial
from math import ceil
from pathlib import Path

from pygame import Rect

from pegbox import __version__
from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.kiosk.score_editor import ScoreEditor
from pegbox.store.scores import clock_text
from pegbox.store.usage import by_period
from pegbox.ui.flow import Flow
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, button_row, prose_height

THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")  # in thousandths of a degree
SWITCH_OFF = "PEGBOX_SWITCH_OFF"  # names a file that systemd watches for, on an installed kiosk
_VOLUME_STEP = 10
_REFRESH_SECONDS = 10
DAYS, MONTHS = 14, 12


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


class UsageChart(Screen):
    def __init__(self, go: Navigator, games: list[Game]) -> None:
        super().__init__(go)
        self._rows, today = go.visit.store.usage(), go.visit.clock.local().date()
        self._titles = {game.id: game.translate(game.title) for game in games}
        self._games = [None, *self._titles]  # the first is shown, and None is all of them
        # A bar's span is the start of the ISO dates that it counts.
        this_month = today.year * 12 + today.month - 1
        self._days = [(today - timedelta(back)).isoformat() for back in reversed(range(DAYS))]
        self._months = [f"{n // 12}-{n % 12 + 1:02}" for n in range(this_month - MONTHS + 1, this_month + 1)]
        self._spans, self._measure = self._days, "visits"

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space, game, spans = canvas.unit, canvas.gap, self._games[0], self._spans
        body = self.page(canvas, _("Usage"), f"{spans[0]} \u2013 {spans[-1]}")
        tabs = [("By day", _("By day"), self._days), ("By month", _("By month"), self._months)]
        buttons = [
            Button(name, label, partial(self._cover, to), primary=to is spans) for name, label, to in tabs
        ]
        buttons.append(Button("Game", self._titles[game] if game else _("All games"), self._next_game))
        button_row(canvas, cut_bottom(body, unit, space), buttons)
        measures = {
            "visits": _("Visits"),
            "started": _("Games started"),
            "won": _("Games won"),
            "hints": _("Hints"),
            "seconds": _("Minutes played"),
        }
        period = "day" if spans is self._days else "month"
        sums = {span: dict.fromkeys(measures, 0.0) for span in spans}
        for row in by_period(self._rows, period, game):
            if row.date in sums:
                sums[row.date] = row._replace(seconds=row.seconds / 60)._asdict()
        cols = len(measures) if canvas.wide else 3
        rows = ceil(len(measures) / cols)
        tiles = canvas.grid(cut_top(body, rows * unit * 1.85, space), cols, rows, gap=space)
        for tile, (measure, label) in zip(tiles, measures.items(), strict=False):
            self._paint_total(canvas, tile, measure, label, round(sum(bar[measure] for bar in sums.values())))
        _bars(canvas, body, {span[-2:]: round(bar[self._measure]) for span, bar in sums.items()})

    def _paint_total(self, canvas: SurfaceCanvas, tile: Rect, measure: str, label: str, total: int) -> None:
        Button(measure, label, partial(self._chart, measure)).declare(canvas, tile)
        ink = canvas.button_face(tile, "", primary=measure == self._measure)
        inner, unit = tile.inflate(-canvas.gap, -canvas.gap), canvas.unit
        canvas.text(cut_top(inner, unit * 0.8), str(total), size=unit * 0.66, colour=ink, bold=True)
        canvas.text(inner, label, size=max(11, unit * 0.34), colour=ink, wrap=True)

    def _cover(self, spans: list[str]) -> None:
        self._spans = spans

    def _chart(self, measure: str) -> None:
        self._measure = measure

    def _next_game(self) -> None:
        self._games.append(self._games.pop(0))


def _bars(canvas: SurfaceCanvas, card: Rect, counts: Mapping[str, int]) -> None:
    """Each bar has its count above it, and its day or month below."""
    theme, size, most = canvas.theme, max(11, canvas.unit * 0.3), max(1, *counts.values())
    canvas.box(card, theme.card)
    columns = canvas.grid(card.inflate(-canvas.gap, -2 * canvas.gap), len(counts), 1)
    for column, (name, count) in zip(columns, counts.items(), strict=True):
        canvas.text(cut_bottom(column, size * 1.5), name, size=size, colour=theme.soft)
        bar = cut_bottom(column, max(2, (column.height - size * 1.5) * count / most))
        colour = theme.accent if count else theme.soft
        canvas.box(centred(bar, bar.width * 0.72, bar.height), colour, radius=canvas.unit * 0.06)
        if count:
            canvas.text(cut_bottom(column, size * 1.5), str(count), size=size)
