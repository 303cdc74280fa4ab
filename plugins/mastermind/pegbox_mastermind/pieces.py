"""The pieces that Mastermind and Codemaker both paint: pegs, holes, marks, rows and the covered code."""

from collections.abc import Sequence
from math import ceil

import pygame
from pygame import Rect

from pegbox import Action, Canvas
from pegbox_mastermind.codes import Code, PlacedMarks, Row, spell
from pegbox_mastermind.draft import Draft
from pegbox_mastermind.layout import (
    SMALLEST_TEXT,
    SQUEEZED_TEXT,
    cells,
    cut_right,
    row_parts,
    square,
    text_size,
)

Colour = tuple[int, int, int]

# The set is made of the same wood in every theme, so that black and white marks stay black and white.
WOOD, GRAIN, BLACK, WHITE = (200, 170, 120), (104, 78, 44), (14, 17, 23), (255, 255, 255)
LID, LID_HOLE, LID_INK = (125, 80, 52), (70, 43, 29), (245, 203, 110)
MARK_SECONDS, DROP_SECONDS = 0.45, 0.16


def pen(canvas: Canvas) -> int:
    return max(2, canvas.unit // 22)


def paint_peg(canvas: Canvas, cell: Rect, colour: int) -> None:
    """In a shrunken row the digit fills the peg, so that it can still be read."""
    side = min(cell.size)
    if not SMALLEST_TEXT < side < 28:
        canvas.peg(square(side * 0.88, cell.center), colour)
        return
    canvas.disc(cell.center, side // 2, canvas.theme.pegs[colour - 1])
    size = max(SMALLEST_TEXT, side * 0.7)
    canvas.text(square(side, cell.center), spell((colour,)), size=size, colour=BLACK, bold=True)


def _just_changed(canvas: Canvas) -> bool:
    """True from a change until its peg has landed. The host ends that at once when an arrow is pressed."""
    return canvas.progress(DROP_SECONDS) < 1


def as_shown(canvas: Canvas, draft: Draft, focus: Action | None) -> Draft:
    """The arrows take the ring with the focus. After a change it is the other way round."""
    return draft if _just_changed(canvas) else draft.aimed(focus)


def paint_holes(
    canvas: Canvas, holes: Sequence[Rect], draft: Draft, focus: Action | None, *, holding: bool = False
) -> None:
    """A row that is being filled, `as_shown`. A ring shows where the next colour goes."""
    theme = canvas.theme
    left_behind = (
        draft.aimed(focus).next_hole != draft.next_hole
    )  # the focus, on a hole that has had its turn
    for hole, (cell, colour) in enumerate(zip(holes, draft.holes, strict=True)):
        radius, ringed = min(cell.size) * 0.42, hole == draft.next_hole
        canvas.disc(cell.center, radius, theme.hole)
        canvas.disc(cell.center, radius, theme.soft, width=max(1, canvas.unit // 24))
        if colour:
            fall = 1 - canvas.progress(DROP_SECONDS) if hole == draft.fresh else 0
            paint_peg(canvas, cell.move(0, -cell.height * 0.35 * fall * fall), colour)
        if ringed:
            canvas.disc(cell.center, radius * 1.1, theme.accent, width=max(3, canvas.unit // 12))
        hold = Action("hold", hole) if holding and colour else None
        canvas.target(cell, Action("hole", hole), focus=ringed and left_behind, alt=hold, drag=bool(colour))


def paint_finish(canvas: Canvas, rect: Rect, label: str, draft: Draft, focus: Action | None) -> None:
    """The button for a full row. It takes the focus after a change, and from colours that have no hole."""
    on_colour = focus is not None and focus.kind == "peg"
    wanted = draft.next_hole is None and (_just_changed(canvas) or on_colour)
    canvas.button(rect, label, Action("ok"), live=draft.full, primary=True, focus=wanted)


def paint_code(canvas: Canvas, rect: Rect, code: Code) -> list[Rect]:
    """The code in its tray, or under its lid if every colour is 0. Returns where the pegs are."""
    pad = min(canvas.unit // 8, rect.height // 10)
    holes = cells(canvas, rect.inflate(-2 * pad, -pad), len(code), one_line=True)
    canvas.box(rect, WOOD if any(code) else LID, radius=min(canvas.unit, rect.height) / 4)
    for cell, colour in zip(holes, code, strict=True):
        if colour:
            paint_peg(canvas, cell, colour)
        else:
            canvas.disc(cell.center, cell.width * 0.43, LID_HOLE)
            canvas.text(cell, "?", size=cell.height * 0.6, colour=LID_INK, bold=True)
    return holes


def paint_card(canvas: Canvas, card: Rect, number: int, outline: Colour | None = None) -> None:
    """An outlined row also has a bold number, so that the outline's colour is not the only sign."""
    theme, radius = canvas.theme, min(canvas.unit / 5, card.height / 3)
    canvas.box(card, theme.card, radius=radius)
    if outline:
        canvas.box(card, outline, radius=radius, width=pen(canvas))
    place = row_parts(canvas, card, 1).number.move(pen(canvas) // 2, 0)
    ink = theme.text if outline else theme.soft
    canvas.text(place, str(number), size=text_size(canvas, 0.33), colour=ink, bold=bool(outline))


def paint_row(
    canvas: Canvas,
    card: Rect,
    row: Row,
    words: Sequence[str] = (),
    *,
    poor: bool = False,
    shown: float = 1,
) -> None:
    """Pegs, marks, and the words if they fit. `shown` is the share of the marks that has appeared."""
    pegs = len(row.guess)
    _, holes, rest = row_parts(canvas, card, pegs)
    letters = row.marks.letters.ljust(pegs, ".")[: int(shown * pegs)].ljust(pegs)
    if isinstance(row.marks, PlacedMarks):
        for cell, colour, letter in zip(holes, row.guess, letters, strict=True):
            _paint_marked_peg(canvas, cell, colour, letter)
    else:
        for cell, colour in zip(holes, row.guess, strict=True):
            paint_peg(canvas, cell, colour)
        rest = _paint_marks(canvas, rest, letters)
    if words and shown == 1:
        _paint_words(canvas, rest, words, poor)


def _paint_words(canvas: Canvas, rect: Rect, words: Sequence[str], poor: bool) -> None:
    """They only repeat or add to the marks, so they are left out where they would be too small to read."""
    # The last phrase may stand alone if it is the only one, or if it is a poor guess's blame.
    shorter = [words[-1:], words[-1].split(" ", 1)] if poor or len(words) == 1 else []
    for lines in (words, *shorter):
        # A painter cannot measure text, and an average letter is a little over half as wide as it is high.
        across, down = 0.52 * max(map(len, lines)), 1.2 * len(lines) - 0.2
        if rect.width / across >= SQUEEZED_TEXT and rect.height / down >= SMALLEST_TEXT:
            size = min(text_size(canvas, 0.35), max(SMALLEST_TEXT, int(rect.height * 0.8 / down)))
            ink = canvas.theme.warning if poor else canvas.theme.soft
            canvas.text(rect, "\n".join(lines), size=size, colour=ink, align="left")
            return


def _paint_marks(canvas: Canvas, rect: Rect, letters: str) -> Rect:
    """Two lines of marks, or one in a row too low for that. Returns the room that is left."""
    lines = 2 if rect.height >= (21 if len(letters) <= 4 else 30) else 1
    cols = ceil(len(letters) / lines)
    widest = min(canvas.unit * 1.15 if lines == 2 else cols * max(12, canvas.unit * 0.28), rect.width)
    pitch = int(min(rect.height * 0.88 / lines, widest / cols, canvas.unit * 0.5))
    column = max(pitch * cols, int(min(widest, cols * canvas.unit * 0.5)))
    plate = Rect(0, 0, pitch * cols, pitch * lines).move_to(center=(rect.left + column // 2, rect.centery))
    canvas.picture(plate, paint_plate, letters, cols)
    return cut_right(rect, rect.width - column - canvas.unit // 7)[1]


def _paint_marked_peg(canvas: Canvas, cell: Rect, colour: int, letter: str) -> None:
    """The mark goes under its peg, or close beside it in a row too low for that."""
    if cell.height >= 36:
        peg = cell.move_to(height=min(cell.width, round(cell.height * 0.6)))
        side = min(cell.height - peg.height - 4, peg.height * 0.6)
        plate = Rect(0, peg.bottom, side * 1.6, side).move_to(centerx=cell.centerx)
    else:
        peg = cell.move_to(width=min(cell.height, round(cell.width * 0.56)))
        plate = square(min(cell.height, cell.width - peg.width - 3), cell.center).move_to(left=peg.right)
    canvas.picture(plate, paint_plate, letter, 1)
    paint_peg(canvas, peg, colour)


def paint_plate(surface: pygame.Surface, letters: str, cols: int) -> None:
    """A block of wood with a black mark for "B", a white one for "W", and a hollow for "."."""
    whole, lines = surface.get_rect(), ceil(len(letters) / cols)
    pygame.draw.rect(surface, WOOD, whole, border_radius=min(whole.size) // 6)
    pitch = min(whole.width / (cols + 0.12), whole.height / (lines + 0.12))
    for place, letter in enumerate(letters.rstrip()):
        x, y = place % cols - (cols - 1) / 2, place // cols - (lines - 1) / 2
        centre = (whole.centerx + x * pitch, whole.centery + y * pitch)
        radius = pitch * (0.2 if letter == "." else 0.42)
        pygame.draw.circle(surface, GRAIN if letter == "." else BLACK, centre, radius)
        if letter != "B":
            pygame.draw.circle(surface, WOOD if letter == "." else WHITE, centre, radius - pitch * 0.07)


def paint_colour(canvas: Canvas, cell: Rect, colour: int, *, live: bool, crossed: bool = False) -> None:
    """One colour of a palette."""
    canvas.peg(cell.scale_by(0.88), colour, faded=crossed or not live)
    if crossed:
        badge = square(cell.width * 0.36, cell.center).move_to(topright=cell.topright)
        canvas.disc(badge.center, badge.width / 2, canvas.theme.text)
        arms = badge.scale_by(0.42)
        for start, end in ((arms.topleft, arms.bottomright), (arms.bottomleft, arms.topright)):
            canvas.line(start, end, canvas.theme.back, width=max(2, badge.width / 8))


def paint_preview(canvas: Canvas, pegs: int, rows: Sequence[Row]) -> Rect:
    """The latest rows, as large as the area allows. Returns the room above them, for the code."""
    area, cols = canvas.area, ceil(pegs / 2)
    placed = any(isinstance(row.marks, PlacedMarks) for row in rows)
    # Measured in pegs.
    if placed:
        rows, pitch, across, down = rows[-3:], 1.5, float(pegs), 1.2 + 1.5 * len(rows[-3:])
    else:
        rows, pitch, across, down = rows[-6:], 1.0, pegs + 0.2 + cols * 0.45, 1.2 + max(3, len(rows[-6:]))
    side = int(min(area.width / (across + 0.2), area.height / down))
    left, top = area.centerx - round(side * across / 2), area.centery - side * down / 2
    for index, row in enumerate(rows):
        y, letters = top + side * (1.2 + pitch * index), row.marks.letters.ljust(pegs, ".")
        for hole, colour in enumerate(row.guess):
            cell = Rect(left + hole * side, y, side, side)
            canvas.peg(square(side * 0.88, cell.center), colour)
            if placed:
                plate = Rect(0, cell.bottom, side * 0.7, side * 0.42).move_to(centerx=cell.centerx)
                canvas.picture(plate, paint_plate, letters[hole], 1)
        if not placed:
            plate = Rect(left + side * (pegs + 0.2), y + side * 0.05, cols * side * 0.45, side * 0.9)
            canvas.picture(plate, paint_plate, letters, cols)
    return Rect(left - side // 10, top, side * pegs + side // 5, side * 1.1)
