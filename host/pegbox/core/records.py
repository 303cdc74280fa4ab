"""What is stored about a game. Nothing here depends on a language or on a loaded plugin."""

from typing import NamedTuple

GIVEN_PUZZLE, DAILY = "custom", "daily"  # the boards of `--puzzle` and of today's puzzle


class Saved(NamedTuple):
    """A game in progress. Replaying its moves brings it back."""

    game: str
    key: str  # tells this play from every other, so that it is recorded once
    version: int  # the plugin's
    board: str
    puzzle: str
    moves: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()  # the next to redo is last
    draft: str = ""
    notes: str = ""
    seconds: float = 0.0
    assisted: bool = False
    hints: int | None = 0  # how many were shown; None for an assisted game saved before they were counted
    number: int | None = None  # the seed that deals this puzzle first
    day: str = ""  # for today's puzzle, its local date, such as "2026-12-25"
    scored: bool = True
    asked: bool = False  # whether the player asked for this puzzle, by its text, a seed or a number

    @property
    def begun(self) -> bool:
        return bool(self.moves or self.undone or self.draft or self.notes)

    @property
    def place(self) -> tuple[str, str]:
        """Each board has a save, and so has each day's puzzle and each puzzle that was asked for."""
        which = self.puzzle if self.number is None else str(self.number)
        return self.board, self.day or (which if self.asked else "")


class Result(NamedTuple):
    """How a move has just ended a game."""

    won: bool
    score: int
    words: str  # untranslated


class Usage(NamedTuple):
    """What one change adds to the day's counts."""

    visits: int = 0  # 1 if it is the visit's first start of any game
    game_visits: int = 0  # 1 if it is the visit's first start of this game
    started: int = 0
    won: int = 0
    hints: int = 0
    seconds: float = 0.0
