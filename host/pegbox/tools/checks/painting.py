"""Checks of what a game paints."""

from itertools import cycle, product

from pygame import Surface

from pegbox import View
from pegbox.tools.checks.trial import LOOKS, Problem, Trial, some
from pegbox.ui.kit import lettering
from pegbox.ui.kit.previews import paint_preview

PREVIEW_SIZES = ((200, 200), (120, 70), (70, 120))


def no_theme_or_frame_fails(trial: Trial) -> None:
    """Nothing is looked at: a painter that fails raises the fault."""
    for (play, view), (theme, size) in product(trial.views, zip(LOOKS, PREVIEW_SIZES, strict=True)):
        frame = trial.paint(play, view, theme=theme).frame
        paint_preview(Surface(size, depth=32), frame, trial.game, View(view.state, preview=True))
    games = (trial.demo_game, *trial.random_games)
    moved = [*some(games[0][1:], 8), *some(games[1][1:], 8), *(game[-1] for game in games if game[1:])]
    for (play, view, *_, frame, _targets), theme in zip(moved, cycle(LOOKS)):
        for seconds, tenth in product(sorted(frame.animations)[-3:], range(10)):
            trial.paint(play, view, theme=theme, elapsed=seconds * tenth / 10)


def text_can_be_read(trial: Trial) -> None:
    game = trial.game
    texts = [game.title, game.tagline, *game.help.split("\n"), *sorted(trial.messages)]
    texts += [preset.title for preset in game.presets]
    texts += [text for option in game.options for text in (option.label, *option.names)]
    for painting in trial.paintings:
        status, hint, drawn = painting.play.status, painting.view.hint, painting.frame.texts
        texts += [status.result, *(text for text, _ in drawn)]
        in_bars = (game.title, status.text, hint and hint.text)  # which the host draws, around the area
        outside = [text for text, rect in drawn if rect and not painting.area.contains(rect)]
        for text in (*painting.frame.clipped, *(text for text in outside if text not in in_bars)):
            raise Problem(
                f"{text[:40]!r} is cut off {painting.where}. Give it a larger rectangle inside "
                "canvas.area, fewer words, or wrap=True."
            )
    for text in dict.fromkeys(texts):
        if lacking := lettering.missing(text):
            raise Problem(
                f"the typefaces lack {lacking[0]!r} (U+{ord(lacking[0]):04X}), so it draws as an empty box "
                f"in {text[:40]!r}. Use a word, or draw it as a shape."
            )


def targets_are_on_screen_and_apart(trial: Trial) -> None:
    for painting in trial.paintings:
        rects = [target.rect for target in painting.targets]
        for index, target in enumerate(painting.targets):
            if not painting.area.contains(target.rect):
                raise Problem(
                    f"{target.action} is outside canvas.area {painting.where}. Lay out from canvas.area."
                )
            if target.rewind and not trial.game.undoable:
                raise Problem(f"{target.action} rewinds, but the game is not undoable. Change one of them.")
            for other in (painting.targets[n] for n in target.rect.collidelistall(rects[:index])):
                if other.action != target.action:
                    raise Problem(
                        f"{target.action} overlaps {other.action} {painting.where}. Give each its own "
                        "rectangle, as canvas.grid does."
                    )


def targets_are_big_enough(trial: Trial) -> None:
    for painting in (p for p in trial.paintings if p.play.board == trial.default):
        roomy = {target.action for target in painting.live if min(target.rect.size) >= painting.unit}
        for target in (target for target in painting.live if target.action not in roomy):
            raise Problem(
                f"{target.action} is {target.rect.width}x{target.rect.height} {painting.where}. On the "
                f"default board a finger needs canvas.unit ({painting.unit} here) each way."
            )
