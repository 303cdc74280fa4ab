"""`pegbox check`: what is wrong with a plugin, and how to mend it."""

from typing import NamedTuple

from pegbox import Illegal, language
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.plugins import Plugins, Source
from pegbox.tools import catalogues
from pegbox.tools.checks import buttons, painting, rules, seeds, thinking
from pegbox.tools.checks.trial import Problem, Trial

CHECKS = {
    "fault": rules.nothing_crashes,
    "spelling": rules.names_are_spelt_right,
    "traits": rules.traits_make_sense,
    "generate": thinking.deals_yield_often,
    "junk": rules.junk_is_refused,
    "demo": rules.demo_wins,
    "mutation": rules.states_never_change,
    "replay": rules.play_replays,
    "seed": seeds.same_seed_same_game,
    "lamps": rules.lamps_fit_the_panel,
    "hints": thinking.hints_are_legal_and_brief,
    "text": painting.text_can_be_read,
    "targets": painting.targets_are_on_screen_and_apart,
    "size": painting.targets_are_big_enough,
    "buttons": buttons.buttons_can_do_everything,
}


class Findings(NamedTuple):
    problems: list[str]  # each begins with its check's name
    cut_short: list[str]  # the checks that ran out of time


def examine(plugins: Plugins, source: Source) -> Findings:
    """Check what was loaded from `source`. An add-on need only load: an event might open a real lock."""
    findings = Findings([], [])
    for game in plugins.games.values():
        if isinstance(game, Game):
            trial = Trial(game, source)
            with language.untranslated():
                findings.problems.extend(_run_checks(trial))
            findings.problems.extend(
                f"catalogue: {problem}" for problem in catalogues.check_plugin(game.home)
            )
            findings.cut_short.extend(trial.timer.cut_short)
        else:
            findings.problems.append(f"hooks: {game.error}")
    return findings


def _run_checks(trial: Trial) -> list[str]:
    found: dict[str, str] = {}
    for name, check in CHECKS.items():
        if name in trial.game.traits.waive:
            continue
        trial.timer.begin(name)
        try:
            check(trial)
        except Problem as problem:
            found.setdefault(str(problem), name)
        except (PluginFault, Illegal) as fault:
            refused = "the game refuses its own board or demo: " * isinstance(fault, Illegal)
            found[f"{refused}{fault}"] = "fault"
            break  # the other checks would only meet it again
    return [f"{name}: {text}" for text, name in found.items()]
