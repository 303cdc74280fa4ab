"""How Mastermind looks: the covered code, the column of rows, and the colours and buttons."""

from typing import NamedTuple

from pygame import Rect

from pegbox import Action, Canvas, View
from pegbox import gettext as _
from pegbox_mastermind import figures, layout, pieces
from pegbox_mastermind.codes import PlacedMarks, Row, spell
from pegbox_mastermind.column import paint_column
from pegbox_mastermind.draft import EMPTY, Draft
from pegbox_mastermind.example import paint_key
from pegbox_mastermind.input import ASKING, crossed_out, current_row
from pegbox_mastermind.layout import bands, cells, cut_bottom, cut_right, cut_top, text_size
from pegbox_mastermind.rules import State


class Places(NamedTuple):
    panel: Rect
    column: Rect
    heading: Rect
    code: Rect
    give_up: Rect
    controls: Rect


def paint(canvas: Canvas, view: View[State]) -> None:
    state = view.state
    if view.preview:
        _paint_preview(canvas, state)
        return
    draft = pieces.as_shown(canvas, current_row(view), view.focus)
    places = _wide(canvas, state) if layout.is_wide(canvas) else _tall(canvas, state)
    canvas.box(places.panel, canvas.theme.card, radius=canvas.unit / 4)
    # The controls come first, so that the focus starts on the colours.
    if state.over:
        key = places.controls
        paint_key(canvas, key.inflate(-canvas.unit // 4, min(0, round(canvas.unit * 2.8) - key.height)))
    elif view.draft.endswith(ASKING):
        _paint_question(canvas, places.controls)
    else:
        _paint_controls(canvas, places.controls, view, draft)
    if state.secret:
        _paint_secret(canvas, places, view)
        paint_column(canvas, places.column, view, draft)
    else:
        _paint_hiding(canvas, places.column, draft, view.focus)


def _wide(canvas: Canvas, state: State) -> Places:
    unit = canvas.unit
    column, panel = layout.side_by_side(canvas, layout.play_area(canvas), least=3.5)
    inner = panel.inflate(-unit // 3, -unit // 4)
    top, rest = cut_top(inner, unit, unit // 10)
    code, controls = cut_top(rest, unit * 1.2, unit // 10)
    heading, give_up = cut_right(top, top.width * 0.44, unit // 8)
    if not state.rows:  # the aim needs the whole line, and the column has room to spare
        give_up = give_up.move_to(bottomright=column.bottomright)
    if state.over or not state.rows:
        heading = top
    return Places(panel, column, heading, code, give_up, controls if state.secret else inner)


def _tall(canvas: Canvas, state: State) -> Places:
    area, unit, gap = layout.play_area(canvas), canvas.unit, canvas.unit // 6
    two_lines = state.board.colours > 8 and area.height > unit * 13.5
    rest, panel = cut_bottom(area, unit * (2.3 if state.over else 4.3 if two_lines else 3), gap)
    top, column = cut_top(rest, unit * 1.95, gap)
    # The code lies above the rows' pegs.
    holes = layout.row_parts(canvas, top, state.board.pegs).holes
    heading, code = cut_top(holes[0].union(holes[-1]).inflate(unit // 4, 0), unit * 0.7)
    heading = heading.union(heading.move_to(left=top.left, width=unit * 5))
    give_up = cut_right(top, unit * 2.6)[1].move_to(height=unit).move_to(centery=code.centery)
    controls = panel.inflate(-unit // 3, -unit // 3)
    return Places(panel, column if state.secret else rest, heading, code, give_up, controls)


def _paint_secret(canvas: Canvas, places: Places, view: View[State]) -> None:
    state, theme = view.state, canvas.theme
    heading = _("The code") if state.over or state.rows else _("Find the hidden code")
    canvas.text(places.heading, heading, size=text_size(canvas, 0.44), bold=True, wrap=True)
    holes = pieces.paint_code(
        canvas, places.code, state.secret if state.over else (EMPTY,) * state.board.pegs
    )
    if view.hint and (fact := view.hint.about) and fact.hole is not None:
        cell = holes[fact.hole]
        canvas.disc(cell.center, cell.width * 0.5, pieces.WHITE, width=2 * pieces.pen(canvas))
        if fact.kind == "not here":
            pieces.paint_colour(canvas, cell, fact.colours[0], live=True, crossed=True)
    if not (state.over or view.draft.endswith(ASKING)):
        # An outline only, since it must not be the first thing that a newcomer presses.
        canvas.box(places.give_up.inflate(0, -canvas.unit // 4), theme.soft, width=1)
        label = places.give_up.inflate(-canvas.unit // 6, -canvas.unit // 4)
        # Translators: A small button, of about 10 letters.
        canvas.text(label, _("Give up"), size=text_size(canvas, 0.33), colour=theme.soft, wrap=True)
        canvas.target(places.give_up, Action("give-up"))


def _paint_controls(canvas: Canvas, rect: Rect, view: View[State], draft: Draft) -> None:
    state, unit = view.state, canvas.unit
    palette, footer = cut_bottom(rect, unit * 1.1, unit // 10)
    fact = view.hint.about if view.hint else None
    for colour, cell in enumerate(cells(canvas, palette, state.board.colours), 1):
        told = fact.kind if fact and colour in fact.colours else ""
        live = not draft.refusal(state.board, colour)
        if told in ("in", "settled", "either"):
            canvas.disc(cell.center, cell.width / 2, canvas.theme.highlight)
        crossed = told == "out" or spell((colour,)) in crossed_out(view)
        pieces.paint_colour(canvas, cell, colour, live=live, crossed=crossed)
        # Easy marks are for small children, whose every press may be a long one.
        cross = Action("cross", colour) if state.secret and not state.board.easy else None
        canvas.target(cell, Action("peg", colour), live=live, alt=cross, drag=True)
    erase, finish = cut_right(footer, footer.width * 0.56, unit // 6)
    canvas.button(erase, _("Erase"), Action("back"), live=draft.hole_to_erase is not None)
    # Translators: Buttons. Score is a verb: it asks for the row's marks. Hide covers a code for a friend.
    label = _("Score") if state.secret else _("Hide")
    pieces.paint_finish(canvas, finish, label, draft, view.focus)


def _paint_question(canvas: Canvas, rect: Rect) -> None:
    unit = canvas.unit
    if rect.width < unit * 8:
        rest, give_up = cut_bottom(rect, unit * 1.1, unit // 6)
        question, keep = cut_bottom(rest, unit * 1.1, unit // 6)
    else:
        question, footer = cut_bottom(rect, unit * 1.1, unit // 6)
        give_up, keep = cut_right(footer, footer.width * 0.56, unit // 6)
    canvas.text(question, _("Give up and see the code?"), size=unit * 0.48, bold=True, wrap=True)
    canvas.button(keep, _("Keep playing"), Action("keep-playing"), primary=True, focus=True)
    canvas.button(give_up, _("Give up"), Action("reveal"))


def _paint_hiding(canvas: Canvas, card: Rect, draft: Draft, focus: Action | None) -> None:
    unit = canvas.unit
    canvas.box(card, canvas.theme.card, radius=unit / 4)
    inner = card.inflate(min(-unit // 2, unit * 7 - card.width), min(-unit // 2, unit * 6 - card.height))
    heading, tray, advice = bands(inner, 1, 2.8, 2)
    figures.paint_captioned(
        canvas, heading, _("Make a secret code"), unit * 0.54, figures.padlock, canvas.theme.text
    )
    holes = cells(canvas, tray.inflate(-unit // 3, -unit // 3), len(draft.holes), one_line=True)
    canvas.box(holes[0].union(holes[-1]).inflate(unit // 3, unit // 3), canvas.theme.button, radius=unit / 4)
    pieces.paint_holes(canvas, holes, draft, focus)
    figures.paint_captioned(canvas, advice, _("Your friend must look away!"), unit * 0.54, figures.friend)


def _paint_preview(canvas: Canvas, state: State) -> None:
    board, rows = state.board, state.rows
    code = state.secret if state.over else (EMPTY,) * board.pegs
    if not state.secret:
        code = (1, 2, *code[2:])  # half made, which tells this board from the others
    if board.easy and not rows:
        # Made-up marks, so that a preview never gives the real code away.
        guess = tuple(1 + hole % board.colours for hole in range(board.pegs))
        rows = (Row(guess, PlacedMarks("BW.."[: board.pegs])),)
    if rows:
        tray = pieces.paint_preview(canvas, board.pegs, rows)
    else:
        tray, palette = bands(canvas.area, 1, 1.7)
        tray = tray.inflate(min(0, tray.height * board.pegs - tray.width), -tray.height // 8)
        for colour, cell in enumerate(cells(canvas, palette, board.colours), 1):
            pieces.paint_colour(canvas, cell, colour, live=True)
    pieces.paint_code(canvas, tray, code)
