"""How a game's end is shown: a headline in the top bar, and a few words below the board."""

from collections.abc import Sequence

from pegbox import gettext as _
from pegbox import ngettext
from pegbox.core import boards
from pegbox.core.play import Play
from pegbox.store.scores import clock_text
from pegbox.ui.kit import icons
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_left, cut_right
from pegbox.ui.kit.look import LOST, WHITE, WON
from pegbox.ui.kit.widgets import Button, top_bar
from pegbox.visit import Standing

_LONGEST_HEADLINE = 60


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
