"""Which catalogue a text comes from."""

import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from pegbox import gettext, language, ngettext
from pegbox.errors import UserError
from pegbox.language import catalogue, files
from pegbox.tools.oversights import check_owner, check_plugin


def save(path, **texts):
    path.parent.mkdir(parents=True, exist_ok=True)
    entries = (f'msgid "{english}"\nmsgstr "{text}"\n\n' for english, text in texts.items())
    path.write_text("".join(entries), encoding="utf-8")


@pytest.fixture
def owner(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "SHIPPED", tmp_path / "host")
    save(tmp_path / "host/fr.po", a="host", b="host", c="host")
    save(tmp_path / "host/pt.po", a="pt", b="pt")
    return tmp_path / "owner"


@pytest.fixture
def home(tmp_path):
    """A module two packages deep, as Codemaker's is."""
    save(tmp_path / "game/locale/fr.po", a="game", b="game")
    (tmp_path / "game/inner").mkdir()
    for package in ("game", "game/inner"):
        (tmp_path / package / "__init__.py").touch()
    return tmp_path / "game/inner/__init__.py"


def said(texts="abcd"):
    return " ".join(map(gettext, texts))


def test_the_owner_wins_then_the_game_then_the_host(owner, home):
    save(owner / "locale/fr.po", a="owner", b="")
    language.speak("fr", owner)
    with language.within(home):
        assert said() == "owner game host d"
    assert said() == "owner host host d"
    assert gettext("") == ""
    assert [ngettext("peg", "pegs", n) for n in (0, 1, 2)] == ["pegs", "peg", "pegs"]


@pytest.mark.parametrize("module", ["pegbox_towers.py", "towers.py"])
def test_a_one_file_plugin_keeps_its_catalogue_beside_it(owner, tmp_path, module):
    save(tmp_path / "pegbox_towers.fr.po", a="towers")
    save(tmp_path / "pegbox_other.fr.po", b="other")
    language.speak("fr", owner)
    with language.within(tmp_path / module):
        assert said("ab") == "towers host"


