"""Finding plugins, and loading each under its own guard."""

import importlib.util
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from pegbox import Rules
from pegbox.core.deaths import Deaths
from pegbox.core.entry_points import entry_points
from pegbox.core.errors import suggest
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault, expect, guarded

GROUP = "pegbox.v1"
HOOKS = ("pegbox_rules", "pegbox_render", "pegbox_input")
_hookspec = pluggy.HookspecMarker("pegbox")


class _Hooks:
    @_hookspec(firstresult=True)
    def pegbox_rules(self) -> Any:
        """The game's Rules."""

    @_hookspec(firstresult=True)
    def pegbox_render(self) -> Any:
        """Its painter: (Canvas, View) -> None."""

    @_hookspec(firstresult=True)
    def pegbox_input(self) -> Any:
        """Its input handler: (View, Action) -> Step | None."""


class Source(NamedTuple):
    """A plugin that has been found but not yet imported."""

    id: str
    origin: str
    module: Callable[[], object]
    group: str = GROUP


class Unavailable(NamedTuple):
    id: str
    error: str
    fault: PluginFault | None = None


def find(files: Sequence[Path] = ()) -> list[Source]:
    """The bundled games, those in `files`, then other installed ones. The first to an id keeps it."""
    points = sorted(entry_points("pegbox.v"), key=lambda point: (point.name, point.package))
    current = {point.name for point in points if point.group == GROUP}
    loose = [from_file(path) for path in {path.resolve(): path for path in files}.values()]
    bundled, others = [], []
    for point in points:
        source = Source(point.name, f"the package {point.package}", point.load, point.group)
        if point.package == "pegbox":
            bundled.append(source)
        elif point.group != GROUP and point.name in current:
            continue  # one package may serve several versions of the API
        elif not any(file.id == point.name and point.is_copy_of(Path(file.origin)) for file in loose):
            others.append(source)
    return bundled + loose + others


def from_file(path: Path) -> Source:
    return Source(path.stem.removeprefix("pegbox_"), str(path), partial(_import_file, path))


def load_all(sources: Iterable[Source], deaths: Deaths) -> dict[str, Game | Unavailable]:
    """The games by id, in launcher order. A duplicate is filed under its id and origin."""
    games: dict[str, Game | Unavailable] = {}
    for source in sources:
        if source.id in games:
            error = f"{source.origin} has the same id as another plugin; rename or remove one of them"
            games[f"{source.id} ({source.origin})"] = Unavailable(source.id, error)
        else:
            games[source.id] = load(source, deaths)
    return dict(sorted(games.items(), key=lambda item: _place(item[1])))


def load(source: Source, deaths: Deaths) -> Game | Unavailable:
    if source.group != GROUP:
        error = (
            f"it is written for the API {source.group}, and this Pegbox has {GROUP}; upgrade the older one"
        )
        return Unavailable(source.id, error)
    if reason := deaths.verdict(source.id):
        return Unavailable(source.id, reason)
    try:
        with deaths.watch(source.id, "load"):
            return guarded("loading", lambda: _ask_hooks(source.id, source.module()))
    except PluginFault as fault:
        return Unavailable(source.id, str(fault), fault)


def _ask_hooks(game_id: str, module: object) -> Game:
    # A manager for each plugin: a shared one would call every plugin, and fail when any of them does.
    manager = pluggy.PluginManager("pegbox")
    manager.add_hookspecs(_Hooks)
    try:
        manager.register(module, game_id)
    except pluggy.PluginValidationError as error:
        raise PluginFault(
            "a hook takes no arguments: it returns the rules, the painter or the handler"
        ) from error
    missing = [name for name in HOOKS if not getattr(manager.hook, name).get_hookimpls()]
    for caller in manager.get_hookcallers(module) or ():
        if caller.name not in HOOKS and not any(impl.optionalhook for impl in caller.get_hookimpls()):
            raise PluginFault(f"{caller.name} is not a hook. {suggest(caller.name, missing or HOOKS)}")
    if missing:
        raise PluginFault(f"the hook {missing[0]} is missing; define it under @hookimpl")
    rules, painter, handler = (getattr(manager.hook, name)() for name in HOOKS)
    if isinstance(rules, type):
        raise PluginFault(f"pegbox_rules must return an instance: write {rules.__name__}()")
    expect(rules, Rules, "what pegbox_rules returns")
    for name, function in zip(HOOKS[1:], (painter, handler), strict=True):
        if not callable(function):
            raise PluginFault(f"{name} must return a function, not {type(function).__name__}")
    return Game(game_id, rules, painter, handler)


def _import_file(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"_pegbox_file_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise PluginFault(f"{path} is not a Python file")
    # Dataclasses look their module up in sys.modules while it is being run.
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Compiled from source each time: cached bytecode misses an edit made within the same second.
    exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)
    return module


def _place(game: Game | Unavailable) -> tuple[bool, int, str]:
    return (False, game.order, game.id) if isinstance(game, Game) else (True, 0, game.id)
