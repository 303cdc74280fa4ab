"""A loaded plugin. The rest of the host reaches a plugin only through this class."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from pegbox import Action, Canvas, Demo, Hint, Option, Preset, Rules, Status, Step, View
from pegbox.core.guard import PluginFault, expect, guarded

GIVEN_PUZZLE = "custom"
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
    ) -> None:
        self.id = game_id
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
        self.demo = None if rules.demo is None else _demo(rules.demo)
        self.defined_names = [name for name in vars(type(rules)) if not name.startswith("_")]
        self.has_hints = type(rules).hint is not Rules.hint
        for what, names in (
            ("option", [o.key for o in self.options]),
            ("preset", [p.id for p in self.presets]),
        ):
            if len(set(names)) < len(names):
                raise PluginFault(f"two of its {what}s have the same name")

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        puzzle = guarded("generate", lambda: self._rules.generate(dict(options), rng), may_refuse=True)
        while isinstance(puzzle, Iterator):
            try:
                next(puzzle)
            except StopIteration as done:
                puzzle = done.value
        return expect(puzzle, str, "what generate returns")

    def start(self, puzzle: str) -> object:
        return _state(guarded("start", lambda: self._rules.start(puzzle), may_refuse=True), "start")

    def apply(self, state: object, move: str) -> object:
        return _state(guarded("apply", lambda: self._rules.apply(state, move), may_refuse=True), "apply")

    def status(self, state: object) -> Status:
        status = expect(guarded("status", lambda: self._rules.status(state)), Status, "what status returns")
        for field in ("text", "result", "lamps"):
            expect(getattr(status, field), str, f"Status.{field}")
        _number(status.score, "Status.score")
        if status.phase not in ("playing", "won", "lost"):
            raise PluginFault(f"Status.phase must be 'playing', 'won' or 'lost', not {status.phase!r}")
        return status

    def hint(self, state: object) -> Iterator[Hint | None]:
        steps = guarded("hint", lambda: _steps(self._rules.hint(state)))
        while (step := guarded("hint", lambda: next(steps, _FINISHED))) is not _FINISHED:
            if isinstance(step, Hint):
                expect(step.text, str, "Hint.text")
                expect(step.move, _TEXT_OR_NONE, "Hint.move")
                _number(step.rewind, "Hint.rewind")
                yield step
            else:
                expect(step, (Hint, type(None)), "what hint yields")
                yield None

    def paint(self, canvas: Canvas, view: View[Any]) -> None:
        guarded("the painter", lambda: self._painter(canvas, view))

    def handle(self, view: View[Any], action: Action) -> Step | None:
        step = guarded("the input handler", lambda: self._handler(view, action), may_refuse=True)
        if step is not None:
            expect(step, Step, "what the input handler returns")
            expect(step.draft, str, "Step.draft")
            expect(step.move, _TEXT_OR_NONE, "Step.move")
        return step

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


def _steps(hint: Any) -> Iterator[object]:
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
    return option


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
