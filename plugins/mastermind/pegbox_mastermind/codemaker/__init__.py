"""Codemaker for Pegbox: Mastermind with the sides changed."""

from collections.abc import Callable

from pegbox import Action, Canvas, Step, View, hookimpl
from pegbox_mastermind.codemaker.input import handle
from pegbox_mastermind.codemaker.render import paint
from pegbox_mastermind.codemaker.rules import Codemaker, State


@hookimpl
def pegbox_rules() -> Codemaker:
    return Codemaker()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle
