"""The launcher: a card for each game."""

from collections.abc import Container
from functools import cached_property, partial
from math import ceil

from pygame import Rect

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.devices.inputs import Press
from pegbox.ui.kit import icons, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.focus import Focus
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, Command, below_top_bar

_LARGE_CARDS, _SMALL_CARDS = 4, 8  # the most on a page
_ORDER = {"card": 1, "Today's puzzle": 2}  # for LEFT and RIGHT, which go from card to card


class Launcher(Screen):
    def __init__(self, go: Navigator, focused: Game | None = None) -> None:
        super().__init__(go)
        self.focus = Focus(always=True, group=lambda action: _ORDER.get(action.kind, 0))
        self.title_area = Rect(0, 0, 0, 0)
        self._games = list(go.games.values())
        self._wanted: int | None = self._games.index(focused) if focused in self._games else 0

    @cached_property
    def _begun(self) -> Container[str]:
        """Like `_dailies`, it waits for a painting, which `play GAME` never asks of the launcher."""
        return self.go.visit.store.begun()

    @cached_property
    def _dailies(self) -> dict[str, str]:
        """The games that have a puzzle today, and how it stands."""
        return {
            game.id: self.go.visit.store.daily_state(game.id, self.go.visit.today())
            for game in self._games
            # A kiosk's last visitor has seen the answer.
            if isinstance(game, Game) and game.traits.daily and not self.go.kiosk.enabled
        }

    @property
    def live_buttons(self) -> str:
        """Each opens a card of this page."""
        return "12345678"[: len(self._games) - self.pager.page * _SMALL_CARDS]

    def back(self) -> None:
        """There is nothing behind it."""

    def press(self, press: Press) -> None:
        at, way = self._focused(), {"LEFT": -1, "RIGHT": 1}.get(press.button, 0)
        if at is not None and way and 0 <= at + way < len(self._games):
            self._wanted = at + way  # also over the page's edge
        elif press.button.isdigit() and press.button in self.live_buttons:
            self.go.open(self._games[self.pager.page * _SMALL_CARDS + int(press.button) - 1])
        else:
            super().press(press)

    def paint(self, canvas: SurfaceCanvas) -> None:
        body, count, unit = below_top_bar(canvas), len(self._games), canvas.unit
        cut_top(body, canvas.gap)
        if self._wanted is not None:
            self.pager.page = self._wanted // _SMALL_CARDS
        logo = unit * 1.3 if canvas.look.logo else 0
        title = min(canvas.text_width(canvas.look.title, unit * 0.64) * 7 / 8, unit * 7) + logo
        buttons = self.language_switch(canvas, body) + self._buttons()
        self.title_area = widgets.top_bar(canvas, None, buttons, title)
        widgets.brand(canvas, self.title_area, unit * 0.64)
        shown = self.pager.draw(canvas, body, count, _SMALL_CARDS)
        wide = canvas.wide
        if count > _LARGE_CARDS:
            long = min(4, ceil(count / 2))
            cols, rows = (long, 2) if wide else (2, long)
        elif count:
            cols, rows = (count, 1) if wide else (1, count)
            body = centred(
                body, *((count * unit * 6.5, body.height) if wide else (body.width, count * unit * 5.5))
            )
        else:
            canvas.text(body, _("No games are installed."), colour=canvas.theme.soft)
            return
        cells = canvas.grid(body, cols, rows, gap=canvas.margin)
        for index, cell in zip(shown, cells, strict=False):
            (self._small_card if count > _LARGE_CARDS else self._large_card)(canvas, cell, index)
            game = self._games[index]
            name = game.title if isinstance(game, Game) else game.id
            command = Command("card", index, run=partial(self.go.open, game), label=name)
            canvas.target(cell, command, focus=index == self._wanted)
        self._wanted = None

    def _buttons(self) -> list[Button]:
        go, muted, labels = self.go, bool(self.go.preferences["mute"]), (_("Mute"), _("Unmute"))
        games = [game for game in self._games if isinstance(game, Game)]
        icon = icons.muted if muted else icons.sound
        return [
            Button("Scores", _("Scores"), partial(go.scores, games), icon=icons.podium),
            Button("Sound", labels[muted], go.preferences.toggle_mute, icon=icon, other_labels=labels),
            *[Button("Quit", _("Quit"), go.quit, icon=icons.power)] * (not go.kiosk.enabled),
        ]

    def _has_save(self, index: int) -> bool:
        return isinstance(self._games[index], Game) and self._games[index].id in self._begun

    def _focused(self) -> int | None:
        if self._wanted is not None:
            return self._wanted
        target = self.focus.target
        return target.action.index if target and target.action.kind == "card" else None

    def _large_card(self, canvas: SurfaceCanvas, cell: Rect, index: int) -> None:
        unit, space, wide = canvas.unit, canvas.margin, canvas.wide
        if self._games[index].id in self._dailies:
            self._daily(canvas, cut_bottom(cell, unit, canvas.gap), index)
        elif wide and self._dailies:
            cut_bottom(cell, unit, canvas.gap)  # side by side, the cards stay alike
        canvas.box(cell, canvas.theme.card, radius=unit * 0.24)
        words = cell.inflate(-2 * space, -2 * space)
        if wide:
            picture = cut_top(words, words.height - unit * 2.7, space // 2)
        else:
            picture = cut_left(words, min(words.height, words.width * 0.42), space)
            words = centred(words, words.width, unit * 3.2)
        title, tagline, label = self._face(canvas, picture, index)
        button = cut_bottom(words, min(unit * 0.95, words.height * 0.34), space // 4)
        ink = canvas.button_face(button, "", primary=index == self._focused())  # the whole card is the target
        canvas.text(button.inflate(-space, 0), label, size=unit * 0.46, colour=ink, bold=True)
        canvas.text(cut_top(words, words.height * 0.44), title, size=unit * 0.54, bold=True, align="left")
        canvas.text(words, tagline, size=unit * 0.38, colour=canvas.theme.soft, align="left", wrap=True)

    def _small_card(self, canvas: SurfaceCanvas, cell: Rect, index: int) -> None:
        unit, space = canvas.unit, canvas.gap
        if self._games[index].id in self._dailies:
            self._daily(canvas, cut_bottom(cell, unit, space // 2), index)
        canvas.box(cell, canvas.theme.card, radius=unit * 0.24)
        words = cell.inflate(-2 * space, -2 * space)
        picture = cut_top(words, words.height - unit * 0.6)
        title, _tagline, label = self._face(canvas, picture, index)
        canvas.text(words.move(0, space // 2), title, bold=True)
        if self._has_save(index):
            widgets.badge(canvas, picture, label)

    def _face(self, canvas: SurfaceCanvas, picture: Rect, index: int) -> tuple[str, str, str]:
        """Paint a card's picture, and return its title, its tagline and the label of its button."""
        game = self._games[index]
        if isinstance(game, Game):
            self.go.previews.draw(canvas, picture, game)
            label = _("Continue") if self._has_save(index) else _("Play")
            words = game.translate(game.title), game.translate(game.tagline), label
        else:
            canvas.box(picture, canvas.theme.hole)
            canvas.text(
                picture.inflate(-canvas.gap, 0), _("Unavailable"), colour=canvas.theme.soft, bold=True
            )
            words = game.id, _("This game could not be loaded."), _("Why?")
        if canvas.frame.panel:  # its peg opens it
            side = canvas.unit * 0.8
            peg = Rect(0, 0, side, side).move_to(center=picture.topleft).move(side // 5, side // 5)
            canvas.disc(peg.center, side * 0.58, canvas.theme.card)
            canvas.peg(peg, index % _SMALL_CARDS + 1)
        return words

    def _daily(self, canvas: SurfaceCanvas, rect: Rect, index: int) -> None:
        game, inner = self._games[index], rect.inflate(-canvas.unit // 3, 0)
        canvas.button_face(rect, "")
        # Translators: how today's puzzle stands.
        states = {"new": _("New"), "begun": _("Begun"), "won": _("Won"), "lost": _("Lost")}
        state, size = self._dailies[game.id], max(11, canvas.unit * 0.34)
        room = cut_right(inner, canvas.text_width(states[state], size, bold=False) + 1, canvas.gap)
        canvas.text(
            room, states[state], size=size, colour=canvas.theme.good if state == "won" else canvas.theme.soft
        )
        canvas.text(inner, _("Today's puzzle"), size=canvas.unit * 0.4, bold=True, align="left", wrap=True)
        canvas.target(rect, Command("Today's puzzle", index, run=partial(self.go.open, game, daily=True)))
