"""`pegbox replay`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from dataclasses import asdict
from io import BytesIO
from pathlib import Path

import pygame

from pegbox import Hint, Illegal, View
from pegbox.cli import flags
from pegbox.cli.games import load_one, pick
from pegbox.config.keys import read_size
from pegbox.core import boards
from pegbox.core.errors import UserError, quoted
from pegbox.core.jobs import Job as Thinker
from pegbox.core.play import Play as Session
from pegbox.ui.kit.sprites import Sprites
from pegbox.ui.snapshot import snapshot


def add_arguments(parser: ArgumentParser) -> None:
    flags.game(parser)
    parser.add_argument("moves", nargs="*", default=[], metavar="MOVE", help="the moves, in order")
    parser.add_argument("--puzzle", required=True, metavar="TEXT", help="the puzzle")
    parser.add_argument("--hint", action="store_true", help="also give the hint for the last position")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--png", type=Path, metavar="FILE", help="draw the last position")
    parser.add_argument("--size", default="800x480", metavar="WxH", help="the picture's size")


def run(args: Namespace) -> int:
    size = read_size(args.size)
    with redirect_stdout(sys.stderr):  # a plugin's print must not end up in the JSON
        session = _play(args)
        hint = _hint(session) if args.hint else None
        if args.png:
            canvas, _ = snapshot(session, View(session.state, hint=hint), size, Sprites())
            pygame.image.save(canvas.surface, png := BytesIO(), "png")
            args.png.write_bytes(png.getvalue())
    status = session.status
    if args.json:
        fields = {name: getattr(status, name) for name in ("text", "phase", "score", "lamps")}
        print(json.dumps({**fields, "hint": hint and asdict(hint)}))
        return 0
    print(f"{status.text}\nphase: {status.phase}, score: {status.score}, lamps: {status.lamps or '-'}")
    if hint is not None:
        advice = f"rewind: {hint.rewind}" if hint.rewind else f"move: {hint.move}" if hint.move else ""
        print(f"hint: {hint.text}\n{advice}".rstrip())
    return 0


def _play(args: Namespace) -> Session:
    game = pick(load_one(args), args.game)
    session = Session(game, boards.with_puzzle(game, args.puzzle), args.puzzle)
    for number, move in enumerate(args.moves, 1):
        try:
            session.play(move)
        except Illegal as refusal:
            raise UserError(f"move {number} ({quoted(move)}): {refusal}") from refusal
    return session


def _hint(session: Session) -> Hint | None:
    thinker = Thinker(session.game, session.state)
    if not session.finished:
        thinker.think()
    return thinker.hint
