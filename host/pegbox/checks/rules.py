"""Checks of a game's rules."""

import dataclasses
import time
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import chain, islice
from random import Random

from pegbox import Hint, Illegal, Rules
from pegbox.checks.playing import Problem, demo_play, every_board, random_play, where
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.play import Play as Session

NONSENSE = "?! no such thing"
ODD_TEXT = ("", " ", "=", "-1", "0", "99", "\u00b2", "\u0663", "a\x00", "9" * 5000)
HINT_STEP_SECONDS, HINT_SECONDS = 0.05, 10.0


def names_are_spelt_right(game: Game) -> None:
    known = {*vars(Rules), "title"}
    for name in set(game.defined_names) - known:
        for meant in get_close_matches(name, known - set(game.defined_names), n=1, cutoff=0.85):
            raise Problem(f"the rules define {name} but not {meant}. Rename it, or the host will not see it.")


def same_seed_same_puzzle(game: Game) -> None:
    for board in every_board(game):
        for seed in range(4):
            puzzle = board.deal(game, Random(seed))
            if puzzle != board.deal(game, Random(seed)):
                raise Problem("generate gave two puzzles for one seed. Take all randomness from its rng.")
            game.start(puzzle)


def junk_is_refused(game: Game) -> None:
    *_, played = random_play(game, boards.default(game), 30)
    start = game.start(played.puzzle)
    _refuses("start", game.start, played.puzzle)
    _refuses("apply", partial(game.apply, start), next(iter(played.moves), ""))


def demo_wins(game: Game) -> None:
    if game.demo is None:
        return
    *_, session = demo_play(game)
    if len(session.moves) < len(game.demo.moves):
        move = game.demo.moves[len(session.moves)]
        raise Problem(f"move {len(session.moves) + 1} ({move!r}) is refused. Give moves that win the puzzle.")
    if session.status.phase != "won":
        raise Problem(f"it ends {session.status.phase!r}, not 'won'. Give moves that win the puzzle.")


def states_never_change(game: Game) -> None:
    earlier: list[tuple[object, object]] = []
    for session in _sessions(game):
        earlier = [*earlier[-2:], (session.state, _contents(session.state))]
        if any(_contents(state) != contents for state, contents in earlier):
            raise Problem(
                f"a state changed after it was made {where(session)}. apply must return a new state and "
                "leave the old one alone, or undo breaks: use a frozen dataclass of tuples."
            )


def play_replays(game: Game) -> None:
    for board in every_board(game):
        *_, played = random_play(game, board, 40)
        again = Session(game, board, played.puzzle)
        with suppress(Illegal):
            again.replay(played.moves)
        if (_contents(again.state), again.status) != (_contents(played.state), played.status):
            raise Problem(
                f"the same moves gave another state {where(played)}, so a save would not resume. "
                "start, apply and status must not use randomness, the clock or globals."
            )


def lamps_fit_the_panel(game: Game) -> None:
    for session in _sessions(game):
        if len(lamps := session.status.lamps) > 8 or set(lamps) - set("BW."):
            raise Problem(f"Status.lamps is {lamps[:20]!r}. Use at most eight of 'B', 'W' and '.'.")


def hints_are_legal_and_brief(game: Game) -> None:
    if not game.has_hints:
        return
    for session in chain(
        islice(demo_play(game), 4), islice(random_play(game, boards.default(game), 60), 0, None, 6)
    ):
        if session.finished:
            continue
        hint, longest = _timed_hint(session)
        # A first call may have had modules to import, so only a step that is slow twice counts.
        if longest > HINT_STEP_SECONDS and (longest := _timed_hint(session)[1]) > HINT_STEP_SECONDS:
            raise Problem(
                f"hint ran {longest * 1000:.0f} ms without yielding {where(session)}, which freezes the "
                "screen. Yield None every few milliseconds."
            )
        if hint is not None:
            _followable(session, hint)


def _followable(session: Session, hint: Hint) -> None:
    if not 0 <= hint.rewind <= (len(session.moves) if session.game.undoable else 0):
        raise Problem(f"a hint rewinds {hint.rewind} {where(session)}. Rewind only moves that can be undone.")
    if hint.move is not None and not hint.rewind:
        try:
            session.game.apply(session.state, hint.move)
        except Illegal as refusal:
            raise Problem(
                f"apply refuses the hinted move {hint.move!r} {where(session)}: {refusal} "
                "Hint only legal moves."
            ) from None


def _timed_hint(session: Session) -> tuple[Hint | None, float]:
    """The answer, and the longest step."""
    answer, longest, began = None, 0.0, time.monotonic()
    steps = chain(session.game.hint(session.state), [None])
    last = _work_clock()
    for step in steps:
        answer, longest, last = step or answer, max(longest, _work_clock() - last), _work_clock()
        if time.monotonic() - began > HINT_SECONDS:
            raise Problem(f"hint had not ended after {HINT_SECONDS:g} s {where(session)}. Bound its work.")
    return answer, longest


def _work_clock() -> float:
    """Wall time less the time spent waiting for a processor, so that a busy machine fails no one."""
    with suppress(OSError, IndexError, ValueError), open("/proc/thread-self/schedstat") as file:  # noqa: PTH123
        return time.monotonic() - int(file.read().split()[1]) / 1e9
    return time.monotonic()


def _refuses(name: str, call: Callable[[str], object], good: str) -> None:
    """Nonsense must be refused. Other odd text, and damaged good text, may also be accepted."""
    places = range(0, len(good), 1 + len(good) // 40)
    damaged = (good[:at] + filler + good[at + 1 :] for at in places for filler in ("", "?", "9", "-"))
    for text in (NONSENSE, *ODD_TEXT, *damaged):
        try:
            call(text)
        except Illegal:
            continue
        except PluginFault as fault:
            raise Problem(f"given {text[:60]!r}, {fault}. Check the text, and raise Illegal.") from None
        if text == NONSENSE:
            raise Problem(f"{name} accepted {NONSENSE!r}. Check the text, and raise Illegal.")


def _sessions(game: Game) -> Iterator[Session]:
    return chain(demo_play(game), random_play(game, boards.default(game), 60))


def _contents(value: object, depth: int = 0) -> object:
    """A copy that compares by content, also for a class with no __eq__."""
    if depth > 20 or callable(value):
        return None
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    elif type(value).__eq__ is object.__eq__ and value is not None:
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        value = {name: getattr(value, name, None) for name in names if not name.startswith("__")}
    if isinstance(value, Mapping):
        value = value.items()
    if isinstance(value, Set):
        return sorted(repr(_contents(item, depth + 1)) for item in value)
    if isinstance(value, list | tuple):
        return [_contents(item, depth + 1) for item in value]
    return repr(value)
