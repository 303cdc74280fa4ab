"""How to play: the game's demo, and a few words."""

from pygame import Rect

from pegbox import gettext as _
from pegbox.ui.kit import lettering
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_left, cut_top
from pegbox.ui.kit.previews import Demos
from pegbox.ui.kit.screen import Navigator, Screen


class HelpScreen(Screen):
    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self._demos = Demos([go.game], share=1 / 2)  # in the middle there is something to see

    def paint(self, canvas: SurfaceCanvas) -> None:
        game, space = self.go.game, canvas.margin
        body = self.page(canvas, _("How to play"), game.translate(game.title), focus_back=True)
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
