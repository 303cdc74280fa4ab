"""What Mastermind and Codemaker both paint: rows, marks, and the panel that fills a row."""

from itertools import pairwise
from math import ceil

import pygame
from pygame import Rect

from pegbox import Action, Canvas
from pegbox_mastermind.codes import Board, Code, Row
from pegbox_mastermind.draft import Draft

WOOD, GRAIN, BLACK, WHITE = (200, 170, 120), (104, 78, 44), (14, 17, 23), (255, 255, 255)
ALERT = (255, 156, 143)
MARK_SECONDS, DROP_SECONDS = 0.45, 0.16


def split(canvas: Canvas) -> tuple[Rect, Rect]:
    """Room for the rows and for the panel: side by side, or one above the other."""
    area, gap = canvas.area, canvas.unit // 4
    if area.width > area.height * 1.1:
        area = area.inflate(min(0, canvas.unit * 19 - area.width), 0)
        width = max(round(area.width * 0.41), canvas.unit * 9 // 2)
        return area.move_to(width=area.width - width - gap), area.move_to(width=width).move_to(
            right=area.right
        )
    area = area.inflate(0, min(0, canvas.unit * 17 - area.height))
    height = round(area.height * 0.47)
    return area.move_to(height=height), area.move_to(height=area.height - height - gap).move_to(
        bottom=area.bottom
    )


def bands(rect: Rect, *shares: float) -> list[Rect]:
    """`rect` cut into strips, from the top, with heights in these proportions."""
    edges = [rect.top + round(rect.height * sum(shares[:n]) / sum(shares)) for n in range(len(shares) + 1)]
    return [Rect(rect.left, top, rect.width, bottom - top) for top, bottom in pairwise(edges)]


def paint_row(
    canvas: Canvas, rect: Rect, pegs: int, row: Row | Code | None, *, shown: float = 1, faded: bool = False
) -> None:
    """A scored row, pegs alone, or empty holes. `shown` is the share of the marks that has appeared."""
    plate_cols = ceil(pegs / 2)
    side = min(rect.height * 0.9, rect.width / (pegs + 0.2 + plate_cols * 0.62))
    pitch = min(side * 1.25, (rect.width - side * plate_cols * 0.62) / (pegs + 0.2))
    mark = min(rect.height * 0.45, side * 0.62)
    plate = Rect(0, 0, mark * plate_cols, mark * 2)
    left = rect.centerx - (pitch * (pegs + 0.2) + plate.width) / 2
    code = row.guess if isinstance(row, Row) else row or (0,) * pegs
    peg = Rect(0, 0, side * 0.94, side * 0.94)
    for hole, colour in enumerate(code):
        peg.center = (round(left + pitch * (hole + 0.5)), rect.centery)
        if colour:
            canvas.peg(peg, colour, faded=faded)
        else:
            canvas.disc(peg.center, side * 0.19, canvas.theme.hole)
    if isinstance(row, Row):
        plate.midleft = (round(left + pitch * (pegs + 0.2)), rect.centery)
        letters = row.marks.letters.ljust(pegs, ".")[: int(shown * pegs)]
        canvas.picture(plate, paint_plate, letters, plate_cols)


def paint_plate(surface: pygame.Surface, letters: str, cols: int) -> None:
    """Blacks, then whites, then hollows: the order gives no position away."""
    whole = surface.get_rect()
    pygame.draw.rect(surface, WOOD, whole, border_radius=min(whole.size) // 6)
    rows = max(1, round(whole.height * cols / whole.width))
    pitch = whole.height / (rows + 0.16)
    for place, letter in enumerate(letters):
        x, y = place % cols - (cols - 1) / 2, place // cols - (rows - 1) / 2
        centre, radius = (
            (whole.centerx + x * pitch, whole.centery + y * pitch),
            pitch * (0.2 if letter == "." else 0.41),
        )
        pygame.draw.circle(surface, GRAIN if letter == "." else BLACK, centre, radius)
        if letter != "B":
            pygame.draw.circle(surface, WOOD if letter == "." else WHITE, centre, radius - pitch * 0.07)


def paint_number(canvas: Canvas, card: Rect, number: int) -> Rect:
    """Paint a row's number at the card's left, and return the rest of the card."""
    width, pad = round(min(canvas.unit * 0.56, card.width * 0.13)), canvas.unit // 10
    canvas.text(
        Rect(card.left + pad // 2, card.top, width, card.height),
        str(number),
        size=canvas.unit * 0.33,
        colour=canvas.theme.soft,
    )
    return Rect(
        card.left + width + pad // 2, card.top + pad, card.width - width - pad * 3 // 2, card.height - 2 * pad
    )


def paint_code(canvas: Canvas, rect: Rect, code: Code) -> None:
    """Large pegs, with a question mark for each that is hidden."""
    for cell, colour in zip(_cells(canvas, rect, len(code), 1), code, strict=True):
        if colour:
            canvas.peg(cell.scale_by(0.9), colour)
        else:
            canvas.disc(cell.center, cell.width * 0.44, canvas.theme.button)
            canvas.text(cell, "?", size=cell.height * 0.55, colour=canvas.theme.soft, bold=True)


def paint_palette(canvas: Canvas, rect: Rect, board: Board, draft: Draft) -> None:
    colours = board.colours
    cols = max(
        range(1, colours + 1),
        key=lambda n: (
            min(rect.width / n, rect.height / ceil(colours / n), canvas.unit * 1.6),
            -ceil(colours / n),
            -n,
        ),
    )
    for colour, cell in zip(
        range(1, colours + 1), _cells(canvas, rect, cols, ceil(colours / cols)), strict=False
    ):
        live = not draft.refusal(board, colour)
        canvas.peg(cell.scale_by(0.88), colour, faded=not live)
        canvas.target(cell, Action("peg", colour), live=live)


def paint_panel(canvas: Canvas, panel: Rect, board: Board, draft: Draft, ok: str, ghost: Code = ()) -> None:
    """The row being filled, the colours, and the buttons. `ghost` shows a hint in the empty holes."""
    theme, pad = canvas.theme, canvas.unit // 6
    inner, footer = panel_with_footer(canvas, panel)
    holes, palette = bands(inner, 1, 1.9)
    # The colours come first, so that the focus starts on them.
    paint_palette(canvas, palette.inflate(0, -pad).move(0, pad // 2), board, draft)
    for hole, cell in enumerate(_cells(canvas, holes.inflate(0, -pad).move(0, -pad // 2), board.pegs, 1)):
        peg, colour = cell.scale_by(0.8), draft.holes[hole]
        canvas.disc(cell.center, cell.width * 0.38, theme.hole)
        if colour:
            fall = 1 - canvas.progress(DROP_SECONDS) if hole == draft.fresh else 0
            canvas.peg(peg.move(0, -cell.height * 0.35 * fall * fall), colour)
        elif ghost:
            canvas.peg(peg, ghost[hole], faded=True)
        if hole == draft.next_hole:
            canvas.disc(cell.center, cell.width * 0.48, theme.accent, width=max(2, canvas.unit // 16))
        canvas.target(cell, Action("hole", hole))
    canvas.box(
        Rect(inner.left + pad, palette.top, inner.width - 2 * pad, max(1, canvas.unit // 24)), theme.button
    )
    erase, finish = footer_halves(canvas, footer)
    canvas.button(erase, "Erase", Action("back"), live=any(draft.holes))
    canvas.button(finish, ok, Action("ok"), primary=draft.full, focus=draft.full)


def panel_with_footer(canvas: Canvas, panel: Rect) -> tuple[Rect, Rect]:
    canvas.box(panel, canvas.theme.card, radius=canvas.unit / 4)
    inner = panel.inflate(-canvas.unit // 3, -canvas.unit // 3)
    footer = inner.move_to(height=round(canvas.unit * 1.15)).move_to(bottom=inner.bottom)
    return inner.move_to(height=inner.height - footer.height - canvas.unit // 8), footer


def footer_halves(canvas: Canvas, footer: Rect) -> tuple[Rect, Rect]:
    small = footer.move_to(width=footer.width * 3 // 8)
    return small, footer.move_to(width=footer.width - small.width - canvas.unit // 6).move_to(
        right=footer.right
    )


def _cells(canvas: Canvas, rect: Rect, cols: int, rows: int) -> list[Rect]:
    """Square cells, no larger than is comfortable."""
    largest = round(canvas.unit * 1.9)
    room = Rect(0, 0, min(rect.width, cols * largest), min(rect.height, rows * largest))
    return canvas.grid(room.move_to(center=rect.center), cols, rows, square=True)
