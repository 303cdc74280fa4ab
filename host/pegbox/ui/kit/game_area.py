"""The parts of a game's screen: the plugin's area, the status line, and the result when it has ended."""

import math
from collections.abc import Sequence
from random import Random

from pygame import Rect

from pegbox import gettext as _
from pegbox import ngettext
from pegbox._view import Colour
from pegbox.core import boards
from pegbox.core.play import Play
from pegbox.store.scores import clock_text
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right
from pegbox.ui.kit.look import LOST, WHITE, WON
from pegbox.ui.kit.widgets import Button, below_top_bar, button_row, prose_height, top_bar
from pegbox.visit import Standing

_CONFETTI_SECONDS = 1.8
_LONGEST_HEADLINE = 60


def status_line(canvas: SurfaceCanvas, text: str, colour: Colour, buttons: Sequence[Button] = ()) -> Rect:
    """Paint it, and return the area that is left for the game. It grows rather than cut its text."""
    unit, space, wide = canvas.unit, canvas.gap, canvas.wide
    area = below_top_bar(canvas)
    area.height += canvas.margin
    beside = min(sum(button.width(canvas) + space for button in buttons), area.width * 0.64) if wide else 0
    room = round(area.width - 2 * space - beside)
    height = max(round(unit * (1.2 if wide else 1.7)), prose_height(canvas, text, room))
    stacked = unit + space if buttons and not wide else 0
    bar = cut_bottom(area, min(height + stacked, area.height * 0.6))
    if buttons:
        strip = Rect(canvas.area.left, bar.top + space // 3, canvas.area.width, bar.height)
        canvas.box(strip, canvas.theme.card, radius=0)
        row = cut_bottom(bar, stacked).move_to(height=unit) if stacked else cut_right(bar, beside)
        button_row(canvas, centred(row, row.width, unit), buttons)
    canvas.text(
        bar.inflate(-2 * space, -space),
        text,
        size=max(14, unit * 0.4),
        colour=colour,
        align="left",
        wrap=True,
    )
    return area


def confetti(canvas: SurfaceCanvas, area: Rect) -> None:
    """Pegs thrown up from both bottom corners."""
    if (time := canvas.progress(_CONFETTI_SECONDS)) == 1:
        return
    rng = Random(0)
    canvas.surface.set_clip(area)
    for piece in range(60):
        reach, lift = rng.uniform(0.1, 0.9) * area.width, rng.uniform(0.45, 1) * area.height
        if (flight := time * rng.uniform(1.1, 1.5)) < 1:
            x = area.left + reach * flight if piece % 2 else area.right - reach * flight
            radius = canvas.unit * (0.1 + 0.04 * (piece % 3))
            y = area.bottom + radius - lift * math.sin(math.pi * flight)
            canvas.disc((x, y), radius, canvas.theme.pegs[piece % 7])
    canvas.surface.set_clip(None)


def headline(canvas: SurfaceCanvas, play: Play, menu: Button, buttons: Sequence[Button]) -> None:
    """Green with a star, or red with a cross."""
    unit, won, wide = canvas.unit, play.status.phase == "won", canvas.wide
    canvas.box(canvas.area.move_to(height=unit + 2 * (unit // 8) - 2), WON if won else LOST, radius=0)
    text, lines = _large_and_small(play)[0], "\n".join(_number(play) if wide else ())
    width = canvas.text_width(text, unit * 0.6) + unit * 0.85
    corner = min(canvas.text_width(lines, unit * 0.34, bold=False) + 2, unit * 4) + canvas.gap if lines else 0
    room = top_bar(canvas, menu, buttons, width + corner)
    if lines:
        canvas.text(cut_right(room, corner, canvas.gap), lines, size=unit * 0.34, colour=WHITE)
    room = centred(room, width, room.height)
    canvas.icon(cut_left(room, unit * 0.7, unit // 8), icons.star if won else icons.cross, WHITE)
    canvas.text(room, text, size=unit * 0.6, colour=WHITE, bold=True, align="left", wrap=True)


def summary(canvas: SurfaceCanvas, play: Play, standing: Standing) -> str:
    sentences = [_large_and_small(play)[1], _("Time {time}.").format(time=clock_text(standing.seconds))]
    if play.hints:
        sentences.append(ngettext("{count} hint.", "{count} hints.", play.hints).format(count=play.hints))
    if standing.score is not None:
        rank = _("Rank {place}, assisted.") if standing.score.assisted else _("Rank {place}.")
        sentences.append(rank.format(place=standing.place))
    if standing.streak > 1 and play.status.phase == "won":
        sentences.append(streak_words(standing.streak))
    number = "" if canvas.wide else " \u00b7 ".join(_number(play))
    return f"{' '.join(sentences)}\n{number}".strip()


def streak_words(days: int) -> str:
    return ngettext("{count} day in a row!", "{count} days in a row!", days).format(count=days)


def _large_and_small(play: Play) -> tuple[str, str]:
    """The game's own words are the headline, if they are short enough."""
    own, verdict = play.status.text, _("Solved!") if play.status.phase == "won" else _("Not solved.")
    return (own, verdict) if 0 < len(own) <= _LONGEST_HEADLINE else (verdict, own)


def _number(play: Play) -> list[str]:
    """The board and the number that deal this puzzle. They give it away, so they wait until it is over."""
    game = play.game
    if not play.finished or play.number is None:
        return []
    title = boards.title(game, boards.ordinary(game, play.board).key)
    return [*filter(None, [title]), _("Puzzle {number}").format(number=play.number)]
