"""One game under test, and the fixed, seeded samples of it that the checks share."""

import dataclasses
import time
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from copy import copy
from functools import cached_property
from math import inf
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from pygame import Rect

from pegbox import Illegal, View
from pegbox.core import boards, guard
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.play import Play
from pegbox.core.records import GIVEN_PUZZLE
from pegbox.tools.checks import gestures
from pegbox.tools.checks.gestures import Gesture
from pegbox.tools.replay import snapshot
from pegbox.ui.kit.canvas import Frame, Target
from pegbox.ui.kit.look import THEMES, make_look
from pegbox.ui.kit.sprites import Sprites

T = TypeVar("T")
SMALL_SIZES = ((800, 480), (480, 320), (480, 800), (320, 480))
LARGE_SIZES = ((1024, 600), (1280, 720), (1920, 1080), (720, 1280))
SMALL_SCREEN = (480, 320)
LOOKS, SPRITES = {theme: make_look(theme) for theme in THEMES}, Sprites()
SEEDS = range(4)
_LONG_GAME, _SHORT_GAME = 60, 30  # gestures, on the default board and on each other


class Problem(Exception):
    """What a check found, and how to mend it."""


class Painting(NamedTuple):
    play: Play
    view: View[Any]
    where: str
    area: Rect
    unit: int
    frame: Frame
    targets: list[Target]

    @property
    def live(self) -> list[Target]:
        return [target for target in self.targets if target.live]


class Trial:
    """Makes each deal, game and painting when a check first asks for it, and keeps it for the others."""

    def __init__(self, game: Game, origin: str) -> None:
        self.game, self.origin = game, origin
        self.default = boards.default(game)
        self.messages: set[str] = set()  # the refusals and hints that were met
        self.sounds: set[Path] = set()  # that were asked for
        self.puzzles: dict[tuple[str, int], str] = {}  # by board and seed
        self.longest_steps: dict[tuple[str, int], float] = {}  # of each of those deals

    def puzzle(self, board: Board, seed: int = 0) -> str:
        key = board.key, seed
        if key not in self.puzzles:
            self.puzzles[key], self.longest_steps[key] = self.deal(board, seed)
        return self.puzzles[key]

    def deal(self, board: Board, seed: int) -> tuple[str, float]:
        """A puzzle dealt afresh, and the longest step that it took: 0 if generate does not yield."""
        puzzle, steps = self.timed("generate", board.deal(self.game, Random(seed)))
        return puzzle, max(steps) if len(steps) > 1 else 0

    def timed(self, what: str, work: guard.Steps[T], limit: float = inf) -> tuple[T, list[float]]:
        """The work's result, and the seconds of each step. Raises TimeoutError after `limit` seconds."""
        job, steps, began = guard.Job(what, work), [], _work_clock()
        while not job.done:
            if (before := _work_clock()) - began > limit:
                raise TimeoutError
            job.work(1e-9)  # one step
            steps.append(_work_clock() - before)
        return job.result(), steps

    @cached_property
    def boards(self) -> list[Board]:
        """The default, the other presets, and each option at both its ends unless generate refuses that."""
        found = {board.key: board for board in (self.default, *boards.presets(self.game))}
        for option in self.game.options:
            for board in (boards.with_options(self.game, {option.key: n}) for n in (option.low, option.high)):
                with suppress(Illegal):
                    self.puzzle(board)
                    found[board.key] = board
        return list(found.values())

    @cached_property
    def demo_game(self) -> list[Painting]:
        """The demo at its start and after each move, as far as it is legal. Empty if there is none."""
        if (demo := self.game.demo) is None:
            return []
        play = Play.of_puzzle(self.game, demo.puzzle)
        positions = [copy(play)]
        with suppress(Illegal):
            positions.extend(copy(play) for _ in play.replay(demo.moves))
        return [self.paint(position) for position in positions]

    @cached_property
    def random_games(self) -> list[list[Painting]]:
        """One for each of `boards`, so the default board's is first."""
        return [list(self._play_at_random(board)) for board in self.boards]

    @cached_property
    def views(self) -> list[tuple[Play, View[Any]]]:
        """An even spread of each game's positions, and its start once more with the hint."""
        (default, *others), found = self.random_games, []
        for positions, most in ((default, 5), (self.demo_game, 3), *((other, 2) for other in others)):
            for index in spread(0, len(positions) - 1, most):
                play, view, *_ = positions[index]
                found.append((play, view))
                if index == 0 and self.game.has_hints and not play.finished:
                    with suppress(TimeoutError):
                        hint, _steps = self.timed("hint", self.game.hint(play.state), limit=1)
                        found.append((play, dataclasses.replace(view, hint=hint)))
        return found

    @cached_property
    def paintings(self) -> list[Painting]:
        """The views at each size, by turns with and without View.buttons.

        Only the demo and the default board are painted at the large sizes, which are slow.
        """
        return [
            self.paint(play, dataclasses.replace(view, buttons=(turn + index) % 2 == 0), size)
            for turn, size in enumerate(SMALL_SIZES + LARGE_SIZES)
            for index, (play, view) in enumerate(self.views)
            if size in SMALL_SIZES or play.board.key in (self.default.key, GIVEN_PUZZLE)
        ]

    def paint(
        self,
        play: Play,
        view: View[Any] | None = None,
        size: tuple[int, int] = SMALL_SCREEN,
        theme: str = "dark",
        elapsed: float = inf,
    ) -> Painting:
        view, place = view or play.view(), f"at {size[0]}x{size[1]} {where(play)}"
        try:
            canvas, area = snapshot(play, view, size, SPRITES, elapsed, LOOKS[theme])
        except PluginFault as fault:
            when = f", {elapsed:g} s into canvas.progress," * (elapsed < inf)
            when += f", with a trail of {len(view.trail)}," * bool(view.trail)
            raise PluginFault(f"{fault} in the {theme} theme{when} {place}. Make it cope.") from fault
        return Painting(play, view, place, area, canvas.unit, canvas.frame, canvas.frame.targets)

    def attempt(self, play: Play, gesture: Gesture, *, buttons: bool = True) -> Play | None:
        """A copy of `play` after this gesture; None if it is refused."""
        after, (action, focus, dragged, trail, rewind) = copy(play), gesture
        try:
            if rewind:
                after.undo(rewind)
            else:
                after.act(action, play.view(focus=focus, dragged=dragged, trail=trail, buttons=buttons))
        except Illegal as refusal:
            self.messages.add(str(refusal))
            return None
        self.sounds.update(filter(None, [after.sound]))
        return after

    def follow(self, before: Painting, gesture: Gesture, *, buttons: bool) -> Painting | None:
        """Attempt it as the screen would, painting its trail as that grows, and then what it leads to."""
        for length in spread(1, len(gesture.trail), 3):
            self.paint(before.play, dataclasses.replace(before.view, trail=gesture.trail[:length]))
        after = self.attempt(before.play, gesture, buttons=buttons)
        return self.paint(after, after.view(focus=gesture.focus, buttons=buttons)) if after else None

    def _play_at_random(self, board: Board) -> Iterator[Painting]:
        """The start, and the position after each gesture that is not refused."""
        rng = Random(0)
        yield (here := self.paint(Play(self.game, board, self.puzzle(board))))
        for _ in range(_LONG_GAME if board == self.default else _SHORT_GAME):
            if not here.play.playing:
                break
            if after := self.follow(here, _random_gesture(here, rng), buttons=rng.random() < 0.5):
                yield (here := after)


