"""Checks of a game's rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import product
from math import prod

from pegbox import Illegal, Option, Rules
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.play import Play
from pegbox.tools.checks import presses
from pegbox.tools.checks.contents import contents
from pegbox.tools.checks.trial import Problem, Trial, where

NONSENSE = "?! no such thing"
ODD_TEXT = ("", " ", "=", "-1", "0", "99", "\u00b2", "\u0663", "a\x00", "9" * 5000)
SEEDS = 4
MOST_VALUES = 32  # that are tried of one option
MOST_COMBINATIONS = 100


def nothing_crashes(trial: Trial) -> None:
    """A fault in any other check is reported under this one's name too."""
    _start_every_board(trial)
    # A random game may end before it has tried some kind of press.
    play = trial.random_game(trial.default)[0].play
    targets = trial.paint(play, play.view()).targets
    for kind in presses.by_kind(trial.game, targets, next((t.action for t in targets if t.live), None)):
        for press in trial.timer.each(presses.some(kind, 30)):
            with suppress(Illegal):
                after = press.on(play, buttons=False)
                trial.paint(after, after.view(focus=press.focus))


def _start_every_board(trial: Trial) -> None:
    """Raises the fault itself, with the board that shows it."""
    game = trial.game
    named = {board.key: board for board in (trial.default, *boards.presets(game))}
    every = named | {board.key: board for board in _custom_boards(game)}
    for seed, board in trial.timer.each(product(range(SEEDS), every.values())):
        try:
            try:
                puzzle = trial.puzzle(board, seed)
            except Illegal:
                if board.key in named:
                    raise
                continue  # generate may turn down a custom board
            play = Play(game, board, puzzle)
            if seed == 0:
                trial.paint(play, play.view())
        except (PluginFault, Illegal) as fault:
            kind = Illegal if isinstance(fault, Illegal) else PluginFault
            raise kind(f"{fault} (board {board.key!r}, seed {seed})") from fault


def names_are_spelt_right(trial: Trial) -> None:
    # Not `traits`: a plugin that is older than that name may have a `trait` of its own.
    known, defined = {*vars(Rules), "title"}, set(trial.game.defined_names)
    for name in sorted(defined - known):
        for meant in get_close_matches(name, known - defined - {"traits"}, n=1, cutoff=0.85):
            raise Problem(f"the rules define {name} but not {meant}. Rename it, or the host will not see it.")


def traits_make_sense(trial: Trial) -> None:
    """That their ids are those of presets was checked at loading."""
    traits = trial.game.traits
    for board in traits.ladder:
        if traits.ladder.count(board) > 1:
            raise Problem(
                f"the ladder has {board!r} twice, so a player would go round in a circle. Keep one."
            )
    daily = None if traits.daily is None else boards.named(trial.game, traits.daily)
    if daily and all(trial.puzzle(daily, seed) == trial.puzzle(daily) for seed in range(1, 20)):
        raise Problem(
            f"the daily preset {daily.key!r} deals the same puzzle every day. Name one that is random."
        )


def junk_is_refused(trial: Trial) -> None:
    game, played = trial.game, trial.random_game(trial.default)[-1].play
    start = game.start(played.puzzle)
    _refuses(trial, "start", game.start, played.puzzle)
    _refuses(trial, "apply", partial(game.apply, start), next(iter(played.moves), ""))


def demo_wins(trial: Trial) -> None:
    if (demo := trial.game.demo) is None:
        return
    play = trial.demo_game()[-1].play
    if len(play.moves) < len(demo.moves):
        if "demo" not in trial.timer.cut_short:
            move = demo.moves[len(play.moves)]
            raise Problem(
                f"move {len(play.moves) + 1} ({move!r}) is refused. Give moves that win the puzzle."
            )
    elif play.status.phase != "won":
        raise Problem(f"it ends {play.status.phase!r}, not 'won'. Give moves that win the puzzle.")


def states_never_change(trial: Trial) -> None:
    for played in filter(None, (trial.demo_game(), trial.random_game(trial.default))):
        moves, play = played[-1].play.moves, Play(trial.game, trial.default, played[0].play.puzzle)
        earlier: list[tuple[object, object]] = []
        for move in trial.timer.each((*moves, None)):
            earlier = [*earlier[-2:], (play.state, contents(play.state))]
            targets = trial.paint(play, play.view()).targets
            for kind in presses.by_kind(trial.game, targets, None):
                for press in trial.timer.each(presses.some(kind, 16)):
                    with suppress(Illegal):
                        press.on(play, buttons=False)
            with suppress(Illegal):  # the replay check tells of that
                if move is not None:
                    play.move(move)
            if any(contents(state) != then for state, then in earlier):
                raise Problem(
                    f"a state changed after it was made {where(play)}. apply must return a new state and "
                    "leave the old one alone, or undo breaks: use a frozen dataclass of tuples."
                )


def play_replays(trial: Trial) -> None:
    for board in trial.boards():
        moves = trial.random_game(board)[-1].play.moves
        one, other = (replayed(trial.game, trial.puzzle(board), moves) for _ in range(2))
        if one.moves != moves or (contents(one.state), one.status) != (contents(other.state), other.status):
            raise Problem(
                f"the same moves gave another state {where(one)}, so a save would not resume. "
                "start, apply and status must not use randomness, the clock or globals."
            )


def lamps_fit_the_panel(trial: Trial) -> None:
    for play, _ in (*trial.demo_game(), *trial.random_game(trial.default)):
        if len(lamps := play.status.lamps) > 8 or set(lamps) - set("BW."):
            raise Problem(f"Status.lamps is {lamps[:20]!r}. Use at most eight of 'B', 'W' and '.'.")


def replayed(game: Game, puzzle: str, moves: tuple[str, ...]) -> Play:
    """As far as the moves are legal."""
    play = Play(game, boards.with_puzzle(game, puzzle), puzzle)
    with suppress(Illegal):
        for move in moves:
            play.move(move)
    return play


def _custom_boards(game: Game) -> Iterator[Board]:
    """Each option's values with the others at their defaults; then every combination, if there are few."""
    values = {option.key: _values(option) for option in game.options}
    for key in values:
        yield from (boards.with_options(game, {key: value}) for value in values[key])
    if prod(map(len, values.values())) <= MOST_COMBINATIONS:
        for combination in product(*values.values()):
            yield boards.with_options(game, dict(zip(values, combination, strict=True)))


def _values(option: Option) -> list[int]:
    """All of them, or an even spread with both ends."""
    span = option.high - option.low
    return sorted({option.low + span * n // (MOST_VALUES - 1) for n in range(MOST_VALUES)})


def _refuses(trial: Trial, name: str, call: Callable[[str], object], good: str) -> None:
    """Nonsense must be refused. Other odd text, and damaged good text, may also be accepted."""
    places = range(0, len(good), 1 + len(good) // 40)
    damaged = (good[:at] + filler + good[at + 1 :] for at in places for filler in ("", "?", "9", "-"))
    for text in trial.timer.each((NONSENSE, *ODD_TEXT, *damaged)):
        try:
            call(text)
        except Illegal:
            continue
        except PluginFault as fault:
            raise Problem(f"given {text[:60]!r}, {fault}. Check the text, and raise Illegal.") from None
        if text == NONSENSE:
            raise Problem(f"{name} accepted {NONSENSE!r}. Check the text, and raise Illegal.")
