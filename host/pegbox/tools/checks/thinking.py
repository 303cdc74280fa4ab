"""Checks of the work that a game does between frames: hints, and a generate that yields.

A first call may have modules to import, so only a step that is slow twice counts.
"""

from pegbox import Illegal
from pegbox.core import boards
from pegbox.tools.checks.trial import Problem, Trial, some, where

STEP_SECONDS, HINT_SECONDS = 0.05, 10.0
_YIELD_SOONER = "which freezes the screen. Yield None every few milliseconds."


def deals_yield_often(trial: Trial) -> None:
    for (key, seed), longest in trial.longest_steps.items():
        board = boards.named(trial.game, key) or trial.default
        if longest > STEP_SECONDS and (longest := trial.deal(board, seed)[1]) > STEP_SECONDS:
            deal = f"(board {key!r}, seed {seed})"
            raise Problem(f"generate ran {longest * 1000:.0f} ms without yielding {deal}, {_YIELD_SOONER}")


def hints_are_legal_and_brief(trial: Trial) -> None:
    game, positions = trial.game, (*trial.demo_game[:4], *some(trial.random_games[0], 8))
    for play in (play for play, *_ in positions if game.has_hints and not play.finished):
        place = where(play)
        try:
            hint, steps = trial.timed("hint", game.hint(play.state), HINT_SECONDS)
            if max(steps) > STEP_SECONDS:
                hint, steps = trial.timed("hint", game.hint(play.state), HINT_SECONDS)
        except TimeoutError:
            raise Problem(f"hint had not ended after {HINT_SECONDS:g} s {place}. Bound its work.") from None
        if max(steps) > STEP_SECONDS:
            raise Problem(f"hint ran {max(steps) * 1000:.0f} ms without yielding {place}, {_YIELD_SOONER}")
        if hint is None:
            continue
        trial.messages.add(hint.text)
        if not 0 <= hint.rewind <= len(play.moves) * game.undoable:
            raise Problem(f"a hint rewinds {hint.rewind} {place}. Rewind only moves that can be undone.")
        try:
            if hint.move is not None and not hint.rewind:
                game.apply(play.state, hint.move)
        except Illegal as refusal:
            refused = f"apply refuses the hinted move {hint.move!r} {place}"
            raise Problem(f"{refused}: {refusal} Hint only legal moves.") from None