def some(items: Sequence[T], most: int) -> list[T]:
    """A sample that is the same in every run."""
    return Random(0).sample(items, min(len(items), most))


def spread(low: int, high: int, most: int) -> list[int]:
    """The numbers from `low` to `high`; if there are too many, an even spread with both ends."""
    return sorted({low + (high - low) * n // (most - 1) for n in range(most) if low <= high})


def where(play: Play) -> str:
    return f"(puzzle {play.puzzle[:80]!r} after {len(play.moves)} moves)"


def replayed(game: Game, puzzle: str, moves: Sequence[str]) -> Play:
    """As far as the moves are legal."""
    play = Play.of_puzzle(game, puzzle)
    with suppress(Illegal):
        guard.finish("apply", play.replay(moves))
    return play


def contents(value: object, depth: int = 0) -> object:
    """A copy of a state that compares by content, also for a class with no __eq__."""
    if depth > 20 or callable(value):
        return None
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    elif type(value).__eq__ is object.__eq__ and value is not None:
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        value = {name: getattr(value, name, None) for name in names if not name.startswith("__")}
    if isinstance(value, Mapping):
        value = value.items()
    if isinstance(value, Set):
        return sorted(repr(contents(item, depth + 1)) for item in value)
    if isinstance(value, list | tuple):
        return [contents(item, depth + 1) for item in value]
    return repr(value)


def _random_gesture(painting: Painting, rng: Random) -> Gesture:
    """Mostly what a player would do, so that the game gets somewhere; now and then anything."""
    game, live = painting.play.game, [target for target in painting.live if not target.rewind]
    taps, presses = gestures.taps(live), gestures.presses(live)
    offered = gestures.presses([target for target in live if target.focus])
    focus = next((tap.action for tap in taps if tap.action == painting.view.focus), None)
    arrows = [Gesture(action, focus) for action in gestures.ARROWS if game.traits.arrows]
    strokes = gestures.strokes(painting.targets, rng.randrange(1000))
    likely = filter(None, (taps, taps, presses, offered, arrows, arrows, strokes))
    return rng.choice(rng.choice([*likely, *gestures.by_kind(game, painting.targets, focus)]))


def _work_clock() -> float:
    """Wall time less the time spent waiting for a processor, so that a busy machine fails no one."""
    with suppress(OSError, IndexError, ValueError), open("/proc/thread-self/schedstat") as file:  # noqa: PTH123
        return time.monotonic() - int(file.read().split()[1]) / 1e9
    return time.monotonic()
