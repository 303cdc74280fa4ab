"""How Eptaxia looks: the layout, the board, and what can be pressed."""

from functools import lru_cache

from pygame import Rect, Surface, transform

from pegbox import Action, Canvas, View
from pegbox_eptaxia import art, markers, sidebar
from pegbox_eptaxia.art import DARK, GREEN, LIGHT, Colour
from pegbox_eptaxia.board import JUMPS, Board, Square, is_dark, jump, read_square
from pegbox_eptaxia.markers import Cells
from pegbox_eptaxia.rules import Tour

# Each pair is for a light square and a dark one.
PLAIN = LIGHT, DARK
DIMMED = (184, 177, 163), (170, 159, 137)
NIGHT = (126, 92, 68), (116, 82, 59)  # behind a won tour's line
HOLE = (14, 10, 8)
GREY = (104, 98, 90)  # the knight, while it is over a start that may not win


def paint(canvas: Canvas, view: View[Tour]) -> None:
    tour = board, path = view.state
    room, side = (canvas.area, None) if view.preview else _split(canvas, board)
    starting = not path and not view.preview
    starts, dimmed = _starts(board) if starting else ([], frozenset[Square]())
    cells = _paint_board(canvas, room, tour, dimmed)
    if tour.won:
        markers.paint_won_tour(canvas, cells, view)
    elif path:
        markers.paint_trail(canvas, cells, view)
    moves = tour.moves()
    pegs = {jump(path[-1], peg): peg for peg in range(1, len(JUMPS) + 1)} if path else {}
    jumps = {square: pegs[square] for square in moves if square in pegs}
    first = (starts or [square for square in moves if square not in dimmed] or moves)[0] if starting else None
    ghost = _ghosts_square(view, cells, first) if first else None
    if ghost:
        canvas.picture(cells[ghost].scale_by(0.8), art.knight, GREEN if ghost in starts else GREY, LIGHT)
    for square in (*(start for start in starts if start != ghost), *jumps):
        cell = cells[square]
        if view.buttons and square in jumps:
            canvas.peg(cell.scale_by(max(0.74, 20 / cell.width)), jumps[square])
        else:
            canvas.disc(cell.center, cell.width * (0.24 if path else 0.13), GREEN)
    if view.preview:
        return
    _declare_targets(canvas, cells, tour, jumps, first, path[-1] if path else ghost)
    # The counts show only where there is room to say what they mean.
    counts = bool(side and jumps and view.hint and view.hint.move)
    if view.hint:
        markers.paint_hint(canvas, cells, view.hint, tour)
    for square in jumps if counts else ():
        markers.paint_count(canvas, cells[square], len(board.ways_on(square, path)))
    if side:
        sidebar.paint(canvas, side, view, set(jumps.values()), counts)


def _declare_targets(
    canvas: Canvas,
    cells: Cells,
    tour: Tour,
    jumps: dict[Square, int],
    first: Square | None,
    knight: Square | None,
) -> None:
    """A dot is the same action as its jump's button, and a visited square goes back to it.

    Other squares take taps too, so that a refusal can explain.
    """
    moves_since = {square: count for count, square in enumerate(reversed(tour.path))}
    for index, (square, cell) in enumerate(cells.items()):
        if square in jumps:
            canvas.target(cell, Action("peg", jumps[square]))
        else:
            canvas.target(
                cell,
                Action("square", index),
                live=not tour.path and square not in tour.board.holes,
                focus=square == first,
                drag=square == knight,
                rewind=moves_since.get(square, 0),
            )


def _starts(board: Board) -> tuple[list[Square], frozenset[Square]]:
    """The starts that are proven to win, counting from a1, and those that are proven not to."""
    from pegbox_eptaxia.starts import starts_of  # a launcher card needs no search

    good, dead = starts_of(board)
    return [square for square in board.squares() if square in good], dead


def _ghosts_square(view: View[Tour], cells: Cells, first: Square) -> Square:
    """Before the first move, the knight stands on the hinted or the focused square."""
    if view.hint and view.hint.move:
        return read_square(view.hint.move)
    focused = (square for index, square in enumerate(cells) if view.focus == Action("square", index))
    return next(focused, first)


def _split(canvas: Canvas, board: Board) -> tuple[Rect, Rect | None]:
    """Room for the board, and for the sidebar beside or below it, whichever leaves larger squares."""
    area, unit, gap = canvas.area, canvas.unit, canvas.unit // 4
    beside = area.move_to(width=area.width - round(unit * 4.8) - gap)
    below = area.move_to(height=area.height - round(unit * 3.2) - gap)
    room = max(beside, below, key=lambda room: _square_side(room, board))
    # The board comes first: up to the default one's size, its squares must stay easy to hit.
    least = min(unit, _square_side(area, board)) * (1 if max(board.cols, board.rows) <= 7 else 0.7)
    if (side := _square_side(room, board)) < least:
        return area, None
    frame = 3 * _thinnest_band(room)
    if room is beside:
        width = min(area.width - min(room.width, side * board.cols + frame) - gap, unit * 6.6)
        card = area.move_to(width=width).move_to(right=area.right)
        return area.move_to(width=area.width - card.width - gap), card
    height = min(area.height - min(room.height, side * board.rows + frame) - gap, unit * 6.6)
    card = area.move_to(height=height).move_to(bottom=area.bottom)
    return area.move_to(height=area.height - card.height - gap), card


def _thinnest_band(room: Rect) -> int:
    return max(3, round(min(room.size) * 0.03))


def _square_side(room: Rect, board: Board) -> int:
    frame = 2 * _thinnest_band(room)
    return max(1, min((room.width - frame) // board.cols, (room.height - frame) // board.rows))


def _paint_board(canvas: Canvas, room: Rect, tour: Tour, dimmed: frozenset[Square]) -> Cells:
    """Paint the squares and their frame. Returns every square's place, holes too, from a1."""
    board = tour.board
    least, side = _thinnest_band(room), _square_side(room, board)
    inner = Rect(0, 0, side * board.cols, side * board.rows).move_to(center=room.center)
    cells = {
        (x, y): Rect(inner.left + x * side, inner.bottom - (y + 1) * side, side, side)
        for y in range(board.rows)
        for x in range(board.cols)
    }
    squares = _squares(board, NIGHT if tour.won else PLAIN, dimmed)
    canvas.surface.blit(transform.scale(squares, inner.size), inner)
    band = max(least, min(room.width - inner.width, room.height - inner.height, 3 * least) // 2)
    outer = inner.inflate(2 * band, 2 * band)
    for top in (outer.top, inner.bottom):
        canvas.picture(Rect(inner.left, top, inner.width, band), art.vine)
    for left in (outer.left, inner.right):
        canvas.picture(Rect(left, inner.top, band, inner.height), art.vine)
    boss = Rect(0, 0, band * 1.45, band * 1.45)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        canvas.picture(boss.move_to(**{corner: getattr(outer, corner)}), art.rosette)
    return cells


@lru_cache(maxsize=4)
def _squares(board: Board, shades: tuple[Colour, Colour], dimmed: frozenset[Square]) -> Surface:
    """As one pixel each, to be scaled up: SDL is slow at many small fills or blits."""
    tiny = Surface((board.cols, board.rows))
    tiny.fill(HOLE)
    for x, y in board.squares():
        tiny.set_at((x, board.rows - 1 - y), (DIMMED if (x, y) in dimmed else shades)[is_dark((x, y))])
    return tiny
