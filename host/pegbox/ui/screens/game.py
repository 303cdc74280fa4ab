"""Playing a game: presses go to its input handler, and its painter fills the middle."""

from functools import partial
from math import inf
from typing import Any

from pegbox import Action, Hint, Illegal, View
from pegbox import gettext as _
from pegbox._view import Colour
from pegbox.config.settings import PEG_BUTTONS
from pegbox.core import boards
from pegbox.core.play import Change, Play
from pegbox.devices.inputs import Press
from pegbox.ui.kit import game_area, icons, widgets
from pegbox.ui.kit.canvas import SurfaceCanvas, Target, paint_game
from pegbox.ui.kit.focus import Focus
from pegbox.ui.kit.screen import ARROWS, Navigator, Screen
from pegbox.ui.kit.widgets import Button, Command, Run
from pegbox.visit import Standing

RESULT_SECONDS = 0.7  # for which the result's buttons are deaf, so that a last press cannot dismiss it
_THINK_SECONDS = 0.004


class GameScreen(Screen):
    def __init__(self, go: Navigator, play: Play) -> None:
        super().__init__(go)
        self._play, self._game = play, play.game
        self._now, self._cue = go.visit.clock.now, go.preferences.sound.cue
        self.focus = Focus(always=False, drawn_by_game=play.game.traits.own_cursor)
        self._refusal = ""
        self._ended_at = -inf
        self._panel = False  # whether one was connected at the last painting
        self._painted_focus: Action | None = None

    @property
    def busy(self) -> bool:
        return self._play.thinking

    @property
    def holds_input(self) -> bool:
        return self._play.following_hint

    @property
    def takes_swipes(self) -> bool:
        return self._game.traits.arrows and self._play.playing

    @property
    def live_buttons(self) -> str:
        pegs = [target.action.index for target in self.focus.live if target.action.kind == "peg"]
        return "".join(PEG_BUTTONS[peg - 1] for peg in pegs if self._play.playing)

    def press(self, press: Press) -> None:
        play, go, button, shown = self._play, self.go, press.button, self.focus.target
        if press.letter and self._game.traits.letters and play.playing:
            self._type(Action("letter", ord(press.letter)))
        elif button in PEG_BUTTONS:
            self._type(Action("peg", PEG_BUTTONS.index(button) + 1))
        elif button in ARROWS and self.takes_swipes and shown is None:
            self._send(Action(button.lower()), self._view(buttons=True))
        elif button in ARROWS:
            self.just_revealed = False
            self.focus.move(button)
        elif button == "BACK" and self.takes_swipes and shown is not None:
            self.focus.hide()
        elif button == "OK" and shown is not None:
            if self._game.traits.arrows:
                self.focus.hide()
            self._press_target(shown, buttons=True)
        elif button == "OK" and not play.playing:
            self._attempt(self._result_buttons()[-1].run)
        elif button in ("OK", "BACK"):
            self._send(Action(button.lower()), self._view(buttons=True))
        elif command := {
            **{"HINT": self._ask_hint, "UNDO": play.undo, "REDO": play.redo},
            **{"MENU": go.menu, "HELP": go.help, "NEW": go.new_game},
        }.get(button):
            self._attempt(command)

    def tap(self, target: Target | None, *, alt: bool = False, **gesture: Any) -> None:
        self.focus.hide(at=target)
        if target and alt and target.alt:
            self._send(target.alt, self._view(buttons=self._panel, **gesture))
        elif target:
            self._press_target(target, buttons=self._panel, **gesture)

    def swipe(self, direction: str) -> None:
        self.focus.hide()
        self._send(Action(direction), self._view(buttons=self._panel))

    def work(self) -> bool:
        self._ended_at = min(self._ended_at, self._now())  # from when the result shows, not from its saving
        if self._play.thinking:
            self._attempt(lambda: self._play.think(_THINK_SECONDS))
            self.just_revealed = True
            return not self._play.thinking
        return self._painted_focus != self._game_focus()  # a painting can move the focus

    def paint(self, canvas: SurfaceCanvas) -> None:
        play, targets, self._panel = self._play, canvas.frame.targets, bool(canvas.frame.panel)
        if buttons := self._result_buttons():
            primary = buttons.pop()._replace(primary=True, focus=canvas.frame.buttons)
            buttons = [primary] if play.hint else [*buttons, primary]  # a hint needs the room
        area = game_area.status_line(canvas, *self._words(canvas), buttons)
        ours, self._painted_focus = len(targets), self._game_focus()
        view = self._view(buttons=canvas.frame.buttons, trail=canvas.frame.trail)
        paint_game(canvas, area, self._game, view)
        # Like its paint, a game's targets stop at its area's edge: they can never cover the host's.
        targets[ours:] = [
            target._replace(rect=target.rect.clip(area), area=area, reach=canvas.unit / 2)
            for target in targets[ours:]
            if target.rect.colliderect(area) and (play.playing or (target.rewind and play.can_undo))
        ]
        if play.playing:
            self._top_bar(canvas)
            return
        if play.status.phase == "won":
            game_area.confetti(canvas, area)
        self._headline(canvas)

    def _game_focus(self) -> Action | None:
        return None if isinstance(self.focus.action, Command) else self.focus.action

    def _view(self, **from_screen: Any) -> View[Any]:
        return self._play.view(focus=self._game_focus(), **from_screen)

    def _press_target(self, target: Target, **from_screen: Any) -> None:
        # A piece that is dropped on it, or a stroke that leaves it, asks for something else.
        if target.rewind and not from_screen.get("dragged") and len(from_screen.get("trail", ())) < 2:
            self._attempt(partial(self._play.undo, target.rewind))
        else:
            self._send(target.action, self._view(**from_screen))

    def _type(self, action: Action) -> None:
        """Send a peg or a letter, which hides the focus."""
        self._send(action, self._view(buttons=True))
        self.focus.hide(keep_offer=bool(self._refusal))

    def _send(self, action: Action, view: View[Any]) -> None:
        def act() -> Change | None:
            change = self._play.act(action, view)
            self.just_revealed = action.kind == "ok" and change in (Change.MOVE, Change.DRAFT)
            if change is None and action.kind == "ok":
                self.focus.show()  # so that OK is never a dead button
            return change

        if isinstance(action, Command):
            self._attempt(action.run)
        else:
            self._attempt(act, by_game=True)

    def _attempt(self, work: Run, *, by_game: bool = False) -> None:
        """Show and sound what `work` changes, or its refusal."""
        self._refusal, self.just_revealed = "", False
        try:
            change = work()
        except Illegal as refusal:
            self._refusal = str(refusal) or _("That is not allowed.")
            self._cue("refusal")
            return
        if change in (Change.MOVE, Change.DRAFT):
            self.changed_at = self._now()
        if change is Change.MOVE:
            self._ended_at = inf
        if by_game and self._play.sound:
            self._cue(self._play.sound)
        elif change is Change.MOVE:
            self._cue({"playing": "move", "won": "win", "lost": "loss"}[self._play.status.phase])
        elif change in (Change.DRAFT, Change.UNDO):
            self._cue("place")

    def _ask_hint(self) -> Change:
        self.just_revealed = True
        return self._play.ask_hint(_THINK_SECONDS)

    def _after_pause(self, command: Run) -> Run:
        return lambda: command() if self._now() - self._ended_at >= RESULT_SECONDS else None

    def _words(self, canvas: SurfaceCanvas) -> tuple[str, Colour]:
        play, theme = self._play, canvas.theme
        if self._refusal:
            return self._refusal, theme.warning
        if play.thinking:
            return _("Thinking..."), theme.soft
        if play.hint_asked:
            return (play.hint.text, theme.accent) if play.hint else (_("No hint here."), theme.soft)
        if play.playing:
            return play.status.text, theme.text
        return game_area.summary(canvas, play, self.go.visit.standing or Standing(play.seconds)), theme.text

    def _result_buttons(self) -> list[Button]:
        """The last is the primary one, which OK presses."""
        play, go, standing, later = self._play, self.go, self.go.visit.standing, self._after_pause
        if play.playing:
            return []
        buttons = []
        if go.kiosk.initials and standing and standing.score and not standing.score.initials:
            buttons.append(Button("Add initials", _("Add initials"), go.initials))
        buttons.append(Button("Play again", _("Play again"), later(partial(go.new_game, ask=False))))
        if play.can_undo:
            buttons.append(Button("Start again", _("Start again"), later(go.start_again)))
            buttons.append(Button("Undo", _("Undo"), later(play.undo)))
        elif play.status.phase == "won" and (harder := boards.after(self._game, play.board)):
            # Translators: a button that starts the next board, which it names.
            label = _("Next: {board}").format(board=boards.title(self._game, harder.key))
            buttons.append(Button("Next", label, later(partial(go.play_board, harder))))
        return buttons

    def _buttons(self) -> list[Button]:
        """Those of the top bar, with Menu first."""
        play, go = self._play, self.go
        buttons = [Button("Menu", _("Menu"), go.menu, icon=icons.menu)]
        if self._game.undoable:
            buttons.append(Button("Undo", _("Undo"), play.undo, play.can_undo, icon=icons.undo))
            buttons.append(Button("Redo", _("Redo"), play.redo, play.can_redo, icon=icons.redo))
        buttons.append(Button("Help", _("Help"), go.help, icon=icons.question))
        if self._game.has_hints:
            hint = play.hint or Hint("")
            # Translators: the Hint button; then it offers to play the hinted move, or to take moves back.
            labels = _("Hint"), _("Play it"), _("Rewind")
            offer = 2 if hint.rewind > 0 else int(hint.move is not None)
            button = Button(
                "Hint", labels[offer], self._ask_hint, not play.finished, primary=bool(offer) and play.playing
            )
            buttons.append(button._replace(icon=icons.bulb, other_labels=labels))
        return buttons

    def _top_bar(self, canvas: SurfaceCanvas) -> None:
        menu, *buttons = self._buttons()
        names = self._game.translate(self._game.title), boards.title(self._game, self._play.board.key)
        room = widgets.top_bar(canvas, menu, buttons, widgets.heading_width(canvas, *names))
        choice = boards.has_choice(self._game)
        used = widgets.heading(canvas, room, *names, opens=choice)
        if choice and names[1] and used.width >= canvas.unit:
            Button("Choose board", "", self.go.choose_board).declare(canvas, used)

    def _headline(self, canvas: SurfaceCanvas) -> None:
        menu, *others = self._buttons()
        shown = [button for button in others if button.live and button.name != "Undo"]  # that one is below
        if self.go.kiosk.enabled:
            # Translators: a button for a visitor who is leaving the kiosk.
            shown.append(Button("Finished", _("Finished"), self._after_pause(self.go.end_visit)))
        game_area.headline(canvas, self._play, menu, shown)
