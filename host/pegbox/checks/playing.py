"""Playing a game at random, by its own targets, to give the checks positions to look at."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from pegbox import Action, Illegal, View
from pegbox.core import boards
from pegbox.core.boards import Board
from pegbox.core.game import Game
from pegbox.core.play import Play as Session
from pegbox.ui.kit.sprites import Sprites
from pegbox.ui.snapshot import snapshot

BUTTON_ACTIONS = [*(Action("peg", peg) for peg in range(1, 11)), Action("ok"), Action("back")]


class Problem(Exception):
    """What a check found, and how to mend it."""


def every_board(game: Game) -> list[Board]:
    """The presets, and each option at both its ends, unless generate refuses that."""
    found = {board.key: board for board in boards.presets(game) or [boards.default(game)]}
    for option in game.options:
        for value in (option.low, option.high):
            with suppress(Illegal):
                board = boards.with_options(game, {option.key: value})
                board.deal(game, Random(0))
                found[board.key] = board
    return list(found.values())


def view_of(session: Session) -> View[Any]:
    return View(session.state, draft=session.draft, previous=session.previous)


def random_play(game: Game, board: Board, presses: int, seed: int = 0) -> Iterator[Session]:
    """The session at its start and after each press that changed it."""
    rng, sprites = Random(seed), Sprites()
    session = Session(game, board, board.deal(game, rng))
    yield session
    for _ in range(presses):
        if not session.playing:
            return
        targets = snapshot(session, view_of(session), (480, 320), sprites)[0].frame.targets
        live = [target.action for target in targets if target.live]
        # Mostly what a player would press, so that the game gets somewhere; now and then anything.
        offered = [target.action for target in targets if target.live and target.focus]
        anything = BUTTON_ACTIONS + [target.action for target in targets]
        action = rng.choice(rng.choice((live, live, offered or live, anything)) or anything)
        with suppress(Illegal):
            if (step := game.handle(view_of(session), action)) is None:
                continue
            if step.move is None:
                session.draft = step.draft
            else:
                session.play(step.move, step.draft)
            yield session


def demo_play(game: Game) -> Iterator[Session]:
    """The demo's session at its start and after each move, as far as it is legal."""
    if game.demo is not None:
        session = Session(game, boards.with_puzzle(game, game.demo.puzzle), game.demo.puzzle)
        yield session
        for move in game.demo.moves:
            try:
                session.play(move)
            except Illegal:
                return
            yield session


def where(session: Session) -> str:
    return f"(puzzle {session.puzzle[:80]!r} after {len(session.moves)} moves)"
