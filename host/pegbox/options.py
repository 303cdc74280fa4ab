"""Arguments that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from pegbox.errors import quoted


def game(parser: ArgumentParser, *, optional: bool = False) -> None:
    words = "an id from `pegbox list`, or a plugin's .py file"
    parser.add_argument("game", nargs="?" if optional else None, metavar="GAME", help=words)


def board(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--preset", metavar="NAME", help="start a new game on this board")
    add("-o", dest="option", action="append", default=[], metavar="KEY=VALUE", help="set a game's option")
    add("--seed", type=whole, metavar="N", help="the same N gives everyone the same puzzle")
    add("--puzzle", metavar="TEXT", help="play exactly this puzzle")


def language(parser: ArgumentParser) -> None:
    parser.add_argument("--language", metavar="CODE", help="the player's language, such as fr")


def whole(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number of up to 18 digits")
    return int(text)
