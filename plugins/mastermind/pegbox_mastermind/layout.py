"""Where things go, for both games. Nothing here paints."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from pygame import Rect

from pegbox import Canvas

SMALLEST_TEXT = 11  # pixels
TWO_LINES = 26  # the height that two lines of it need
SQUEEZED_TEXT = 10  # what a long translation may shrink to, rather than be left out


class RowParts(NamedTuple):
    number: Rect
    holes: list[Rect]
    rest: Rect  # for the marks and their words


def is_wide(canvas: Canvas) -> bool:
    return canvas.area.width > canvas.area.height * 1.1


def play_area(canvas: Canvas) -> Rect:
    """The canvas's area, less the ends of a very long screen."""
    area, most = canvas.area, canvas.unit * 19
    return area.inflate(min(0, most - area.width), min(0, most - area.height))


def side_by_side(canvas: Canvas, area: Rect, least: float = 4.5) -> tuple[Rect, Rect]:
    """Room for the column of rows, and for the panel at its right, which is `least` units wide or more."""
    return cut_right(area, max(area.width * 0.38, canvas.unit * least), canvas.unit // 5)


def cut_top(rect: Rect, height: float, gap: int = 0) -> tuple[Rect, Rect]:
    """A strip from the top, and the rest."""
    top = rect.move_to(height=round(height))
    return top, Rect(rect.left, top.bottom + gap, rect.width, rect.height - top.height - gap)


def cut_bottom(rect: Rect, height: float, gap: int = 0) -> tuple[Rect, Rect]:
    """The rest, and a strip from the bottom."""
    return cut_top(rect, rect.height - round(height) - gap, gap)


def cut_right(rect: Rect, width: float, gap: int = 0) -> tuple[Rect, Rect]:
    """The rest, and a strip from the right."""
    right = rect.move_to(width=round(width)).move_to(right=rect.right)
    return rect.move_to(width=rect.width - right.width - gap), right


def bands(rect: Rect, *shares: float) -> list[Rect]:
    """`rect` cut into strips, from the top, with heights in these proportions."""
    edges = [rect.top + round(rect.height * sum(shares[:n]) / sum(shares)) for n in range(len(shares) + 1)]
    return [Rect(rect.left, top, rect.width, bottom - top) for top, bottom in pairwise(edges)]


def square(side: float, centre: tuple[int, int]) -> Rect:
    return Rect(0, 0, round(side), round(side)).move_to(center=centre)


def text_size(canvas: Canvas, units: float) -> int:
    return max(SMALLEST_TEXT, round(canvas.unit * units))


def row_parts(canvas: Canvas, card: Rect, pegs: int) -> RowParts:
    """They depend on the card's width alone, so that the pegs of a column line up as its rows shrink."""
    unit = canvas.unit
    number = card.move_to(width=max(18, round(unit * 0.55)))
    room = card.width - number.width
    # Words cannot shrink with a small screen, so there they get a larger share.
    with_words = (room - min(max(unit * 3.9, 136), room * (0.52 if pegs <= 4 else 0.48))) / pegs
    for_a_finger = min(unit, (room - unit * 1.1) / pegs) if pegs <= 4 else 0
    pitch = int(min(max(with_words, for_a_finger), unit * 1.3))
    holes = [Rect(number.right + hole * pitch, card.top, pitch, card.height) for hole in range(pegs)]
    return RowParts(number, holes, cut_right(card, card.right - holes[-1].right)[1].inflate(-unit // 5, 0))


def stack(canvas: Canvas, area: Rect, count: int, full: float, last: float = 0) -> list[Rect]:
    """Cards for `count` rows, each `full` high while there is room, then one `last` high if that is given.

    The oldest shrink first, but only as far as two lines of text allow. After that all shrink alike.
    """
    gap, comfortable = max(1, canvas.unit // 16), max(TWO_LINES + 2, canvas.unit * 0.72)
    room, full = area.height - round(last) + (0 if last else gap), round(full) + gap
    newest = next((n for n in range(count, 0, -1) if n * full + (count - n) * comfortable <= room), 0)
    older = count - newest
    heights = [min(full, (room - newest * full) // older) for _ in range(older)] + [full] * newest
    cards = []
    for height in heights + ([round(last) + gap] if last else []):
        card, area = cut_top(area, height - gap, gap)
        cards.append(card)
    return cards


def cells(canvas: Canvas, rect: Rect, count: int, *, one_line: bool = False) -> list[Rect]:
    """Square cells in as few lines as leave them large, and no larger than is comfortable."""

    def side(lines: int) -> float:
        return min(rect.width / ceil(count / lines), rect.height / lines, canvas.unit * 1.9)

    lines = 1 if one_line else max(range(1, count + 1), key=lambda n: (min(side(n), canvas.unit * 1.5), -n))
    cols = ceil(count / lines)
    room = Rect(0, 0, cols * int(side(lines)), lines * int(side(lines))).move_to(center=rect.center)
    return canvas.grid(room, cols, lines, square=True)[:count]
