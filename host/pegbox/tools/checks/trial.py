"""One game under test, and the fixed, seeded samples of it that the checks share."""

import dataclasses
import sys
import time
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from copy import copy
from functools import cached_property
from math import inf
from random import Random
from typing import Any, NamedTuple, TypeVar

from pygame import Rect, Surface

from pegbox import Action, Illegal, View
from pegbox.core import boards, jobs
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.play import Play
from pegbox.core.plugins import Source
from pegbox.errors import printable
from pegbox.tools.checks import gestures
from pegbox.tools.checks.gestures import Gesture
from pegbox.tools.snapshot import snapshot
from pegbox.ui.kit.canvas import Frame, Target
from pegbox.ui.kit.previews import paint_preview
from pegbox.ui.kit.sprites import Sprites

T = TypeVar("T")
SMALL_SIZES = ((800, 480), (480, 320), (480, 800), (320, 480))
LARGE_SIZES = ((1024, 600), (1280, 720), (1920, 1080), (720, 1280))
SMALL_SCREEN = (480, 320)
PREVIEW_SIZES = ((200, 200), (120, 70), (70, 120))
SEEDS = range(4)
QUIET_SECONDS = 3.0  # between lines of progress
_LONG_GAME, _SHORT_GAME = 60, 30  # gestures, on the default board and on each other


class Problem(Exception):
    """What a check found, and how to mend it."""


class Position(NamedTuple):
    play: Play
    focus: Action | None = None


class Painting(NamedTuple):
    play: Play
    view: View[Any]
    size: tuple[int, int]
    area: Rect
    unit: int
    frame: Frame

    @property
    def targets(self) -> list[Target]:
        return self.frame.targets

    @property
    def live(self) -> list[Target]:
        return [target for target in self.targets if target.live]

    @property
    def where(self) -> str:
        return f"at {self.size[0]}x{self.size[1]} {where(self.play)}"


class Trial:
    """Makes each deal, game and painting when a check first asks for it, and keeps it for the others."""

    def __init__(self, game: Game, source: Source) -> None:
        self.game, self.source = game, source
        self.default = boards.default(game)
        self.checking = ""  # the name of the check under way
        self.messages: list[str] = []  # the refusals and hints that were met
        self.longest_steps: dict[tuple[str, int], float] = {}  # of each deal, by board and seed
        self._sprites = Sprites()
        self._puzzles: dict[tuple[str, int], str] = {}
        self._began = self._last_line = time.monotonic()

    def show_progress(self) -> None:
        if (now := time.monotonic()) - self._last_line >= QUIET_SECONDS:
            self._last_line = now
            line = f"{self.game.id}: checking {self.checking}, {now - self._began:.0f} s so far"
            print(printable(line), file=sys.stderr)

    def puzzle(self, board: Board, seed: int = 0) -> str:
        key = board.key, seed
        if key not in self._puzzles:
            self._puzzles[key], self.longest_steps[key] = self.deal(board, seed)
        return self._puzzles[key]

    def deal(self, board: Board, seed: int) -> tuple[str, float]:
        """A puzzle dealt afresh, and the longest step that it took: 0 if generate does not yield."""
        puzzle, steps = self.timed("generate", board.deal(self.game, Random(seed)))
        return puzzle, max(steps) if len(steps) > 1 else 0

    def timed(self, what: str, work: jobs.Steps[T], limit: float = inf) -> tuple[T, list[float]]:
        """The work's result, and the seconds of each step. Raises TimeoutError after `limit` seconds."""
        job, steps, began = jobs.Job(what, work), [], _work_clock()
        while not job.done:
            self.show_progress()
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
    def demo_game(self) -> list[Position]:
        """The demo at its start and after each move, as far as it is legal. Empty if there is none."""
        if (demo := self.game.demo) is None:
            return []
        play = Play.of_puzzle(self.game, demo.puzzle)
        positions = [Position(copy(play))]
        with suppress(Illegal):
            for _ in play.replay(demo.moves):
                positions.append(Position(copy(play)))
        return positions

    @cached_property
    def random_games(self) -> list[list[Position]]:
        """One for each of `boards`, so the default board's is first."""
        return [list(self._play_at_random(board)) for board in self.boards]

    @cached_property
    def paintings(self) -> list[Painting]:
        """A few positions of each game at each size, by turns with and without View.buttons.

        Only the demo and the default board are painted at the large sizes, which are slow.
        """
        default, *others = self.random_games
        chief = [*self._views(default, 5), *self._views(self.demo_game, 3)]
        views = chief + [view for positions in others for view in self._views(positions, 2)]
        for play, view in views:  # painted only in case the painter fails
            frame = self.paint(play, view, elapsed=0.05).frame  # in the middle of an animation
            for size in PREVIEW_SIZES:
                paint_preview(Surface(size, depth=32), frame, self.game, View(view.state, preview=True))
        return [
            self.paint(play, dataclasses.replace(view, buttons=(turn + index) % 2 == 0), size)
            for turn, size in enumerate(SMALL_SIZES + LARGE_SIZES)
            for index, (play, view) in enumerate(views if size in SMALL_SIZES else chief)
        ]

    def paint(
        self, play: Play, view: View[Any], size: tuple[int, int] = SMALL_SCREEN, elapsed: float = inf
    ) -> Painting:
        self.show_progress()
        canvas, area = snapshot(play, view, size, self._sprites, elapsed)
        return Painting(play, view, size, area, canvas.unit, canvas.frame)

    def _play_at_random(self, board: Board) -> Iterator[Position]:
        """The start, and the position after each gesture that is not refused."""
        rng, play, focus = Random(0), Play(self.game, board, self.puzzle(board)), None
        yield Position(play)
        for _ in range(_LONG_GAME if board == self.default else _SHORT_GAME):
            if not play.playing:
                break
            buttons = rng.random() < 0.5
            gesture = _random_gesture(self.paint(play, play.view(focus=focus, buttons=buttons)), rng)
            try:
                play, focus = gesture.on(play, buttons=buttons), gesture.focus
            except Illegal as refusal:
                self.messages.append(str(refusal))
            else:
                yield Position(play, focus)

    def _views(self, positions: list[Position], most: int) -> Iterator[tuple[Play, View[Any]]]:
        """An even spread of the positions, and the start once more with its hint."""
        for index in spread(0, len(positions) - 1, most):
            play, focus = positions[index]
            yield play, (view := play.view(focus=focus))
            if index == 0 and self.game.has_hints and not play.finished:
                with suppress(TimeoutError):
                    hint, _ = self.timed("hint", self.game.hint(play.state), limit=1)
                    yield play, dataclasses.replace(view, hint=hint)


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
        jobs.finish("apply", play.replay(moves))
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
    game, live = painting.play.game, gestures.taps(painting.live)
    offered = gestures.taps([target for target in painting.live if target.focus])
    focus = next((tap.action for tap in live if tap.action == painting.view.focus), None)
    arrows = [Gesture(action, focus) for action in gestures.arrow_actions(game)]
    likely = filter(None, (live, live, live, offered, arrows, arrows))
    return rng.choice(rng.choice([*likely, *gestures.by_kind(game, painting.targets, focus)]))


def _work_clock() -> float:
    """Wall time less the time spent waiting for a processor, so that a busy machine fails no one."""
    with suppress(OSError, IndexError, ValueError), open("/proc/thread-self/schedstat") as file:  # noqa: PTH123
        return time.monotonic() - int(file.read().split()[1]) / 1e9
    return time.monotonic()
