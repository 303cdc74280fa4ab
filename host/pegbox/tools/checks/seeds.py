"""The check that a seed deals, and a save replays, alike in every process."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from pegbox import Illegal
from pegbox.tools.checks.elsewhere import Outcome, Question, answer
from pegbox.tools.checks.rules import SEEDS
from pegbox.tools.checks.trial import Problem, Trial

# Each orders a set of two strings one way or the other, so it takes several to see both.
HASH_SEEDS = (1, 2, 3, 4, 5)
_WAIT_SECONDS = 30.0
_ADVICE = "hash() of a string, and the order of a set of strings, change with each process."


def same_seed_same_game(trial: Trial) -> None:
    asked = _ask_here(trial)
    for outcomes in _ask_elsewhere(trial, list(asked)):
        for (question, here), there in zip(asked.items(), outcomes, strict=False):
            if here.puzzle != there.puzzle:
                raise Problem(
                    f"seed {question.seed} dealt another puzzle in another process (board "
                    f"{question.board!r}). {_ADVICE} Sort a set before drawing from it, and use only rng."
                )
            if not here.is_like(there):
                raise Problem(
                    f"the same moves gave another state in another process (puzzle {here.puzzle[:80]!r}), "
                    f"so a save would not resume. {_ADVICE} Seed Random with the text itself, and sort a set."
                )


def _ask_here(trial: Trial) -> dict[Question, Outcome]:
    """The questions that have a steady answer in this process."""
    steady, spent = {}, 0.0
    for question in trial.timer.each(_questions(trial)):
        began = time.monotonic()
        try:
            first, second = (answer(trial.game, question, trial.sprites) for _ in range(2))
        except Illegal:
            continue  # generate may turn down a custom board
        if first.puzzle != second.puzzle:
            raise Problem("generate gave two puzzles for one seed. Take all randomness from its rng.")
        if first.state == second.state:  # the replay check tells of any other
            steady[question] = first
        spent += time.monotonic() - began
        if spent * len(HASH_SEEDS) > _WAIT_SECONDS:  # or the others might not answer in time
            trial.timer.note_cut_short()
            break
    return steady


def _questions(trial: Trial) -> Iterator[Question]:
    """The default board's first, in case time runs out. A replay leads, as when a save resumes."""
    for board in trial.boards():
        games = [trial.random_game(board), *([trial.demo_game()] if board == trial.default else [])]
        for play, _ in (positions[-1] for positions in games if positions):
            yield Question(None, 0, play.puzzle, play.moves)
        if board.puzzle is None:
            yield from (
                Question(board.key, seed, None, ()) for seed in range(SEEDS if board == trial.default else 1)
            )


def _ask_elsewhere(trial: Trial, questions: list[Question]) -> list[list[Outcome]]:
    """The answers of each other process that ends in time."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        request = Path(folder, "request")
        request.write_bytes(pickle.dumps((trial.source.id, trial.source.origin, questions)))
        children = {}
        for seed in HASH_SEEDS:
            reply = Path(folder, str(seed))
            code = "from pegbox.tools.checks.elsewhere import main; main()"
            env = {**os.environ, "PYTHONHASHSEED": str(seed), "PYTHONPATH": os.pathsep.join(sys.path)}
            quiet = subprocess.DEVNULL
            command = [sys.executable, "-P", "-c", code, str(request), str(reply)]
            child = cleanup.enter_context(
                subprocess.Popen(command, env=env, stdin=quiet, stdout=quiet, stderr=quiet)
            )
            cleanup.callback(child.kill)
            children[reply] = child
        deadline = time.monotonic() + _WAIT_SECONDS
        while any(child.poll() is None for child in children.values()) and time.monotonic() < deadline:
            trial.timer.show_progress()
            time.sleep(0.02)
        replies = []
        for reply, child in children.items():
            if child.poll() is None:
                trial.timer.note_cut_short()
                continue
            found = pickle.loads(reply.read_bytes()) if reply.exists() else f"exit status {child.returncode}"
            if isinstance(found, str):
                raise Problem(f"what worked here failed in another process: {found}. {_ADVICE}")
            replies.append(found)
        return replies
