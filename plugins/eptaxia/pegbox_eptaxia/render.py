"""How Eptaxia looks."""

import math
from itertools import pairwise

from pygame import Rect, Surface, Vector2

from pegbox import Action, Canvas, View
from pegbox_eptaxia import art
from pegbox_eptaxia.board import COLUMNS, JUMPS, Board, Square, is_dark, jump, read_square
from pegbox_eptaxia.rules import Tour

LIGHT, DARK, TRAIL, INK = (240, 231, 210), (217, 197, 155), (164, 126, 88), (34, 22, 14)
VISITED, GREEN, TO_UNDO = (107, 68, 48), (36, 96, 76), (176, 44, 48)
UNLIT = (76, 86, 108)
JUMP_SECONDS = 0.22

Cells = dict[Square, Rect]


def paint(canvas: Canvas, view: View[Tour]) -> None:
    board, path = view.state
    room, panel = (canvas.area, None) if view.preview else _split(canvas, board)
    cells = _paint_board(canvas, room, board)
    moves = view.state.moves()
    pegs = {jump(path[-1], peg): peg for peg in range(1, len(JUMPS) + 1)} if path else {}
    lit = {square: pegs[square] for square in moves if square in pegs}
    _paint_trail(canvas, cells, view)
    if path:
        _paint_knight(canvas, cells, view)
    if view.preview:
        return
    for square, peg in lit.items():
        canvas.peg(cells[square].scale_by(0.74), peg)
    # A lit square is the same action as its button. The others take taps so that a refusal can explain.
    for index, (square, cell) in enumerate(cells.items()):
        if square in lit:
            canvas.target(cell, Action("peg", lit[square]))
        else:
            start = not path and square not in board.holes
            canvas.target(cell, Action("square", index), live=start, focus=start and square == moves[0])
    if view.hint:
        _paint_hint(canvas, cells, view, lit)
    if panel is not None:
        _paint_panel(canvas, panel, view.state, set(lit.values()))


