"""Writes the catalogues that come with Pegbox afresh from the source, keeping their translations."""

import argparse
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pegbox import language
from pegbox.config.owner import OwnersFolder
from pegbox.core.crashes import Crashes
from pegbox.language import files, locales
from pegbox.tools import marked
from pegbox.tools.texts import write

CODES = ("de", "el", "es", "fr", "pl", "pt", "tr", "uk")
GAMES = ("mastermind", "eptaxia", "codemaker")
HEADER = """\
Pegbox in {name}. This catalogue is model-translated, and no native speaker has checked it.
`make texts` brings it up to date with the source. It has the same MIT licence as Pegbox."""


@cache
def texts():
    """The texts that belong in each folder of catalogues."""
    with TemporaryDirectory() as empty:
        games = OwnersFolder(Path(empty, "config.toml"), [], Crashes()).plugins.games
    folders = defaultdict(list, {files.SHIPPED: marked.of_host()})
    for game in (games[name] for name in GAMES):
        folders[files.packages_of(game.home)[-1] / "locale"] += marked.of_game(game)
    return folders


def refresh(code, owner=None):
    """Writes nothing if a catalogue has a mistake, since the entry that has it would be lost."""
    spoken, header = language.Language(code, owner), HEADER.format(name=locales.facts(code).name)
    files = {folder / f"{code}.po": write(each, spoken, header) for folder, each in texts().items()}
    if any(catalogue.problems for catalogue in spoken.read.values()):
        sys.exit(f"Mend what is wrong in {code}.po first.")
    for path, entries in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(str(entries), encoding="utf-8", newline="\n")
        print(f"{path}: {len(entries.untranslated_entries())} of {len(entries)} texts are not translated")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=CODES, metavar="CODE")
    parser.add_argument("--from", dest="owner", type=Path, metavar="DIR", help="take in DIR/locale/CODE.po")
    args = parser.parse_args()
    for code in args.codes:
        refresh(code, args.owner)
