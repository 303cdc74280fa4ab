"""`pegbox replay`, and its picture of a game, which needs no screen and no store."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import redirect_stdout
from io import BytesIO
from math import inf
from pathlib import Path
from typing import Any

import pygame

from pegbox import Illegal, View, language
from pegbox.config import folders
from pegbox.config.boards import owners_boards
from pegbox.config.owner import read_settings, summary
from pegbox.config.settings import read_size
from pegbox.core.dealer import Dealer
from pegbox.core.guard import finish
from pegbox.core.play import Play
from pegbox.errors import UserError, quoted
from pegbox.options import CommandLine, board_asked_for
from pegbox.tools.games import load_one
from pegbox.tools.output import say
from pegbox.ui.kit import game_area, widgets
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas, paint_game
from pegbox.ui.kit.look import THEMES, Look, make_look
from pegbox.ui.kit.sprites import Sprites

_DASH = r"(?:-+>?|[\u2013\u2014\u2192])"
# The widest first, since a move in a list may hold a narrower one: "1,2 3,4". A leading dash is a sign.
_SEPARATORS = (
    r"\s+",
    r"(?<![,;])[,;]+$",
    r"^\d+[.)](?![\d.)])",
    r";",
    r",",
    rf"^{_DASH}$|(?<=\w){_DASH}(?=\w)",
)
DARK = make_look()


def run(command: CommandLine) -> int:
    command.add_game()
    command.add_argument("moves", nargs="*", default=[], metavar="MOVE", help="the moves, in order")
    command.add_puzzle_flags()
    command.add_argument("--draft", default="", metavar="TEXT", help="a half-made move, for the picture")
    command.add_argument("--hint", action="store_true", help="also give the hint for the last position")
    command.add_argument("--json", action="store_true", help="print JSON")
    command.add_argument("--png", type=Path, metavar="FILE", help="draw the last position")
    command.add_argument("--size", default="800x480", metavar="WxH", help="the picture's size")
    command.add_argument("--theme", type=str.lower, choices=THEMES, default="dark", help="its colours")
    args = command.read()
    size = read_size(args.size)
    with redirect_stdout(sys.stderr):  # a plugin's print must not end up in the JSON
        play = _deal(args)
        play_words(play, args.moves)
        play.draft = args.draft
        if args.hint and play.game.has_hints:
            play.ask_hint(inf)
        if args.png:
            canvas, _ = snapshot(play, play.view(), size, Sprites(), look=make_look(args.theme))
            pygame.image.save(canvas.surface, png := BytesIO(), "png")
            args.png.write_bytes(png.getvalue())
    status, hint = play.status, play.hint
    if args.json:
        fields = {name: getattr(status, name) for name in ("text", "phase", "score", "lamps")}
        advised = hint and {"text": hint.text, "move": hint.move, "rewind": hint.rewind}
        print(json.dumps({**fields, "hint": advised}))
        return 0
    say(status.text, f"phase: {status.phase}, score: {status.score}, lamps: {status.lamps or '-'}")
    if hint is not None:
        say(f"hint: {hint.text}".rstrip())
        if hint.rewind or hint.move:
            say(f"rewind: {hint.rewind}" if hint.rewind else f"move: {hint.move}")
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
    try:
        board = board_asked_for(game, args)
    except UserError as error:  # a preset may be unknown because its file was refused: then say why
        file = f"{args.preset}.txt".casefold()
        raise next((UserError(line) for line in problems if file in line.casefold()), error) from None
    if board is None or (board.puzzle is None and args.seed is None):
        raise UserError("say which puzzle to replay: --puzzle TEXT, or --seed N with any --preset and -o.")
    return finish("generate", Dealer(args.seed).deal(game, board))


def play_words(play: Play, words: Iterable[str]) -> None:
    """Takes lists as people write them: `a1, b3`, `a1-b3` or `1. Na1 2. Nb3`. A refusal raises UserError."""
    for word in words:
        try:
            play.move(word)
        except Illegal as refusal:
            _play_as_list(play, word, refusal)


def _play_as_list(play: Play, word: str, refusal: Illegal) -> None:
    """A game's moves may hold commas and dashes, so this is only for a word that it has refused whole."""
    played = len(play.moves)
    error = UserError(f"move {played + 1} ({quoted(word)}): {refusal}")
    parts = next((parts for each in _SEPARATORS if len(parts := re.split(each, word)) > 1), None)
    if parts is None or not word.strip():
        raise error from refusal
    parts = [part for part in parts if part]
    try:
        play_words(play, parts)
    except UserError:
        if len(play.moves) == played and len(parts) > 1 and not re.search(r"\s", word):
            raise error from refusal  # nothing shows that it was a list
        raise


def snapshot(
    play: Play,
    view: View[Any],
    size: tuple[int, int],
    sprites: Sprites,
    elapsed: float = inf,
    look: Look = DARK,
) -> tuple[SurfaceCanvas, pygame.Rect]:
    """The canvas, laid out as in play, and the area that the game was given."""
    sprites.fit(size)
    canvas = SurfaceCanvas(pygame.Surface(size, depth=32), Frame(sprites, look, elapsed))
    canvas.surface.fill(look.theme.back)
    widgets.heading(canvas, widgets.top_bar(canvas, None), play.game.translate(play.game.title))
    words = (view.hint.text, look.theme.accent) if view.hint else (play.status.text, look.theme.text)
    area = game_area.status_line(canvas, *words)
    paint_game(canvas, area, play.game, view)
    return canvas, area
