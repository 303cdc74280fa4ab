"""`pegbox replay`."""

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from io import BytesIO
from math import inf
from pathlib import Path

import pygame

from pegbox import language
from pegbox.config import folders
from pegbox.config.boards import owners_boards
from pegbox.config.owner import read_settings, summary
from pegbox.config.settings import read_size
from pegbox.core.boards import Board
from pegbox.core.dealer import Dealer
from pegbox.core.game import Game
from pegbox.core.jobs import finish
from pegbox.core.play import Play
from pegbox.errors import UserError
from pegbox.options import CommandLine, board_asked_for
from pegbox.tools.games import load_one
from pegbox.tools.move_lists import play_words
from pegbox.tools.snapshot import snapshot
from pegbox.ui.kit.sprites import Sprites


def run(command: CommandLine) -> int:
    command.add_game()
    command.add_argument("moves", nargs="*", default=[], metavar="MOVE", help="the moves, in order")
    command.add_puzzle_flags()
    command.add_argument("--draft", default="", metavar="TEXT", help="a half-made move, for the picture")
    command.add_argument("--hint", action="store_true", help="also give the hint for the last position")
    command.add_argument("--json", action="store_true", help="print JSON")
    command.add_argument("--png", type=Path, metavar="FILE", help="draw the last position")
    command.add_argument("--size", default="800x480", metavar="WxH", help="the picture's size")
    args = command.read()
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
    problems: list[str] = []
    if args.puzzle is None:
        settings, mistakes = read_settings(args.config)
        if mistakes:
            raise UserError(summary(mistakes))
        plugins.games, problems = owners_boards(plugins.games, settings, path)
    game = plugins.pick(args.game)
    if args.language:
        language.speak(language.require(args.language, path.parent, [game.home]), path.parent)
    board = _board(game, args, problems)
    if board is None or (board.puzzle is None and args.seed is None):
        raise UserError("say which puzzle to replay: --puzzle TEXT, or --seed N with any --preset and -o.")
    return finish("generate", Dealer(args.seed).deal(game, board))


def _board(game: Game, args: Namespace, problems: list[str]) -> Board | None:
    """A preset may be unknown because its file was refused, and then that is the error to give."""
    try:
        return board_asked_for(game, args)
    except UserError as error:
        file = f"{args.preset}.txt".casefold()
        raise next((UserError(line) for line in problems if file in line.casefold()), error) from None
