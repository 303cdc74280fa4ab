"""Playing a game: presses go to its input handler, and its painter fills the middle."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from pegbox import Action, Hint, Illegal, View
from pegbox._view import Colour
from pegbox.config.settings import PEG_BUTTONS
from pegbox.core.hinting import Thinker
from pegbox.core.session import Session
from pegbox.store.scores import clock_text
from pegbox.ui.kit import icons, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.focus import Focus
from pegbox.ui.kit.look import THEME, WARNING
from pegbox.ui.kit.widgets import Button, Command
from pegbox.ui.screens import board_view
from pegbox.ui.screens.base import Screen
from pegbox.ui.screens.help import HelpScreen
from pegbox.ui.screens.menu import Menu

if TYPE_CHECKING:
    from pegbox.ui.app import App

DOUBLE_PRESS_SECONDS = 0.7
_THINK_SECONDS = 0.004


class GameScreen(Screen):
    def __init__(self, app: "App", session: Session) -> None:
        super().__init__(app)
        self.focus = Focus(always=False)
        self._session = session
        self._previous: object = None
        self._refusal = ""
        self._thinker: Thinker | None = None
        self._follow_hint = False  # Hint was pressed again before the answer was in
        self._ended_at = -inf

    @property
    def busy(self) -> bool:
        return self._thinker is not None and not self._thinker.done

    @property
    def owes_a_move(self) -> bool:
        return self._follow_hint

    def press(self, button: str) -> None:
        app = self.app
        if button in PEG_BUTTONS:
            self.act(Action("peg", PEG_BUTTONS.index(button) + 1))
            self.focus.hide(keep_offer=bool(self._refusal))
        elif button == "BACK" or (button == "OK" and self.focus.target is None):
            self.act(Action(button.lower()))
        elif command := {
            "HINT": self._ask_hint,
            "UNDO": self._undo,
            "REDO": self._redo,
            "MENU": self._menu,
            "HELP": self._help,
            "NEW": lambda: app.new_game(self._session, self._session.board),
        }.get(button):
            self._attempt(command)
        else:
            super().press(button)

    def act(self, action: Action) -> None:
        self._attempt(action.run if isinstance(action, Command) else lambda: self._hand_to_game(action))

    def tick(self) -> None:
        # The pause runs from when the result is on the screen, however long it took to save.
        self._ended_at = min(self._ended_at, self.app.clock())
        if self.busy:
            self._attempt(self._think)

    def paint(self, canvas: SurfaceCanvas) -> None:
        session = self._session
        area = board_view.status_line(canvas, *self._words(), self._result_buttons())
        targets, ours = canvas.frame.targets, len(canvas.frame.targets)
        board_view.paint_game(canvas, area, session.game, self._view())
        # Like its paint, a game's targets stop at its area's edge: they can never cover the host's.
        theirs = [target._replace(rect=target.rect.clip(area)) for target in targets[ours:]]
        targets[ours:] = [target for target in theirs if target.rect and session.playing]
        if session.status.phase == "won":
            board_view.confetti(canvas, area)
        self._top_bar(canvas)

    def _attempt(self, work: Callable[[], object]) -> None:
        self._refusal = ""
        try:
            work()
        except Illegal as refusal:
            self._refusal = str(refusal) or "That is not allowed."
            self.app.stale = True
            self.app.sound.cue("refusal")

    def _hand_to_game(self, action: Action) -> None:
        session = self._session
        step = session.game.handle(self._view(), action) if session.playing else None
        if step is None:
            if action.kind == "back" and session.can_undo:
                self._undo()
            elif action.kind == "ok" and not session.playing:
                self._play_again()
            elif action.kind == "ok":
                self.focus.show()  # so that OK is never a dead button
        elif step.move is not None:
            session.play(step.move, step.draft)
            self._moved()
        elif step.draft != session.draft:
            session.draft, self._previous = step.draft, None
            self._changed("place")

    def _undo(self, moves: int = 1) -> None:
        for _ in range(max(1, min(moves, len(self._session.moves)))):
            self._session.undo()
        self._previous, self._thinker, self._follow_hint = None, None, False
        self._changed("place", animate=False)

    def _redo(self) -> None:
        self._session.redo()
        self._moved()

    def _moved(self) -> None:
        self._previous, self._thinker, self._follow_hint = self._session.previous, None, False
        self._ended_at = inf
        self._changed({"playing": "move", "won": "win", "lost": "loss"}[self._session.status.phase])

    def _changed(self, sound: str, *, animate: bool = True) -> None:
        app = self.app
        app.unsaved = app.stale = True
        app.stage.changed_at = app.clock() if animate else -inf
        app.sound.cue(sound)

    def _ask_hint(self) -> None:
        """The first press thinks, a slice at a time. The second follows the advice."""
        session = self._session
        if not session.game.has_hints:
            raise Illegal("This game has no hints.")
        if session.finished:
            return
        self._follow_hint = self._thinker is not None
        self._thinker = self._thinker or Thinker(session.game, session.state)
        if not session.assisted:
            session.assisted = self.app.unsaved = True
        self._think()

    def _think(self) -> None:
        assert self._thinker is not None
        if not self._thinker.think(_THINK_SECONDS):
            return
        hint = self._thinker.hint if self._follow_hint else None
        self._follow_hint, self.app.stale = False, True
        if hint is not None and hint.rewind > 0:
            self._undo(hint.rewind)
        elif hint is not None and hint.move is not None:
            self._session.play(hint.move)
            self._moved()

    def _after_pause(self, command: Callable[[], object]) -> None:
        """The second half of a double press must not dismiss the result."""
        if self.app.clock() - self._ended_at >= DOUBLE_PRESS_SECONDS:
            command()

    def _play_again(self) -> None:
        self._after_pause(lambda: self.app.new_game(self._session, self._session.board, ask=False))

    def _menu(self) -> None:
        self.app.go(Menu(self.app, self, self._session))

    def _help(self) -> None:
        self.app.go(HelpScreen(self.app, self, self._session.game))

    def _view(self) -> View[Any]:
        hint = self._thinker.hint if self._thinker and self._thinker.done else None
        return View(self._session.state, draft=self._session.draft, previous=self._previous, hint=hint)

    def _words(self) -> tuple[str, Colour]:
        session, thinker = self._session, self._thinker
        if self._refusal:
            return self._refusal, WARNING
        if thinker is not None and not thinker.done:
            return "Thinking...", THEME.soft
        if thinker is not None:
            return (thinker.hint.text, THEME.accent) if thinker.hint else ("No hint here.", THEME.soft)
        if session.playing:
            return session.status.text, THEME.text
        entry = self.app.store.scores.place(session)
        place = f" Rank {entry[0]}{', assisted' * entry[1].assisted}." if entry else ""
        return f"{session.status.text} Time {clock_text(session.seconds)}.{place}", THEME.text

    def _result_buttons(self) -> list[Button]:
        if self._session.playing:
            return []
        again = Button("Play again", self._play_again, primary=True, focus=True)
        undo = Button("Undo", lambda: self._after_pause(self._undo))
        return [undo, again] if self._session.can_undo else [again]

    def _top_bar(self, canvas: SurfaceCanvas) -> None:
        session, game = self._session, self._session.game
        roomy = canvas.area.width >= 14.5 * canvas.unit
        buttons = []
        if game.undoable:
            buttons.append(Button("Undo", self._undo, session.can_undo, icon=None if roomy else icons.undo))
            buttons.append(Button("Redo", self._redo, session.can_redo, icon=None if roomy else icons.redo))
        buttons.append(Button("Help" if widgets.is_wide(canvas) or not game.undoable else "?", self._help))
        if game.has_hints:
            hint = self._view().hint or Hint("")
            offer = "Rewind" if hint.rewind > 0 else "Play it" if hint.move is not None else ""
            buttons.append(
                Button("Hint", self._ask_hint, not session.finished, primary=bool(offer), shown=offer)
            )
        room = widgets.top_bar(canvas, Button("Menu", self._menu), buttons, self.app.panel)
        widgets.heading(canvas, room, game.title, session.board.title)
