"""Checks of what a game paints."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from pegbox import Action, Illegal, Step, View
from pegbox.checks.playing import BUTTON_ACTIONS, Problem, demo_play, every_board, random_play, view_of, where
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.jobs import Job as Thinker
from pegbox.core.play import Play as Session
from pegbox.ui.kit.canvas import Target
from pegbox.ui.kit.sprites import Sprites
from pegbox.ui.kit.previews import paint_preview as preview_canvas
from pegbox.ui.snapshot import snapshot

SIZES = ((800, 480), (480, 320), (1024, 600), (1280, 720), (1920, 1080), (720, 1280), (480, 800), (320, 480))
PREVIEW_SIZES = ((200, 200), (120, 70), (70, 120))
_PANEL_ACTIONS = [action for action in BUTTON_ACTIONS if action.index <= 8]


class Painting(NamedTuple):
    session: Session
    view: View[Any]
    where: str
    area: Rect
    unit: int
    targets: list[Target]
    clipped: list[str]


def text_fits(game: Game) -> None:
    for painting in _paintings(game):
        for text in painting.clipped:
            raise Problem(
                f"{text[:40]!r} is cut off {painting.where}. Give it a larger rectangle inside "
                "canvas.area, fewer words, or wrap=True."
            )


def targets_are_on_screen_and_apart(game: Game) -> None:
    for painting in _paintings(game):
        rects = [target.rect for target in painting.targets]
        for index, target in enumerate(painting.targets):
            if not painting.area.contains(target.rect):
                raise Problem(
                    f"{target.action} is outside canvas.area {painting.where}. Lay out from canvas.area."
                )
            for other in (painting.targets[n] for n in target.rect.collidelistall(rects[:index])):
                if other.action != target.action:
                    raise Problem(
                        f"{target.action} overlaps {other.action} {painting.where}. Give each its own "
                        "rectangle, as canvas.grid does."
                    )


def targets_are_big_enough(game: Game) -> None:
    for painting in (p for p in _paintings(game) if p.session.board == boards.default(game)):
        live = [target for target in painting.targets if target.live]
        roomy = {target.action for target in live if min(target.rect.size) >= painting.unit}
        for target in (target for target in live if target.action not in roomy):
            raise Problem(
                f"{target.action} is {target.rect.width}x{target.rect.height} {painting.where}. On the "
                f"default board a finger needs canvas.unit ({painting.unit} here) each way."
            )


def buttons_can_do_everything(game: Game) -> None:
    """The arrows reach every live target, so what they miss is a target that works but is not live."""
    for painting in (p for p in _paintings(game) if p.session.playing):
        live = {target.action for target in painting.targets if target.live}
        for action in live - {Action("back")}:  # left unanswered, that one undoes
            with suppress(Illegal):
                if game.handle(painting.view, action) is None:
                    raise Problem(
                        f"the input handler ignores {action}, a live target {painting.where}. Answer it "
                        "with a Step or Illegal, or give the target live=False."
                    )
        reached = {_outcome(painting, action) for action in live.union(_PANEL_ACTIONS)} | {None}
        for action in {target.action for target in painting.targets}.union(BUTTON_ACTIONS):
            if _outcome(painting, action) not in reached:
                raise Problem(
                    f"{action} works, but no panel button reaches it {painting.where}. Give it a live target."
                )
        if reached == {None}:
            raise Problem(
                f"no button does anything {painting.where}. Declare a live target for each move, and "
                "answer it in the input handler; or end the game in status."
            )


def _outcome(painting: Painting, action: Action) -> Step | None:
    """None for an action that is refused or changes nothing."""
    game, view = painting.session.game, painting.view
    with suppress(Illegal):
        step = game.handle(view, action)
        if step is not None and step.move is not None:
            game.apply(view.state, step.move)
        return None if step == Step(draft=view.draft) else step
    return None


@lru_cache(maxsize=1)
def _paintings(game: Game) -> list[Painting]:
    sprites, paintings = Sprites(), []
    positions = list(_positions(game))
    for size in SIZES:
        for session, view in positions:
            if size == SIZES[0]:
                snapshot(session, view, size, sprites, elapsed=0.05)  # in the middle of an animation
            canvas, area = snapshot(session, view, size, sprites)
            ours = (game.title, view.hint.text if view.hint else session.status.text)
            outside = [text for text, rect in canvas.frame.texts if rect and not area.contains(rect)]
            clipped = canvas.frame.clipped + [text for text in outside if text not in ours]
            place = f"at {size[0]}x{size[1]} {where(session)}"
            paintings.append(Painting(session, view, place, area, canvas.unit, canvas.frame.targets, clipped))
    for size in PREVIEW_SIZES:
        for _, view in positions:
            game.paint(
                preview_canvas(pygame.Surface(size, depth=32), sprites), View(view.state, preview=True)
            )
    return paintings


def _positions(game: Game) -> Iterator[tuple[Session, View[Any]]]:
    """The start, middle and end of the demo and of a random game; every other board's start and end."""
    default = boards.default(game)
    plays = [
        (demo_play(game), 2),
        *((random_play(game, b, 40), 4 if b == default else 1) for b in every_board(game)),
    ]
    for play, samples in plays:
        sessions = [_fork(session) for session in play]
        for index in sorted(
            {(len(sessions) - 1) * n // samples for n in range(samples + 1)} if sessions else ()
        ):
            session = sessions[index]
            yield session, view_of(session)
            if index == 0 and game.has_hints and not session.finished:
                thinker = Thinker(game, session.state)
                if thinker.think(1.0):
                    yield session, replace(view_of(session), hint=thinker.hint)


def _fork(session: Session) -> Session:
    """A copy that later moves do not change."""
    fork = copy(session)
    vars(fork).update({name: list(value) for name, value in vars(session).items() if isinstance(value, list)})
    return fork
