"""What a press means in Codemaker. While marking, the draft is the marks in the order given."""

from pegbox import Action, Illegal, Step, View
from pegbox_mastermind.codemaker.rules import State
from pegbox_mastermind.codes import CLASSIC, spell
from pegbox_mastermind.draft import edit, read_draft

MARKS = {1: "B", 2: "W"}


def handle(view: View[State], action: Action) -> Step | None:
    if view.state.mistake is not None:
        return Step(move="mend") if action.kind == "ok" else None
    if (guess := view.state.guess) is None:
        return _tell_secret(view.draft, action)
    if action.kind == "ok":
        return Step(move=f"{spell(guess)}={''.join(sorted(view.draft))}")
    if action.kind == "back" and view.draft:
        return Step(draft=view.draft[:-1])
    if action.kind != "peg":
        return None
    if action.index not in MARKS:
        raise Illegal("Press 1 for a black mark, or 2 for a white one.")
    if len(view.draft) == CLASSIC.pegs:
        raise Illegal("Four pegs get four marks at most. Press Done, or Erase.")
    return Step(draft=view.draft + MARKS[action.index])


def _tell_secret(text: str, action: Action) -> Step | None:
    draft = read_draft(text, CLASSIC)
    if action.kind == "ok":
        return Step(move=f"secret={draft.move()}")
    edited = edit(draft, CLASSIC, action)
    return None if edited is None else Step(draft=edited.text)
