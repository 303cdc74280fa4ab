"""`pegbox new`."""

import re
from pathlib import Path
from string import Template

from pegbox.core import plugins as registry
from pegbox.errors import UserError, quoted
from pegbox.options import CommandLine
from pegbox.tools.output import say

SCAFFOLD = Path(__file__).with_name("scaffold")


def run(command: CommandLine) -> int:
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
