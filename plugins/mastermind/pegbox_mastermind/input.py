"""What a press means in Mastermind. The notes are the digits of the colours that are crossed out."""

from pegbox import Action, Step, View
from pegbox_mastermind.codes import spell
from pegbox_mastermind.draft import Draft, dropped_astray, edit, read_draft
from pegbox_mastermind.rules import GIVE_UP, HIDE, State

ASKING = "?"  # ends the draft while the player is asked whether to give up


def handle(view: View[State], action: Action) -> Step | None:
    state = view.state
    if view.draft.endswith(ASKING):
        return Step(move=GIVE_UP) if action.kind == "reveal" else Step(draft=view.draft.removesuffix(ASKING))
    if dropped_astray(action, view.dragged):
        return Step(draft=view.draft)
    draft = read_draft(view.draft, state.board)
    if action.kind == "ok":
        return Step(move=draft.move() if state.secret else f"{HIDE}={draft.move()}")
    if action.kind == "give-up" and state.secret:
        return Step(draft=view.draft + ASKING)
    if action.kind == "cross" and state.secret:
        return Step(draft=view.draft, notes="".join(sorted(set(view.notes) ^ {spell((action.index,))})))
    if action.kind == "row" and 0 <= action.index < len(state.rows):
        return Step(draft=Draft(state.rows[action.index].guess).text)
    edited = edit(draft, state.board, action, view.dragged)
    return None if edited is None else Step(draft=edited.text)
