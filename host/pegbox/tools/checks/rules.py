"""Checks of a game's rules, and of the work that they do between frames.

A first call may have modules to import, so only a step that is slow twice counts.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import chain, product
from math import prod

from pegbox import Demo, Illegal, Rules, Traits
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.play import Play
from pegbox.devices import sound
from pegbox.tools.checks import gestures
from pegbox.tools.checks.trial import SEEDS, Problem, Trial, contents, replayed, some, spread, where

NONSENSE = "?! no such thing"
ODD_TEXT = ("", " ", "=", "-1", "0", "99", "\u00b2", "\u0663", "a\x00", "9" * 5000)
MOST_VALUES = 32  # that are tried of one option
MOST_COMBINATIONS, MOST_DEALS = 100, 15
MOST_MOVES = 60  # of one game, that are watched for a state that changes
STEP_SECONDS, HINT_SECONDS = 0.05, 10.0
_YIELD_SOONER = "which freezes the screen. Yield None every few milliseconds."


def nothing_crashes(trial: Trial) -> None:
    """A fault in any other check is reported under this one's name too."""
    named = {board.key: board for board in (trial.default, *boards.presets(trial.game))}
    for board in (named | {board.key: board for board in _custom_boards(trial.game)}).values():
        _start(trial, board, SEEDS[0], may_refuse=board.key not in named)
    for board, seed in product(trial.boards, SEEDS[1:]):
        _start(trial, board, seed, may_refuse=board.key not in named)
    # A random game may end before it has tried some kind of gesture.
    played = trial.random_games[0]
    for here in (played[0], played[len(played) // 2]):
        for kind in gestures.by_kind(trial.game, here.targets, next((t.action for t in here.live), None)):
            for gesture in some(kind, 20):
                trial.follow(here, gesture, buttons=False)


def _start(trial: Trial, board: Board, seed: int, *, may_refuse: bool) -> None:
    """Raises any fault itself, with the board that shows it. generate may refuse a custom board."""
    try:
        with suppress(*[Illegal] * may_refuse):
            trial.puzzle(board, seed)
        if (board.key, seed) in trial.puzzles:
            trial.paint(Play(trial.game, board, trial.puzzle(board, seed)))
    except (PluginFault, Illegal) as fault:
        kind = Illegal if isinstance(fault, Illegal) else PluginFault
        raise kind(f"{fault} (board {board.key!r}, seed {seed})") from fault


def names_are_spelt_right(trial: Trial) -> None:
    known, defined = {*vars(Rules), "title"}, trial.game.defined()
    for name in sorted(defined.keys() - known):
        unused = known - defined.keys()
        by_type = {Traits: "traits", Demo: "demo"}.get(type(defined[name]), name.lower())
        for meant in get_close_matches(by_type, unused, n=1, cutoff=0.85):
            raise Problem(f"the rules define {name} but not {meant}. Rename it, or the host will not see it.")


def puzzles_start_in_play(trial: Trial) -> None:
    """A shuffle may seldom leave a puzzle solved, so more are dealt if that is quick."""
    if not trial.longest_steps[trial.default.key, 0]:
        for seed in range(MOST_DEALS):
            trial.puzzle(trial.default, seed)
    for (key, seed), puzzle in trial.puzzles.items():
        if not (play := Play.of_puzzle(trial.game, puzzle)).playing:
            raise Problem(
                f"the puzzle {puzzle[:80]!r} (board {key!r}, seed {seed}) is already {play.status.phase} at "
                "its start. Deal again in generate until it is not, or mend the preset or status."
            )


def traits_make_sense(trial: Trial) -> None:
    """That their ids are those of presets was checked at loading."""
    traits = trial.game.traits
    for board in traits.ladder:
        if traits.ladder.count(board) > 1:
            raise Problem(
                f"the ladder has {board!r} twice, so a player would go round in a circle. Keep one."
            )
    daily = None if traits.daily is None else boards.named(trial.game, traits.daily)
    if daily and all(trial.puzzle(daily, seed) == trial.puzzle(daily) for seed in range(MOST_DEALS)):
        raise Problem(
            f"the daily preset {daily.key!r} deals the same puzzle every day. Name one that is random."
        )


def junk_is_refused(trial: Trial) -> None:
    game, played = trial.game, trial.random_games[0][-1].play
    start = game.start(played.puzzle)
    _refuses(trial, "start", game.start, played.puzzle)
    _refuses(trial, "apply", partial(game.apply, start), next(iter(played.moves), ""))


def demo_wins(trial: Trial) -> None:
    if (demo := trial.game.demo) is None:
        return
    play = trial.demo_game[-1].play
    for move in demo.moves[len(play.moves) :]:
        raise Problem(f"move {len(play.moves) + 1} ({move!r}) is refused. Give moves that win the puzzle.")
    if play.status.phase != "won":
        raise Problem(f"it ends {play.status.phase!r}, not 'won'. Give moves that win the puzzle.")


def states_never_change(trial: Trial) -> None:
    for played in filter(None, (trial.demo_game, trial.random_games[0])):
        play = Play.of_puzzle(trial.game, played[0].play.puzzle)
        earlier: list[tuple[object, object]] = []
        for move in (*played[-1].play.moves[:MOST_MOVES], None):
            earlier = [*earlier[-2:], (play.state, contents(play.state))]
            for kind in gestures.by_kind(trial.game, trial.paint(play).targets, None):
                for gesture in some(kind, 16):
                    trial.attempt(play, gesture, buttons=False)
            with suppress(Illegal):  # the replay check tells of that
                if move is not None:
                    play.move(move)
            if any(contents(state) != then for state, then in earlier):
                raise Problem(
                    f"a state changed after it was made {where(play)}. apply must return a new state and "
                    "leave the old one alone, or undo breaks: use a frozen dataclass of tuples."
                )


def play_replays(trial: Trial) -> None:
    for positions in trial.random_games:
        puzzle, moves = positions[-1].play.puzzle, positions[-1].play.moves
        one, other = (replayed(trial.game, puzzle, moves) for _ in range(2))
        if one.moves != moves or (contents(one.state), one.status) != (contents(other.state), other.status):
            raise Problem(
                f"the same moves gave another state {where(one)}, so a save would not resume. "
                "start, apply and status must not use randomness, the clock or globals."
            )


def lamps_fit_the_panel(trial: Trial) -> None:
    for play, *_ in (*trial.demo_game, *trial.random_games[0]):
        if len(lamps := play.status.lamps) > 8 or set(lamps) - set("BW."):
            raise Problem(f"Status.lamps is {lamps[:20]!r}. Use at most eight of 'B', 'W' and '.'.")


def sounds_can_be_played(trial: Trial) -> None:
    for last in trial.demo_game[-2:-1]:  # random play seldom wins, and a win may have a sound of its own
        for gesture in chain(*gestures.by_kind(trial.game, last.targets, None)[:2]):
            trial.attempt(last.play, gesture)
    problems = []
    for file in sorted(trial.sounds):
        sound.open_mixer(None)
        try:
            sound.load(file)
        except ValueError as error:
            problems.append(str(error))
    if problems:
        raise Problem(" ".join(problems))


def _custom_boards(game: Game) -> Iterator[Board]:
    """Each option's values with the others at their defaults; then every combination, if there are few."""
    values = {o.key: spread(o.low, o.high, MOST_VALUES) for o in game.options}
    for key in values:
        yield from (boards.with_options(game, {key: value}) for value in values[key])
    if prod(map(len, values.values())) <= MOST_COMBINATIONS:
        for combination in product(*values.values()):
            yield boards.with_options(game, dict(zip(values, combination, strict=True)))


def _refuses(trial: Trial, name: str, call: Callable[[str], object], good: str) -> None:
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


def deals_yield_often(trial: Trial) -> None:
    for (key, seed), longest in trial.longest_steps.items():
        board = boards.named(trial.game, key) or trial.default
        if longest > STEP_SECONDS and (longest := trial.deal(board, seed)[1]) > STEP_SECONDS:
            deal = f"(board {key!r}, seed {seed})"
            raise Problem(f"generate ran {longest * 1000:.0f} ms without yielding {deal}, {_YIELD_SOONER}")


def hints_are_legal_and_brief(trial: Trial) -> None:
    game, positions = trial.game, (*trial.demo_game[:4], *some(trial.random_games[0], 8))
    for play in (play for play, *_ in positions if game.has_hints and not play.finished):
        place = where(play)
        try:
            hint, steps = trial.timed("hint", game.hint(play.state), HINT_SECONDS)
            if max(steps) > STEP_SECONDS:
                hint, steps = trial.timed("hint", game.hint(play.state), HINT_SECONDS)
        except TimeoutError:
            raise Problem(f"hint had not ended after {HINT_SECONDS:g} s {place}. Bound its work.") from None
        if max(steps) > STEP_SECONDS:
            raise Problem(f"hint ran {max(steps) * 1000:.0f} ms without yielding {place}, {_YIELD_SOONER}")
        if hint is None:
            continue
        trial.messages.add(hint.text)
        if not 0 <= hint.rewind <= len(play.moves) * game.undoable:
            raise Problem(f"a hint rewinds {hint.rewind} {place}. Rewind only moves that can be undone.")
        try:
            if hint.move is not None and not hint.rewind:
                game.apply(play.state, hint.move)
        except Illegal as refusal:
            refused = f"apply refuses the hinted move {hint.move!r} {place}"
            raise Problem(f"{refused}: {refusal} Hint only legal moves.") from None
