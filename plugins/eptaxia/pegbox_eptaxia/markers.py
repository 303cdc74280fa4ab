"""What stands on the board: the knight, its trail, and what a hint points at."""

import math
from itertools import pairwise

from pygame import Rect, Vector2

from pegbox import Canvas, Hint, View
from pegbox_eptaxia import art
from pegbox_eptaxia.art import GOLD, GREEN, INK, LIGHT
from pegbox_eptaxia.board import COLUMNS, Square, read_square
from pegbox_eptaxia.rules import Tour

Cells = dict[Square, Rect]

TRAIL, VISITED, HOME = (164, 126, 88), (107, 68, 48), (36, 78, 160)
RED, BRIGHT = (176, 32, 40), (255, 222, 89)
SMALLEST_TEXT = 11  # pixels
JUMP_SECONDS, TOUR_SECONDS = 0.22, 1.6


def paint_trail(canvas: Canvas, cells: Cells, view: View[Tour]) -> None:
    board, path = view.state
    side = cells[0, 0].width
    pen = max(1, round(side / 24))
    for start, end in pairwise(cells[square].center for square in path):
        canvas.line(start, end, TRAIL, width=pen)
    kept = len(path) - (view.hint.rewind if view.hint else 0)
    shrink = -round(side * (0.17 if side > 30 else 0.1)) * 2
    # A hint brings numbers of its own.
    numbered = not view.hint and side + shrink >= SMALLEST_TEXT * (1.4 if board.size <= 100 else 2)
    size = max(SMALLEST_TEXT, (side + shrink) * (0.58 if board.size <= 100 else 0.48))
    for number, square in enumerate(path[:-1], 1):
        tile = cells[square].inflate(shrink, shrink)
        if number > kept:
            canvas.picture(tile, art.cross, RED)
            continue
        if number == 1 and board.closed:
            canvas.picture(cells[square].scale_by(0.86).move(0, -side // 16), art.house, HOME)
        else:
            canvas.picture(tile, art.tile, VISITED)
        if numbered:
            canvas.text(tile, str(number), size=size, colour=LIGHT, bold=True)
    cell = cells[path[-1]]
    if view.previous is not None and (time := canvas.progress(JUMP_SECONDS)) < 1:
        origin = cells[view.previous.path[-1]] if view.previous.path else cell
        place = Vector2(origin.center).lerp(cell.center, time * (2 - time))
        cell = cell.move_to(center=(place.x, place.y - cell.height * 0.45 * math.sin(math.pi * time)))
    canvas.picture(cell.scale_by(0.94), art.knight, INK, LIGHT)
    if kept < len(path) or (not view.preview and view.state.doomed):
        canvas.picture(cell.scale_by(0.42).move_to(topright=cell.topright), art.cross, RED)


def paint_won_tour(canvas: Canvas, cells: Cells, view: View[Tour]) -> None:
    """The knight runs the whole tour again, and leaves one line behind."""
    board, path = view.state
    side = cells[0, 0].width
    route = [cells[square] for square in ((*path, path[0]) if board.closed else path)]
    time = 1 if view.previous is None else canvas.progress(TOUR_SECONDS)
    del route[1 + int(time * (len(route) - 1)) :]
    pen = max(2, round(side / 11))
    for start, end in pairwise(route):
        # A dark edge shows which stretch passes over which.
        canvas.line(start.center, end.center, INK, width=pen + 2 * max(1, pen // 3))
        canvas.line(start.center, end.center, BRIGHT, width=pen)
    for cell in route:
        canvas.disc(cell.center, pen * 1.6, BRIGHT)
    canvas.disc(route[0].center, pen * 2.8, BRIGHT)
    canvas.disc(route[-1].center, side * 0.47, BRIGHT)
    canvas.picture(route[-1].scale_by(0.72), art.knight, INK, BRIGHT)


def paint_hint(canvas: Canvas, cells: Cells, hint: Hint, tour: Tour) -> None:
    """Rings on the moves that win and that lost, frames on other squares named, and the squares' names."""
    board, path = tour
    side = cells[0, 0].width
    pen = max(2, side // 11)
    if hint.rewind:
        framed, ringed = hint.about
        kept = len(path) - hint.rewind
        canvas.disc(cells[path[kept]].center, side * 0.56, RED, width=1.5 * pen)
        if kept:
            _paint_jump(canvas, cells[path[kept - 1]], cells[path[kept]], RED)
        if kept and ringed:
            _paint_jump(canvas, cells[path[kept - 1]], cells[ringed], GREEN)
    else:
        ringed = read_square(hint.move) if hint.move else None
        framed = [square for square in hint.about or () if square != ringed]
    for square in framed:
        canvas.box(cells[square], RED, radius=0, width=pen)
    if ringed:
        canvas.disc(cells[ringed].center, side * 0.56, GREEN, width=pen)
    label = Rect((0, 0), [max(16, round(canvas.unit * 0.4))] * 2)
    names = [(COLUMNS[x], label.move_to(midtop=cells[x, 0].midbottom)) for x in range(board.cols)]
    names += [(str(y + 1), label.move_to(midright=cells[0, y].midleft)) for y in range(board.rows)]
    for text, place in names:
        canvas.picture(place := place.clamp(canvas.area), art.tile, GOLD)
        canvas.text(place, text, size=place.height * 0.8, colour=INK, bold=True)


def _paint_jump(canvas: Canvas, origin: Rect, landing: Rect, colour: art.Colour) -> None:
    """A thick line, from the edge of the tile on `origin` to the ring around `landing`."""
    start = Vector2(origin.center).move_towards(landing.center, origin.width * 0.35)
    end = Vector2(landing.center).move_towards(origin.center, origin.width * 0.56)
    canvas.line((start.x, start.y), (end.x, end.y), colour, width=max(3, origin.width // 8))


def paint_count(canvas: Canvas, cell: Rect, count: int) -> None:
    """How many ways lead on from the dot in `cell`."""
    badge = Rect((0, 0), [max(15, cell.width * 0.42)] * 2).move_to(center=cell.scale_by(0.62).topright)
    canvas.disc(badge.center, badge.width / 2, INK)
    canvas.text(badge, str(count), size=badge.height * 0.75, colour=LIGHT, bold=True)
