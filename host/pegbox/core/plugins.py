"""Finding plugins, and loading each under its own guard."""

import importlib.util
import inspect
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pluggy
from importlib_metadata import EntryPoint, distributions

from pegbox import Event, language
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault, guarded
from pegbox.errors import UserError, quoted, suggest

log = logging.getLogger(__name__)
GROUP = "pegbox.v1"
GAME_HOOKS = ("pegbox_rules", "pegbox_render", "pegbox_input")
HOOKS = (*GAME_HOOKS, "pegbox_event")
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

    @_hookspec
    def pegbox_event(self, event: Event) -> None:
        """Something has happened, in any game."""


class Source(NamedTuple):
    """A plugin that has been found but not yet imported."""

    id: str
    origin: str
    module: Callable[[], object]
    code: Callable[[], Iterable[Path]]  # the files that change when it does
    group: str = GROUP


class Unavailable(NamedTuple):
    id: str
    error: str
    fault: PluginFault | None = None


def find(files: Sequence[Path] = ()) -> list[Source]:
    """The bundled games, those in `files`, then other installed ones. The first to an id keeps it."""
    points = _entry_points()
    current = {point.name for point in points if point.group == GROUP}
    loose = [from_file(path) for path in {path.resolve(): path for path in files}.values()]
    bundled, others = [], []
    for point in points:
        origin = f"the installed {point.value}"
        source = Source(point.name, origin, point.load, partial(_code, point), point.group)
        if point.dist and point.dist.entry_points.select(group="console_scripts", name="pegbox"):
            bundled.append(source)
        elif point.group != GROUP and point.name in current:
            continue  # one package may serve several versions of the API
        elif not any(file.id == point.name and _is_copy(point, Path(file.origin)) for file in loose):
            others.append(source)
    return bundled + loose + others


def from_file(path: Path) -> Source:
    name = os.fsencode(path.stem).decode(errors="replace")  # a file's name need not be valid text
    return Source(name.removeprefix("pegbox_"), str(path), partial(_import_file, path), lambda: [path])


def require_known(game_id: str, known: Iterable[str]) -> None:
    names = list(dict.fromkeys(known))
    if game_id not in names:
        raise UserError(f"there is no game {quoted(game_id)}. {suggest(game_id, names)}")


class Plugins:
    """The plugins of these sources. Each is asked on its own, so that one's fault cannot fail another."""

    def __init__(self, sources: Iterable[Source], crashes: Crashes) -> None:
        self.games: dict[str, Game | Unavailable] = {}  # in launcher order
        self.add_ons: list[str] = []
        self.sources, self.crashes = list(sources), crashes
        self._manager = pluggy.PluginManager("pegbox")
        self._manager.add_hookspecs(_Hooks)
        for source in self.sources:
            if source.id in self.games or source.id in self.add_ons:
                error = f"{source.origin} has the same id as another plugin; rename or remove one of them"
                self.games[f"{source.id} ({source.origin})"] = Unavailable(source.id, error)
            elif game := self.load(source):
                self.games[source.id] = game
            else:
                self.add_ons.append(source.id)
        self.games = dict(sorted(self.games.items(), key=lambda item: _place(item[1])))

    def load(self, source: Source) -> Game | Unavailable | None:
        """Load a plugin, in place of any earlier one with its id. An add-on has no game."""
        if source.group != GROUP:
            error = f"it is written for the API {source.group}, and this Pegbox has {GROUP}"
            return Unavailable(source.id, f"{error}; upgrade the older one")
        if reason := self.crashes.why_set_aside(source.id, source.code):
            return Unavailable(source.id, reason)
        self._manager.unregister(name=source.id)
        try:
            with self.crashes.watch(source.id, "load"), language.untranslated():
                return guarded("loading", lambda: self._ask_hooks(source.id, source.module()))
        except PluginFault as fault:
            self._manager.unregister(name=source.id)
            return Unavailable(source.id, str(fault), fault)

    def pick(self, game_id: str) -> Game:
        """The game that a command names. Raises UserError."""
        if game_id in self.add_ons:
            raise UserError(
                f"{game_id} is an add-on, and has no game to play. `pegbox list` shows the games."
            )
        require_known(game_id, self.games)
        game = self.games[game_id]
        if isinstance(game, Unavailable):
            raise UserError(f"{game_id} is unavailable: {game.error}")
        for other in self.games.values():
            if isinstance(other, Unavailable) and other.id == game_id:
                log.warning("%s", other.error)
        return game

    def listeners(self) -> dict[str, Callable[..., object]]:
        """The `pegbox_event` of each plugin that has one."""
        listening = self._manager.hook.pegbox_event.get_hookimpls()
        return {hook.plugin_name: self._hook_of(hook.plugin, "pegbox_event") for hook in listening}

    def _hook_of(self, module: object, name: str) -> pluggy.HookCaller:
        hooks = getattr(self._manager.hook, name).get_hookimpls()
        return self._manager.subset_hook_caller(name, [h.plugin for h in hooks if h.plugin is not module])

    def _ask_hooks(self, game_id: str, module: object) -> Game | None:
        try:
            if not self._manager.is_registered(module):  # two entry points may name one module
                self._manager.register(module, game_id)
        except pluggy.PluginValidationError as error:
            raise PluginFault(
                "a hook takes no arguments: it returns the rules, the painter or the handler. "
                "Only pegbox_event takes one, called event"
            ) from error
        callers = self._manager.get_hookcallers(module) or ()
        own = {each.name: hook for each in callers for hook in each.get_hookimpls() if hook.plugin is module}
        missing = [name for name in GAME_HOOKS if name not in own]
        for name, hook in own.items():
            if name not in HOOKS and not hook.optionalhook:
                meant = suggest(name, [*(missing or GAME_HOOKS), "pegbox_event"])
                raise PluginFault(f"{name} is not a hook. {meant}")
            if name in HOOKS and _never_runs(hook):
                raise PluginFault(f"{name} would never run. Write it as a plain def, with no async or yield")
        if own.keys() & HOOKS == {"pegbox_event"}:
            return None
        if missing:
            raise PluginFault(f"the hook {missing[0]} is missing; define it under @hookimpl")
        rules, painter, handler = (self._hook_of(module, name)() for name in GAME_HOOKS)
        if isinstance(rules, type):
            raise PluginFault(f"pegbox_rules must return an instance: write {rules.__name__}()")
        for name, function in zip(GAME_HOOKS[1:], (painter, handler), strict=True):
            if not callable(function):
                raise PluginFault(f"{name} must return a function, not {type(function).__name__}")
        home = getattr(module, "__file__", None) or getattr(
            sys.modules.get(type(rules).__module__), "__file__", None
        )
        return Game(game_id, rules, painter, handler, Path(home) if home else None)


