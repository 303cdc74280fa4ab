"""A game's menu, its help, and the list of languages."""

from functools import partial
from math import ceil

from pygame import Rect

from pegbox import gettext as _
from pegbox.core import boards
from pegbox.ui.kit import lettering, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_left, cut_top
from pegbox.ui.kit.previews import Demos
from pegbox.ui.kit.screen import Navigator, Screen
from pegbox.ui.kit.widgets import Button, Pager, below_top_bar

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


class HelpScreen(Screen):
    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self._demos = Demos([go.game], share=1 / 2)  # in the middle there is something to see

    def paint(self, canvas: SurfaceCanvas) -> None:
        game, space = self.go.game, canvas.margin
        body = self.page(canvas, _("How to play"), game.translate(game.title))
        if self._demos.advance(canvas.frame):
            if canvas.wide:
                picture = cut_left(body, min(body.height, body.width * 0.48), space)
            else:
                picture = cut_top(body, min(body.width, body.height * 0.5), space)
            canvas.box(picture, canvas.theme.hole)
            self._demos.paint(canvas, picture.inflate(-space, -space), preview=True)
        text = game.translate(game.help or game.tagline)
        if not self.go.kiosk.enabled and canvas.frame.buttons and game.has_hints:
            text += "\n" + _("Keys: digits, arrows, Enter, Backspace, H for a hint, Esc for the menu.")
        if game.has_hints:
            text += "\n" + _("A game with a hint counts as assisted.")
        self._prose(canvas, body, [paragraph for paragraph in text.split("\n") if paragraph.strip()])

    def _prose(self, canvas: SurfaceCanvas, body: Rect, paragraphs: list[str]) -> None:
        """At the largest readable size that needs no second page, if there is one."""
        unit, space = canvas.unit, canvas.margin
        width, height = body.width - 3 * space, body.height - 2 * space
        for size in range(max(15, round(unit * 0.46)), max(12, round(unit * 0.33)), -1):
            lines = lettering.wrap("\n\n".join(paragraphs), width, size, False, canvas.look.font)
            step = lettering.line_height(size)
            if fits := len(lines) * step <= height:
                break
        per_page = max(1, len(lines) if fits else (height - unit - space) // step)
        shown = self.pager.draw(canvas, body, len(lines), per_page)
        canvas.box(body, canvas.theme.card)
        page = "\n".join(lines[index] for index in shown).strip()
        canvas.text(centred(body, width, body.height), page, size=size, align="left")
