"""`pegbox list` and `pegbox new`, and loading the one game that another command names."""

import re
from argparse import Namespace
from pathlib import Path
from string import Template

from pegbox.config import folders
from pegbox.config.owner import OwnersFolder
from pegbox.core import plugins as registry
from pegbox.core.crashes import Crashes
from pegbox.core.game import Game
from pegbox.core.plugins import Plugins, require_known
from pegbox.errors import UserError, quoted
from pegbox.options import CommandLine
from pegbox.tools.output import print_json, say

SCAFFOLD = Path(__file__).with_name("scaffold")


def owners_folder(args: Namespace) -> OwnersFolder:
    return OwnersFolder(args.config, args.plugin, Crashes(folders.data_folder(args.data)))


def load_one(args: Namespace) -> Plugins:
    """Only the plugin that `args` names, so that no other's code runs and nothing is stored."""
    sources = folders.find_sources(args.config, args.plugin)
    require_known(args.game, [source.id for source in sources])
    first, *twins = (source for source in sources if source.id == args.game)
    # A file that was asked for by name, but lost its id to another plugin, must not pass unnoticed.
    return Plugins([first, *(twin for twin in twins if Path(twin.origin) in args.plugin)], Crashes())


def list_games(command: CommandLine) -> int:
    command.add_argument("--json", action="store_true", help="print JSON")
    args = command.read()
    plugins = owners_folder(args).plugins
    rows = [
        (game.id, game.title, None, "game")
        if isinstance(game, Game)
        else (game.id, game.id, game.error, "game")
        for game in plugins.games.values()
    ]
    rows += [(name, name, None, "add-on") for name in plugins.add_ons]
    if args.json:
        print_json(("id", "title", "error", "kind"), rows)
        return 0
    width = max((len(row[0]) for row in rows), default=0)
    for name, title, error, kind in rows:
        say(f"{name:{width}}  {f'unavailable: {error}' if error else title if kind == 'game' else kind}")
    return 0


def new(command: CommandLine) -> int:
    command.add_argument("name", metavar="NAME", help="the game's id: lower-case letters, digits and _")
    name: str = command.read().name
    if len(name) > 32 or not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise UserError(
            f"{quoted(name)} cannot be a game's id. Use up to 32 lower-case letters, digits and single "
            "underscores, starting with a letter, like lights_out."
        )
    folder, title = Path(f"pegbox-{name}"), name.replace("_", " ").title()
    if folder.exists() or folder.is_symlink():
        raise UserError(f"{folder} already exists. Choose another name, or move it away.")
    if any(source.id == name for source in registry.find()):
        raise UserError(f"there is already a game called {name}. Choose another name.")
    files = {
        "game.py": f"pegbox_{name}.py",
        "pyproject.toml.in": "pyproject.toml",
        "README.md.in": "README.md",
        "test.py.in": f"test_{name}.py",
        "fr.po.in": f"pegbox_{name}.fr.po",
    }
    folder.mkdir()
    for source, made in files.items():
        text = Template((SCAFFOLD / source).read_text(encoding="utf-8")).substitute(name=name, title=title)
        (folder / made).write_text(text, encoding="utf-8")
    say(f"Wrote {folder}/. To play it:", f"  cd {folder}", f"  pegbox play pegbox_{name}.py")
    return 0
