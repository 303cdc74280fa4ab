"""`pegbox texts`."""

import os

import polib
import pytest

from pegbox import language
from pegbox.language import catalogue
from tests.support.command import pegbox
from tests.support.counter import write_plugin

MORE = '''
import pegbox
from pegbox import gettext as say, ngettext

Counter.help = """Count "up".

Then stop."""
# Translators: how hard the game is,
# in one word.
Counter.options = (Option("level", "Difficulty", low=0, high=1, default=0, names=("Gentle", "Fierce")),)
Counter.presets = (Preset("tiny", "Tiny count"),)
FAREWELL = "So long"

def words(n):
    # Translators: a verb.
    return [
        say("Climb"),
        say("Odd" if n % 2 else "Even"),
        pegbox.gettext(FAREWELL),
        say(f"Not {n} a text"),
        ngettext("{n} stair", "{n} stairs", n),
    ]
'''
POLISH = """
msgid "Climb"
msgstr "Wejdź"

msgid "{n} stair"
msgid_plural "{n} stairs"
msgstr[0] "jeden"
msgstr[1] "{n} stopnie"
msgstr[2] "{n} stopni"
"""


@pytest.fixture
def owner(tmp_path):
    write_plugin(tmp_path / "plugins", MORE)
    (tmp_path / "plugins/pegbox_counter.pl.po").write_text(POLISH, encoding="utf-8")
    (tmp_path / "config.toml").touch()
    (tmp_path / "locale").mkdir()
    return tmp_path


def texts(owner, *args, **options):
    return pegbox("texts", *args, "--config", owner / "config.toml", encoding="utf-8", **options)


def test_it_lists_what_a_game_marks_and_what_it_declares(owner):
    entries = polib.pofile(texts(owner, "PL", "--game", "counter").stdout)
    assert {entry.msgid for entry in entries} == {
        *("Counter", 'Count "up".\n\nThen stop.', "Tiny count", "Difficulty", "Gentle", "Fierce"),
        *("Climb", "Odd", "Even", "So long", "{n} stair"),
    }
    assert entries.find("Difficulty").comment == "Translators: how hard the game is, in one word."
    assert (entries.find("Climb").comment, entries.find("Odd").comment) == ("Translators: a verb.", "")
    assert list(entries.find("{n} stair").msgstr_plural.values()) == ["jeden", "{n} stopnie", "{n} stopni"]
    assert entries.metadata["Plural-Forms"].startswith("nplurals=3;")


def test_what_it_prints_on_windows_works_as_it_is_and_keeps_the_owners_work(owner):
    (owner / "boards/eptaxia").mkdir(parents=True)
    (owner / "boards/eptaxia/Our logo.txt").write_text("####\n####\n####\n")
    path = owner / "locale/pl.po"
    path.write_text('msgid "Odd"\nmsgstr "Różne"\n\nmsgid "Gone"\nmsgstr "Było"\n', encoding="cp1250")
    done = texts(owner, "pl", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, "")
    assert {"Menu", "Mastermind", "Codemaker", "Our logo"} <= {e.msgid for e in polib.pofile(done.stdout)}
    path.write_text(done.stdout, encoding="utf-8")
    found = catalogue.read(path, "pl")
    assert found.problems == []
    assert [found.find(text, None, 1) for text in ("Odd", "Gone", "Climb")] == ["Różne", "Było", "Wejdź"]
    assert texts(owner, "pl").stdout == done.stdout


def test_games_that_translate_a_text_differently_keep_their_own(owner):
    write_plugin(owner / "plugins", MORE, "twin")
    (owner / "plugins/pegbox_twin.pl.po").write_text('msgid "Climb"\nmsgstr "Wspinaczka"', encoding="utf-8")
    entry = polib.pofile(texts(owner, "pl").stdout).find("Climb")
    assert entry.msgstr == ""
    assert "Wejdź / Wspinaczka" in entry.comment


def test_a_new_language_gets_a_file_that_is_never_written_over(owner):
    path = owner / "locale/mi.po"
    assert texts(owner, "mi", "--output", path).returncode == 0
    path.write_bytes(path.read_bytes().replace(b"X-Language-Name: mi", b"X-Language-Name: Te reo"))
    again = texts(owner, "mi", "--output", path)
    assert (again.returncode, "mi.po exists already" in again.stderr) == (2, True)
    assert language.offered(["mi"], owner) == {"mi": "Te reo"}


def test_mistakes_go_to_standard_error(owner):
    (owner / "locale/fr.po").write_text('msgid "Climb"\nmsgstr "{x}"\n')
    write_plugin(owner / "plugins", "1 / 0", "broken")
    done = texts(owner, "fr")
    assert polib.pofile(done.stdout).find("Climb").msgstr == ""
    assert "fr.po, line 2" in done.stderr
    assert "the texts of broken are left out" in done.stderr
    refused = texts(owner, "French")
    assert (refused.returncode, "'French' is not a language code" in refused.stderr) == (2, True)


def test_the_owners_title_is_listed(owner):
    (owner / "config.toml").write_text('[look]\ntitle = "Puzzle room"')
    assert polib.pofile(texts(owner, "fr").stdout).find("Puzzle room").occurrences == [("config.toml", "")]
