"""What the marks mean: a worked example for the first screen, and the key to it."""

from pygame import Rect, Vector2

from pegbox import Canvas
from pegbox import gettext as _
from pegbox_mastermind.codes import Board, mark_each
from pegbox_mastermind.layout import bands, cut_bottom, cut_top, square, text_size
from pegbox_mastermind.pieces import paint_peg, paint_plate, pen


def paint_example(canvas: Canvas, card: Rect, board: Board) -> None:
    """One peg in place, one that belongs elsewhere, and the rest with no match."""
    unit, theme = canvas.unit, canvas.theme
    card = card.move_to(height=min(card.height, round(unit * 6.6)))
    canvas.box(card, theme.card, radius=unit / 5)
    title, rest = cut_top(card.inflate(-unit // 2, -unit // 4), unit * 0.65)
    picture, key = cut_bottom(rest, min(unit * 2.2, rest.height * 0.42), unit // 8)
    canvas.text(
        title, _("Example: how the marks work"), size=text_size(canvas, 0.38), bold=True, align="left"
    )
    _paint_picture(canvas, picture, board)
    paint_key(canvas, key)


def paint_key(canvas: Canvas, rect: Rect) -> None:
    meanings = {
        "B": _("Right colour, in place"),
        "W": _("Right colour, belongs elsewhere"),
        ".": _("No match"),
    }
    for line, (letter, meaning) in zip(bands(rect, 1, 1, 1), meanings.items(), strict=True):
        plate = square(min(line.height * 0.88, canvas.unit * 0.62), line.center).move_to(left=line.left)
        canvas.picture(plate, paint_plate, letter, 1)
        words = line.move_to(width=line.width - plate.width - canvas.unit // 5).move_to(right=line.right)
        canvas.text(words, meaning, size=text_size(canvas, 0.37), align="left", wrap=True)


def _paint_picture(canvas: Canvas, rect: Rect, board: Board) -> None:
    large = board.pegs >= 4 and board.colours >= 6
    code, guess = ((3, 1, 5, 2), (3, 2, 4, 6)) if large else ((3, 1, 2), (3, 2, 4))
    letters, label = mark_each(code, guess).letters, round(rect.width * 0.24)
    pitch = int(min((rect.width - label) / (len(code) + 1.1), canvas.unit * 1.15))
    side = int(min(pitch * 0.95, rect.height / (3.1 if board.easy else 2.6)))
    under = side // 2 if board.easy else 0
    above, below = (
        [Rect(rect.left + label + hole * pitch, top, side, side) for hole in range(len(code))]
        for top in (rect.top, rect.bottom - side - under)
    )
    canvas.line(above[0].center, below[0].center, canvas.theme.text, width=2 * pen(canvas))
    start, end = Vector2(below[1].center), Vector2(above[-1].center)
    dots = max(1, int(start.distance_to(end) / (4.5 * pen(canvas))))
    for dot in range(dots):
        x, y = start.lerp(end, dot / dots)
        canvas.disc((x, y), pen(canvas), canvas.theme.text)
    # Translators: Nouns of about 8 letters, beside the example's rows: a hidden code, and a guess at it.
    for name, holes, colours in ((_("Code"), above, code), (_("Guess"), below, guess)):
        place = Rect(rect.left, holes[0].top, label - 2, side)
        canvas.text(place, name, size=text_size(canvas, 0.35), colour=canvas.theme.soft, align="left")
        for cell, colour in zip(holes, colours, strict=True):
            paint_peg(canvas, cell, colour)
    if board.easy:
        for cell, letter in zip(below, letters, strict=True):
            plate = Rect(0, cell.bottom, under * 1.6, under).move_to(centerx=cell.centerx)
            canvas.picture(plate, paint_plate, letter, 1)
    else:
        canvas.picture(below[-1].move(pitch * 1.1, 0), paint_plate, letters, 2)
