"""Telling a tap from a long press, a drag, a stroke, a swipe and the second half of a double press."""

from math import ceil, dist, inf

from pygame import Surface, Vector2

from pegbox import Action
from pegbox.devices.inputs import Down, Pixel, Press
from pegbox.ui.kit.canvas import Target
from pegbox.ui.kit.focus import target_at
from pegbox.ui.kit.screen import Screen
from pegbox.ui.kit.widgets import Command

LONG_PRESS_SECONDS, DOUBLE_PRESS_SECONDS = 0.5, 0.3
_WOBBLE, _SWIPE = 0.03, 0.06  # of the screen's short side


class Touch:
    """One finger or click, from down to up. It acts on its screen once at most."""

    trail: tuple[Action, ...] = ()

    def __init__(
        self, screen: Screen, down: Down, target: Target | None, picture: Surface, now: float
    ) -> None:
        self.screen, self.target, self.point = screen, target, down.point
        self.carried: Surface | None = None  # the target's picture, while it is being dragged
        self._start, self._side = down.point, min(picture.get_size())
        self._swipes = screen.takes_swipes and not (target and isinstance(target.action, Command))
        if self._swipes and target and not target.rect.collidepoint(down.point):
            target = target._replace(drag=False)  # a swipe may well start beside a piece
        self._cutting = _cut_out(picture, target) if target and target.drag else None
        self._open = self._swipes or bool(target and (target.alt or target.drag))
        self.deadline = now + LONG_PRESS_SECONDS if target and target.alt else inf
        if down.kind == "right click":
            self.hold()
        elif not self._open:
            screen.tap(target)

    def hold(self) -> None:
        """A long press."""
        self._close()
        if self.target and self.target.alt:
            self.screen.tap(self.target, alt=True)

    def move(self, point: Pixel, targets: list[Target]) -> bool:
        """Returns whether it has acted."""
        self.point, distance = point, dist(point, self._start) / self._side
        if not self._open or distance < _WOBBLE:
            return False
        self.deadline, self.carried = inf, self._cutting
        if self._swipes and not self.carried and distance >= _SWIPE:
            across, down = point[0] - self._start[0], point[1] - self._start[1]
            self._close()
            self.screen.swipe(
                ("left", "right")[across > 0] if abs(across) > abs(down) else ("up", "down")[down > 0]
            )
        return not self._open

    def lift(self, point: Pixel, targets: list[Target]) -> None:
        self.move(point, targets)  # a resistive panel reports no motion, only where the finger left
        if not self._open or self.target is None:
            return
        under = target_at(targets, point)
        own = next((target for target in targets if target.action == self.target.action), None)
        stayed = self.target.rect.collidepoint(point) or dist(point, self._start) < _WOBBLE * self._side
        if own and (stayed or under is own):
            self.screen.tap(self.target if self.target in targets else own)
        elif own and self.carried and under and not isinstance(under.action, Command):
            self.screen.tap(under, dragged=own.action)

    def _close(self) -> None:
        self._open, self.deadline = False, inf


class Stroke:
    """A Touch that came down on a stroke target. It acts when it lifts, wherever that is."""

    carried = None

    def __init__(self, screen: Screen, down: Down, target: Target, now: float) -> None:
        self.screen, self.target, self.point = screen, target, down.point
        self.trail: tuple[Action, ...] = (target.action,)
        self.deadline = now + LONG_PRESS_SECONDS if target.alt else inf
        self._right_button, self._held = down.kind == "right click", False

    def hold(self) -> None:
        self.deadline, self._held = inf, True

    def move(self, point: Pixel, targets: list[Target]) -> bool:
        """Follow every pixel of the way, so that a fast finger skips nothing."""
        start, self.point = self.point, point
        steps = ceil(dist(start, point))
        near = [t for t in targets if t.rect.inflate(2 * t.reach + 4, 2 * t.reach + 4).clipline(start, point)]
        for step in range(1, steps + 1):
            x, y = Vector2(start).lerp(point, step / steps)
            under = target_at(near, (round(x), round(y)))
            if under and under.stroke and under.action != self.trail[-1]:
                going_back = self.trail[-2:-1] == (under.action,)
                self.trail = self.trail[:-1] if going_back else (*self.trail, under.action)
                self.deadline, self._held = inf, False  # a finger that rested first is still drawing
        return False

    def lift(self, point: Pixel, targets: list[Target]) -> None:
        self.move(point, targets)
        self.screen.tap(self.target, alt=self._right_button or self._held, trail=self.trail)


def _cut_out(picture: Surface, target: Target) -> Surface:
    cutting = picture.subsurface(target.rect.clip(picture.get_rect())).copy()
    if cutting.get_at((0, 0)) != cutting.get_at(cutting.get_rect().center):
        cutting.set_colorkey(cutting.get_at((0, 0)))  # the background, around a round piece
    return cutting


def same_place(one: str | Pixel, other: str | Pixel, reach: float) -> bool:
    return one == other if isinstance(one, str) or isinstance(other, str) else dist(one, other) <= reach


class DoublePress:
    def __init__(self) -> None:
        self._where: str | Pixel = ""  # of the first press: a key's name, or a spot
        self._screen: Screen | None = None
        self._action: Action | None = None
        self._answered_at = -inf

    def is_accidental_repeat(
        self, event: Press | Down, screen: Screen, targets: list[Target], side: int, now: float
    ) -> bool:
        """Whether this repeats the last press so soon that it would act on what that one brought up."""
        where: str | Pixel
        if isinstance(event, Down) and event.kind == "touch":
            where, target = event.point, target_at(targets, event.point)
        elif isinstance(event, Press) and event.source and not event.wired:
            where, target = event.source, screen.focus.target if event.button == "OK" else None
        else:
            self._answered_at = -inf
            return False  # every press from a panel counts
        action = target.action if target else None
        if now - self._answered_at < DOUBLE_PRESS_SECONDS and same_place(self._where, where, side / 20):
            another = action != self._action and not (action and action.kind == "peg")
            if screen is not self._screen or screen.just_revealed or another:
                return True
        self._where, self._screen, self._action, self._answered_at = where, screen, action, inf
        return False

    def answered(self, now: float) -> None:
        """The time runs from here, so that a slow answer cannot part the two halves."""
        self._answered_at = min(self._answered_at, now)
