"""How to play."""

from math import ceil
from typing import TYPE_CHECKING

from pegbox.core.game import Game
from pegbox.ui.kit import lettering, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.kit.widgets import Pager, cut_left, cut_top, margin
from pegbox.ui.screens.base import Screen

if TYPE_CHECKING:
    from pegbox.ui.app import App

_HINTS = "Hint gives advice; press it again to follow a suggested move. The game then counts as assisted."
_KEYS = "Keys: digits, arrows, Enter, Backspace, H for a hint, Esc for the menu."


class HelpScreen(Screen):
    def __init__(self, app: "App", parent: Screen, game: Game) -> None:
        super().__init__(app, parent)
        self._game, self._pager = game, Pager()
        text = "\n".join(
            (game.help or game.tagline, _HINTS * game.has_hints, _KEYS * (not app.settings.kiosk.enabled))
        )
        self._paragraphs = [paragraph for paragraph in text.split("\n") if paragraph.strip()]

    def paint(self, canvas: SurfaceCanvas) -> None:
        unit, space = canvas.unit, margin(canvas)
        body = self.page(canvas, "How to play", self._game.title, focus_back=True)
        if self._game.demo and canvas.area.width >= 16 * unit:
            self.app.previews.draw(canvas, widgets.square(cut_left(body, unit * 4.6, space)), self._game)
        elif self._game.demo and canvas.area.height >= 16 * unit:
            self.app.previews.draw(
                canvas, widgets.square(cut_top(body, body.height - unit * 9.5, space)), self._game
            )
        width, height = body.width - 3 * space, body.height - 2 * space
        # The largest readable size that needs no second page, if there is one.
        for size in range(max(15, round(unit * 0.46)), max(12, round(unit * 0.33)), -1):
            paragraphs = [lettering.wrap(paragraph, width, size) for paragraph in self._paragraphs]
            step = lettering.line_height(size)
            lines = [
                (line, step * (1.5 if n == len(p) else 1)) for p in paragraphs for n, line in enumerate(p, 1)
            ]
            if fits := sum(advance for _, advance in lines) - step / 2 <= height:
                break
        per_page = max(1, len(lines) if fits else int((height - unit - space) / (step * 1.5)))
        self._pager.draw(canvas, body, ceil(len(lines) / per_page))
        canvas.box(body, THEME.card)
        shown = lines[self._pager.page * per_page :][:per_page]
        column = widgets.centred(body, width, sum(advance for _, advance in shown) - step / 2)
        for line, advance in shown:
            canvas.text(cut_top(column, advance).move_to(height=step), line, size=size, align="left")
