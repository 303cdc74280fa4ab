"""`pegbox check`: what is wrong with a plugin, and how to mend it."""

from collections.abc import Iterable

from pegbox import Illegal
from pegbox.checks import painting, rules
from pegbox.checks.playing import Problem
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.plugins import Unavailable

CHECKS = {
    "spelling": rules.names_are_spelt_right,
    "seed": rules.same_seed_same_puzzle,
    "junk": rules.junk_is_refused,
    "demo": rules.demo_wins,
    "mutation": rules.states_never_change,
    "replay": rules.play_replays,
    "lamps": rules.lamps_fit_the_panel,
    "hints": rules.hints_are_legal_and_brief,
    "text": painting.text_fits,
    "targets": painting.targets_are_on_screen_and_apart,
    "size": painting.targets_are_big_enough,
    "buttons": painting.buttons_can_do_everything,
}


def problems(games: Iterable[Game | Unavailable]) -> list[str]:
    """One line for each check that fails, beginning with the check's name."""
    found: dict[str, str] = {}
    for game in games:
        if isinstance(game, Unavailable):
            found[game.error] = "hooks"
            continue
        for name, check in CHECKS.items():
            try:
                check(game)
            except Problem as problem:
                found.setdefault(str(problem), name)
            except (PluginFault, Illegal) as fault:
                refused = "the game refuses its own board or demo: " * isinstance(fault, Illegal)
                found[f"{refused}{fault}"] = "fault"
                break  # the other checks would only meet it again
    return [f"{name}: {text}" for text, name in found.items()]
