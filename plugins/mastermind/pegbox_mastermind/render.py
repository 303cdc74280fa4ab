"""How Mastermind looks."""

from math import ceil

from pygame import Rect

from pegbox import Action, Canvas, View
from pegbox_mastermind import pieces
from pegbox_mastermind.codes import Code, read_code
from pegbox_mastermind.draft import EMPTY, read_draft
from pegbox_mastermind.pieces import bands
from pegbox_mastermind.rules import State

_LEGEND = (("B", "Right colour, right place"), ("W", "Right colour, wrong place"), (".", "No match"))


def paint(canvas: Canvas, view: View[State]) -> None:
    state, board = view.state, view.state.board
    draft = read_draft(view.draft, board)
    if view.preview and state.rows:
        for rect, row in zip(canvas.grid(canvas.area, 1, max(4, len(state.rows))), state.rows, strict=False):
            pieces.paint_row(canvas, rect, board.pegs, row)
    elif view.preview:
        secret, palette = bands(canvas.area, 1, 1.6)
        pieces.paint_code(canvas, secret, draft.holes)
        pieces.paint_palette(canvas, palette, board, draft)
    else:
        rows, panel = pieces.split(canvas)
        hinted = read_code(view.hint.move, board) if view.hint and view.hint.move else ()
        if state.over:
            _paint_secret(canvas, panel, state)
        else:
            agrees = all(peg in (EMPTY, wanted) for peg, wanted in zip(draft.holes, hinted, strict=False))
            ghost = hinted if agrees else ()
            pieces.paint_panel(canvas, panel, board, draft, "Score", ghost)
        _paint_rows(canvas, rows, view, draft.holes, hinted)


def _paint_rows(canvas: Canvas, area: Rect, view: View[State], holes: Code, hinted: Code) -> None:
    state, board, theme = view.state, view.state.board, canvas.theme
    cols = 2 if board.rows > 5 else 1
    per_col = ceil(board.rows / cols)
    area = area.inflate(0, min(0, per_col * canvas.unit * 2 - area.height))
    cards = canvas.grid(area, cols, per_col, gap=canvas.unit // 8)
    for index in range(board.rows):
        card = cards[index % per_col * cols + index // per_col]
        canvas.box(card, theme.card)
        inner = pieces.paint_number(canvas, card, index + 1)
        if index < len(state.rows):
            if state.over:
                inner, caption = bands(inner.inflate(0, canvas.unit // 10), 2, 1)
                _paint_review(canvas, caption.move_to(left=card.left + 2, width=card.width - 4), state, index)
            newest = index == len(state.rows) - 1 and view.previous is not None
            shown = canvas.progress(pieces.MARK_SECONDS) if newest else 1
            pieces.paint_row(canvas, inner, board.pegs, state.rows[index], shown=shown)
            canvas.target(card, Action("row", index))
        elif index == len(state.rows) and not state.over:
            canvas.box(card, theme.accent, width=max(2, canvas.unit // 24))
            pieces.paint_row(canvas, inner, board.pegs, hinted or holes, faded=bool(hinted))
        else:
            pieces.paint_row(canvas, inner, board.pegs, None)


def _paint_review(canvas: Canvas, rect: Rect, state: State, index: int) -> None:
    from pegbox_mastermind.review import review  # here, to keep the solver out of start-up

    left, contradicts = review(state.board, state.rows)[index]
    if contradicts:
        text, colour = f"{left:,} left; ignores row {contradicts}", pieces.ALERT
    elif state.rows[index].guess == state.secret:
        text, colour = "cracked", canvas.theme.accent
    else:
        text, colour = f"{left:,} code{'s' * (left != 1)} left", canvas.theme.soft
    canvas.text(rect, text, size=max(11, canvas.unit * 0.3), colour=colour)


def _paint_secret(canvas: Canvas, panel: Rect, state: State) -> None:
    unit = canvas.unit
    canvas.box(panel, canvas.theme.card, radius=unit / 4)
    inner = panel.inflate(-unit // 2, min(-unit // 2, unit * 6 - panel.height))
    title, secret, _, *lines = bands(inner, 1, 2, 0.4, 0.9, 0.9, 0.9)
    canvas.text(title, "The secret", size=unit * 0.54, bold=True)
    pieces.paint_code(canvas, secret, state.secret)
    for line, (letter, words) in zip(lines, _LEGEND, strict=True):
        line = line.inflate(min(0, unit * 11 // 2 - line.width), 0)
        plate = Rect(0, 0, unit * 0.56, unit * 0.56).move_to(midleft=line.midleft)
        canvas.picture(plate, pieces.paint_plate, letter, 1)
        text = line.move_to(width=line.width - unit * 3 // 4).move_to(right=line.right)
        canvas.text(text, words, size=unit * 0.38, colour=canvas.theme.soft, align="left", wrap=True)
