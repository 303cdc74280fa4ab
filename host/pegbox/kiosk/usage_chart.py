"""Usage as a bar chart, with totals that choose what it shows."""

from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from math import ceil

from pygame import Rect

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.store.usage import by_period
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, button_row, centred, cut_bottom, cut_top

DAYS, MONTHS = 14, 12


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
