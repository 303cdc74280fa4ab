"""How to play: the game's demo, and a few words."""

from collections.abc import Callable
from math import ceil, inf

from pygame import Rect

from pegbox import gettext as _
from pegbox.core.game import Game
from pegbox.ui.kit import lettering
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.demo import DemoPlayer
from pegbox.ui.kit.layout import centred, cut_left, cut_top, is_wide, margin
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Pager, Run


class HelpScreen(Screen):
    def __init__(self, game: Game, now: Callable[[], float], back: Run, *, keyboard: bool) -> None:
        super().__init__(back)
        self._game, self._keyboard, self._pager = game, keyboard, Pager()
        # It opens in the middle, where there is something to see.
        self._demo = DemoPlayer(game, now(), len(game.demo.moves) // 2) if game.demo else None

    @property
    def deadline(self) -> float:
        return self._demo.deadline if self._demo and self._demo.play else inf

    def tick(self, now: float) -> bool:
        if self._demo is None or now < self.deadline:
            return False
        if not self._demo.advance(now):
            self._demo = DemoPlayer(self._game, now)
        self.changed_at = self._demo.moved_at
        return True

    def paint(self, canvas: SurfaceCanvas) -> None:
        game, space = self._game, margin(canvas)
        body = self.page(canvas, _("How to play"), game.translate(game.title), focus_back=True)
        if self._demo and self._demo.play:
            if is_wide(canvas):
                picture = cut_left(body, min(body.height, body.width * 0.48), space)
            else:
                picture = cut_top(body, min(body.width, body.height * 0.5), space)
            canvas.box(picture, canvas.theme.hole)
            self._demo.paint(canvas, picture.inflate(-space, -space), preview=True)
        text = game.translate(game.help or game.tagline)
        if self._keyboard and canvas.frame.buttons and game.has_hints:
            text += "\n" + _("Keys: digits, arrows, Enter, Backspace, H for a hint, Esc for the menu.")
        if game.has_hints:
            text += "\n" + _("A game with a hint counts as assisted.")
        self._prose(canvas, body, [paragraph for paragraph in text.split("\n") if paragraph.strip()])

    def _prose(self, canvas: SurfaceCanvas, body: Rect, paragraphs: list[str]) -> None:
        """At the largest readable size that needs no second page, if there is one."""
        unit, space = canvas.unit, margin(canvas)
        width, height = body.width - 3 * space, body.height - 2 * space
        for size in range(max(15, round(unit * 0.46)), max(12, round(unit * 0.33)), -1):
            lines = lettering.wrap("\n\n".join(paragraphs), width, size, False, canvas.look.font)
            step = lettering.line_height(size)
            if fits := len(lines) * step <= height:
                break
        per_page = max(1, len(lines) if fits else (height - unit - space) // step)
        self._pager.draw(canvas, body, ceil(len(lines) / per_page))
        canvas.box(body, canvas.theme.card)
        page = "\n".join(lines[self._pager.page * per_page :][:per_page]).strip()
        canvas.text(centred(body, width, body.height), page, size=size, align="left")
