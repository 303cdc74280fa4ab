"""How Codemaker looks."""

from pygame import Rect

from pegbox import Action, Canvas, View
from pegbox_mastermind import pieces
from pegbox_mastermind.codemaker.input import MARKS
from pegbox_mastermind.codemaker.rules import State
from pegbox_mastermind.codes import CLASSIC, Code, Row
from pegbox_mastermind.draft import read_draft
from pegbox_mastermind.pieces import bands

_MEANINGS = {"B": "Right place", "W": "Wrong place"}


def paint(canvas: Canvas, view: View[State]) -> None:
    state = view.state
    if view.preview:
        hidden, *rects = canvas.grid(canvas.area, 1, 1 + max(3, len(state.rows)))
        pieces.paint_code(canvas, hidden, (0,) * CLASSIC.pegs)
        for rect, row in zip(rects, state.rows, strict=False):
            pieces.paint_row(canvas, rect, CLASSIC.pegs, row)
        return
    area, panel = pieces.split(canvas)
    if state.won:
        _paint_verdict(canvas, panel, state.rows[-1].guess, None)
    elif state.mistake is not None and state.secret is not None:
        _paint_verdict(canvas, panel, state.secret, state.mistake)
    elif state.guess is None:
        pieces.paint_panel(canvas, panel, CLASSIC, read_draft(view.draft, CLASSIC), "My code")
    else:
        _paint_marking(canvas, panel, view, state.guess)
    _paint_rows(canvas, area, view)


def _paint_rows(canvas: Canvas, area: Rect, view: View[State]) -> None:
    state, pen = view.state, max(2, canvas.unit // 24)
    rows: list[Row | Code | None] = [
        *state.rows,
        *([] if state.claimed or not state.guess else [state.guess]),
    ]
    rows += [None] * (5 - len(rows))
    for index, card in enumerate(canvas.grid(area, 1, len(rows), gap=canvas.unit // 8)):
        canvas.box(card, canvas.theme.card)
        pieces.paint_row(canvas, pieces.paint_number(canvas, card, index + 1), CLASSIC.pegs, rows[index])
        if state.mistake is not None and index == state.mistake[0]:
            canvas.box(card, pieces.ALERT, width=2 * pen)
        elif index == len(state.rows) and rows[index]:
            canvas.box(card, canvas.theme.accent, width=pen)


def _paint_marking(canvas: Canvas, panel: Rect, view: View[State], guess: Code) -> None:
    unit = canvas.unit
    inner, footer = pieces.panel_with_footer(canvas, panel)
    pegs, given, buttons = bands(inner, 1.5, 1.3, 2)
    shown = canvas.progress(pieces.MARK_SECONDS) if view.previous is not None else 1
    pieces.paint_code(canvas, pegs, tuple(c if n < shown * len(guess) else 0 for n, c in enumerate(guess)))
    side = round(min(given.height * 0.66, given.width / 5))
    plate = Rect(0, 0, side * CLASSIC.pegs, side).move_to(center=given.center)
    canvas.picture(
        plate, pieces.paint_plate, "".join(sorted(view.draft)).ljust(CLASSIC.pegs, "."), CLASSIC.pegs
    )
    live = len(view.draft) < CLASSIC.pegs
    for (peg, letter), rect in zip(MARKS.items(), canvas.grid(buttons, 2, 1, gap=unit // 6), strict=True):
        canvas.button(rect, "", Action("peg", peg), live=live)
        mark, words = bands(rect.inflate(-unit // 6, -unit // 5), 2, 1)
        radius = min(mark.height * 0.44, unit * 0.55)
        fill, ink = (pieces.BLACK, pieces.WHITE) if letter == "B" else (pieces.WHITE, pieces.BLACK)
        canvas.disc(mark.center, radius + max(1, unit // 24), pieces.WOOD)
        canvas.disc(mark.center, radius, fill)
        canvas.text(mark, str(peg), size=radius * 1.1, colour=ink, bold=True)
        canvas.text(words, _MEANINGS[letter], size=unit * 0.38, bold=True)
    erase, done = pieces.footer_halves(canvas, footer)
    canvas.button(erase, "Erase", Action("back"), live=bool(view.draft))
    canvas.button(done, "Done", Action("ok"), primary=True)


def _paint_verdict(canvas: Canvas, panel: Rect, code: Code, mistake: tuple[int, Row] | None) -> None:
    unit = canvas.unit
    inner, footer = pieces.panel_with_footer(canvas, panel)
    if mistake is None:
        inner = Rect(0, 0, inner.width, unit * 3).move_to(center=panel.center)
    heading, pegs, *rest = bands(inner, 1, 1.8, *((1, 1.5) if mistake else ()))
    canvas.text(heading, "Your code", size=unit * 0.54, bold=True)
    pieces.paint_code(canvas, pegs, code)
    if mistake is not None:
        index, row = mistake
        canvas.text(rest[0], f"Row {index + 1} should be", colour=canvas.theme.soft)
        pieces.paint_row(canvas, rest[1].inflate(-unit // 2, -unit // 6), CLASSIC.pegs, row)
        canvas.button(footer, f"Mend row {index + 1}", Action("ok"), primary=True, focus=True)
