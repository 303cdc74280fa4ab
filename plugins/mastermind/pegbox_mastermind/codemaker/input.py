"""What a press means in Codemaker.

While the player makes a code, or shows it, the draft is that row. It is then kept in the notes, in the
form of a draft: notes never reach the rules, so the computer cannot see it. While marking, the draft is
the marks in the order given.
"""

from pegbox import Action, Illegal, Step, View
from pegbox import gettext as _
from pegbox_mastermind.codemaker.rules import Codemaker, State, mismarked
from pegbox_mastermind.codes import CLASSIC, Code, Marks, mark, spell
from pegbox_mastermind.draft import Draft, edit, read_draft

MARKS = {1: "B", 2: "W"}
REFUSED = "?"  # begins the draft once this row's marks have been refused
IN_HEAD = ".... - -"  # the notes of a player who does not show a code


def making_code(view: View[State]) -> bool:
    marking = view.state.rows or view.draft.startswith((REFUSED, *MARKS.values()))
    return not (marking or view.notes == IN_HEAD or read_draft(view.notes, CLASSIC).full)


def code_row(view: View[State]) -> Draft:
    """The code that is being made or shown. One that 1.1 saved half made is in the notes."""
    return read_draft(view.draft or (view.notes if making_code(view) else ""), CLASSIC)


def marks_given(view: View[State]) -> Marks:
    return Marks(view.draft.count("B"), view.draft.count("W"))


def known_code(view: View[State]) -> Code | None:
    """The noted code, if it is whole. One that a row goes against is left for the computer to ask about."""
    noted = read_draft(view.notes, CLASSIC)
    fits = noted.full and all(mark(noted.holes, row.guess) == row.marks for row in view.state.rows)
    return noted.holes if fits else None


def handle(view: View[State], action: Action) -> Step | None:
    if view.state.mistake is not None:
        return Step(move="mend") if action.kind == "ok" else None
    if making_code(view):
        return _make_code(view, action)
    if (guess := view.state.guess) is None:
        return _tell_secret(view, action)
    if action.kind == "change-code" and not view.state.rows:
        return Step(draft=read_draft(view.notes, CLASSIC).text, notes="")
    return _finish_row(view, guess) if action.kind == "ok" else _mark(view, action)


def _make_code(view: View[State], action: Action) -> Step | None:
    draft, pressed = code_row(view), None if view.dragged else action.kind
    # A panel with no arrows cannot reach that button, so OK on the empty row stands for it.
    if pressed == "in-head" or (pressed == "ok" and view.buttons and not any(draft.holes)):
        return Step(notes=IN_HEAD)
    if pressed == "ok":
        return Step(notes=f"{draft.move()} - -")
    edited = edit(draft, CLASSIC, action, view)
    return None if edited is None else Step(draft=edited.text, notes="")


def _mark(view: View[State], action: Action) -> Step | None:
    if action.kind == "back" and view.draft:
        return Step(draft=view.draft[:-1])
    if action.kind != "peg":
        return None
    if action.index not in MARKS:
        raise Illegal(_("Press 1 for a black mark, or 2 for a white one."))
    if sum(marks_given(view)) == CLASSIC.pegs:
        raise Illegal(_("Every peg has its mark. Press Done, or Erase."))
    return Step(draft=view.draft + MARKS[action.index])


def _finish_row(view: View[State], guess: Code) -> Step:
    given, code = marks_given(view), known_code(view)
    if code and (due := mark(code, guess)) != given:
        if view.draft.startswith(REFUSED):
            raise Illegal(mismarked(len(view.state.rows), due))
        return Step(draft=REFUSED + view.draft)  # not an Illegal, of which the painter would know nothing
    move = f"{spell(guess)}={given.letters}"
    # When the computer has to ask for the code, the noted one is ready for the player to show.
    stuck = Codemaker().apply(view.state, move).guess is None
    return Step(move=move, draft=read_draft(view.notes, CLASSIC).text if stuck else "")


def _tell_secret(view: View[State], action: Action) -> Step | None:
    draft = code_row(view)
    if action.kind == "ok" and not view.dragged:
        return Step(move=f"secret={draft.move()}", notes=view.draft)
    edited = edit(draft, CLASSIC, action, view)
    return None if edited is None else Step(draft=edited.text)
