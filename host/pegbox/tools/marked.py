"""Finding the texts that a player reads, in the source of the host and of the games."""

import ast
import logging
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pegbox.config.owner import OwnersFolder
from pegbox.core.game import Game
from pegbox.language.files import packages_of

log = logging.getLogger(__name__)
_HOST = Path(__file__).parents[1]
_REACH = 4  # lines between a comment for translators and its text


class Text(NamedTuple):
    english: str
    plural: str | None
    place: str  # where a translator can see it used
    comment: str = ""
    home: Path | None = None  # the module of the game that shows it


def of_host() -> list[Text]:
    files = [path for path in sorted(_HOST.rglob("*.py")) if path.parent.name != "scaffold"]
    return [text for path in files for text in _of_file(path, _HOST.parent, ())]


def of_all(owner: OwnersFolder) -> list[Text]:
    """The owner's title, and the texts of the host and of every game that works."""
    title = [Text(owner.settings.look.title, None, owner.file.name)] if owner.settings.look.title else []
    games = [game for game in owner.plugins.games.values() if isinstance(game, Game)]
    return [*title, *of_host(), *(text for game in games for text in of_game(game))]


def of_game(game: Game) -> list[Text]:
    """What its Rules declare, which the host translates even if it is not marked, and then what is marked."""
    declared = [game.title, game.tagline, game.help, *(preset.title for preset in game.presets)]
    declared += [text for option in game.options for text in (option.label, *option.names)]
    texts = [Text(text, None, game.id) for text in declared]
    if game.home is not None:
        packages = packages_of(game.home)
        root = packages[-1] if packages else game.home
        for path in sorted(root.rglob("*.py")) if packages else [root]:
            texts += _of_file(path, root.parent, declared)
    return [text._replace(home=game.home) for text in texts if text.english.strip()]


def _of_file(path: Path, root: Path, declared: Collection[str]) -> list[Text]:
    try:
        source = path.read_bytes()
        tree = ast.parse(source)
    except (OSError, SyntaxError, ValueError) as error:
        log.warning("the texts in %s are left out, because it cannot be read: %s", path, error)
        return []
    found = sorted(_find(tree, declared), key=lambda each: each[0])
    comments = {}
    for last, comment in _comments(source.decode(errors="replace").splitlines()):
        if below := [line for line, _english, _plural in found if last < line <= last + _REACH]:
            comments[below[0]] = comment
    place = path.relative_to(root).as_posix()
    return [
        Text(english, plural, place, comments.get(line, "")) for line, english, plural in found if english
    ]


def _find(tree: ast.Module, declared: Collection[str]) -> Iterator[tuple[int, str, str | None]]:
    """The line, English and plural of each text."""
    nodes = list(ast.walk(tree))
    markers = {"_": "gettext", "gettext": "gettext", "ngettext": "ngettext"}
    markers |= {
        n.asname: n.name for n in nodes if isinstance(n, ast.alias) and n.asname and n.name in markers
    }
    constants = {
        target.id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }

    def spelled(node: ast.expr | None) -> list[str]:
        """The texts that an argument can be, as far as the source shows."""
        match constants.get(node.id) if isinstance(node, ast.Name) else node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.IfExp(body=one, orelse=other) if isinstance(node, ast.IfExp):
                return spelled(one) + spelled(other)
        return []

    for node in nodes:
        match node:
            case ast.Constant(value=str(text)) if text in declared:
                yield node.lineno, text, None
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[first, *rest]):
                if markers.get(name) == "gettext":
                    yield from ((first.lineno, text, None) for text in spelled(first))
                elif markers.get(name) == "ngettext" and rest:
                    pairs = zip(spelled(first), spelled(rest[0]), strict=False)
                    yield from ((first.lineno, text, plural) for text, plural in pairs)


def _comments(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each comment for translators, with the number of its last line."""
    words: list[str] = []
    for number, line in enumerate(map(str.strip, lines)):
        if start := re.match(r"#\s*translators:", line, re.I):
            words.append(line[start.end() :].strip())
        elif words and line.startswith("#"):
            words.append(line.lstrip("# "))
        elif words:
            yield number, " ".join(words)
            words = []
