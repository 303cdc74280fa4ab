"""Noticing the second half of a double press."""

from math import dist, inf
from typing import NamedTuple

from pegbox import Action
from pegbox.devices.inputs import Down, Pixel, Press
from pegbox.ui.kit.canvas import Target
from pegbox.ui.kit.focus import target_at
from pegbox.ui.kit.screen import Screen

DOUBLE_PRESS_SECONDS = 0.3


class _First(NamedTuple):
    where: str | Pixel  # a key's name, or a spot
    screen: Screen
    action: Action | None
    answered_at: float = inf


def same_place(one: str | Pixel, other: str | Pixel, reach: float) -> bool:
    return one == other if isinstance(one, str) or isinstance(other, str) else dist(one, other) <= reach


class DoublePress:
    def __init__(self) -> None:
        self._first: _First | None = None

    def is_blind(
        self, event: Press | Down, screen: Screen, targets: list[Target], side: int, now: float
    ) -> bool:
        """Whether this repeats the last press so soon that it would act on what that one brought up."""
        first, self._first = self._first, None
        where: str | Pixel
        if isinstance(event, Down) and event.kind == "touch":
            where, target = event.point, target_at(targets, event.point)
        elif isinstance(event, Press) and event.source and not event.wired:
            where, target = event.source, screen.focus.target if event.button == "OK" else None
        else:
            return False  # every press from a panel counts
        action = target.action if target else None
        if (
            first
            and now - first.answered_at < DOUBLE_PRESS_SECONDS
            and same_place(first.where, where, side / 20)
        ):
            another = action != first.action and not (action and action.kind == "peg")
            if screen is not first.screen or screen.just_revealed or another:
                self._first = first
                return True
        self._first = _First(where, screen, action)
        return False

    def answered(self, now: float) -> None:
        """The time runs from here, so that a slow answer cannot part the two halves."""
        if self._first and self._first.answered_at == inf:
            self._first = self._first._replace(answered_at=now)
