"""Checks of the work that a game does between frames: hints, and a generate that yields."""

from pegbox import Hint, Illegal
from pegbox.core import boards
from pegbox.core.play import Play
from pegbox.tools.checks.trial import Problem, Trial, some, where

STEP_SECONDS, HINT_SECONDS = 0.05, 10.0
_YIELD_SOONER = "which freezes the screen. Yield None every few milliseconds."


def deals_yield_often(trial: Trial) -> None:
    slow = [deal for deal, longest in trial.longest_steps.items() if longest > STEP_SECONDS]
    for key, seed in slow:
        # A first call may have had modules to import, so only a step that is slow twice counts.
        board = boards.named(trial.game, key) or trial.default
        if (longest := trial.deal(board, seed)[1]) > STEP_SECONDS:
            raise Problem(
                f"generate ran {longest * 1000:.0f} ms without yielding (board {key!r}, seed {seed}), "
                f"{_YIELD_SOONER}"
            )


def hints_are_legal_and_brief(trial: Trial) -> None:
    if not trial.game.has_hints:
        return
    positions = (*trial.demo_game[:4], *some(trial.random_games[0], 8))
    for play in (play for play, _ in positions if not play.finished):
        hint, longest = _timed_hint(trial, play)
        if longest > STEP_SECONDS and (longest := _timed_hint(trial, play)[1]) > STEP_SECONDS:
            raise Problem(f"hint ran {longest * 1000:.0f} ms without yielding {where(play)}, {_YIELD_SOONER}")
        if hint is not None:
            trial.messages.append(hint.text)
            _followable(play, hint)


def _timed_hint(trial: Trial, play: Play) -> tuple[Hint | None, float]:
    """The answer, and the longest step."""
    try:
        hint, steps = trial.timed("hint", trial.game.hint(play.state), HINT_SECONDS)
    except TimeoutError:
        raise Problem(f"hint had not ended after {HINT_SECONDS:g} s {where(play)}. Bound its work.") from None
    return hint, max(steps)


def _followable(play: Play, hint: Hint) -> None:
    if not 0 <= hint.rewind <= (len(play.moves) if play.game.undoable else 0):
        raise Problem(f"a hint rewinds {hint.rewind} {where(play)}. Rewind only moves that can be undone.")
    if hint.move is not None and not hint.rewind:
        try:
            play.game.apply(play.state, hint.move)
        except Illegal as refusal:
            raise Problem(
                f"apply refuses the hinted move {hint.move!r} {where(play)}: {refusal} Hint only legal moves."
            ) from None
