"""The parts that host screens share: buttons, the top bar and the pager."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

import pygame
from pygame import Rect

from pegbox import Action
from pegbox import gettext as _
from pegbox.ui.kit import icons, lettering
from pegbox.ui.kit.canvas import SurfaceCanvas
from pegbox.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top

Run = Callable[[], object]


def prose_height(canvas: SurfaceCanvas, text: str, width: int) -> int:
    """The height that wrapped text needs at the smallest size that is still easy to read."""
    size = max(12, canvas.unit // 3)
    lines = lettering.wrap(text, width, size, False, canvas.look.font)
    return len(lines) * lettering.line_height(size) + canvas.gap


def below_top_bar(canvas: SurfaceCanvas) -> Rect:
    body = canvas.area.inflate(-2 * canvas.margin, 0)
    cut_top(body, canvas.unit + 2 * (canvas.unit // 8))
    body.height -= canvas.margin
    return body


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Command(Action):
    """The action of a host's target. It never equals a game's, whatever their kinds."""

    run: Run
    label: str = ""


class Button(NamedTuple):
    """`name` is the same in every language and state: the focus and `Player.tap` know a button by it."""

    name: str
    label: str
    run: Run
    live: bool = True
    primary: bool = False
    focus: bool = False
    icon: icons.Icon | None = None  # shown if there is no label, or no room for it
    other_labels: Sequence[str] = ()  # those that it has at other times, so that it keeps its width

    def width(self, canvas: SurfaceCanvas) -> int:
        """What its label needs, in a button one unit high."""
        if not self.label:
            return canvas.unit
        widest = max(
            canvas.text_width(label, canvas.unit * 0.42) for label in (self.label, *self.other_labels)
        )
        return max(canvas.unit * 3 // 2, widest + round(canvas.unit * (0.65 if canvas.wide else 0.4)))

    def draw(self, canvas: SurfaceCanvas, rect: Rect) -> None:
        icon = self.icon if not self.label or rect.width <= canvas.unit else None
        ink = canvas.button_face(rect, "" if icon else self.label, live=self.live, primary=self.primary)
        if icon:
            canvas.icon(rect, icon, ink, 0.72)
        self.declare(canvas, rect)

    def declare(self, canvas: SurfaceCanvas, rect: Rect) -> None:
        """Its target alone."""
        command = Command(self.name, run=self.run, label=self.label)
        canvas.target(rect, command, live=self.live, focus=self.focus)


def button_row(canvas: SurfaceCanvas, row: Rect, buttons: Sequence[Button]) -> None:
    """Buttons that fill `row`, each with a share that suits its label."""
    widths, space, row = [button.width(canvas) for button in buttons], canvas.gap, row.copy()
    for index, button in enumerate(buttons):
        room = row.width - space * (len(buttons) - index - 1)
        button.draw(canvas, cut_left(row, room * widths[index] / sum(widths[index:]), space))


def badge(canvas: SurfaceCanvas, picture: Rect, label: str) -> None:
    """A small, lit label at the foot of a card's picture."""
    size = max(11, canvas.unit * 0.32)
    foot = cut_bottom(picture.copy(), size * 1.9)
    rect = centred(foot, canvas.text_width(label, size) + size, size * 1.5)
    canvas.text(rect, label, size=size, colour=canvas.button_face(rect, "", primary=True), bold=True)


def top_bar(
    canvas: SurfaceCanvas, left: Button | None, right: Sequence[Button] = (), title: float = 0
) -> Rect:
    """Paint the buttons and the panel's indicator, and return the room that is left for a title.

    Labels give way to icons, in the order of `right` and then `left`, until `title` pixels are left.
    """
    unit, space, panel = canvas.unit, canvas.unit // 8, canvas.frame.panel
    bar = Rect(canvas.area.left, canvas.area.top + space, canvas.area.width, unit).inflate(
        -2 * canvas.margin, 0
    )
    buttons = [*right, *([left] if left else [])]
    widths = [button.width(canvas) for button in buttons]
    room = bar.width - title - space * (len(buttons) + 1) - (0 if panel is None else unit * 0.6 + space)
    for index, button in enumerate(buttons):
        if sum(widths) > room and button.icon:
            widths[index] = unit
            if button.name == "Undo":  # it and Redo go together
                widths[index + 1] = unit
    if left:
        left.draw(canvas, cut_left(bar, widths.pop(), canvas.margin))
    for button, width in zip(reversed(right), reversed(widths), strict=True):
        button.draw(canvas, cut_right(bar, width, space))
    if panel is not None:
        place, theme = cut_right(bar, unit * 0.6, space), canvas.theme
        canvas.disc(place.center, unit * 0.3, theme.back)  # for a coloured bar
        canvas.icon(place, icons.panel, theme.good if panel else theme.soft)
        if not panel:
            canvas.icon(place, icons.slash, theme.warning)
    return bar


