"""What a press means in Mastermind."""

from pegbox import Action, Step, View
from pegbox_mastermind.draft import Draft, edit, read_draft
from pegbox_mastermind.rules import State


def handle(view: View[State], action: Action) -> Step | None:
    state = view.state
    draft = read_draft(view.draft, state.board)
    if action.kind == "ok":
        return Step(move=draft.move())
    if action.kind == "row":
        return Step(draft=Draft(state.rows[action.index].guess).text)
    edited = edit(draft, state.board, action)
    return None if edited is None else Step(draft=edited.text)
