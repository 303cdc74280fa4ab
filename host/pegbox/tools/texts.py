"""`pegbox texts`."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import polib

from pegbox import __version__
from pegbox.config import folders
from pegbox.config.owner import OwnersFolder
from pegbox.core.game import Game
from pegbox.errors import NOT_PLAIN, UserError, printable, quoted
from pegbox.language import Language, catalogue, locales, offered
from pegbox.options import CommandLine
from pegbox.tools import marked
from pegbox.tools.games import load_one, owners_folder
from pegbox.tools.marked import Text

log = logging.getLogger(__name__)
_HOW = """\
Write each translation between the quotes after msgstr, and keep every {field} as it is.
An empty msgstr changes nothing, and an entry that you do not need can be deleted.
The translations that come with Pegbox are model-translated, and no native speaker has checked them."""


def run(command: CommandLine) -> int:
    add = command.add_argument
    add("code", metavar="CODE", help="a language, such as fr or pt_BR; en rewords the English")
    add("--game", metavar="GAME", help="only this game's texts, for a catalogue of its own")
    add("--output", type=Path, metavar="FILE", help="write a new file instead of printing")
    args = command.read()
    if not (code := locales.normal(args.code)):
        raise UserError(f"{quoted(args.code)} is not a language code. Write one such as fr or pt_BR.")
    owner = folders.config_file(args.config).parent
    if args.game:
        language, texts = Language(code, None), marked.of_game(load_one(args).pick(args.game))
    else:
        language = Language(code, owner)
        texts = _everything(owners_folder(args), language)
    entries = write(texts, language, _HOW)
    if locales.bare(code) not in locales.KNOWN:
        entries.metadata["X-Language-Name"] = offered([code], owner)[code]
        entries.header += (
            "\nSet X-Language-Name to the language's own name, and check that Plural-Forms suits it."
        )
    if args.output:
        if args.output.exists():
            raise UserError(f"{args.output} exists already, and is left as it is. Name another file.")
        args.output.parent.mkdir(parents=True, exist_ok=True)
        with args.output.open("x", encoding="utf-8") as file:
            file.write(str(entries))
    else:
        print(_plain(entries), end="")
    return 0


def _plain(entries: polib.POFile) -> str:
    """A .po file has no escape for most controls. In a translation they are spaces, as on the screen."""
    control = re.compile(rf"(?![\t\n\r]){NOT_PLAIN}")
    for entry in [each for each in entries if control.search(each.msgid + each.msgid_plural)]:
        entries.remove(entry)  # changed, it would no longer be the game's text
        log.warning("%s has a control character, so only --output FILE gives it.", quoted(entry.msgid))
    # Direction overrides take no room.
    return control.sub(lambda found: " " if found[0] < "\u202a" else "", str(entries))


def write(texts: Iterable[Text], language: Language, header: str) -> polib.POFile:
    """A catalogue of `texts`, each with the translation that a player sees now."""
    uses = defaultdict(list)
    for text in texts:
        uses[text.english, text.plural].append(text)
    homes = dict.fromkeys(same[0].home for same in uses.values())
    rules = [each.plurals for home in homes for each in language.catalogues(home)]
    rules.append(catalogue.plurals_of(locales.facts(language.code).plural_forms))
    plurals = max(rules, key=lambda rule: len(rule.counts))  # one with fewer forms would lose translations
    entries = polib.POFile(wrapwidth=0)
    entries.header = header
    entries.metadata = {
        "Project-Id-Version": f"Pegbox {__version__}",
        "Language": language.code,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plurals.rule,
    }
    # Each form is asked for by a number that takes it, since another catalogue may count in its own way.
    examples = [max(counts, default=1_000_000) for counts in plurals.counts]
    entries.extend(_entry(same, language, examples) for same in uses.values())
    return entries


def _entry(uses: Sequence[Text], language: Language, examples: Sequence[int]) -> polib.POEntry:
    english, plural = uses[0].english, uses[0].plural
    numbers = [1] if plural is None else examples
    comments = [f"Translators: {text.comment}" for text in uses if text.comment]
    seen = (tuple(language.find(text.home, english, plural, n) or "" for n in numbers) for text in uses)
    known = [forms for forms in dict.fromkeys(seen) if any(forms)]
    if len(known) > 1:  # choosing one here would change it in the other game
        comments.append(f"The games differ, and each keeps its own: {' / '.join(f[0] for f in known)}")
    forms = known[0] if len(known) == 1 else ("",) * len(numbers)
    entry = polib.POEntry(
        msgid=english,
        comment="\n".join(" ".join(comment.split()) for comment in dict.fromkeys(comments)),
        occurrences=[(printable(place), "") for place in dict.fromkeys(text.place for text in uses)],
        flags=["python-brace-format"] if catalogue.fields(plural or english) else [],
    )
    if plural is None:
        entry.msgstr = forms[0]
    else:
        entry.msgid_plural, entry.msgstr_plural = plural, dict(enumerate(forms))
    return entry


def _everything(owner: OwnersFolder, language: Language) -> list[Text]:
    texts = marked.of_all(owner)
    for game in owner.plugins.games.values():
        if not isinstance(game, Game):
            log.warning("the texts of %s are left out, because it is unavailable: %s", game.id, game.error)
    # What the owner has translated stays, even if its game is away or builds the text as it runs.
    language.catalogues(None)
    listed = {(text.english, text.plural) for text in texts}
    for path, each in language.read.items():
        if path.parent == owner.path / "locale":
            texts += [Text(*key, f"locale/{path.name}") for key in each.texts if key not in listed]
    return [text for text in texts if "\x04" not in text.english]  # which polib puts after a msgctxt
