"""A loaded plugin. The rest of the host reaches a plugin only through this class."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from random import Random
from typing import Any

from pegbox import (
    Action,
    Canvas,
    Demo,
    Hint,
    Option,
    Preset,
    Rules,
    Status,
    Step,
    Traits,
    View,
    gettext,
    language,
)
from pegbox.core.guard import PluginFault, expect, guarded
from pegbox.core.jobs import Steps
from pegbox.core.records import GIVEN_PUZZLE

_TEXT_OR_NONE = (str, type(None))
_LARGEST_NUMBER = 2**63 - 1  # what SQLite stores
_FINISHED = object()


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
        self.title = expect(getattr(rules, "title", ""), str, "Rules.title")
        if not self.title.strip():
            raise PluginFault("its Rules class needs a title")
        self.tagline = expect(rules.tagline, str, "Rules.tagline")
        self.help = expect(rules.help, str, "Rules.help")
        self.order = expect(rules.order, int, "Rules.order")
        self.version = _number(rules.version, "Rules.version")
        self.scored, self.undoable = bool(rules.scored), bool(rules.undoable)
        self.options = tuple(map(_option, expect(rules.options, (tuple, list), "Rules.options")))
        self.presets = tuple(map(self._preset, expect(rules.presets, (tuple, list), "Rules.presets")))
        self.traits = _traits(expect(rules.traits, Traits, "Rules.traits"), self.presets)
        self.ladder = tuple(self.traits.ladder)
        self.first = self.presets[0].id if self.presets else None  # the default board
        self.offered: tuple[str, ...] = ()  # the owner's choice of boards, if there is one
        self.demo = None if rules.demo is None else _demo(rules.demo)
        self.defined_names = [name for name in vars(type(rules)) if not name.startswith("_")]
        self.has_hints = type(rules).hint is not Rules.hint
        for what, names in (
            ("option", [o.key for o in self.options]),
            ("preset", [p.id for p in self.presets]),
        ):
            if len(set(names)) < len(names):
                raise PluginFault(f"two of its {what}s have the same name")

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
            steps = _then_result(puzzle)
            while not (ended := self._call("generate", lambda: next(steps), may_refuse=True)):
                yield
            [puzzle] = ended
        return str(expect(puzzle, str, "what generate returns"))

    def start(self, puzzle: str) -> object:
        return _state(self._call("start", lambda: self._rules.start(puzzle), may_refuse=True), "start")

    def apply(self, state: object, move: str) -> object:
        return _state(self._call("apply", lambda: self._rules.apply(state, move), may_refuse=True), "apply")

    def status(self, state: object) -> Status:
        status: Status = expect(
            self._call("status", lambda: self._rules.status(state)), Status, "what status returns"
        )
        for field in ("text", "result", "lamps"):
            expect(getattr(status, field), str, f"Status.{field}")
        _number(status.score, "Status.score")
        if status.phase not in ("playing", "won", "lost"):
            raise PluginFault(f"Status.phase must be 'playing', 'won' or 'lost', not {status.phase!r}")
        return status

    def hint(self, state: object) -> Steps[Hint | None]:
        answer, steps = None, self._call("hint", lambda: _only_yields(self._rules.hint(state)))
        while (step := self._call("hint", lambda: next(steps, _FINISHED))) is not _FINISHED:
            if isinstance(expect(step, (Hint, type(None)), "what hint yields"), Hint):
                expect(step.text, str, "Hint.text")
                expect(step.move, _TEXT_OR_NONE, "Hint.move")
                _number(step.rewind, "Hint.rewind")
                answer = step
            yield
        return answer

    def paint(self, canvas: Canvas, view: View[Any]) -> None:
        self._call("the painter", lambda: self._painter(canvas, view))

    def handle(self, view: View[Any], action: Action) -> Step | None:
        step: Step | None = self._call(
            "the input handler", lambda: self._handler(view, action), may_refuse=True
        )
        if step is not None:
            expect(step, Step, "what the input handler returns")
            expect(step.draft, str, "Step.draft")
            expect(step.move, _TEXT_OR_NONE, "Step.move")
            expect(step.notes, _TEXT_OR_NONE, "Step.notes")
        return step

    def _call(self, what: str, call: Callable[[], Any], *, may_refuse: bool = False) -> Any:
        with language.within(self.home):
            return guarded(what, call, may_refuse=may_refuse)

    def _preset(self, preset: Preset) -> Preset:
        expect(preset, Preset, "each of Rules.presets")
        if expect(preset.id, str, "Preset.id") == GIVEN_PUZZLE:
            raise PluginFault(f"the preset id {GIVEN_PUZZLE!r} is taken: it names the board of --puzzle")
        expect(preset.title, str, "Preset.title")
        expect(preset.puzzle, _TEXT_OR_NONE, "Preset.puzzle")
        ranges = {option.key: range(option.low, option.high + 1) for option in self.options}
        for key, value in preset.options.items():
            if expect(value, int, "each of Preset.options") not in ranges.get(key, ()):
                raise PluginFault(f"preset {preset.id!r} sets {key}={value}, which no Option allows")
        return preset


def _then_result(steps: Generator[Any, None, Any]) -> Iterator[list[Any]]:
    """An empty list for each step, then a list of what `steps` returns."""
    try:
        while True:
            if next(steps) is not None:
                raise PluginFault("it must yield None, and return its puzzle")
            yield []
    except StopIteration as end:
        yield [end.value]


def _only_yields(hint: Any) -> Iterator[object]:
    if isinstance(hint, Hint) or (yield from hint) is not None:
        raise PluginFault("it must yield its Hint, not return it")


def _option(option: Option) -> Option:
    expect(option, Option, "each of Rules.options")
    expect(option.label, str, "Option.label")
    if not expect(option.key, str, "Option.key").replace("-", "_").isidentifier():
        raise PluginFault(f"option key {option.key!r} must be one word")
    low, default, high = (_number(n, "an Option's limit") for n in (option.low, option.default, option.high))
    if not low <= default <= high:
        raise PluginFault(f"option {option.key!r} needs low <= default <= high")
    for name in expect(option.names, (tuple, list), "Option.names"):
        expect(name, str, "each of Option.names")
    if len(option.names) not in (0, high - low + 1):
        raise PluginFault(f"option {option.key!r} needs a name for each value from {low} to {high}")
    return option


def _traits(traits: Traits, presets: Sequence[Preset]) -> Traits:
    ladder = expect(traits.ladder, (tuple, list), "Traits.ladder")
    for board in (*ladder, *([] if traits.daily is None else [traits.daily])):
        if board not in [preset.id for preset in presets]:
            raise PluginFault(f"its Traits name {board!r}, which is not the id of a preset")
    if not set(expect(traits.waive, (tuple, list), "Traits.waive")) <= {"size", "buttons"}:
        raise PluginFault("Traits.waive may hold only 'size' and 'buttons'")
    return traits


def _demo(demo: Demo) -> Demo:
    expect(demo, Demo, "Rules.demo")
    moves = expect(demo.moves, (tuple, list), "Demo.moves")
    return Demo(expect(demo.puzzle, str, "Demo.puzzle"), tuple(expect(m, str, "a demo move") for m in moves))


def _number(value: int, what: str) -> int:
    if abs(expect(value, int, what)) > _LARGEST_NUMBER:
        raise PluginFault(f"{what} must fit in 64 bits")
    return value


def _state(state: object, what: str) -> object:
    if state is None:
        raise PluginFault(f"{what} must return a state, not None")
    return state
