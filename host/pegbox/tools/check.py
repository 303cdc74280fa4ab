"""`pegbox check`: what is wrong with a plugin, and how to mend it."""

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from threading import Timer

from pegbox import Illegal, language
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.errors import UserError
from pegbox.options import CommandLine
from pegbox.tools import oversights
from pegbox.tools.checks import buttons, painting, rules, seeds
from pegbox.tools.checks.trial import Problem, Trial
from pegbox.tools.games import load_one
from pegbox.tools.output import say, warn

QUIET_SECONDS = 3.0  # a check that takes longer says so
CHECKS = (
    ("fault", rules.nothing_crashes),
    ("fault", painting.no_theme_or_frame_fails),
    ("spelling", rules.names_are_spelt_right),
    ("traits", rules.traits_make_sense),
    ("start", rules.puzzles_start_in_play),
    ("generate", rules.deals_yield_often),
    ("junk", rules.junk_is_refused),
    ("demo", rules.demo_wins),
    ("mutation", rules.states_never_change),
    ("replay", rules.play_replays),
    ("seed", seeds.same_seed_same_game),
    ("lamps", rules.lamps_fit_the_panel),
    ("hints", rules.hints_are_legal_and_brief),
    ("text", painting.text_can_be_read),
    ("targets", painting.targets_are_on_screen_and_apart),
    ("size", painting.targets_are_big_enough),
    ("buttons", buttons.buttons_can_do_everything),
    ("sounds", rules.sounds_can_be_played),  # last, when the others have met them
)


def run(command: CommandLine) -> int:
    command.add_game()
    args = command.read()
    with redirect_stdout(sys.stderr):  # a plugin's print must not pass for a finding
        problems = list(_findings(args))
    count = f"{len(problems)} problem{'s' * (len(problems) != 1)}"
    say(*problems, f"{args.game}: {count if problems else 'all checks pass'}.")
    return 1 if problems else 0


def check(game: str | os.PathLike[str]) -> list[str]:
    """What is wrong with a game, given by id or by the path of its .py file. Empty when all is well."""
    with tempfile.TemporaryDirectory() as folder:
        command = CommandLine("check", [os.fspath(game), "--config", f"{folder}/config.toml"])
        command.add_game()
        try:
            return list(_findings(command.read()))
        except UserError as error:
            raise ValueError(str(error)) from None


def _findings(args: Namespace) -> Iterator[str]:
    """Each begins with its check's name. An add-on need only load: an event might open a real lock."""
    # Nothing is heard, and a WAV file that was cut short is refused instead of played in part.
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_WAVE_TRUNCATION="strict")
    plugins = load_one(args)
    for game in plugins.games.values():
        if isinstance(game, Game):
            with language.untranslated():
                yield from _run_checks(Trial(game, plugins.sources[0].origin))
            yield from (f"catalogue: {problem}" for problem in oversights.check_plugin(game.home))
        else:
            yield f"hooks: {game.error}"


def _run_checks(trial: Trial) -> Iterator[str]:
    for name, run_check in CHECKS:
        progress = Timer(QUIET_SECONDS, warn, [f"{trial.game.id}: checking {name}, which takes a while"])
        progress.start()
        try:
            if name not in trial.game.traits.waive:
                run_check(trial)
        except Problem as problem:
            yield f"{name}: {problem}"
        except (PluginFault, Illegal) as fault:
            refused = "the game refuses its own board or demo: " * isinstance(fault, Illegal)
            yield f"fault: {refused}{fault}"
            break  # the other checks would only meet it again
        finally:
            progress.cancel()
