"""The owner's boards: the files boards/GAME/Name.txt, and the lists under [boards]."""

import os
import re
import time
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from pegbox import Illegal, Preset
from pegbox.config.settings import Settings
from pegbox.config.values import word
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.plugins import Unavailable
from pegbox.errors import UserError, printable, quoted, suggest
from pegbox.language.text_file import read_text

LARGEST_BOARD = 20_000  # bytes
MOST_BOARDS = 100  # files for one game
LONGEST_NAME = 40
LONGEST_CHECK = 10.0  # seconds for one game's files, so that a slow plugin cannot keep a kiosk from starting
_RESERVED = ("custom", "daily", "default")  # the host's own names in score tables
_PLAIN = str.maketrans({"\u2026": "...", "\u00a0": " ", "\ufeff": "", "\x1a": ""})  # what editors slip in

Games = Mapping[str, Game | Unavailable]


def owners_boards(
    games: Games, settings: Settings, config_file: Path
) -> tuple[dict[str, Game | Unavailable], list[str]]:
    """Every installed game as the owner offers it, and a line for each problem. A bad board is left out."""
    ids = {word(name): name for name in games}
    problems = [
        f"{config_file}: [boards] there is no game {quoted(name)}. {suggest(name, ids)}"
        for name in settings.boards
        if word(name) not in ids
    ]
    files: dict[str, list[Path]] = {}
    for entry in listing(boards_folder(config_file), problems):
        if word(entry.name) in ids:
            files.setdefault(word(entry.name), []).extend(listing(entry, problems))
        elif is_folder(entry):
            problems.append(f"{entry}: there is no game {quoted(entry.name)}. {suggest(entry.name, ids)}")
        elif is_board(entry):
            problems.append(f"{entry} belongs to no game. Move it into a folder named after its game.")
    offered = dict(games)
    for name, key in ids.items():
        game, paths, listed = games[key], files.get(name, []), settings.boards.get(name, ())
        if isinstance(game, Game) and (paths or listed):
            own = _read_boards(game, [path for path in paths if is_board(path)], problems)
            known = {word(preset.id): preset.id for preset in (*game.presets, *own)} | {"custom": "custom"}
            problems += [
                f"{config_file}: [boards] {name}: {problem}" for problem in _unknown(listed, known, paths)
            ]
            offered[key] = game.offering(own, [known[board] for board in listed if board in known])
    return offered, [printable(problem) for problem in problems]


def boards_folder(config_file: Path) -> Path | None:
    # Not a listing of the parent, which may be a home folder of thousands of files.
    spellings = (config_file.parent / name for name in ("boards", "Boards", "BOARDS"))
    return next((folder for folder in spellings if is_folder(folder)), None)


def listing(folder: Path | None, problems: list[str]) -> list[Path]:
    """In the order that people count in, 2 before 10."""
    try:
        paths = [path for path in folder.iterdir() if not _is_litter(path)] if folder else []
    except OSError as error:
        problems.append(f"{folder} cannot be read ({error.strerror}). It must be a folder that all may read.")
        return []
    return sorted(
        paths, key=lambda path: (re.sub(r"\d+", lambda n: n[0].zfill(9), word(title_of(path))), path)
    )


def _is_litter(path: Path) -> bool:
    """Whether a system or an editor left it behind."""
    return bool(re.match(r"(?i)\.|~\$|__macosx$|.*~$|thumbs\.db$|desktop\.ini$|icon\r", path.name))


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  # Path.is_dir raises where it may not look


def is_board(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def title_of(path: Path) -> str:
    """Windows hides a name's .txt, so people often add a second."""
    return unicodedata.normalize("NFC", re.sub(r"(?i)(\.txt)+$", "", path.name).strip())


def _read_boards(game: Game, paths: Sequence[Path], problems: list[str]) -> list[Preset]:
    if len(paths) > MOST_BOARDS:
        problems.append(
            f"{paths[0].parent} has {len(paths)} boards, and the limit is {MOST_BOARDS}. Take some away."
        )
    own: list[Preset] = []
    deadline = time.monotonic() + LONGEST_CHECK
    for path in paths[:MOST_BOARDS]:
        if time.monotonic() > deadline:
            problems.append(f"{path} and those after it are left out: {game.id} is too slow to check them.")
            break
        try:
            own.append(_read_board(game, path, [word(preset.id) for preset in (*game.presets, *own)]))
        except UserError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{path} cannot be read ({error.strerror}). Check its permissions.")
        except (Illegal, PluginFault) as error:
            problems.append(f"{path}: {game.id} refuses this board: {str(error)[:400]}")
    return own


def _read_board(game: Game, path: Path, taken: Sequence[str]) -> Preset:
    title = title_of(path)
    if not 0 < len(title) <= LONGEST_NAME or not title.isprintable():
        raise UserError(f"{path}: a board's name is 1 to {LONGEST_NAME} plain characters. Rename the file.")
    if word(title) in (*_RESERVED, *taken):
        raise UserError(f"{path}: {game.id} already has a board {quoted(word(title))}. Rename the file.")
    # Spaces at the start of a line stay: they are part of a Sokoban level.
    lines = read_text(path, LARGEST_BOARD).translate(_PLAIN).split("\n")
    puzzle = "\n".join(line.rstrip() for line in lines).strip("\n")
    if not puzzle:
        raise UserError(f"{path} is empty. Write a puzzle in it, or delete it.")
    game.status(game.start(puzzle))
    return Preset(word(title), title, puzzle=puzzle)


def _unknown(listed: Sequence[str], known: Mapping[str, str], paths: Sequence[Path]) -> list[str]:
    """A problem for each id that names no board, unless its file has had one already."""
    refused = {word(title_of(path)) for path in paths if is_board(path)}
    misnamed = {word(path.stem): f"Save {path.name} as plain text, ending in .txt." for path in paths}
    return [
        f"there is no board {quoted(board)}. {misnamed.get(board) or suggest(board, known)}"
        for board in listed
        if board not in known and board not in refused
    ]
