"""`pegbox check`: what is wrong with a plugin, and how to mend it.

A check is a function that looks at a Trial's samples, and raises Problem at the first mistake.
"""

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


def examine(plugins: Plugins, source: Source) -> list[str]:
    """The problems of what was loaded from `source`, each beginning with its check's name.

    An add-on need only load: an event might open a real lock.
    """
    problems = []
    for game in plugins.games.values():
        if isinstance(game, Game):
            with language.untranslated():
                problems += _run_checks(Trial(game, source))
            problems += [f"catalogue: {problem}" for problem in catalogues.check_plugin(game.home)]
        else:
            problems.append(f"hooks: {game.error}")
    return problems


def _run_checks(trial: Trial) -> list[str]:
    problems = []
    for name, check in CHECKS.items():
        if name in trial.game.traits.waive:
            continue
        trial.checking = name
        try:
            check(trial)
        except Problem as problem:
            problems.append(f"{name}: {problem}")
        except (PluginFault, Illegal) as fault:
            refused = "the game refuses its own board or demo: " * isinstance(fault, Illegal)
            problems.append(f"fault: {refused}{fault}")
            break  # the other checks would only meet it again
    return problems