def _split(canvas: Canvas, board: Board) -> tuple[Rect, Rect | None]:
    """Room for the board, and for the ring of jump buttons beside or below it if that fits."""
    area, unit = canvas.area, canvas.unit
    wide = area.width > area.height
    long, short = max(area.size), min(area.size)
    shape = board.cols / board.rows if wide else board.rows / board.cols
    # The board comes first, up to the size at which the default one's squares are easy to hit.
    side = round(min(short * max(shape, 1), max(long - unit * 4.8, min(short, unit * 7.55))))
    rest = min(long - side - unit // 4, unit * 7)
    if rest < unit * 3:
        return area, None
    room = side + (long - side - rest) // 2 * 2 - unit // 4
    if wide:
        return area.move_to(width=room), Rect(area.right - rest, area.top, rest, short)
    return area.move_to(height=room), Rect(area.left, area.bottom - rest, short, rest)


def _paint_board(canvas: Canvas, room: Rect, board: Board) -> Cells:
    """Paint the squares and their frame. Returns every square's place, holes too, from a1."""
    least = max(3, round(min(room.size) * 0.035))
    side = max(1, min((room.width - 2 * least) // board.cols, (room.height - 2 * least) // board.rows))
    inner = Rect(0, 0, side * board.cols, side * board.rows).move_to(center=room.center)
    band = max(least, min(room.width - inner.width, room.height - inner.height, 3 * least) // 2)
    outer = inner.inflate(2 * band, 2 * band)
    for top in (outer.top, inner.bottom):
        canvas.picture(Rect(inner.left, top, inner.width, band), art.vine)
    for left in (outer.left, inner.right):
        canvas.picture(Rect(left, inner.top, band, inner.height), art.vine)
    cells = {
        (x, y): Rect(inner.left + x * side, inner.bottom - (y + 1) * side, side, side)
        for y in range(board.rows)
        for x in range(board.cols)
    }
    # A small fill costs SDL several times what a blit of that size does.
    plain = {colour: Surface((side, side)) for colour in (LIGHT, DARK, canvas.theme.hole)}
    for colour, sample in plain.items():
        sample.fill(colour)
    for square, cell in cells.items():
        colour = canvas.theme.hole if square in board.holes else DARK if is_dark(square) else LIGHT
        canvas.surface.blit(plain[colour], cell)
    boss = Rect(0, 0, band * 1.45, band * 1.45)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        canvas.picture(boss.move_to(**{corner: getattr(outer, corner)}), art.rosette)
    return cells


def _paint_trail(canvas: Canvas, cells: Cells, view: View[Tour]) -> None:
    board, path = view.state
    side = cells[0, 0].width
    route = (*path, path[0]) if board.closed and view.state.won else path
    for start, end in pairwise(route):
        canvas.line(cells[start].center, cells[end].center, TRAIL, width=max(1, round(side / 24)))
    kept = len(path) - (view.hint.rewind if view.hint else 0)
    shrink = -round(side * (0.17 if side > 30 else 0.1)) * 2
    for number, square in enumerate(path[:-1], 1):
        tile = cells[square].inflate(shrink, shrink)
        colour = TO_UNDO if number > kept else GREEN if number == 1 and board.closed else VISITED
        canvas.picture(tile, art.tile, colour)
        if side >= 13:
            canvas.text(
                tile, str(number), size=tile.height * (0.58 if number < 100 else 0.5), colour=LIGHT, bold=True
            )


def _paint_knight(canvas: Canvas, cells: Cells, view: View[Tour]) -> None:
    cell = cells[view.state.path[-1]]
    if view.previous is not None and (time := canvas.progress(JUMP_SECONDS)) < 1:
        start = cells[view.previous.path[-1]] if view.previous.path else cell
        place = Vector2(start.center).lerp(cell.center, time * (2 - time))
        cell = cell.move_to(center=(place.x, place.y - cell.height * 0.45 * math.sin(math.pi * time)))
    canvas.picture(cell.scale_by(0.94), art.knight, INK, LIGHT)


def _paint_hint(canvas: Canvas, cells: Cells, view: View[Tour], lit: dict[Square, int]) -> None:
    """The squares' names, which a hint uses; each jump's onward moves; and a ring on the hinted square."""
    board, path = view.state
    side = cells[0, 0].width
    if view.hint and view.hint.move:
        cell, pen = cells[read_square(view.hint.move)], max(2, side // 10)
        canvas.disc(cell.center, side * 0.54, GREEN, width=pen)
        if not path:
            canvas.picture(cell.scale_by(0.7), art.knight, TRAIL, LIGHT)
    label = Rect((0, 0), [max(13, round(canvas.unit * 0.34))] * 2)
    names = [(COLUMNS[x], label.move_to(midtop=cells[x, 0].midbottom)) for x in range(board.cols)]
    names += [(str(y + 1), label.move_to(midright=cells[0, y].midleft)) for y in range(board.rows)]
    for text, place in names:
        canvas.picture(place := place.clamp(canvas.area), art.tile, art.LEATHER)
        canvas.text(place, text, size=place.height * 0.85, colour=LIGHT, bold=True)
    for square in lit:
        onward = sum(landing not in path for landing in board.neighbours(square))
        badge = Rect(0, 0, max(11, side * 0.4), max(11, side * 0.4))
        badge.center = cells[square].scale_by(0.72).topright
        canvas.disc(badge.center, badge.width / 2, INK)
        canvas.text(badge, str(onward), size=badge.height * 0.75, bold=True)


def _paint_panel(canvas: Canvas, panel: Rect, tour: Tour, live: set[int]) -> None:
    """The count, and the eight jump buttons, laid out as on the physical panel."""
    theme, unit = canvas.theme, canvas.unit
    canvas.box(panel, theme.card, radius=unit / 4)
    inner = panel.inflate(-unit // 4, -unit // 4) if min(panel.size) > unit * 4.7 else panel
    if inner.width > inner.height * 1.3:
        count = inner.move_to(width=(inner.width - inner.height) * 3 // 4)
        ring = inner.move_to(width=inner.width - count.width).move_to(right=inner.right)
    else:
        count = inner.move_to(height=max(unit, min(inner.height - inner.width, unit * 2)) * 5 // 4)
        ring = inner.move_to(height=inner.height - count.height).move_to(bottom=inner.bottom)
    half = Rect(count.left, 0, count.width * 0.48, unit).move_to(centery=count.centery)
    canvas.text(half, str(len(tour.path)), size=unit * 0.85, bold=True, align="right")
    total = half.move(half.width + unit // 6, unit // 7).move_to(width=count.width - half.width - unit // 6)
    canvas.text(total, f"of {tour.board.size}", colour=theme.soft, align="left")
    radius = min(ring.size) / 2.5
    side = int(radius * 0.54)  # the most at which neighbouring buttons do not overlap
    canvas.picture(
        Rect(0, 0, radius * 0.85, radius * 0.85).move_to(center=ring.center),
        art.knight,
        theme.soft,
        theme.card,
    )
    for peg in range(1, len(JUMPS) + 1):
        centre = Vector2(ring.center) + Vector2(0, -radius).rotate(45 * peg - 22.5)
        button = Rect(0, 0, side, side).move_to(center=(round(centre.x), round(centre.y)))
        if peg in live:
            canvas.peg(button, peg)
        else:
            canvas.disc(button.center, side * 0.42, theme.hole)
            canvas.text(button, str(peg), size=side * 0.42, colour=UNLIT, bold=True)
        canvas.target(button, Action("peg", peg), live=peg in live)
