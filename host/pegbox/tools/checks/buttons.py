"""The check that a panel's buttons can do all that play needs."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase

from pegbox import Action, Illegal, Step
from pegbox.core.play import Play
from pegbox.core.records import GIVEN_PUZZLE
from pegbox.tools.checks import presses
from pegbox.tools.checks.contents import contents
from pegbox.tools.checks.painting import paintings
from pegbox.tools.checks.presses import KEYBOARD_PEGS, Press
from pegbox.tools.checks.trial import Painting, Problem, Trial, where

Effect = tuple[tuple[str, ...], str]  # the moves and the draft after a press
Wanted = dict[Effect, tuple[str, Press]]  # each with the kind of shortcut, and the press, that has it

_MOST_SHORTCUTS = 100  # of one kind, that are tried in one position
_MOST_REPEATS = 10
# How many drafts are searched for another way to a move, and to a draft.
_DRAFTS_FOR_A_MOVE, _DRAFTS_FOR_A_DRAFT = 100, 12


def buttons_can_do_everything(trial: Trial) -> None:
    searched: set[Play] = set()
    for painting in trial.timer.each(p for p in paintings(trial) if p.play.playing):
        _live_targets_are_answered(painting)
        if painting.view.buttons:
            _taps_have_buttons(painting)
        if painting.play not in searched and painting.play.board.key in (trial.default.key, GIVEN_PUZZLE):
            searched.add(painting.play)
            _shortcuts_are_not_needed(trial, painting)


def _live_targets_are_answered(painting: Painting) -> None:
    for target in painting.targets:
        if target.live and target.action != Action("back"):  # left unanswered, that one undoes
            with suppress(Illegal):
                if (
                    painting.play.game.handle(replace(painting.view, focus=target.action), target.action)
                    is None
                ):
                    raise Problem(
                        f"the input handler ignores {target.action}, a live target {painting.where}. Answer "
                        "it with a Step or Illegal, or give the target live=False."
                    )


def _taps_have_buttons(painting: Painting) -> None:
    """The arrows reach every live target, so what they miss is a target that works but is not live."""
    live = presses.taps([target for target in painting.targets if target.live])
    panel = map(Press, presses.panel_actions(painting.play.game))
    reached = {_step(painting, press) for press in (*live, *panel)} | {None}
    # With the focus on nothing: what a key does to the focused target is a shortcut.
    for press in (*presses.taps([t for t in painting.targets if not t.live]), *map(Press, KEYBOARD_PEGS)):
        if _step(painting, press) not in reached:
            raise Problem(
                f"{press.action} works, but no panel button reaches it {painting.where}. "
                "Give it a live target."
            )
    if reached == {None} and not any(_results(painting.play, _panel_presses(painting, any_focus=True))):
        raise Problem(
            f"no button does anything {painting.where}. Declare a live target for each move, and "
            "answer it in the input handler; or end the game in status."
        )


def _step(painting: Painting, press: Press) -> Step | None:
    """None for a press that is refused or changes nothing."""
    game, view = painting.play.game, painting.view
    with suppress(Illegal):
        step = game.handle(replace(view, focus=press.focus), press.action)
        if step is not None and step.move is not None:
            game.apply(view.state, step.move)
        return None if step == Step(draft=view.draft) else step
    return None


def _shortcuts_are_not_needed(trial: Trial, painting: Painting) -> None:
    """Buttons may take several presses to do the same. Play does not need notes, so those do not count."""
    play, targets = painting.play, painting.targets
    keys = (*presses.letter_actions(play.game, ascii_lowercase), *KEYBOARD_PEGS)
    focuses = [target.action for target in targets if target.live]
    kinds = {
        "a right click or a long press": presses.alts(targets),
        "a drag": presses.drags(targets),
        "a keyboard": [Press(key, focus) for focus in (None, *focuses) for key in keys],
    }
    wanted = {}
    for kind, shortcuts in kinds.items():
        for press in presses.some(shortcuts, _MOST_SHORTCUTS):
            for after in _results(play, [press]):
                if _effect(after) != _effect(play) and not (
                    press.focus and _repeats_to(play, press.focus, after)
                ):
                    wanted[_effect(after)] = kind, press
    for any_focus in (False, True):  # the second search is many times slower, and seldom needed
        wanted = _out_of_reach(trial, play, wanted, any_focus=any_focus)
    for (moves, draft), (kind, press) in wanted.items():
        what = f"the draft {draft!r}" if moves == play.moves else f"the move {moves[-1]!r}"
        raise Problem(
            f"{what} needs {kind}, which sends {press.action} {where(play)}. "
            "Give live targets that do the same."
        )


def _effect(play: Play) -> Effect:
    return play.moves, play.draft


def _out_of_reach(trial: Trial, play: Play, wanted: Wanted, *, any_focus: bool) -> Wanted:
    """What is left of `wanted` once buttons have made all the drafts that they can; none if that is many."""
    waiting, seen = deque([play]), {(play.draft, play.notes)}
    for searched in trial.timer.each(range(_DRAFTS_FOR_A_MOVE)):
        a_move = any(moves != play.moves for moves, _ in wanted)
        if not wanted or (searched >= _DRAFTS_FOR_A_DRAFT and not a_move):
            break
        here = waiting.popleft()
        for after in _results(
            here, _panel_presses(trial.paint(here, here.view(buttons=True)), any_focus=any_focus)
        ):
            if after.moves != play.moves:  # whatever draft it leaves
                wanted = {effect: how for effect, how in wanted.items() if effect[0] != after.moves}
            elif (after.draft, after.notes) not in seen:
                wanted.pop(_effect(after), None)
                seen.add((after.draft, after.notes))
                waiting.append(after)
        if not waiting:
            return wanted
    return {}


def _panel_presses(painting: Painting, *, any_focus: bool) -> list[Press]:
    """Each live target, and each button with the focus on nothing or on anything."""
    live = presses.taps([target for target in painting.targets if target.live])
    focuses = (None, *(press.focus for press in live if any_focus))
    return live + [
        Press(action, focus) for focus in focuses for action in presses.panel_actions(painting.play.game)
    ]


def _results(play: Play, tried: list[Press]) -> Iterator[Play]:
    """What those presses lead to that change something, other than by an undo."""
    for press in tried:
        with suppress(Illegal):
            after = press.on(play, buttons=True)
            if len(after.moves) >= len(play.moves) and (_effect(after), after.notes) != (
                _effect(play),
                play.notes,
            ):
                yield after


def _repeats_to(play: Play, target: Action, goal: Play) -> bool:
    """Whether pressing one target over and over gives `goal`'s state, as three right turns make a left."""
    if goal.moves == play.moves:
        return False
    state = contents(goal.state)
    with suppress(Illegal):
        for _ in range(_MOST_REPEATS):
            before, play = play, Press(target, target).on(play, buttons=True)
            if play.moves == before.moves:
                break
            if contents(play.state) == state:
                return True
    return False
