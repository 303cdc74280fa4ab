"""What the marks mean: a picture of how a guess is marked, an example of it, and the key."""

from pygame import Rect, Vector2

from pegbox import Canvas
from pegbox import gettext as _
from pegbox_mastermind.codes import Code, mark_each
from pegbox_mastermind.layout import bands, cut_bottom, cut_right, cut_top, square, text_size
from pegbox_mastermind.pieces import paint_peg, paint_plate, pen

# One peg in place, one that belongs elsewhere, and one with no match. Nobody can copy this code as the
# answer on a preset board: it is too short for the large ones, and the small ones lack its colours.
CODE, GUESS = (5, 1, 6), (5, 6, 4)


def paint_example(canvas: Canvas, room: Rect, easy: bool) -> None:
    """A framed inset, so that it does not pass for a part of the board."""
    unit, theme = canvas.unit, canvas.theme
    frame = Rect(0, 0, unit * (6.4 if easy else 9.4), unit * 4.8).clip(0, 0, *room.size)
    frame.center = room.center
    title, rest = cut_top(frame, unit * 0.65)
    canvas.box(frame, theme.soft, radius=unit / 6, width=1)
    canvas.box(title, theme.soft, radius=unit / 6)
    # Translators: The heading of a small picture that shows how a guess is marked.
    canvas.text(title, _("Example"), size=text_size(canvas, 0.37), colour=theme.back, bold=True)
    picture = rest.inflate(-unit // 2, -unit // 2)
    if not easy:  # easy marks explain themselves, each under its own peg
        picture, key = cut_right(picture, picture.width * 0.43, unit // 3)
        canvas.box(Rect(key.left - unit // 6, key.top, 1, key.height), theme.soft, radius=0)
        paint_key(canvas, key)
    paint_marking(canvas, picture, CODE, GUESS, easy)


def paint_key(canvas: Canvas, rect: Rect) -> None:
    meanings = {
        # Translators: The key to the marks. End these two with the words of Codemaker's mark buttons.
        "B": _("Right colour, right\xa0place"),
        "W": _("Right colour, wrong\xa0place"),
        ".": _("No match"),
    }
    for line, (letter, meaning) in zip(bands(rect, 1, 1, 1), meanings.items(), strict=True):
        plate = square(min(line.height * 0.88, canvas.unit * 0.62), line.center).move_to(left=line.left)
        canvas.picture(plate, paint_plate, letter, 1)
        words = line.move_to(width=line.width - plate.width - canvas.unit // 5).move_to(right=line.right)
        canvas.text(words, meaning, size=text_size(canvas, 0.35), align="left", wrap=True)


def paint_marking(canvas: Canvas, rect: Rect, code: Code, guess: Code, easy: bool) -> None:
    """A line joins each pair of pegs that earns a mark. With `easy`, each mark is under its own peg."""
    letters, label = mark_each(code, guess).letters, max(48, round(rect.width * 0.26))
    pitch = int((rect.width - label) / (len(code) + (not easy)))
    side = int(min(pitch * 0.95, canvas.unit * 0.85))
    rest, under = cut_bottom(rect, side * 0.8 if easy else 0)
    above, below = (
        [Rect(rect.left + label + hole * pitch, top, side, side) for hole in range(len(code))]
        for top in (rest.top + side // 5, rest.bottom - side - side // 5)
    )
    spare = [hole for hole, letter in enumerate(letters) if letter != "B"]
    for hole, letter in enumerate(letters):
        if letter == "B":
            canvas.line(above[hole].center, below[hole].center, canvas.theme.text, width=pen(canvas) * 1.5)
        elif letter == "W":
            spare.remove(home := next(other for other in spare if code[other] == guess[hole]))
            _paint_dots(canvas, below[hole], above[home])
    # Translators: Nouns of about 8 letters, beside the example's rows: a hidden code, and a guess at it.
    for name, holes, colours in ((_("Code"), above, code), (_("Guess"), below, guess)):
        place = Rect(rect.left, holes[0].top, label - 2, side)
        canvas.text(place, name, size=text_size(canvas, 0.35), colour=canvas.theme.soft, align="left")
        for cell, colour in zip(holes, colours, strict=True):
            paint_peg(canvas, cell, colour)
    if easy:
        for cell, letter in zip(below, letters, strict=True):
            canvas.picture(square(under.height, (cell.centerx, under.centery)), paint_plate, letter, 1)
    else:
        canvas.picture(below[-1].move(pitch * 1.1, 0), paint_plate, letters, 2)


def _paint_dots(canvas: Canvas, below: Rect, above: Rect) -> None:
    """From rim to rim, so that a slanting line passes under no other peg."""
    start, end = Vector2(below.midtop), Vector2(above.midbottom)
    dots = max(1, int(start.distance_to(end) / (3.5 * pen(canvas))))
    for dot in range(dots + 1):
        x, y = start.lerp(end, dot / dots)
        canvas.disc((x, y), pen(canvas) * 0.8, canvas.theme.text)
