"""The mid-end: one game in progress, with its moves, draft, notes, undo, hint and clock."""

import os
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import Any

from pegbox import Action, Hint, Illegal, View, language
from pegbox import gettext as _
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.guard import Job, Steps
from pegbox.core.records import Result, Saved

MOST_MOVES = 10_000  # each one rewrites the save


class Change(Enum):
    """What a call did. The caller paints, commits and sounds accordingly."""

    NOTHING = auto()
    DRAFT = auto()  # or the notes
    MOVE = auto()
    UNDO = auto()
    HINT = auto()


class Play:
    """A refusal, which is an Illegal, leaves it as it was."""

    def __init__(
        self,
        game: Game,
        board: Board,
        puzzle: str,
        *,
        asked: bool = False,
        number: int | None = None,
        day: str = "",
    ) -> None:
        self.game, self.board, self.puzzle = game, board, puzzle
        self.asked, self.number, self.day = asked, number, day
        self.assisted = asked  # its player may know the answer
        self.key = os.urandom(8).hex()
        self.replaces = ""  # the key of the save that was given up for it
        self.moves: tuple[str, ...] = ()
        self.undone: tuple[str, ...] = ()  # the next to redo is last
        self.draft = self.notes = ""
        self.seconds = 0.0
        self.hints: int | None = 0
        self.sound: Path | None = None  # what the game's last Step asked for
        self.following_hint = False  # Hint was pressed again before the answer was in
        self._states: tuple[object, ...] = (game.start(puzzle),)
        self.status = game.status(self.state)
        self._just_moved = False
        self._thinking: Job[Hint | None] | None = None
        self._hint_counted = False

    @classmethod
    def of_puzzle(cls, game: Game, puzzle: str) -> "Play":
        """A game on no particular board, as for a demo."""
        return cls(game, boards.with_puzzle(game, puzzle), puzzle)

    @classmethod
    def resume(cls, game: Game, saved: Saved, *, as_far_as_possible: bool = False) -> Steps["Play"]:
        """Raises Illegal or PluginFault if the save no longer replays."""
        board = boards.named(game, saved.board) or boards.with_puzzle(game, saved.puzzle)
        board = board._replace(key=saved.board, scored=saved.scored)
        play = cls(game, board, saved.puzzle, asked=saved.asked, number=saved.number, day=saved.day)
        try:
            yield from play.replay(saved.moves)
        except Illegal:
            if not as_far_as_possible:
                raise
            saved = saved._replace(undone=(), draft="")
        play.key, play.undone, play.draft, play.notes = saved.key, saved.undone, saved.draft, saved.notes
        play.seconds, play.hints, play.assisted = saved.seconds, saved.hints, saved.assisted
        play._just_moved = False
        return play

    @property
    def saved(self) -> Saved:
        game = self.game
        return Saved(
            game.id,
            self.key,
            game.version,
            self.board.key,
            self.puzzle,
            moves=self.moves,
            undone=self.undone,
            draft=self.draft,
            notes=self.notes,
            seconds=round(self.seconds, 2),
            assisted=self.assisted,
            hints=self.hints,
            number=self.number,
            day=self.day,
            scored=game.scored and self.board.scored,
            asked=self.asked,
        )

    @property
    def result(self) -> Result:
        with language.untranslated():
            status = self.game.status(self.state)
        return Result(status.phase == "won", status.score, status.result)

    @property
    def state(self) -> object:
        return self._states[-1]

    @property
    def playing(self) -> bool:
        return self.status.phase == "playing"

    @property
    def finished(self) -> bool:
        """Over for good. A lost game that can be undone is not."""
        return not self.playing and not self.can_undo

    @property
    def can_undo(self) -> bool:
        return self.game.undoable and bool(self.moves) and self.status.phase != "won"

    @property
    def can_redo(self) -> bool:
        return self.playing and bool(self.undone)

    @property
    def hint_asked(self) -> bool:
        return self._thinking is not None

    @property
    def thinking(self) -> bool:
        return self._thinking is not None and not self._thinking.done

    @property
    def hint(self) -> Hint | None:
        return self._thinking.result() if self._thinking and self._thinking.done else None

    def view(self, **from_screen: Any) -> View[Any]:
        """`from_screen` gives the fields that only a screen knows, such as the focus."""
        previous, move = (self._states[-2], self.moves[-1]) if self._just_moved else (None, None)
        return View(
            self.state,
            draft=self.draft,
            notes=self.notes,
            previous=previous,
            move=move,
            hint=self.hint,
            **from_screen,
        )

    def act(self, action: Action, view: View[Any] | None = None) -> Change | None:
        """Hand a press to the game. Returns None if it is neither the game's nor a BACK that undoes."""
        step = self.game.handle(view or self.view(), action) if self.playing else None
        self.sound = Path(step.sound) if step and step.sound is not None else None
        if step is None:
            return self.undo() if action.kind == "back" and self.can_undo else None
        notes = self.notes if step.notes is None else step.notes
        if step.move is not None:
            change = self.move(step.move)
        elif (step.draft, notes) != (self.draft, self.notes):
            change, self._just_moved = Change.DRAFT, False
        else:
            change = Change.NOTHING
        self.draft, self.notes = step.draft, notes
        return change

    def move(self, move: str) -> Change:
        if len(self.moves) >= MOST_MOVES:
            raise Illegal(_("A game can have at most {count} moves.").format(count=MOST_MOVES))
        self._apply(move)
        return Change.MOVE

    def replay(self, moves: Iterable[str]) -> Steps[None]:
        """Play these moves, yielding after each. The first that is refused raises Illegal."""
        for move in moves:
            self._apply(move)  # an earlier release may have saved more than MOST_MOVES
            yield

    def undo(self, moves: int = 1) -> Change:
        if not self.can_undo:
            raise Illegal(_("Nothing to undo.") if self.game.undoable else _("This game has no undo."))
        kept = max(0, len(self.moves) - moves)
        self._go_to(self._states[: kept + 1])
        self.moves, self.undone = self.moves[:kept], self.undone + self.moves[kept:][::-1]
        return Change.UNDO

    def redo(self) -> Change:
        if not self.can_redo:
            raise Illegal(_("Nothing to redo."))
        return self.move(self.undone[-1])

    def ask_hint(self, seconds: float) -> Change:
        """The first call starts to think, for this long at most. The second follows the advice."""
        if not self.game.has_hints:
            raise Illegal(_("This game has no hints."))
        if self.finished:
            return Change.NOTHING
        self.following_hint = self.hint_asked
        self._thinking = self._thinking or Job("hint", self.game.hint(self.state))
        return self.think(seconds)

    def think(self, seconds: float) -> Change:
        if self._thinking is None or not self._thinking.work(seconds):
            return Change.NOTHING
        hint, follow, self.following_hint = self.hint, self.following_hint, False
        if hint is not None and not self._hint_counted:
            self.assisted = self._hint_counted = True
            self.hints = None if self.hints is None else self.hints + 1
        if hint is not None and follow and hint.rewind > 0:
            return self.undo(hint.rewind)
        if hint is not None and follow and hint.move is not None:
            return self.move(hint.move)
        return Change.HINT

    def pass_time(self, seconds: float) -> None:
        if not self.finished:
            self.seconds += seconds

    def reword(self) -> None:
        """Ask for the status, and any hint on show, in the language that is now in force."""
        self.status = self.game.status(self.state)
        if self._thinking is not None:
            self._thinking = Job("hint", self.game.hint(self.state))

    def _apply(self, move: str) -> None:
        if not self.playing:
            raise Illegal(_("The game is over."))
        self._go_to((*self._states, self.game.apply(self.state, move)))
        # Playing the move that was undone is a redo, and keeps the rest.
        self.undone = self.undone[:-1] if self.undone[-1:] == (move,) else ()
        self.moves, self._just_moved = (*self.moves, move), True

    def _go_to(self, states: tuple[Any, ...]) -> None:
        self.status, self._states, self.draft = self.game.status(states[-1]), states, ""
        self._thinking = None
        self.following_hint = self._hint_counted = self._just_moved = False
