"""Mastermind for Pegbox."""

from collections.abc import Callable

from pegbox import Action, Canvas, Step, View, hookimpl
from pegbox_mastermind.input import handle
from pegbox_mastermind.render import paint
from pegbox_mastermind.rules import Mastermind, State


@hookimpl
def pegbox_rules() -> Mastermind:
    return Mastermind()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle
