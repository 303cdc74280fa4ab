"""The check that a panel's buttons can do all that play needs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from pegbox import Action, Illegal
from pegbox.core.play import Play
from pegbox.core.records import GIVEN_PUZZLE
from pegbox.tools.checks import gestures
from pegbox.tools.checks.gestures import KEYBOARD_PEGS, Gesture
from pegbox.tools.checks.trial import Painting, Problem, Trial, contents, some, where

_MOST_SHORTCUTS = 100  # of one kind, that are tried in one position
_MOST_DRAFTS = 100  # a position with more is taken to have a way to do each shortcut
_MOST_REPEATS = 10


def buttons_can_do_everything(trial: Trial) -> None:
    paintings = [painting for painting in trial.paintings if painting.play.playing]
    for painting in paintings:
        _live_targets_are_answered(painting)
    # One painting will do for all that have the same targets, wherever those are.
    alike = {(p.play, *((t.action, t.live) for t in p.targets)): p for p in paintings if p.view.buttons}
    for painting in alike.values():
        _taps_have_buttons(trial, painting)
    for play in dict.fromkeys(painting.play for painting in paintings):
        if play.board.key in (trial.default.key, GIVEN_PUZZLE):
            _shortcuts_are_not_needed(trial, play)


def _live_targets_are_answered(painting: Painting) -> None:
    for action in (target.action for target in painting.live if not target.rewind):
        with suppress(Illegal):
            step = painting.play.game.handle(replace(painting.view, focus=action), action)
            if step is None and action != Action("back"):  # left unanswered, that one undoes
                raise Problem(
                    f"the input handler ignores {action}, a live target {painting.where}. Answer it with a "
                    "Step or Illegal, or give the target live=False."
                )


def _taps_have_buttons(trial: Trial, painting: Painting) -> None:
    """The arrows reach every live target, so what they miss is a target that works but is not live."""
    play, dead = painting.play, [target for target in painting.targets if not target.live]
    reached = {_outcome(after) for _, after in _changes(trial, play, _panel(painting, any_focus=False))}
    # With the focus on nothing: what a key does to the focused target is a shortcut.
    for gesture, after in _changes(trial, play, (*gestures.taps(dead), *map(Gesture, KEYBOARD_PEGS))):
        if _outcome(after) not in reached:
            raise Problem(
                f"{gesture.action} works, but no panel button reaches it {painting.where}. "
                "Give it a live target."
            )
    drawn = [target for target in painting.live if target.stroke]
    tapped, pressed = (any(_changes(trial, play, way(drawn))) for way in (gestures.taps, gestures.presses))
    if tapped and not pressed:
        raise Problem(
            f"OK does nothing on a stroke target {painting.where}. A button's View.trail is empty: use "
            "`view.trail or (action,)`."
        )
    if not reached and not any(_changes(trial, play, _panel(painting, any_focus=True))):
        raise Problem(
            f"no button does anything {painting.where}. Declare a live target for each move, and "
            "answer it in the input handler; or end the game in status."
        )


def _shortcuts_are_not_needed(trial: Trial, play: Play) -> None:
    """Buttons may take several presses to do the same. Play does not need notes, so those do not count."""
    painting = trial.paint(play)
    keys = (*(gestures.LETTERS[:26] if play.game.traits.letters else ()), *KEYBOARD_PEGS)
    focuses = (None, *(target.action for target in painting.live))
    kinds = {
        "a right click or a long press": gestures.alts(painting.targets),
        "a drag": gestures.drags(painting.targets),
        "a keyboard": [Gesture(key, focus) for focus in focuses for key in keys],
    }
    needs = {
        _name_change(play, after): f"{kind}, which sends {gesture.action}"
        for kind, shortcuts in kinds.items()
        for gesture, after in _changes(trial, play, some(shortcuts, _MOST_SHORTCUTS))
        if _outcome(after)[:2] != _outcome(play)[:2] and not _repeats_to(trial, play, gesture, after)
    }
    for any_focus in (False, True):  # the second is many times slower, and seldom needed
        needs = _out_of_reach(trial, play, needs, any_focus=any_focus)
    for change, shortcut in needs.items():
        raise Problem(f"{change} needs {shortcut} {where(play)}. Give live targets that do the same.")


def _out_of_reach(trial: Trial, play: Play, needs: dict[str, str], *, any_focus: bool) -> dict[str, str]:
    """What is left of `needs` once each button has been pressed on each draft that buttons can make."""
    left, drafts, seen = dict(needs), [play], {_outcome(play)}
    for here in drafts:  # which grows
        if not left or len(drafts) > _MOST_DRAFTS:
            return {}
        painting = trial.paint(here, here.view(buttons=True))
        for _, after in _changes(trial, here, _panel(painting, any_focus=any_focus)):
            left.pop(_name_change(play, after), None)
            if after.moves == play.moves and _outcome(after) not in seen:
                seen.add(_outcome(after))
                drafts.append(after)
    return left


def _repeats_to(trial: Trial, play: Play, shortcut: Gesture, goal: Play) -> bool:
    """Whether tapping the shortcut's target over and over gives `goal`, as three right turns make a left."""
    if shortcut.focus is None or goal.moves == play.moves:
        return False
    for _ in range(_MOST_REPEATS):
        after = trial.attempt(play, Gesture(shortcut.focus, shortcut.focus))
        if after is None or after.moves == play.moves:
            break
        if contents((play := after).state) == contents(goal.state):
            return True
    return False


def _panel(painting: Painting, *, any_focus: bool) -> list[Gesture]:
    """Each live target, and each button with the focus on nothing or on anything."""
    live, buttons = gestures.presses(painting.live), gestures.panel_actions(painting.play.game)
    focuses = (None, *(tap.focus for tap in live if any_focus))
    return live + [Gesture(action, focus) for focus in focuses for action in buttons]


def _changes(trial: Trial, play: Play, tried: Iterable[Gesture]) -> Iterator[tuple[Gesture, Play]]:
    """Each gesture that changes something, other than by an undo, and what it leads to."""
    for gesture in tried:
        after = trial.attempt(play, gesture)
        if after and len(after.moves) >= len(play.moves) and _outcome(after) != _outcome(play):
            yield gesture, after


def _outcome(play: Play) -> tuple[object, ...]:
    return play.moves, play.draft, play.notes


def _name_change(play: Play, after: Play) -> str:
    return f"the draft {after.draft!r}" if after.moves == play.moves else f"the move {after.moves[-1]!r}"