def _entry_points() -> list[EntryPoint]:
    """Asked of one package at a time, since a slip in any package's list would fail the call for all."""
    found: dict[tuple[str, str, str], EntryPoint] = {}
    # sys.path names a zip file that seldom exists, and looking in it would import zipfile.
    for package in distributions(path=[place for place in sys.path if os.access(place or ".", os.F_OK)]):
        with suppress(OSError, TypeError, ValueError):
            if "pegbox.v" in (package.read_text("entry_points.txt") or ""):  # parsing them all is slow
                for point in (point for point in package.entry_points if point.group.startswith("pegbox.v")):
                    found.setdefault((point.name, point.value, point.group), point)
    return [found[key] for key in sorted(found)]


def _import_file(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"_pegbox_file_{ascii(path.stem)[1:-1]}", path)
    if spec is None or spec.loader is None:
        raise PluginFault(f"{path} is not a Python file")
    # Dataclasses look their module up in sys.modules while it is being run.
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Compiled from source each time: cached bytecode misses an edit made within the same second.
    exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)
    return module


def _never_runs(hook: pluggy.HookImpl) -> bool:
    """Calling it only makes a coroutine or a generator, which nobody steps unless it is a wrapper."""
    kinds = (inspect.iscoroutinefunction, inspect.isasyncgenfunction, inspect.isgeneratorfunction)
    return any(is_kind(hook.function) for is_kind in kinds) and not (hook.wrapper or hook.hookwrapper)


def _is_copy(point: EntryPoint, file: Path) -> bool:
    """Whether the installed plugin is this file, or was installed from it."""
    with suppress(OSError):
        return next(_code(point)).read_bytes() == file.read_bytes()
    return False


def _code(point: EntryPoint) -> Iterator[Path]:
    """The files that hold an installed plugin's source, and then its version. Nothing is imported."""
    with suppress(OSError, ImportError, ValueError):
        if spec := importlib.util.find_spec(re.split("[.:]", point.value)[0]):
            yield Path(spec.origin or "")
            for folder in spec.submodule_search_locations or ():
                yield from sorted(Path(folder).rglob("*.py"))
    yield Path(str(getattr(point.dist, "_path", "")), "METADATA")  # its folder has no public name


def _place(game: Game | Unavailable) -> tuple[bool, int, str]:
    return (False, game.order, game.id) if isinstance(game, Game) else (True, 0, game.id)
