"""What a press means in Codemaker.

While marking, the draft is the marks in the order given. The player's own code is kept in the notes, in
the form of a draft: notes never reach the rules, so the computer cannot see it.
"""

from pegbox import Action, Illegal, Step, View
from pegbox import gettext as _
from pegbox_mastermind.codemaker.rules import Codemaker, State
from pegbox_mastermind.codes import CLASSIC, Code, spell
from pegbox_mastermind.draft import dropped_astray, edit, read_draft

MARKS = {1: "B", 2: "W"}


def handle(view: View[State], action: Action) -> Step | None:
    if dropped_astray(action, view.dragged):
        return Step(draft=view.draft)
    if view.state.mistake is not None:
        return Step(move="mend") if action.kind == "ok" else None
    if (guess := view.state.guess) is None:
        return _tell_secret(view, action)
    if action.kind in ("note", "hole"):
        return _note(view, action)
    return _mark(view, action, guess)


def _mark(view: View[State], action: Action, guess: Code) -> Step | None:
    if action.kind == "ok":
        move = f"{spell(guess)}={''.join(sorted(view.draft))}"
        # When the computer has to ask for the code, the noted one is ready for the player to show.
        stuck = Codemaker().apply(view.state, move).guess is None
        return Step(move=move, draft=view.notes if stuck else "")
    if action.kind == "back" and view.draft:
        return Step(draft=view.draft[:-1])
    if action.kind != "peg":
        return None
    if action.index not in MARKS:
        raise Illegal(_("Press 1 for a black mark, or 2 for a white one."))
    if len(view.draft) == CLASSIC.pegs:
        raise Illegal(_("Every peg has its mark. Press Done, or Erase."))
    return Step(draft=view.draft + MARKS[action.index])


def _note(view: View[State], action: Action) -> Step | None:
    press = Action("peg", action.index) if action.kind == "note" else action
    edited = edit(read_draft(view.notes, CLASSIC), CLASSIC, press, view.dragged)
    return None if edited is None else Step(draft=view.draft, notes=edited.text)


def _tell_secret(view: View[State], action: Action) -> Step | None:
    draft = read_draft(view.draft, CLASSIC)
    if action.kind == "ok":
        return Step(move=f"secret={draft.move()}", notes=view.draft)
    edited = edit(draft, CLASSIC, action, view.dragged)
    return None if edited is None else Step(draft=edited.text)
