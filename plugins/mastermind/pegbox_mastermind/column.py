"""Mastermind's column: the rows played so far, the one that is being filled, and those that are left."""

from pygame import Rect

from pegbox import Action, Canvas, View, ngettext
from pegbox import gettext as _
from pegbox_mastermind import figures, pieces
from pegbox_mastermind.codes import in_words, read_code
from pegbox_mastermind.draft import Draft
from pegbox_mastermind.example import paint_example
from pegbox_mastermind.input import current_row, would_hold
from pegbox_mastermind.layout import (
    TWO_LINES,
    cells,
    cut_bottom,
    cut_top,
    row_parts,
    square,
    stack,
    text_size,
)
from pegbox_mastermind.rules import State


def paint_column(canvas: Canvas, area: Rect, view: View[State], draft: Draft) -> None:
    state, theme, unit = view.state, canvas.theme, canvas.unit
    pitch = max(unit, row_parts(canvas, area, state.board.pegs).holes[0].width)
    full = unit * 1.7 if state.board.easy else max(unit, pitch * 0.9)
    filling = 0 if state.over else max(unit * 1.1, pitch) if len(state.rows) < 9 else unit
    cards = stack(canvas, area, len(state.rows), full, filling)
    lit = view.hint.about.rows if view.hint and view.hint.about else ()
    same = next((index for index, row in enumerate(state.rows) if row.guess == draft.holes), None)
    for index, (card, row) in enumerate(zip(cards, state.rows, strict=False)):
        outline = theme.warning if index == same else theme.highlight if index in lit else None
        pieces.paint_card(canvas, card, index + 1, outline)
        fresh = view.previous is not None and index >= len(view.previous.rows)
        shown = canvas.progress(pieces.MARK_SECONDS) if fresh else 1
        words, poor = in_words(row.marks) if card.height >= TWO_LINES else [], False
        if state.over:
            words, poor = _reviewed(state, index)
        pieces.paint_row(canvas, card, row, words, poor=poor, shown=shown)
        if card.height >= unit and not state.over:
            canvas.target(card, Action("row", index))
    if not state.over:
        _paint_filling(canvas, cards[-1], view, draft, same)
    if state.rows or state.over:
        below = cut_top(area, cards[-1].bottom - area.top, unit // 8)[1] if cards else area
        _paint_unplayed(canvas, below, state.board.rows - len(cards), state.board.pegs, full)
    else:
        # The foot of the column is left for Give up.
        paint_example(canvas, cut_bottom(cut_top(area, filling, unit // 8)[1], unit)[0], state.board.easy)


def _paint_unplayed(canvas: Canvas, area: Rect, count: int, pegs: int, full: float) -> None:
    """All of them or none, since they will be counted. Their holes are small, so as not to invite a peg."""
    if not count or area.height / count < canvas.unit / 4:
        return
    room = area.move_to(height=min(area.height, round(count * full)))
    for card in canvas.grid(room, 1, count, gap=max(1, canvas.unit // 16)):
        canvas.box(card, canvas.theme.card, radius=min(canvas.unit / 5, card.height / 3))
        for hole in row_parts(canvas, card, pegs).holes:
            canvas.disc(hole.center, min(canvas.unit / 7, card.height * 0.3), canvas.theme.hole)


def _paint_filling(canvas: Canvas, card: Rect, view: View[State], draft: Draft, same: int | None) -> None:
    board, used, theme = view.state.board, len(view.state.rows), canvas.theme
    _number, holes, rest = row_parts(canvas, card, board.pegs)
    pieces.paint_card(canvas, card, used + 1, theme.accent)
    pieces.paint_holes(canvas, holes, draft, view.focus, holding=True)
    for hole in draft.held:
        _paint_lock(canvas, holes[hole])
    size, rest = text_size(canvas, 0.35), rest.inflate(0, -2 * pieces.pen(canvas))
    if draft.chosen is not None and would_hold(view, current_row(view), draft.chosen):
        # Translators: Beside a chosen peg, in about 24 letters. A kept peg stays for the next rows.
        offers = _("Press again to keep it"), _("Press again to let it go")
        canvas.text(rest, offers[draft.chosen in draft.held], size=size, colour=theme.soft, wrap=True)
    elif same is not None:
        warning = _("Same as row {row}").format(row=same + 1)
        canvas.text(rest, warning, size=size, colour=theme.warning, bold=True, wrap=True)
    elif view.hint and view.hint.move and not (view.hint.about and view.hint.about.one_code_left):
        # Small and beside the holes, because in them it would pass for a row that is ready to score.
        label, strip = cut_top(rest, rest.height * 0.42)
        # Translators: One word above the pegs of a hinted guess.
        canvas.text(label, _("Try:"), size=text_size(canvas, 0.3), colour=theme.soft)
        guess = read_code(view.hint.move, board)
        for cell, colour in zip(cells(canvas, strip, board.pegs, one_line=True), guess, strict=True):
            pieces.paint_peg(canvas, cell, colour)
    else:
        left = board.rows - used
        text = ngettext("{count} guess left", "{count} guesses left", left).format(count=left)
        canvas.text(rest, text, size=size, colour=theme.warning if left == 1 else theme.soft, wrap=True)


def _paint_lock(canvas: Canvas, cell: Rect) -> None:
    """The sign of a held peg."""
    peg = square(min(cell.size), cell.center)
    badge = square(peg.width * 0.46, peg.center).move_to(topright=peg.topright)
    canvas.disc(badge.center, badge.width / 2, canvas.theme.text)
    canvas.picture(badge.scale_by(0.78), figures.padlock, canvas.theme.back)


def _reviewed(state: State, index: int) -> tuple[list[str], bool]:
    """The words beside a row once the game is over, and whether they blame it."""
    from pegbox_mastermind.review import review  # here, to keep the solver out of start-up

    if state.rows[index].guess == state.secret:
        # Translators: Beside the winning row, in about 12 letters.
        return [_("cracked")], False
    left, ignores = review(state.board, state.rows)[index]
    # Translators: Beside a row, in about 14 letters: how many codes were still possible after it.
    count = ngettext("{count} code left", "{count} codes left", left).format(count=left)
    if ignores is None:
        return [count], False
    # Translators: Beside a poor guess, in about 14 letters: that earlier row had already ruled it out.
    blame = _("ignores row {row}").format(row=ignores)
    return [count, blame], True
