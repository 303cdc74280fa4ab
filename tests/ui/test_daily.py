"""Today's puzzle."""

import sqlite3
import time
from contextlib import closing
from datetime import datetime

import pytest

from pegbox.core.dealer import Dealer
from pegbox.core.guard import Job
from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.screen import loop, secret_of


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(text):
        monkeypatch.setattr(time, "time", datetime.fromisoformat(text).timestamp)

    set_to("2026-03-10 12:00")
    return set_to


def daily(folder=None, game="mastermind"):
    return Player(game, data=folder, flags=["--daily"])


def win(player):
    player.press(*secret_of(player), "OK")
    player.wait(1)


def scores(folder):
    return [(s["board"], s["won"], s["assisted"]) for s in pegbox_json("scores", "--data", folder)]


@pytest.mark.parametrize("game", ["mastermind", "eptaxia"])
def test_it_is_the_same_all_day_by_flag_or_launcher_and_another_the_next(set_clock, game):
    puzzles = []
    for moment in ("2026-03-10 00:01", "2026-03-10 23:58", "2026-03-11 00:01"):
        set_clock(moment)
        with daily(game=game) as player:
            puzzles.append(player.puzzle)
    with Player() as player:
        player.press(*["RIGHT"] * (game == "eptaxia"), "DOWN", "OK")
        assert puzzles[0] == puzzles[1] != puzzles[2] == player.puzzle


def test_a_date_deals_the_same_on_every_python():
    with Player() as player:
        games = loop(player).flow.games
        deals = [
            Job("", Dealer().deal_daily(games[name], "2026-12-25", first_try=True)).result()
            for name in ("mastermind", "eptaxia")
        ]
    assert [play.puzzle for play in deals] == [
        "secret=1125 colours=6 rows=10 repeats=yes",
        "cols=7 rows=7 closed=no holes=d2,a3,a4,b4,c4,f4,a6,b6",
    ]


def test_once_it_is_over_it_opens_on_its_result_and_the_card_says_so(set_clock, tmp_path):
    def card():
        with Player(data=tmp_path) as player:
            return player.text.split("Today's puzzle\n")[0].splitlines()[-1]

    assert card() == "New"
    with daily(tmp_path) as player:
        player.press(*"1111", "OK")
    assert card() == "Begun"
    for day in (10, 11):
        set_clock(f"2026-03-{day} 12:00")
        with daily(tmp_path) as player:
            win(player)
    assert card() == "Won"
    with daily(tmp_path) as player:
        assert player.status.phase == "won" and "2 days in a row" in player.text
    set_clock("2026-03-20 12:00")
    with daily(tmp_path) as player:
        player.press(*[*("1111" if secret_of(player) != "1111" else "2222"), "OK"] * 10)
    assert card() == "Lost"
    with daily(tmp_path) as player:
        assert player.status.phase == "lost" and len(player.moves) == 10
    assert len(scores(tmp_path)) == 3
    with closing(sqlite3.connect(tmp_path / "pegbox.db")) as db:
        assert db.execute("SELECT count(*) FROM saves WHERE kind = 'daily'").fetchone() == (1,)


def test_it_is_scored_once(set_clock, tmp_path):
    with daily(tmp_path) as player:
        player.press(*"1111", "OK")
    with daily(tmp_path) as player:
        assert player.moves == ["1111"]
        win(player)
    with daily(tmp_path) as player:
        assert "Rank 1." in player.text
    set_clock("2026-03-11 12:00")
    with daily(tmp_path) as player:
        player.press("HINT")
    with daily(tmp_path) as player:
        win(player)
    assert scores(tmp_path) == [("daily", True, False), ("daily", True, True)]


def test_it_never_displaces_another_game(set_clock, tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        player.press(*"1122", "OK")
        ordinary = player.puzzle
    with daily(tmp_path) as player:
        win(player)
        player.press("OK", "BACK")
        assert (player.puzzle, player.moves) == (ordinary, ["1122"])
    with Player("mastermind", data=tmp_path) as player:
        assert (player.puzzle, player.moves) == (ordinary, ["1122"])
    with daily(tmp_path) as player:
        for label in ("Menu", "New game", "New game"):
            player.tap(label)
        assert "Classic" in player.text and player.moves == []
    with closing(sqlite3.connect(tmp_path / "pegbox.db")) as db:
        assert db.execute("SELECT * FROM archive").fetchall() == []


def test_a_first_try_survives_a_day_with_the_clock_set_back(set_clock, tmp_path):
    with daily(tmp_path) as player:
        win(player)
    for moment in ("2026-03-11 12:00", "2026-03-10 12:00"):
        set_clock(moment)
        with daily(tmp_path) as player:
            player.press(*"1111", "OK")
    set_clock("2026-03-11 13:00")
    with daily(tmp_path) as player:
        assert player.moves == ["1111"]
        win(player)
        assert "2 days in a row" in player.text and "Classic" in player.text
    assert scores(tmp_path) == [("daily", True, False)] * 2


def test_new_game_does_not_give_it_up(set_clock, tmp_path):
    with daily(tmp_path) as player:
        player.press(*"1111", "OK", "MENU", "RIGHT", "OK")
        assert "Classic" in player.text and player.moves == []
    with daily(tmp_path) as player:
        assert player.moves == ["1111"]


def test_a_streak_survives_midnight_and_a_clock_set_back(set_clock, tmp_path):
    with daily(tmp_path) as player:
        win(player)
    set_clock("2026-03-11 23:59")
    with daily(tmp_path) as player:
        player.wait(600)
        win(player)
    set_clock("2026-03-12 09:00")
    with daily(tmp_path) as player:
        win(player)
        assert "3 days in a row" in player.text
    for moment, shown in (
        ("2026-03-11 09:00", True),
        ("2026-03-01 09:00", False),
        ("2026-03-20 09:00", False),
    ):
        set_clock(moment)
        with Player(data=tmp_path) as player:
            player.tap("Scores")
            assert ("3 days in a row" in player.text) == shown


def test_a_wrong_clock_leaves_no_streak(set_clock, tmp_path):
    for day in (1, 2, 3):
        set_clock(f"2031-01-0{day} 12:00")
        with daily(tmp_path) as player:
            win(player)
    set_clock("2026-03-10 12:00")
    with daily(tmp_path) as player:
        player.press(*[*("1111" if secret_of(player) != "1111" else "2222"), "OK"] * 10)
        assert player.status.phase == "lost" and "in a row" not in player.text
    set_clock("2026-03-11 12:00")
    with daily(tmp_path) as player:
        win(player)
        assert "in a row" not in player.text


def test_a_kiosk_does_not_offer_it():
    with Player(flags=["--kiosk"]) as player:
        assert "Today" not in player.text


@pytest.mark.parametrize("words", ["", "codemaker", "mastermind --seed 1", "mastermind --kiosk"])
def test_daily_where_it_cannot_be_is_refused(words):
    done = pegbox("play", *words.split(), "--daily")
    assert done.returncode == 2 and "--daily" in done.stderr