def heading_width(canvas: SurfaceCanvas, title: str, subtitle: str = "") -> int:
    """The least room in which `heading` is easy to read."""
    unit = canvas.unit
    wanted = max(
        canvas.text_width(title, unit * 0.45),
        canvas.text_width(subtitle, unit * 0.36, bold=False) + unit // 2,
    )
    return min(wanted, unit * 6)


def heading(
    canvas: SurfaceCanvas, room: Rect, title: str, subtitle: str = "", *, opens: bool = False
) -> Rect:
    """The subtitle goes beside the title if it can, else below it. Returns the part of `room` that they take.

    A subtitle that `opens` something has an arrow.
    """
    unit, space, soft, whole = canvas.unit, canvas.margin, canvas.theme.soft, room.copy()
    size, small, arrow = unit * 0.54, unit * 0.36, unit * 0.4 if opens else 0
    beside = canvas.text_width(subtitle, small, bold=False) + (arrow + unit * 0.6 if opens else 0)
    if subtitle and canvas.text_width(title, size) + space + beside > room.width:
        line = cut_bottom(room, room.height * 0.45)
        used = canvas.text(room, title, size=size * 5 / 6, bold=True, align="left")
        line.width -= round(arrow)
        under = canvas.text(line, subtitle, size=small, colour=soft, align="left")
        if opens:
            canvas.icon(Rect(under.right, line.top, arrow, line.height), icons.down, soft)
        return whole.move_to(width=max(used.width, under.width + round(arrow), unit))
    used = canvas.text(room, title, size=size, bold=True, align="left")
    if not subtitle:
        return whole.move_to(width=max(used.width, unit))
    cut_left(room, used.width, space)
    pill = centred(room.move_to(width=round(beside) + 1), room.width, unit * 0.76)
    right = pill.right
    if opens:
        canvas.box(pill, canvas.theme.button, radius=unit)
        pill.inflate_ip(-unit * 0.5, 0)
        canvas.icon(cut_right(pill, arrow), icons.down, canvas.theme.text)
    canvas.text(pill, subtitle, size=small, colour=canvas.theme.text if opens else soft, align="left")
    return whole.move_to(width=min(whole.width, right - whole.left))


def brand(canvas: SurfaceCanvas, room: Rect, size: float) -> None:
    """The owner's logo and title, from the left of `room`."""
    look, room = canvas.look, room.copy()
    if look.logo is not None:
        fitted = look.logo.get_rect().fit(room.move_to(width=room.width * 2 // 5))
        place = cut_left(room, fitted.width, canvas.margin)
        if min(fitted.size) > 0:
            logo = canvas.frame.sprites.get(_scaled, look.logo, fitted.size)
            canvas.surface.blit(logo, fitted.move_to(center=place.center), None, pygame.BLEND_PREMULTIPLIED)
    elif room.width > canvas.text_width(look.title, size) + 2.3 * size:
        for colour in canvas.theme.pegs[:3]:
            canvas.disc(cut_left(room, size * 0.66).center, size * 0.27, colour)
        cut_left(room, canvas.gap)
    long = canvas.text_width(look.title, size) * 0.7 > room.width
    canvas.text(room, look.title, size=size, bold=True, align="left", wrap=long)


def _scaled(logo: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(logo.convert_alpha().premul_alpha(), size)


class Pager:
    """Which page of a long list shows."""

    def __init__(self) -> None:
        self.page = 0

    def draw(self, canvas: SurfaceCanvas, body: Rect, count: int, per_page: int = 1) -> range:
        """Returns which of `count` things are on the page. With several pages it takes a strip off `body`."""
        pages = max(1, ceil(count / per_page))
        self.page = min(self.page, pages - 1)
        if pages > 1:
            strip = centred(cut_bottom(body, canvas.unit, canvas.gap), canvas.unit * 9, canvas.unit)
            width = max(canvas.unit * 1.2, strip.width * 0.23)
            back = Button("Previous page", "", partial(self._turn, -1, pages), icon=icons.previous)
            forward = Button("Next page", "", partial(self._turn, 1, pages), icon=icons.following)
            back.draw(canvas, cut_left(strip, width))
            forward.draw(canvas, cut_right(strip, width))
            # Translators: a page's number, as in "2 of 5".
            words = _("{page} of {pages}").format(page=self.page + 1, pages=pages)
            canvas.text(strip, words, colour=canvas.theme.soft)
        return range(count)[self.page * per_page :][:per_page]

    def _turn(self, way: int, pages: int) -> None:
        self.page = (self.page + way) % pages
