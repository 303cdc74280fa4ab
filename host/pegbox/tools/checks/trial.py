"""One game under test: its deals, and positions reached by playing it at random by its own targets."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from math import inf
from random import Random
from typing import Any, NamedTuple, TypeVar

from pygame import Rect

from pegbox import Action, Illegal, View
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.jobs import Job
from pegbox.core.play import Play
from pegbox.core.plugins import Source
from pegbox.tools.checks import presses
from pegbox.tools.checks.presses import Press
from pegbox.tools.checks.timer import Timer, work_clock
from pegbox.tools.snapshot import snapshot
from pegbox.ui.kit.canvas import Target
from pegbox.ui.kit.sprites import Sprites

T = TypeVar("T")
SMALL_SCREEN = (480, 320)
_PRESSES = 60  # in one random game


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
    targets: list[Target]
    texts: list[str]
    clipped: list[str]

    @property
    def where(self) -> str:
        return f"at {self.size[0]}x{self.size[1]} {where(self.play)}"


class Trial:
    """It keeps what is slow to make, since most checks look at the same positions."""

    def __init__(self, game: Game, source: Source) -> None:
        self.game, self.source = game, source
        self.timer = Timer(game.id)
        self.sprites = Sprites()
        self.default = boards.default(game)
        self.messages: dict[str, None] = {}  # the refusals and hints that were met, in order
        self.longest_steps: dict[tuple[str, int], float] = {}  # of each deal, by board and seed
        self.paintings: list[Painting] = []
        self._puzzles: dict[tuple[str, int], str] = {}
        self._games: dict[str, list[Position]] = {}

    def boards(self) -> Iterator[Board]:
        """The default, the other presets, and each option at both its ends unless generate refuses that."""
        game = self.game
        named = {board.key: board for board in (self.default, *boards.presets(game))}
        ends = [boards.with_options(game, {o.key: value}) for o in game.options for value in (o.low, o.high)]
        for board in self.timer.each((named | {board.key: board for board in ends}).values()):
            try:
                self.puzzle(board)
            except Illegal:
                if board.key in named:
                    raise
            else:
                yield board

    def puzzle(self, board: Board, seed: int = 0) -> str:
        key = board.key, seed
        if key not in self._puzzles:
            self._puzzles[key], self.longest_steps[key] = self.deal(board, seed)
        return self._puzzles[key]

    def deal(self, board: Board, seed: int) -> tuple[str, float]:
        """A puzzle dealt afresh, and the longest step that it took: 0 if generate does not yield."""
        puzzle, steps = self.timed(Job("generate", board.deal(self.game, Random(seed))))
        return puzzle, max(steps) if len(steps) > 1 else 0

    def timed(self, job: Job[T], limit: float = inf) -> tuple[T, list[float]]:
        """The job's result, and the seconds of each step. Raises TimeoutError after `limit` seconds."""
        steps, spent, last = [], 0.0, work_clock()
        while not job.done:
            job.work(1e-9)  # one step
            now = work_clock()
            steps.append(now - last)
            spent, last = spent + now - last, now
            if spent > limit:
                raise TimeoutError
            self.timer.show_progress()
        return job.result(), steps

    def random_game(self, board: Board) -> list[Position]:
        """The start, and the position after each press that was not refused."""
        if board.key not in self._games:
            rng, positions = Random(0), [Position(Play(self.game, board, self.puzzle(board)))]
            for _ in self.timer.each(range(_PRESSES)):
                play, focus = positions[-1]
                if not play.playing:
                    break
                buttons = rng.random() < 0.5
                targets = self.paint(play, play.view(focus=focus, buttons=buttons)).targets
                press = _random_press(self.game, targets, focus, rng)
                try:
                    positions.append(Position(press.on(play, buttons=buttons), press.focus))
                except Illegal as refusal:
                    self.messages[str(refusal)] = None
            self._games[board.key] = positions
        return self._games[board.key]

    def demo_game(self) -> list[Position]:
        """The demo at its start and after each move, as far as it is legal."""
        if (demo := self.game.demo) is None:
            return []
        if "" not in self._games:
            play = Play(self.game, boards.with_puzzle(self.game, demo.puzzle), demo.puzzle)
            self._games[""] = [Position(copy(play))]
            with suppress(Illegal):
                for move in self.timer.each(demo.moves):
                    play.move(move)
                    self._games[""].append(Position(copy(play)))
        return self._games[""]

    def paint(
        self, play: Play, view: View[Any], size: tuple[int, int] = SMALL_SCREEN, elapsed: float = inf
    ) -> Painting:
        canvas, area = snapshot(play, view, size, self.sprites, elapsed)
        frame = canvas.frame
        hosts = (self.game.title, play.status.text, view.hint and view.hint.text)
        outside = [
            text for text, rect in frame.texts if rect and not area.contains(rect) and text not in hosts
        ]
        texts = [text for text, _ in frame.texts]
        return Painting(play, view, size, area, canvas.unit, frame.targets, texts, frame.clipped + outside)


def where(play: Play) -> str:
    return f"(puzzle {play.puzzle[:80]!r} after {len(play.moves)} moves)"


def _random_press(game: Game, targets: list[Target], focus: Action | None, rng: Random) -> Press:
    """Mostly what a player would press, so that the game gets somewhere; now and then anything."""
    live = presses.taps([target for target in targets if target.live])
    offered = presses.taps([target for target in targets if target.live and target.focus])
    focus = focus if any(press.action == focus for press in live) else None
    arrows = [Press(action, focus) for action in presses.arrow_actions(game)]
    likely = filter(None, (live, live, live, offered, arrows, arrows))
    return rng.choice(rng.choice([*likely, *presses.by_kind(game, targets, focus)]))
