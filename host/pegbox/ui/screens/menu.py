"""A page of buttons: a game's menu, or the list of languages."""

from collections.abc import Callable
from math import ceil

from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import below_top_bar, centred, gap, is_wide, margin
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Button, LanguageSwitch, Pager, Run

_MOST_ROWS = 6


class Menu(Screen):
    """Its words are asked for at each painting, since its buttons can change them."""

    def __init__(
        self,
        titles: Callable[[], tuple[str, str]],
        buttons: Callable[[], list[Button]],
        back: Run,
        languages: LanguageSwitch | None = None,
    ) -> None:
        super().__init__(back)
        self._titles, self._buttons, self._languages, self._pager = titles, buttons, languages, Pager()

    def paint(self, canvas: SurfaceCanvas) -> None:
        buttons = self._buttons()
        if self._languages is None:
            body = self.page(canvas, *self._titles())
        else:  # a game's menu, whose way back is Resume
            widgets.heading(
                canvas, widgets.top_bar(canvas, None).inflate(-margin(canvas), 0), *self._titles()
            )
            self._languages.draw_strip(canvas, body := below_top_bar(canvas))
            buttons += self._languages.opener
        self._pager.draw(canvas, body, ceil(len(buttons) / (2 * _MOST_ROWS)))
        buttons = buttons[self._pager.page * 2 * _MOST_ROWS :][: 2 * _MOST_ROWS]
        cols = 1 if not is_wide(canvas) and body.height >= len(buttons) * canvas.unit * 1.25 else 2
        rows = ceil(len(buttons) / cols)
        body = centred(body, canvas.unit * (3 + 5 * cols), canvas.unit * 1.75 * rows)
        cells = canvas.grid(body, cols, rows, gap=margin(canvas) if rows < 5 else gap(canvas))
        cells[len(buttons) - 1].union_ip(cells[-1])  # an odd one out takes the whole row
        for button, cell in zip(buttons, cells, strict=False):
            button.draw(canvas, cell)
