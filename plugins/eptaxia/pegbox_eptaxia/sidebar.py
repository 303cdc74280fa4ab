"""The card beside the board: progress, and the rule as a picture or the ring of jump buttons."""

from itertools import pairwise

from pygame import Rect, Vector2

from pegbox import Action, Canvas, View
from pegbox import gettext as _
from pegbox_eptaxia import art, markers
from pegbox_eptaxia.art import GREEN, LIGHT
from pegbox_eptaxia.board import JUMPS
from pegbox_eptaxia.markers import SMALLEST_TEXT
from pegbox_eptaxia.rules import Tour


def paint(canvas: Canvas, card: Rect, view: View[Tour], live: set[int], counts: bool) -> None:
    """`live` has the buttons of the legal jumps; `counts` says that the dots show their ways on."""
    tour, theme, unit = view.state, canvas.theme, canvas.unit
    canvas.box(card, theme.card, radius=unit / 4)
    progress, picture, words = _parts(card.inflate(-unit // 2, -unit // 3), unit)
    _paint_progress(canvas, progress, tour)
    if tour.won:
        canvas.picture(picture, art.knight, theme.accent, theme.card)
        caption = _("Every square, once!")
    elif tour.path and (not live or (tour.doomed and not view.buttons)):
        canvas.picture(picture.scale_by(0.8), art.knight, theme.soft, theme.card)
        caption = _("Undo, and try another way.")
    else:
        if view.buttons and tour.path:
            _paint_ring(canvas, picture, live)
        else:
            _paint_rule(canvas, picture.scale_by(0.9))
        # Translators: this and the next are under a picture, in up to three lines of about 30 letters.
        caption = _("Jump in an L.\nLand on every square once.")
        if tour.board.closed:
            caption = _("Land on every square once.\nEnd one jump from the start.")
    if counts:
        sample = Rect(0, 0, unit, unit).move_to(midleft=words.midleft)
        canvas.picture(sample, art.tile, LIGHT)
        canvas.disc(sample.center, sample.width * 0.24, GREEN)
        markers.paint_count(canvas, sample, 2)
        words = words.move(unit * 1.2, 0).move_to(width=words.width - unit * 1.2)
        # Translators: explains the small number on each dot, in up to three lines of about 22 letters.
        caption = _("Ways on: how many jumps lead on from a dot.")
    canvas.text(words, caption, size=max(12, unit * 0.37), colour=theme.text, wrap=True)


def _parts(inner: Rect, unit: int) -> tuple[Rect, Rect, Rect]:
    """The places of the progress, the square picture and its caption."""
    progress = inner.move_to(height=unit * 1.35)
    if inner.width > inner.height * 1.3:
        picture = Rect((0, 0), [min(inner.height, inner.width // 2)] * 2).move_to(midright=inner.midright)
        progress.width -= picture.width + unit // 3
        progress.top += max(0, (inner.height - unit * 3.4) // 2)
        height = min(unit * 2, inner.bottom - progress.bottom)
        return progress, picture, Rect(progress.bottomleft, (progress.width, height))
    words = inner.move_to(height=unit * 1.6).move_to(bottom=inner.bottom)
    side = min(inner.width, words.top - progress.bottom - unit // 8)
    centre = inner.centerx, (progress.bottom + words.top + unit // 8) // 2
    return progress, Rect(0, 0, side, side).move_to(center=centre), words


def _paint_progress(canvas: Canvas, place: Rect, tour: Tour) -> None:
    theme, unit, filled = canvas.theme, canvas.unit, len(tour.path)
    count = _("{filled} of {total}").format(filled=filled, total=tour.board.size)
    canvas.text(place.move_to(height=unit), count, size=unit * 0.76, bold=True)
    bar = place.move_to(height=unit * 0.28).move_to(bottom=place.bottom).inflate(-unit // 3, 0)
    canvas.box(bar, theme.hole, radius=unit)
    canvas.box(bar, theme.soft, radius=unit, width=1)
    if filled:
        width = bar.height + (bar.width - bar.height) * filled / tour.board.size
        canvas.box(bar.move_to(width=width), theme.accent, radius=unit)


def _paint_rule(canvas: Canvas, place: Rect) -> None:
    """A knight, and the L to each of its two jumps. It is in the card's colours, not to invite a tap."""
    theme = canvas.theme
    cells = canvas.grid(place, 3, 3, gap=max(1, place.width / 70), square=True)
    side = cells[0].width
    for cell in cells:
        canvas.box(cell, theme.button, radius=side / 10)
    for route in ((6, 8, 5), (6, 0, 1)):
        for start, end in pairwise(route):
            canvas.line(cells[start].center, cells[end].center, theme.good, width=side / 10)
        canvas.disc(cells[route[-1]].center, side * 0.24, theme.good)
    canvas.box(cells[6], theme.button, radius=side / 10)
    canvas.picture(cells[6], art.knight, theme.text, theme.button)


def _paint_ring(canvas: Canvas, place: Rect, live: set[int]) -> None:
    """The eight jump buttons, laid out as on the physical panel."""
    theme, radius = canvas.theme, place.width / 2.4
    side = int(radius * 0.54)  # the most at which neighbouring buttons do not overlap
    canvas.picture(place.scale_by(0.36), art.knight, theme.soft, theme.card)
    for peg in range(1, len(JUMPS) + 1):
        centre = Vector2(place.center) + Vector2(0, -radius).rotate(45 * peg - 22.5)
        button = Rect(0, 0, side, side).move_to(center=(round(centre.x), round(centre.y)))
        if peg in live:
            canvas.peg(button, peg)
        else:
            canvas.disc(button.center, side * 0.42, theme.soft, width=1)
            canvas.text(button, str(peg), size=max(SMALLEST_TEXT, side * 0.42), colour=theme.soft)
        canvas.target(button, Action("peg", peg), live=peg in live)
