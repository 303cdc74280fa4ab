"""The end of a game, the ladder, puzzle numbers and the score screen."""

import sqlite3
from contextlib import closing

import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from pegbox.ui.kit.look import LOST, WON
from pegbox.ui.kit.widgets import Command
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.screen import SECRET, centre, configured, focused, loop, screen_name, secret_of, targets


def win(player, misses=0):
    secret = secret_of(player)
    player.press(*[*("1" if secret[0] != "1" else "2") * len(secret), "OK"] * misses, *secret, "OK")
    player.wait(1)


def tap(player, *labels):
    for label in labels:
        player.tap(label)


@pytest.mark.parametrize(
    ("guess", "colour", "words"), [("3632", WON, "Solved!"), ("1111", LOST, "Not solved.")]
)
def test_a_win_and_a_loss_differ_in_colour_and_words(guess, colour, words):
    with Player("mastermind", puzzle=f"{SECRET} rows=1") as player:
        player.press(*guess, "OK")
        assert player.picture().get_at((2, 2))[:3] == colour and words in player.text


def lit(player):
    """The buttons that have the primary colour."""
    look, picture = loop(player).flow.preferences.look, player.picture()
    commands = [target for target in targets(player) if isinstance(target.action, Command)]
    return [
        t.action.kind for t in commands if picture.get_at((t.rect.centerx, t.rect.top + 4))[:3] == look.fill
    ]


def stuck_tour(**options):
    player = Player("eptaxia", puzzle="cols=5 rows=5", **options)
    player.tap(Action("square", 0))
    while player.status.phase == "playing":
        player.press(*"12345678")
    player.wait(1)
    return player


def test_after_a_win_ok_goes_to_the_next_board_and_nothing_asks_for_initials():
    with Player("mastermind", flags=["--preset", "junior"]) as player:
        win(player)
        player.tap("Play again")
        assert "Junior" in player.text and player.moves == []
        win(player)
        assert lit(player) == ["Next"] == [focused(player).kind]
        player.press("OK")
        assert "Classic" in player.text and len(secret_of(player)) == 4


def test_after_a_loss_ok_plays_again():
    with Player("mastermind", puzzle=f"{SECRET} rows=1") as player:
        player.press(*"1111", "OK")
        player.wait(1)
        assert lit(player) == ["Play again"]
        player.press("OK")
        assert player.status.phase == "playing"


def test_when_stuck_ok_undoes():
    with stuck_tour() as player:
        moves = player.moves
        assert lit(player) == ["Undo"]
        player.press("HINT")
        assert lit(player) == ["Undo"] and "Rewind" in player.text
        player.press("OK")
        assert player.moves == moves[:-1]


@pytest.mark.parametrize("way", [["Start again"], ["Menu", "Start again"]])
def test_start_again_takes_back_every_move_and_redo_brings_them_back(way):
    with stuck_tour() as player:
        moves = player.moves
        tap(player, *way)
        assert (player.moves, screen_name(player)) == ([], "GameScreen")
        tap(player, *["Redo"] * len(moves))
        assert player.moves == moves


@pytest.mark.parametrize(("flags", "initials"), [([], ["AB", "AB", "C"]), (["--kiosk"], ["AB", "", "C"])])
def test_the_last_initials_are_offered_except_on_a_kiosk(tmp_path, flags, initials):
    for misses, typed in enumerate(("ab\n", "", "c\n")):
        with Player("mastermind", data=tmp_path, flags=flags) as player:
            win(player, misses)
            player.tap("Add initials")
            player.type(typed) if typed else player.tap("Save")
    assert [score["initials"] for score in pegbox_json("scores", "--data", tmp_path)] == initials


def test_a_result_counts_the_hints_and_a_board_with_one_puzzle_has_no_number():
    with Player("eptaxia", flags=["--preset", "3x4"]) as player:
        player.press(*["HINT"] * 24)
        assert "12 hints" in player.text and "Puzzle" not in player.text


