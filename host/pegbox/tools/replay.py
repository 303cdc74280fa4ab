"""`pegbox replay`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from io import BytesIO
from math import inf
from pathlib import Path

import pygame

from pegbox import language
from pegbox import options as flags
from pegbox.config import folders
from pegbox.config.boards import owners_boards
from pegbox.config.games import board_asked_for, load_one, pick
from pegbox.config.settings import read_size
from pegbox.core.boards import Board
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.jobs import Job
from pegbox.core.play import Play
from pegbox.errors import UserError
from pegbox.tools import config
from pegbox.tools.move_lists import play_words
from pegbox.tools.snapshot import snapshot
from pegbox.ui.kit.sprites import Sprites


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser)
    parser.add_argument("moves", nargs="*", default=[], metavar="MOVE", help="the moves, in order")
    flags.board(parser)
    parser.add_argument("--draft", default="", metavar="TEXT", help="a half-made move, for the picture")
    flags.language(parser)
    parser.add_argument("--hint", action="store_true", help="also give the hint for the last position")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--png", type=Path, metavar="FILE", help="draw the last position")
    parser.add_argument("--size", default="800x480", metavar="WxH", help="the picture's size")


def run(args: Namespace) -> int:
    size = read_size(args.size)
    with redirect_stdout(sys.stderr):  # a plugin's print must not end up in the JSON
        play = _deal(args)
        play_words(play, args.moves)
        play.draft = args.draft
        if args.hint and play.game.has_hints:
            play.ask_hint(inf)
        if args.png:
            canvas, _ = snapshot(play, play.view(), size, Sprites())
            pygame.image.save(canvas.surface, png := BytesIO(), "png")
            args.png.write_bytes(png.getvalue())
    status, hint = play.status, play.hint
    if args.json:
        fields = {name: getattr(status, name) for name in ("text", "phase", "score", "lamps")}
        advised = hint and {"text": hint.text, "move": hint.move, "rewind": hint.rewind}
        print(json.dumps({**fields, "hint": advised}))
        return 0
    print(f"{status.text}\nphase: {status.phase}, score: {status.score}, lamps: {status.lamps or '-'}")
    if hint is not None:
        advice = f"rewind: {hint.rewind}" if hint.rewind else f"move: {hint.move}" if hint.move else ""
        print(f"hint: {hint.text}\n{advice}".rstrip())
    return 0


def _deal(args: Namespace) -> Play:
    plugins, path = load_one(args), folders.config_file(args.config)
    games, problems = plugins.games, list[str]()
    if args.puzzle is None:
        games, problems = owners_boards(games, config.from_file(args), path)
    game = pick(games, args.game, plugins.add_ons)
    if args.language:
        language.speak(language.require(args.language, path.parent, [game.home]), path.parent)
    board = _board(game, args, problems)
    if board is None or (board.puzzle is None and args.seed is None):
        raise UserError("say which puzzle to replay: --puzzle TEXT, or --seed N with any --preset and -o.")
    return Job("generate", Dealer(args.seed).deal(game, board)).result()


def _board(game: Game, args: Namespace, problems: list[str]) -> Board | None:
    """A preset may be unknown because its file was refused, and then that is the error to give."""
    try:
        return board_asked_for(game, args)
    except UserError as error:
        file = f"{args.preset}.txt".casefold()
        raise next((UserError(line) for line in problems if file in line.casefold()), error) from None
