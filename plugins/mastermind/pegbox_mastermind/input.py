"""What a press means in Mastermind.

The notes are the colours that are crossed out, and then any held pegs: "14 .6.." has a 6 held in hole 2.
"""

from pegbox import Action, Step, View
from pegbox_mastermind.codes import Board, Code, spell
from pegbox_mastermind.draft import EMPTY, Draft, edit, read_draft, read_holes, spell_holes
from pegbox_mastermind.rules import GIVE_UP, HIDE, State

ASKING = "?"  # ends the draft while the player is asked whether to give up


def crossed_out(view: View[State]) -> set[str]:
    return set(view.notes.partition(" ")[0])


def current_row(view: View[State]) -> Draft:
    """The draft, with the held pegs in it. They are kept in the notes, which outlast a played hint."""
    draft = read_draft(view.draft.removesuffix(ASKING), view.state.board)
    held = {hole: colour for hole, colour in enumerate(read_holes(view.notes.partition(" ")[2])) if colour}
    holes = tuple(held.get(hole, colour) for hole, colour in enumerate(draft.holes))
    return draft._replace(holes=holes, held=frozenset(held))


def would_hold(view: View[State], draft: Draft, hole: int) -> bool:
    """Buttons have no long press, so with them a second press on a chosen peg holds it or lets it go."""
    return view.buttons and hole == draft.chosen and bool(view.state.secret and draft.holes[hole])


def handle(view: View[State], action: Action) -> Step | None:
    state = view.state
    if view.draft.endswith(ASKING):
        return Step(move=GIVE_UP) if action.kind == "reveal" else Step(draft=view.draft.removesuffix(ASKING))
    draft, crossed = current_row(view), crossed_out(view)
    match action.kind if view.dragged in (None, action) else "drop":
        case "ok":
            return Step(move=draft.move() if state.secret else f"{HIDE}={draft.move()}")
        case "give-up" if state.secret:
            return Step(draft=view.draft + ASKING)
        case "cross" if state.secret:
            return _step(view, draft, crossed ^ {spell((action.index,))})
        case "hold" | "hole" if action.kind == "hold" or would_hold(view, draft, action.index):
            return _step(view, Draft(draft.holes, held=draft.held ^ {action.index}), crossed)
        case "row" if 0 <= action.index < len(state.rows):
            return _step(view, _copy(state.rows[action.index].guess, draft, state.board), crossed)
    edited = edit(draft, state.board, action, view)
    return None if edited is None else _step(view, edited, crossed)


def _copy(guess: Code, draft: Draft, board: Board) -> Draft:
    """Held pegs stay. Where colours may not repeat, theirs are left out of the other holes."""
    taken = set() if board.repeats else {draft.holes[hole] for hole in draft.held}
    holes = (
        draft.holes[hole] if hole in draft.held else EMPTY if colour in taken else colour
        for hole, colour in enumerate(guess)
    )
    return Draft(tuple(holes), held=draft.held)


def _step(view: View[State], draft: Draft, crossed: set[str]) -> Step:
    held = tuple(colour if hole in draft.held else EMPTY for hole, colour in enumerate(draft.holes))
    notes = "".join(sorted(crossed)) + (f" {spell_holes(held)}" if any(held) else "")
    return Step(draft=draft.text, notes=None if notes == view.notes else notes)
