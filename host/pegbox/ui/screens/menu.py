"""A game's menu."""

from math import ceil
from typing import TYPE_CHECKING

from pegbox.core.session import Session
from pegbox.ui.kit import widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.widgets import Button
from pegbox.ui.screens.base import Screen
from pegbox.ui.screens.choose_board import ChooseBoard
from pegbox.ui.screens.help import HelpScreen
from pegbox.ui.screens.scores import ScoreScreen

if TYPE_CHECKING:
    from pegbox.ui.app import App


class Menu(Screen):
    def __init__(self, app: "App", parent: Screen, session: Session) -> None:
        super().__init__(app, parent)
        self._session = session

    def paint(self, canvas: SurfaceCanvas) -> None:
        app, session, game = self.app, self._session, self._session.game
        sound = "Sound: off" if app.sound.muted else "Sound: on"
        offers = (
            (True, Button("Resume", self.back, primary=True)),
            (True, Button("New game", lambda: app.new_game(session, session.board))),
            (
                game.presets or game.options,
                Button("Choose board", lambda: app.go(ChooseBoard(app, self, session))),
            ),
            (True, Button("Help", lambda: app.go(HelpScreen(app, self, game)))),
            (game.scored, Button("Scores", lambda: app.go(ScoreScreen(app, self, session)))),
            (True, Button("Sound", app.toggle_mute, shown=sound)),
            (True, Button("All games", app.all_games)),
            (not app.settings.kiosk.enabled, Button("Quit", app.quit)),
        )
        buttons = [button for offered, button in offers if offered]
        room = widgets.top_bar(canvas, None, (), app.panel)
        widgets.heading(canvas, room.inflate(-widgets.margin(canvas), 0), game.title, session.board.title)
        cols = 1 if canvas.area.height >= 13 * canvas.unit else 2
        rows = ceil(len(buttons) / cols)
        body = widgets.centred(
            widgets.below_top_bar(canvas), canvas.unit * (3 + 5 * cols), canvas.unit * 1.75 * rows
        )
        cells = canvas.grid(body, cols, rows, gap=widgets.margin(canvas))
        cells[len(buttons) - 1].union_ip(cells[-1])  # an odd one out takes the whole row
        for button, cell in zip(buttons, cells, strict=False):
            button.draw(canvas, cell)
