"""Choosing and switching a language, as a player and an owner do."""

import sqlite3
from contextlib import closing

import pytest

from pegbox.testing import Player
from tests.language.test_screens import made_up, write_made_up
from tests.support.command import pegbox
from tests.support.counter import write_plugin
from tests.support.screen import SECRET, configured

BOTH = '[display]\nlanguages = ["en", "xx"]\n'


@pytest.fixture
def owner(tmp_path):
    write_made_up(tmp_path)
    return tmp_path


def switch(player, name):
    for label in ("Menu", name, "Resume"):
        player.tap(label)


def test_a_switch_in_mid_game_rewords_everything_and_loses_nothing(owner):
    def play(*flags):
        with Player("mastermind", puzzle=SECRET, flags=[*configured(owner, BOTH), *flags]) as player:
            player.press(*"1122", "OK", *"45", "HINT")
            if not flags:
                switch(player, "xx")
            return player.text, player.moves, player.draft

    assert play() == play("--language", "xx")


def test_a_desktop_remembers_the_choice(owner):
    with Player(data=owner, flags=configured(owner, BOTH)) as player:
        player.tap("xx")
    with Player(data=owner, flags=configured(owner, BOTH)) as player:
        assert made_up("Crack the hidden code.") in player.text


def test_a_kiosk_is_back_in_its_first_language_for_the_next_visitor(owner):
    with Player(flags=[*configured(owner, BOTH), "--kiosk"]) as player:
        player.tap("xx")
        assert made_up("Crack the hidden code.") in player.text
        player.wait(200)
        player.wait(20)
        player.press("OK")
        assert "Crack the hidden code." in player.text


def test_scores_read_in_the_viewers_language_and_nothing_stored_does(owner):
    flags = configured(owner, BOTH)
    with Player("mastermind", puzzle=SECRET, data=owner, flags=[*flags, "--language", "xx"]) as player:
        player.press(*"1122", "OK", *"3632", "OK")
    with closing(sqlite3.connect(owner / "pegbox.db")) as db:
        assert "".join(db.iterdump()).isascii()
    for code, words in (("en", "2 guesses"), ("xx", made_up("2 guesses"))):
        with Player(data=owner, flags=[*flags, "--language", code]) as player:
            player.tap("Scores")
            assert words in player.text


def test_replay_is_english_unless_it_is_asked(owner, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "xx")
    command = ["replay", "mastermind", "--puzzle", SECRET, "3632", *configured(owner, "")]
    assert "Cracked" in pegbox(*command).stdout
    assert made_up("Cracked") in pegbox(*command, "--language", "xx", encoding="utf-8").stdout


def test_a_plugin_brings_its_catalogue_and_an_owner_rewords_its_help(tmp_path):
    more = "Counter.title, Counter.help = gettext('Counter'), 'One.\\nTwo.'"
    plugin = write_plugin(tmp_path, more)
    (tmp_path / "pegbox_counter.it.po").write_text('msgid "Counter"\nmsgstr "Contatore"')
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale/en.po").write_text('msgid "One.\\nTwo."\nmsgstr "Just count."')
    with Player(plugin, flags=["--language", "it"]) as player:
        assert "Contatore" in player.text
    with Player(plugin, flags=configured(tmp_path, "")) as player:
        player.tap("Help")
        assert {"Counter", "Just count."} <= set(player.text.split("\n"))


def test_a_broken_catalogue_is_named_and_the_game_goes_on(tmp_path):
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale/xx.po").write_text('msgid "Hint"\nmsgstr "open\n')
    flags = configured(tmp_path, BOTH)
    with Player("mastermind", puzzle=SECRET, flags=[*flags, "--language", "xx"]) as player:
        assert "xx.po, line 2" in player.text
        player.press(*"3632", "OK")
        assert player.status.phase == "won"
    for command in ("config", "doctor"):
        done = pegbox(command, *flags)
        assert "xx.po, line 2" in done.stdout + done.stderr
