"""Pages of buttons: a game's menu, and the list of languages."""

from functools import partial
from math import ceil

from pygame import Rect

from pegbox import gettext as _
from pegbox.core import boards
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import below_top_bar, centred
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, Pager

_MOST_ROWS = 6


class Menu(Screen):
    def paint(self, canvas: SurfaceCanvas) -> None:
        game, body = self.go.game, below_top_bar(canvas)
        room = widgets.top_bar(canvas, None).inflate(-canvas.margin, 0)  # the way back is Resume
        widgets.heading(canvas, room, game.translate(game.title), boards.title(game, self.go.board.key))
        _paint_buttons(canvas, body, self._buttons() + self.language_switch(canvas, body), self.pager)

    def _buttons(self) -> list[Button]:
        go, preferences, desktop = self.go, self.go.preferences, not self.go.kiosk.enabled
        sound = _("Sound: off") if preferences["mute"] else _("Sound: on")
        themes = {"dark": _("Theme: dark"), "light": _("Theme: light"), "contrast": _("Theme: high contrast")}
        moved = bool(go.visit.play and go.visit.play.can_undo)
        offers = (
            (True, Button("Resume", _("Resume"), go.back, primary=True, focus=True)),
            (True, Button("New game", _("New game"), go.new_game)),
            # Translators: takes back every move, to try the same puzzle again.
            (go.game.undoable, Button("Start again", _("Start again"), go.start_again, moved)),
            (boards.has_choice(go.game), Button("Choose board", _("Choose board"), go.choose_board)),
            (True, Button("Help", _("Help"), go.help)),
            (go.game.scored, Button("Scores", _("Scores"), partial(go.scores, [go.game]))),
            (True, Button("Sound", sound, preferences.toggle_mute)),
            (True, Button("All games", _("All games"), partial(go.launcher, go.game))),
            (desktop, Button("Quit", _("Quit"), go.quit)),
            (desktop, Button("Theme", themes[preferences["theme"]], preferences.next_theme)),
        )
        return [button for offered, button in offers if offered]


class Languages(Screen):
    def paint(self, canvas: SurfaceCanvas) -> None:
        buttons = [button._replace(focus=button.primary) for button in self.language_buttons(self._choose)]
        _paint_buttons(canvas, self.page(canvas, _("Language")), buttons, self.pager)

    def _choose(self, code: str) -> None:
        self.go.back()
        self.go.speak(code)


def _paint_buttons(canvas: SurfaceCanvas, body: Rect, buttons: list[Button], pager: Pager) -> None:
    buttons = [buttons[index] for index in pager.draw(canvas, body, len(buttons), 2 * _MOST_ROWS)]
    cols = 1 if not canvas.wide and body.height >= len(buttons) * canvas.unit * 1.25 else 2
    rows = ceil(len(buttons) / cols)
    body = centred(body, canvas.unit * (3 + 5 * cols), canvas.unit * 1.75 * rows)
    cells = canvas.grid(body, cols, rows, gap=canvas.margin if rows < 5 else canvas.gap)
    cells[len(buttons) - 1].union_ip(cells[-1])  # an odd one out takes the whole row
    for button, cell in zip(buttons, cells, strict=False):
        button.draw(canvas, cell)
