"""A loaded plugin. The rest of the host reaches a plugin only through this class."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from pegbox import Action, Canvas, Hint, Preset, Rules, Status, Step, View, gettext, language
from pegbox.core.guard import PluginFault, Steps, expect, guarded
from pegbox.core.records import GIVEN_PUZZLE


class Game:
    """Every call is guarded, and every answer checked, so a plugin's bug surfaces as a PluginFault."""

    def __init__(
        self,
        game_id: str,
        rules: Rules[Any],
        painter: Callable[[Canvas, View[Any]], None],
        handler: Callable[[View[Any], Action], Step | None],
        home: Path | None = None,
    ) -> None:
        self.id, self.home = game_id, home
        self._rules, self._painter, self._handler = rules, painter, handler
        _refuse_contradictions(expect(rules, Rules, "what pegbox_rules returns"))
        self.title, self.tagline, self.help = rules.title, rules.tagline, rules.help
        self.order, self.version, self.demo = rules.order, rules.version, rules.demo
        self.scored, self.undoable = bool(rules.scored), bool(rules.undoable)
        self.options, self.presets = tuple(rules.options), tuple(rules.presets)
        self.traits, self.ladder = rules.traits, tuple(rules.traits.ladder)
        self.first = self.presets[0].id if self.presets else None  # the default board
        self.offered: tuple[str, ...] = ()  # the owner's choice of boards, if there is one
        self.has_hints = type(rules).hint is not Rules.hint

    def defined(self) -> dict[str, object]:
        """What the plugin's own classes and instance give a public name."""
        owners = (*(kind for kind in type(self._rules).__mro__ if kind not in Rules.__mro__), self._rules)
        return {name: value for owner in owners for name, value in vars(owner).items() if name[0] != "_"}

    def offering(self, own: Sequence[Preset], ids: Sequence[str]) -> "Game":
        """A copy that also has an owner's boards, and offers those in `ids`, or all if that is empty."""
        game = copy(self)
        game.presets = (*self.presets, *own)
        if ids:
            game.offered = tuple(ids)
            game.ladder = tuple(board for board in ids if board != GIVEN_PUZZLE)
            game.first = next(iter(game.ladder), self.first)
        return game

    def translate(self, text: str) -> str:
        """One of the game's fixed texts, such as its title, in the language in force."""
        with language.within(self.home):
            return gettext(text)

    def generate(self, options: Mapping[str, int], rng: Random) -> Steps[str]:
        puzzle = self._call("generate", lambda: self._rules.generate(dict(options), rng), may_refuse=True)
        if isinstance(puzzle, Generator):
            yielded, puzzle = yield from self._stepped("generate", puzzle, may_refuse=True)
            if yielded is not None:
                raise PluginFault("generate must yield None, and return its puzzle")
        return str(expect(puzzle, str, "what generate returns"))

    def start(self, puzzle: str) -> object:
        return self._state("start", lambda: self._rules.start(puzzle))

    def apply(self, state: object, move: str) -> object:
        return self._state("apply", lambda: self._rules.apply(state, move))

    def status(self, state: object) -> Status:
        status: Status = self._call("status", lambda: self._rules.status(state))
        return expect(status, Status, "what status returns")

    def hint(self, state: object) -> Steps[Hint | None]:
        steps = self._call("hint", lambda: self._rules.hint(state))
        answer, returned = (
            (None, steps) if isinstance(steps, Hint) else (yield from self._stepped("hint", steps))
        )
        if returned is not None:
            raise PluginFault("hint must yield its Hint, not return it")
        return expect(answer, Hint | None, "what hint yields")

    def paint(self, canvas: Canvas, view: View[Any]) -> None:
        self._call("the painter", lambda: self._painter(canvas, view))

    def handle(self, view: View[Any], action: Action) -> Step | None:
        step: Step | None = self._call(
            "the input handler", lambda: self._handler(view, action), may_refuse=True
        )
        expect(step, Step | None, "what the input handler returns")
        if step and step.sound and self.home:
            return replace(step, sound=self.home.parent / step.sound)  # Pegbox may be started in any folder
        return step

    def _call(self, what: str, call: Callable[[], Any], *, may_refuse: bool = False) -> Any:
        with language.within(self.home):
            return guarded(what, call, may_refuse=may_refuse)

    def _state(self, what: str, call: Callable[[], object]) -> object:
        if (state := self._call(what, call, may_refuse=True)) is None:
            raise PluginFault(f"{what} must return a state, not None")
        return state

    def _stepped(self, what: str, steps: Any, *, may_refuse: bool = False) -> Steps[tuple[Any, Any]]:
        """Guards each step. Returns the last thing other than None that it yields, and what it returns."""
        last, returned = None, []

        def whole() -> Iterator[object]:
            returned.append((yield from steps))

        step = partial(next, whole(), None)
        while not returned:
            yielded = self._call(what, step, may_refuse=may_refuse)
            last = last if yielded is None else yielded
            yield
        return last, returned[0]


def _refuse_contradictions(rules: Rules[Any]) -> None:
    """Its values have the right types already."""
    ranges = {option.key: range(option.low, option.high + 1) for option in rules.options}
    ids, traits = {preset.id for preset in rules.presets}, rules.traits
    if not getattr(rules, "title", "").strip():
        raise PluginFault("its Rules class needs a title")
    if len(ranges) < len(rules.options) or len(ids) < len(rules.presets):
        raise PluginFault("two of its options, or two of its presets, have the same name")
    if GIVEN_PUZZLE in ids:
        raise PluginFault(f"the preset id {GIVEN_PUZZLE!r} is taken: it names the board of --puzzle")
    for option in rules.options:
        key, low, high = option.key, option.low, option.high
        if not key.replace("-", "_").isidentifier():
            raise PluginFault(f"option key {key!r} must be one word")
        if not low <= option.default <= high:
            raise PluginFault(f"option {key!r} needs low <= default <= high")
        if len(option.names) not in (0, high - low + 1):
            raise PluginFault(f"option {key!r} needs a name for each value from {low} to {high}")
    for preset in rules.presets:
        for key, value in preset.options.items():
            if expect(value, int, "each of Preset.options") not in ranges.get(key, ()):
                raise PluginFault(f"preset {preset.id!r} sets {key}={value}, which no Option allows")
    for board in (*traits.ladder, traits.daily):
        if board is not None and board not in ids:
            raise PluginFault(f"its Traits name {board!r}, which is not the id of a preset")
    if not set(traits.waive) <= {"size", "buttons"}:
        raise PluginFault("Traits.waive may hold only 'size' and 'buttons'")