def test_a_zipped_plugin_gets_the_hosts_texts(owner, tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        archive.writestr("game/__init__.py", "")
    language.speak("fr", owner)
    with language.within(tmp_path / "game.zip/game/__init__.py"):
        assert said("ad") == "host d"


def test_untranslated_holds_through_within_and_only_in_its_own_thread(owner, home):
    language.speak("fr", owner)
    with language.untranslated(), language.within(home), ThreadPoolExecutor() as pool:
        assert said() == "a b c d"
        assert pool.submit(said, "c").result() == "host"
    assert said("a") == "host"


@pytest.mark.parametrize("code", ["pt_BR", "pt-br", "PT_br.UTF-8", " pt-BR "])
def test_a_region_falls_back_on_its_language(owner, code):
    save(owner / "locale/PT-BR.PO", a="Brasil")
    language.speak(code, owner)
    assert (language.current(), said("ab")) == ("pt_BR", "Brasil pt")
    language.speak("pt_PT", owner)
    assert said("ab") == "pt pt"


def test_a_file_named_as_poedit_suggests_is_found(owner):
    save(owner / "locale/fr_FR.po", a="owner")
    language.speak("FR", owner)
    assert said("ab") == "owner host"


def test_en_po_rewords_the_english(owner):
    language.speak("en", owner)
    assert not language.translating()
    save(owner / "locale/en.po", a="reworded")
    language.speak("en", owner)
    assert (language.translating(), said("ab")) == (True, "reworded b")


def test_plain_english_loads_nothing(tmp_path):
    code = (
        "import sys, pathlib, pegbox; from pegbox import language as l; here = pathlib.Path();"
        "l.speak('en', here); l.offered([], here); pegbox.gettext('Hint');"
        "print({'polib', 'charset_normalizer', 'pegbox.language.catalogue'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "set()\n"


def test_a_switch_reads_only_what_has_changed(owner, monkeypatch):
    save(owner / "locale/fr.po", a="one")
    language.speak("fr", owner)
    language.speak("en", owner)
    save(owner / "locale/fr.po", a="another")
    paths, read = [], catalogue.read
    monkeypatch.setattr(catalogue, "read", lambda path, code: paths.append(path) or read(path, code))
    language.speak("fr", owner)
    assert (said("ab"), paths) == ("another host", [owner / "locale/fr.po"])


def test_languages_are_offered_by_their_own_names(owner):
    save(owner / "locale/it.po", a="a")
    (owner / "locale/mi.po").write_text('msgid ""\nmsgstr "X-Language-Name: Māori\\n"', encoding="utf-16")
    names = {"en": "English", "fr": "Français", "it": "Italiano", "mi": "Māori", "pt": "Português"}
    assert language.offered([], owner) == names
    assert list(language.offered(["pt-br", "EN"], owner).items()) == [
        ("pt_BR", "Português (BR)"),
        ("en", "English"),
    ]


def test_a_language_with_no_catalogue_is_refused(owner):
    assert [language.require(code, owner) for code in ("FR", "pt-br", "en_GB")] == ["fr", "pt_BR", "en_GB"]
    for code in ("de", "", "French", "../fr"):
        with pytest.raises(UserError, match="Choose from en, fr, pt"):
            language.require(code, owner)


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR@euro", "LC_MESSAGES": "pt_BR"}, "pt"),
        ({"LANG": "fr_FR", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANG": "fr_FR", "LANGUAGE": "sv:pt:fr"}, "pt"),
        ({"LANGUAGE": "en_GB:fr"}, "en"),
        ({"LANG": "ja_JP"}, "en"),
        ({}, "pt"),  # as on a Mac
    ],
)
def test_the_systems_language(monkeypatch, variables, chosen):
    monkeypatch.setattr(os, "environ", variables)
    system = [{"language": "ja", "country": None}, {"language": "pt", "country": "BR"}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: system)
    assert language.of_system(["en", "fr", "pt"]) == chosen


def test_mistakes_are_logged_once_and_returned_each_time(owner, home, caplog):
    save(owner / "locale/fr.po", a="{wrong}")
    save(owner / "locale/de.po", **{f"text {n}": "{" for n in range(100)})
    save(owner / "locale/it.po.txt", a="a")
    save(home.parents[1] / "locale/el.po", a='"')
    for _ in range(2):
        problems = language.speak("fr", owner)
    assert said("a") == "host"
    assert problems == caplog.messages
    assert f"{owner / 'locale/fr.po'}, line 2" in caplog.text
    *german, french, stray = check_owner(owner)
    assert (len(german), [french]) == (21, problems)
    assert "79 more" in german[-1]
    assert "it.po.txt is not used" in stray
    assert "el.po, line 2" in check_plugin(home)[0]


def test_a_games_mistakes_are_returned_once_and_only_in_their_language(owner, home):
    save(home.parents[1] / "locale/fr.po", a="{wrong}")
    [problem] = language.speak("fr", owner, [home, home.parents[1] / "__init__.py", None])
    assert "game/locale/fr.po, line 2" in problem.replace(os.sep, "/")
    assert language.speak("fr", owner) == language.speak("pt", owner, [home]) == []


@pytest.mark.parametrize(
    ("names", "wanted", "chosen"),
    [
        *(("zh_Hans zh_Hant", code, "zh_Hant") for code in ("zh_TW.UTF-8", "zh_HK", "zh-hant-CN", "zh_Hant")),
        *(("zh_Hans zh_Hant", code, "zh_Hans") for code in ("zh_CN", "zh_SG", "zh", "zh_Hans_HK")),
        ("zh_CN zh_TW", "zh_Hant", "zh_TW"),
        ("zh zh_Hant", "zh_TW", "zh_Hant"),
        ("zh", "zh_TW", "zh"),
        ("zh_TW", "zh", "zh_TW"),
        ("no", "nb_NO", "no"),
        ("nb nn", "no_NO", "nb"),
        ("nb no", "no", "no"),
        *(("sr sr@latin", code, "sr@latin") for code in ("sr_RS.UTF-8@latin", "sr@latin", "sr-Latn")),
        *(("sr sr@latin", code, "sr") for code in ("sr_RS", "sr", "sr_Cyrl")),
    ],
)
def test_the_system_and_the_flag_match_by_script(owner, monkeypatch, names, wanted, chosen):
    for name in names.split():
        save(owner / f"locale/{name}.po", a=name)
    monkeypatch.setattr(os, "environ", {"LANG": wanted})
    for code in (language.of_system(list(language.offered([], owner))), language.require(wanted, owner)):
        language.speak(code, owner)
        assert said("a") == chosen
    assert check_owner(owner) == []


def test_scripts_have_their_own_names_and_do_not_stand_in_for_each_other(owner, monkeypatch):
    assert list(language.offered(["sr", "sr@latin", "zh-hans"], owner).values()) == [
        "Српски",
        "Srpski",
        "简体中文",
    ]
    monkeypatch.setattr(os, "environ", {"LANG": "zh_TW"})
    assert language.of_system(["en", "zh_Hans"]) == "en"


def test_an_entry_with_a_context_is_skipped(owner):
    save(owner / "locale/fr.po", a="plain")
    with (owner / "locale/fr.po").open("a") as file:
        file.write('msgctxt "verb"\nmsgid "a"\nmsgstr "verb"\n\nmsgctxt "verb"\nmsgid "b"\nmsgstr "verb"\n')
    assert (language.speak("fr", owner), said("ab")) == ([], "plain host")
