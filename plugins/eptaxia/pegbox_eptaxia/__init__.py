"""Eptaxia, a knight's tour, for Pegbox."""

from collections.abc import Callable

from pegbox import Action, Canvas, Step, View, hookimpl
from pegbox_eptaxia.input import handle
from pegbox_eptaxia.render import paint
from pegbox_eptaxia.rules import Eptaxia, Tour


@hookimpl
def pegbox_rules() -> Eptaxia:
    return Eptaxia()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[Tour]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[Tour], Action], Step | None]:
    return handle
