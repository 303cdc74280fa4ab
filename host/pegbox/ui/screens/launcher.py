"""The launcher: a card for each game."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from pygame import Rect

from pegbox.core.game import Game
from pegbox.core.plugins import Unavailable
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.look import DISABLED, THEME
from pegbox.ui.kit.widgets import Button, Command, Pager, cut_bottom, cut_left, cut_top, gap, is_wide, margin
from pegbox.ui.screens.base import Screen
from pegbox.ui.screens.question import Message
from pegbox.ui.screens.scores import ScoreScreen

if TYPE_CHECKING:
    from pegbox.ui.app import App

_LARGE_CARDS, _SMALL_CARDS = 4, 8  # the most on a page


class Launcher(Screen):
    def __init__(self, app: "App", at: Game | None = None) -> None:
        super().__init__(app)
        self._games = list(app.games.values())
        self._begun = app.store.begun()
        self._wanted: int | None = self._games.index(at) if at in self._games else 0
        self._pager = Pager()

    def press(self, button: str) -> None:
        # From card to card, LEFT and RIGHT carry on over the page's edge.
        at, way = self._focused(), {"LEFT": -1, "RIGHT": 1}.get(button, 0)
        if at is not None and way and 0 <= at + way < len(self._games):
            self._wanted = at + way
        else:
            super().press(button)

    def paint(self, canvas: SurfaceCanvas) -> None:
        body, count = widgets.below_top_bar(canvas), len(self._games)
        cut_top(body, gap(canvas))
        if self._wanted is not None:
            self._pager.page = self._wanted // _SMALL_CARDS
        self._top_bar(canvas)
        self._pager.draw(canvas, body, ceil(count / _SMALL_CARDS))
        first, wide = self._pager.page * _SMALL_CARDS, is_wide(canvas)
        if count > _LARGE_CARDS:
            long = min(4, ceil(count / 2))
            cols, rows = (long, 2) if wide else (2, long)
        elif count:
            cols, rows = (count, 1) if wide else (1, count)
            size = (
                (count * canvas.unit * 6.5, body.height) if wide else (body.width, count * canvas.unit * 5.5)
            )
            body = widgets.centred(body, *size)
        else:
            canvas.text(body, "No games are installed.", colour=THEME.soft)
            return
        cells = canvas.grid(body, cols, rows, gap=margin(canvas))
        for index, cell in zip(range(first, count), cells, strict=False):
            self._card(canvas, cell, index, small=count > _LARGE_CARDS)
        self._wanted = None

    def _focused(self) -> int | None:
        if self._wanted is not None:
            return self._wanted
        target = self.focus.target
        return target.action.index if target and target.action.kind == "card" else None

    def _top_bar(self, canvas: SurfaceCanvas) -> None:
        app, unit = self.app, canvas.unit
        buttons = [
            Button("Scores", lambda: app.go(ScoreScreen(app, self))),
            Button("Sound", app.toggle_mute, shown="Unmute" if app.sound.muted else "Mute"),
            *([] if app.settings.kiosk.enabled else [Button("Quit", app.quit)]),
        ]
        room = widgets.top_bar(canvas, None, buttons, app.panel)
        if room.width > 3.8 * unit:
            for colour in THEME.pegs[:3]:
                canvas.disc(cut_left(room, unit * 0.42).center, unit * 0.17, colour)
            cut_left(room, gap(canvas))
        canvas.text(room, "Pegbox", size=unit * 0.64, bold=True, align="left")

    def _card(self, canvas: SurfaceCanvas, card: Rect, index: int, *, small: bool) -> None:
        game, unit, space = self._games[index], canvas.unit, gap(canvas) if small else margin(canvas)
        canvas.box(card, THEME.card, radius=unit * 0.24)
        words = card.inflate(-2 * space, -2 * space)
        if small:
            picture = cut_top(words, words.height - unit * 0.6)
        elif is_wide(canvas):
            picture = cut_top(words, words.height - unit * 3, space)
        else:
            picture = cut_left(words, min(words.height, words.width * 0.5), space)
            words = widgets.centred(words, words.width, unit * 3.4)
        if isinstance(game, Game):
            self.app.previews.draw(canvas, picture, game)
            title, tagline, label = game.title, game.tagline, "Continue" if game.id in self._begun else "Play"
        else:
            canvas.box(picture, THEME.hole)
            canvas.text(picture.inflate(-space, 0), "Unavailable", colour=DISABLED, bold=True)
            title, tagline, label = game.id, "This game could not be loaded.", "Why?"
        if small:
            canvas.text(words.move(0, space // 2), title, bold=True)
            if label == "Continue":
                _label(
                    canvas,
                    widgets.centred(cut_bottom(picture, unit * 0.7), unit * 2, unit * 0.55),
                    label,
                    True,
                )
        else:
            _label(
                canvas,
                cut_bottom(words, min(unit * 1.1, words.height * 0.4), space // 2),
                label,
                index == self._focused(),
            )
            canvas.text(cut_top(words, words.height * 0.46), title, size=unit * 0.54, bold=True, align="left")
            canvas.text(words, tagline, size=unit * 0.38, colour=THEME.soft, align="left", wrap=True)
        canvas.target(
            card, Command("card", index, run=partial(self._choose, game)), focus=index == self._wanted
        )

    def _choose(self, game: Game | Unavailable) -> None:
        if isinstance(game, Game):
            self.app.open(game, resume=game.id in self.app.store.begun())
            return
        text = "It has a fault, which is in the log." if self.app.settings.kiosk.enabled else game.error
        self.app.go(Message(self.app, self, f"{game.id} is unavailable", text))


def _label(canvas: SurfaceCanvas, rect: Rect, text: str, lit: bool) -> None:
    """It looks like a button, but the whole card is the target."""
    canvas.box(rect, THEME.accent if lit else THEME.button)
    size = min(rect.height * 0.6, canvas.unit * 0.46)
    canvas.text(rect, text, size=size, colour=THEME.hole if lit else THEME.text, bold=True)
