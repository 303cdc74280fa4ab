"""The check that a seed deals, and a save replays, alike in every process."""

import json
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from pegbox import Illegal, View
from pegbox.core import guard, plugins
from pegbox.core.boards import Board
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.tools.checks.trial import SEEDS, SMALL_SCREEN, SPRITES, Problem, Trial, contents, replayed
from pegbox.tools.replay import snapshot

# Each orders a set of two strings one way or the other, so it takes several to see both.
HASH_SEEDS = (1, 2, 3, 4, 5)
_ADVICE = "hash() of a string, and the order of a set of strings, change with each process."


def same_seed_same_game(trial: Trial) -> None:
    game, deals, saves, endings = trial.game, [], [], []
    for board in trial.boards:
        for seed in SEEDS if board == trial.default else SEEDS[:1]:
            if trial.deal(board, seed)[0] != trial.puzzle(board, seed):
                raise Problem("generate gave two puzzles for one seed. Take all randomness from its rng.")
            deals.append((board, seed))
    for play in (positions[-1].play for positions in (*trial.random_games, trial.demo_game) if positions):
        ending = _ending(game, play.puzzle, play.moves)
        again = replayed(game, play.puzzle, play.moves)
        if ending["state"] == repr(contents(again.state)):  # the replay check tells of any other
            saves.append((play.puzzle, play.moves))
            endings.append(ending)
    request = json.dumps([game.id, trial.origin, saves, deals])
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # with more, a sound plugin might overrun its time limit
        answers = list(pool.map(partial(_ask_another_process, request), HASH_SEEDS))
    for their_endings, their_puzzles in answers:
        for (board, seed), puzzle in zip(deals, their_puzzles, strict=True):
            if puzzle != trial.puzzle(board, seed):
                raise Problem(
                    f"seed {seed} dealt another puzzle in another process (board {board.key!r}). "
                    f"{_ADVICE} Sort a set before drawing from it, and use only rng."
                )
        for (puzzle, _), here, there in zip(saves, endings, their_endings, strict=True):
            if not _alike(here, there):
                raise Problem(
                    f"the same moves gave another state in another process (puzzle {puzzle[:80]!r}), "
                    f"so a save would not resume. {_ADVICE} Seed Random with the text itself, and sort a set."
                )


def _ending(game: Game, puzzle: str, moves: tuple[str, ...]) -> dict[str, Any]:
    """Where the moves lead, in a form that JSON can carry."""
    play = replayed(game, puzzle, moves)
    canvas, _ = snapshot(play, View(play.state), SMALL_SCREEN, SPRITES)
    return {
        "standing": [len(play.moves), play.status.phase, play.status.score],
        "state": repr(contents(play.state)),
        "picture": zlib.crc32(canvas.surface.get_buffer().raw),
    }


def _alike(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """States that hold the same things in another order are alike, unless that shows on the screen."""
    reordered = sorted(one["state"]) == sorted(other["state"]) and one["picture"] == other["picture"]
    return one["standing"] == other["standing"] and (one["state"] == other["state"] or reordered)


def _ask_another_process(request: str, hash_seed: int) -> Any:
    """It needs no time limit, as each call into the plugin has its own."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import answer; answer()"]
    env = {**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, input=request.encode(), env=env, capture_output=True, check=False)
    found = f"exit status {done.returncode}" if done.returncode else json.loads(done.stdout.splitlines()[-1])
    if isinstance(found, str):
        raise Problem(f"what worked here failed in another process: {found}. {_ADVICE}")
    return found


def answer() -> None:
    """The other process. Its last line of output is the endings and the puzzles, or why it has none."""
    game_id, origin, saves, deals = json.load(sys.stdin)
    sources = plugins.find([Path(origin)] if origin.endswith(".py") else [])
    loaded = plugins.Plugins([s for s in sources if (s.id, s.origin) == (game_id, origin)], Crashes())
    found: object
    try:
        if not isinstance(game := loaded.games[game_id], Game):
            raise PluginFault(game.error)
        endings = [_ending(game, *save) for save in saves]  # before any deal, as when a save resumes
        found = endings, [guard.finish("generate", Board(*b).deal(game, Random(seed))) for b, seed in deals]
    except (PluginFault, Illegal) as error:
        found = str(error)
    print(f"\n{json.dumps(found)}", file=sys.__stdout__, flush=True)
    os._exit(0)  # without waiting for any thread that the plugin started