def test_initials_show_the_score_and_are_asked_for_once(tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        win(player, 2)
        player.tap("Add initials")
        assert "3 guesses" in player.text
        tap(player, "Z", "Save")
        assert "Add initials" not in player.text and player.status.phase == "won"
        player.press("OK")
        assert player.status.phase == "playing"
    assert [score["initials"] for score in pegbox_json("scores", "--data", tmp_path)] == ["Z"]


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_a_result_has_only_the_buttons_that_it_shows(size):
    with Player("eptaxia", size=size, flags=["--preset", "3x4"]) as player:
        player.press(*["HINT"] * 24)
        tap(player, "Help", "Back", "Menu", "Sound: on", "Sound: off", "Resume")
        assert player.status.phase == "won"
        for label in ("Hint", "Undo", "Redo"):
            with pytest.raises(LookupError):
                player.tap(label)


def test_landed_confetti_leaves_nothing(tmp_path):
    with Player(write_plugin(tmp_path), puzzle="goal=1") as player:
        player.press(1)
        player.wait(1.6)
        late = pygame.image.tobytes(player.picture(), "RGB")
        player.wait(5)
        assert pygame.image.tobytes(player.picture(), "RGB") == late


def test_the_boards_name_opens_the_ladder_from_easy_to_hard():
    with Player("eptaxia") as player:
        player.tap("7 x 7")
        places = [centre(player, name)[::-1] for name in ("3 x 4", "5 x 5", "7 x 7", "8 x 8", "Custom")]
        assert places == sorted(places)


def test_keep_playing_keeps_the_hint_on_show():
    with Player("eptaxia") as player:
        player.press("OK", "HINT")
        hinted = player.text
        tap(player, "Menu", "New game", "Keep playing")
        assert "Play it" in player.text and player.text.splitlines()[0] == hinted.splitlines()[0]


def test_help_plays_the_demo_and_leaves_the_game_alone():
    with Player("eptaxia") as player:
        player.tap("Help")
        pictures = {pygame.image.tobytes(player.wait(1) or player.picture(), "RGB") for _ in range(40)}
        assert len(pictures) > 20 and player.moves == []


@pytest.mark.parametrize("by", ["touch", "panel", "keyboard", "flag"])
def test_a_finished_games_number_deals_it_again_as_assisted(tmp_path, by):
    with Player("mastermind", data=tmp_path, flags=["--preset", "super"]) as player:
        puzzle, before = player.puzzle, player.text
        win(player)
        [first] = pegbox_json("scores", "--data", tmp_path)
        number = str(first["number"])
        assert f"Puzzle {number}" in player.text and number not in before
    flags = ["--preset", "super", "--seed", number] * (by == "flag")
    with Player("mastermind", data=tmp_path, flags=flags) as player:
        if by != "flag":
            tap(player, "Super", "Play a number")
            {
                "touch": lambda: tap(player, *number, "Play"),
                "panel": lambda: player.press(*number, "OK"),
                "keyboard": lambda: player.type(f"{number}9\b\n"),
            }[by]()
        assert player.puzzle == puzzle
        win(player)
    assert [(s["number"], s["assisted"]) for s in pegbox_json("scores", "--data", tmp_path)] == [
        (int(number), False),
        (int(number), True),
    ]


def test_given_puzzles_ready_made_boards_and_later_seeded_deals_have_no_number(tmp_path):
    with Player("mastermind", data=tmp_path, flags=["--seed", 42]) as player:
        win(player)
        player.tap("Play again")
        win(player, 1)
        assert "Puzzle" not in player.text
    with Player("mastermind", data=tmp_path, puzzle=SECRET) as player:
        win(player)
    with Player("eptaxia", data=tmp_path, flags=["--preset", "cross"]) as player:
        while player.status.phase != "won":
            player.press("HINT")
    assert [score["number"] for score in pegbox_json("scores", "--data", tmp_path)] == [None, 42, None, None]


def test_scores_by_period_with_a_picture_and_no_sql_while_painting(tmp_path, monkeypatch):
    with Player("mastermind", data=tmp_path) as player:
        win(player)
        player.wait(9 * 86400)
        player.tap("Play again")
        win(player, 2)
        player.tap("Play again")
        tap(player, "Menu", "Scores")
        assert "Played 2, won 2" in player.text and player.text.count("1 guess\n") == 2
        for period in ("Today", "This week"):
            player.tap(period)
            assert "Played 1, won 1" in player.text and "1 guess\n" not in player.text
        monkeypatch.setattr(loop(player).flow.visit.store, "scores", None)
        player.press("LEFT", "LEFT")
        assert screen_name(player) == "ScoreScreen" and "3 guesses" in player.text
    with closing(sqlite3.connect(tmp_path / "pegbox.db")) as db:
        assert db.execute("SELECT count(*) FROM scores").fetchone() == (2,)


def test_an_owners_period_is_the_table_that_visitors_sign(tmp_path):
    with Player("mastermind", flags=configured(tmp_path, '[kiosk]\nscores = "day"')) as player:
        win(player)
        player.wait(2 * 86400)
        player.tap("Play again")
        win(player, 5)
        assert "Rank 1." in player.text
        tap(player, "Menu", "Scores")
        assert "Played 1, won 1" in player.text


def test_a_loss_with_no_score_is_in_the_picture_but_not_in_the_table():
    with Player("mastermind", puzzle=f"{SECRET} rows=1") as player:
        player.press(*"1111", "OK")
        result = player.status.result
        tap(player, "Menu", "Scores")
        assert player.text.count(result) == 1 and "0:00" not in player.text


def test_pegs_choose_cards():
    with Player() as player:
        player.press(8, 2)
        assert player.puzzle.startswith("cols=7")


def test_many_results_share_bars_and_old_ones_are_translated(tmp_path):
    with Player(data=tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / "pegbox.db")) as db, db:
        sql = """INSERT INTO scores (key, game, board, won, score, result, seconds, assisted)
            VALUES (?, 'eptaxia', '7x7', 0, ?, ?, 1, 0)"""
        db.executemany(sql, [(n, n, f"{n} of 49") for n in range(9, 49)])
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "fr.po").write_text('msgid "{filled} of {total}"\nmsgstr "{total}: {filled}"\n')
    with Player(data=tmp_path, flags=[*configured(tmp_path, ""), "--language", "fr"]) as player:
        player.tap("Scores")
        assert "49: 48" in player.text and " of 49" not in player.text and "44\u201347\n4\n" in player.text
