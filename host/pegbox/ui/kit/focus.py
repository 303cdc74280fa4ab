"""Which target the arrows and OK act on."""

from collections.abc import Callable
from math import dist

from pygame import Rect

from pegbox import Action
from pegbox.ui.kit.canvas import Target


class Focus:
    def __init__(
        self, *, always: bool, drawn_by_game: bool = False, group: Callable[[Action], int] = lambda action: 0
    ) -> None:
        self._always = always
        self._group = group  # LEFT and RIGHT go through one group of targets before the next
        self._drawn_by_game = drawn_by_game  # so the player sees it even while it is hidden
        self.live: list[Target] = []  # in the last painting
        self._current: Target | None = None
        self._invited: list[Action] = []
        self._steered = False  # shown by the arrows
        self._offered = False  # shown by a target's focus=True, for as long as that target lasts

    @property
    def target(self) -> Target | None:
        """The focused target, while the focus shows."""
        return self._current if self._always or self._steered or self._offered else None

    @property
    def action(self) -> Action | None:
        """That of the focused target, shown or hidden."""
        return self._current.action if self._current else None

    def update(self, targets: list[Target]) -> None:
        """Follow a new painting: to a target that asks for the focus, else stay, else to the nearest."""
        self.live = [target for target in targets if target.live and target.rect]
        invited = [target for target in self.live if target.focus]
        fresh = [target for target in invited if target.action not in self._invited]
        self._invited = [target.action for target in invited]
        if fresh:
            self._current, self._offered = fresh[0], True
        elif (last := self._current) is not None:
            same = [target for target in self.live if target.action == last.action]
            self._offered &= bool(same)
            self._current = min(same or self.live, key=lambda t: _distance(t.rect, last.rect), default=None)
        elif self._always and self.live:
            self._current = self.live[0]

    def hide(self, at: Target | None = None, *, keep_offer: bool = False) -> None:
        self._steered, self._offered = False, self._offered and keep_offer
        if at is not None and at.live:
            self._current = at

    def show(self) -> None:
        self._steered = True
        if self._current is None and self.live:
            self._current = self.live[0]

    def move(self, arrow: str) -> None:
        """The first arrow only shows a hidden focus."""
        current = self._current if self._drawn_by_game else self.target
        if current is not None and current in self.live:
            if arrow in ("LEFT", "RIGHT"):
                order = sorted(reading_order(self.live), key=lambda target: self._group(target.action))
                self._current = order[(order.index(current) + (1 if arrow == "RIGHT" else -1)) % len(order)]
            else:
                self._current = self._beyond(current, 1 if arrow == "DOWN" else -1)
        self.show()

    def _beyond(self, start: Target, way: int) -> Target:
        """The nearest target above or below, where a step sideways counts for more."""
        here = start.rect

        def cost(target: Target) -> float:
            there = target.rect
            aside = max(0, there.left - here.right + 1, here.left - there.right + 1)
            ahead = there.top - here.bottom if way > 0 else here.top - there.bottom
            return ahead + 3 * aside + abs(there.centerx - here.centerx) / 8

        ahead = [t for t in self.live if (t.rect.centery - here.centery) * way > _half_line(t.rect, here)]
        return min(ahead, key=cost, default=start)


def reading_order(targets: list[Target]) -> list[Target]:
    """Line by line, so that LEFT and RIGHT alone reach every target."""
    lines: list[list[Target]] = []
    for target in sorted(targets, key=lambda t: t.rect.centery):
        rect = target.rect
        if lines and target in lines[-1]:
            continue  # declared twice: the focus would never get past it
        if lines and (
            rect.centery == lines[-1][-1].rect.centery
            or rect.centery - lines[-1][0].rect.centery < _half_line(rect, lines[-1][0].rect)
        ):
            lines[-1].append(target)
        else:
            lines.append([target])
    return [target for line in lines for target in sorted(line, key=lambda t: t.rect.centerx)]


def target_at(targets: list[Target], point: tuple[int, int] | None) -> Target | None:
    """The topmost, which is the last painted. Of those that were just missed, the nearest by its centre."""
    if point is None:
        return None
    if hit := next((t for t in reversed(targets) if t.rect.collidepoint(point)), None):
        return hit
    near = [t for t in reversed(targets) if t.area and t.area.collidepoint(point) and _reaches(t, point)]
    return min(near, key=lambda target: dist(target.rect.center, point), default=None)


def _reaches(target: Target, point: tuple[int, int]) -> bool:
    return dist(Rect(point, (0, 0)).clamp(target.rect).topleft, point) <= target.reach


def _half_line(one: Rect, other: Rect) -> float:
    return min(one.height, other.height) / 2


def _distance(one: Rect, other: Rect) -> float:
    return dist(one.center, other.center)
