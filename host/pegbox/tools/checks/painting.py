"""Checks of what a game paints."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pygame

from pegbox import View
from pegbox.core.jobs import Job
from pegbox.core.play import Play
from pegbox.tools.checks.trial import Painting, Position, Problem, Trial
from pegbox.tools.snapshot import DARK
from pegbox.ui.kit import lettering
from pegbox.ui.kit.canvas import Frame
from pegbox.ui.kit.previews import paint_preview

SIZES = ((800, 480), (480, 320), (1024, 600), (1280, 720), (1920, 1080), (720, 1280), (480, 800), (320, 480))
PREVIEW_SIZES = ((200, 200), (120, 70), (70, 120))


def text_can_be_read(trial: Trial) -> None:
    game, painted = trial.game, paintings(trial)
    for painting in painted:
        for text in painting.clipped:
            raise Problem(
                f"{text[:40]!r} is cut off {painting.where}. Give it a larger rectangle inside "
                "canvas.area, fewer words, or wrap=True."
            )
    texts = [game.title, game.tagline, *game.help.split("\n"), *trial.messages]
    texts += [preset.title for preset in game.presets]
    texts += [text for option in game.options for text in (option.label, *option.names)]
    texts += [text for painting in painted for text in (*painting.texts, painting.play.status.result)]
    for text in dict.fromkeys(texts):
        if lacking := lettering.missing(text):
            raise Problem(
                f"the typefaces lack {lacking[0]!r} (U+{ord(lacking[0]):04X}), so it draws as an empty box "
                f"in {text[:40]!r}. Use a word, or draw it as a shape."
            )


def targets_are_on_screen_and_apart(trial: Trial) -> None:
    for painting in paintings(trial):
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


def targets_are_big_enough(trial: Trial) -> None:
    for painting in (p for p in paintings(trial) if p.play.board == trial.default):
        live = [target for target in painting.targets if target.live]
        roomy = {target.action for target in live if min(target.rect.size) >= painting.unit}
        for target in (target for target in live if target.action not in roomy):
            raise Problem(
                f"{target.action} is {target.rect.width}x{target.rect.height} {painting.where}. On the "
                f"default board a finger needs canvas.unit ({painting.unit} here) each way."
            )


def paintings(trial: Trial) -> list[Painting]:
    """Sample positions at every size, by turns with and without View.buttons."""
    if not trial.paintings:
        views = list(_views(trial))
        for turn, size in trial.timer.each(enumerate(SIZES)):
            for index, (play, view) in trial.timer.each(enumerate(views)):
                shown = replace(view, buttons=(turn + index) % 2 == 0)
                if turn == 0:
                    trial.paint(play, shown, size, elapsed=0.05)  # in the middle of an animation
                    for small in PREVIEW_SIZES:
                        picture, frame = pygame.Surface(small, depth=32), Frame(trial.sprites, DARK)
                        paint_preview(picture, frame, trial.game, View(view.state, preview=True))
                trial.paintings.append(trial.paint(play, shown, size))
    return trial.paintings


def _views(trial: Trial) -> Iterator[tuple[Play, View[Any]]]:
    """The start, middle and end of the demo and of a random game; every other board's start and end."""
    for board in trial.boards():
        yield from _samples(trial.random_game(board), 4 if board == trial.default else 1)
        if board == trial.default:
            yield from _samples(trial.demo_game(), 2)


def _samples(positions: list[Position], parts: int) -> Iterator[tuple[Play, View[Any]]]:
    for index in sorted({(len(positions) - 1) * n // parts for n in range(parts + 1)} if positions else ()):
        play, focus = positions[index]
        yield play, (view := play.view(focus=focus))
        if index == 0 and play.game.has_hints and not play.finished:
            thinking = Job("hint", play.game.hint(play.state))
            if thinking.work(1.0):
                yield play, replace(view, hint=thinking.result())
