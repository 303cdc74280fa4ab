"""Saves and scores, through play."""

import json

import pytest

from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.screen import SECRET, key, lights, secret_of, send
from tests.support.steering import steer
from tests.support.stored import rows
from tests.support.tours import full_tour, jumps


def scores(folder, *fields):
    return [tuple(score[field] for field in fields) for score in pegbox_json("scores", "--data", folder)]


def win(player, misses=0, seconds=0):
    secret = secret_of(player)
    player.wait(seconds)
    player.press(*[*("1111" if secret != "1111" else "2222"), "OK"] * misses, *secret, "OK")
    player.wait(1)


def get_stuck(player):
    while player.status.phase == "playing":
        player.press(lights(player)[1][-1])


def test_switching_games_and_restarting_keep_the_row_the_redos_and_the_time(tmp_path):
    with Player("mastermind", puzzle=SECRET, data=tmp_path) as player:
        player.press(*"1123", "OK", 3, 6)
        player.wait(60)
        for label in ("Menu", "All games"):
            player.tap(label)
        player.wait(1000)
        player.tap("Eptaxia")
        player.press("OK", 1, 1, "BACK", "BACK")
    with Player(data=tmp_path) as player:
        assert player.text.count("Continue") == 2
    with Player("eptaxia", data=tmp_path) as player:
        player.tap("Redo")
        player.tap("Redo")
        assert player.moves == ["a1", "b3", "c5"]
    with Player("mastermind", data=tmp_path) as player:
        player.press(3, 2, "OK")
        assert player.moves == ["1123", "3632"] and "Time 1:01" in player.text
    with Player(data=tmp_path) as player:
        assert player.text.count("Continue") == 1


def test_the_last_board_is_remembered(tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        for label in ("Menu", "Choose board", "Junior"):
            player.tap(label)
        win(player)
    with Player("mastermind", data=tmp_path) as player:
        assert "Junior" in player.text and player.moves == []


def test_nothing_is_written_while_idle_or_by_a_refusal(tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        player.press(1)
        player.wait(10)
        before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("pegbox.db*")}
        player.press("OK", "UP", "MENU", "BACK")
        for _ in range(100):
            player.wait(60)
        assert {path: path.stat().st_mtime_ns for path in before} == before


def test_the_order_is_unaided_then_score_then_time(tmp_path):
    for misses, seconds, hint in ((2, 10, False), (0, 5, True), (1, 50, False), (1, 20, False)):
        with Player("mastermind", data=tmp_path) as player:
            player.press(*["HINT"] * hint)
            win(player, misses, seconds)
    found = scores(tmp_path, "assisted", "score", "seconds")
    assert [(a, s, int(t) // 5 * 5) for a, s, t in found] == [
        (False, 9, 20),
        (False, 9, 50),
        (False, 8, 10),
        (True, 10, 5),
    ]


@pytest.mark.parametrize(
    ("flags", "board", "assisted"),
    [
        ([], "classic", False),
        (["--seed", "1"], "classic", True),
        (["--puzzle", SECRET], "custom", True),
        (["-o", "pegs=3", "-o", "colours=4", "-o", "ROWS=8"], "junior", False),
        (["--preset", "Bulls and Cows"], "bulls-and-cows", False),
        (["--preset", "junior", "-o", "repeats=no"], "colours=4 pegs=3 repeats=0 rows=8", False),
    ],
)
def test_a_game_is_recorded_once_under_its_board(tmp_path, flags, board, assisted):
    with Player("mastermind", data=tmp_path, flags=flags):
        pass
    with Player("mastermind", data=tmp_path) as player:
        win(player)
    with Player("mastermind", data=tmp_path):
        assert scores(tmp_path, "board", "won", "assisted") == [(board, True, assisted)]


def test_a_hint_still_counts_after_undo_and_restart(tmp_path):
    tour = full_tour("cols=3 rows=4")
    with Player("eptaxia", data=tmp_path, flags=["--preset", "3x4"]) as player:
        player.press("OK", "HINT", "BACK")
    with Player("eptaxia", data=tmp_path) as player:
        player.press("OK", *jumps(tour))
    assert scores(tmp_path, "won", "assisted") == [(True, True)]


def test_a_stuck_tour_keeps_one_record_which_only_improves(tmp_path):
    with Player("eptaxia", data=tmp_path) as player:
        player.press("OK", *jumps(full_tour()[:30]))
        get_stuck(player)
        best = player.status.score
        player.press(*["BACK"] * (best - 1))
        get_stuck(player)
        assert player.status.score < best
    assert scores(tmp_path, "won", "score") == [(False, best)]
    with Player("eptaxia", data=tmp_path) as player:
        player.press(*["BACK"] * (len(player.moves) - 1), *jumps(full_tour()))
    assert scores(tmp_path, "won", "score") == [(True, 49)]
    assert rows(tmp_path, "SELECT played, won FROM totals") == [(1, 1)]


def test_a_seed_gives_everyone_the_same_run_of_puzzles(tmp_path):
    with Player("mastermind", data=tmp_path, flags=["--preset", "super"]):
        pass
    runs = []
    for data, seed in ((tmp_path, "4"), (None, "4"), (None, "5")):
        with Player("mastermind", data=data, flags=["--seed", seed]) as player:
            first = secret_of(player)
            player.press("MENU", "RIGHT", "OK")
            runs.append((first, secret_of(player)))
    assert runs[0] == runs[1] != runs[2] and runs[0][0] != runs[0][1]


def test_initials_by_panel_touch_or_keyboard_or_skipped(tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        win(player)
        for name in ("Add initials", "A", "B", "Erase", "B", "C", "Save"):
            steer(player, name)
            player.press("OK")
        player.tap("Play again")
        win(player, 1)
        for label in ("Add initials", "Z", "Save", "Play again"):
            player.tap(label)
        win(player, 2)
        player.tap("Add initials")
        send(player, key("h"), key("i"), key("return"))
        player.tap("Play again")
        win(player, 3)
        for label in ("Add initials", "Skip"):
            player.tap(label)
        player.tap("Menu")
        player.tap("Scores")
        assert "Played 4, won 4" in player.text and "HI" in player.text
    [(first,), *others] = scores(tmp_path, "initials")
    assert (first[:2], len(first), others) == ("AB", 3, [("Z",), ("HI",), ("",)])


def test_no_initials_outside_the_top_ten_or_for_a_loss_with_no_score():
    with Player("mastermind") as player:
        for _ in range(10):
            win(player)
            player.press("OK", "BACK")
        win(player, 1)
        player.press("OK")
        assert player.status.phase == "playing"
    with Player("mastermind", puzzle="secret=12 rows=1") as player:
        player.press(1, 1, "OK", "MENU")
        player.tap("All games")
        assert player.status is None


@pytest.mark.parametrize(
    "change", ["Counter.version = 2", "Counter.apply = lambda *_: 1 / 0", "Counter.start = lambda *_: (3, 3)"]
)
def test_a_save_that_no_longer_fits_is_archived_and_a_new_game_offered(tmp_path, change):
    with Player(write_plugin(tmp_path), data=tmp_path) as player:
        player.press(1)
    with Player(write_plugin(tmp_path, change), data=tmp_path) as player:
        assert player.moves == [] and "put away" in player.text
    assert [json.loads(play)["moves"] for (play,) in rows(tmp_path, "SELECT play FROM archive")] == [["up"]]


@pytest.mark.parametrize(
    "junk",
    [
        """replace(play, '"seconds": ', '"seconds": NaN, "was": ')""",
        "'{'",
        "'[]'",
        "x'ff00'",
        "7",
        """'{"puzzle": "cols=7", "moves": [1]}'""",
    ],
)
def test_an_unreadable_save_is_archived(tmp_path, junk):
    with Player("eptaxia", data=tmp_path) as player:
        player.press("OK")
    rows(tmp_path, f"UPDATE saves SET play = {junk}")
    with Player("eptaxia", data=tmp_path) as player:
        assert player.moves == [] and "put away" in player.text
    assert rows(tmp_path, "SELECT count(*) FROM archive") == [(1,)]


def test_the_save_of_a_missing_plugin_waits_for_it(tmp_path):
    with Player(write_plugin(tmp_path), data=tmp_path) as player:
        player.press(1)
    with Player(data=tmp_path) as player:
        assert "its plugin is missing" in player.text
        player.press("OK")
        assert "missing" not in player.text
    with Player(write_plugin(tmp_path), data=tmp_path) as player:
        assert player.moves == ["up"]
    assert rows(tmp_path, "SELECT * FROM archive") == []


def test_a_card_that_says_play_deals_a_new_game(tmp_path):
    with Player("mastermind", flags=["--seed", 7]) as player:
        seeded = secret_of(player)
    with Player("mastermind", data=tmp_path, flags=["--preset", "super"]):
        pass
    with Player(data=tmp_path, flags=["--seed", 7]) as player:
        player.press("OK")
        assert secret_of(player) == seeded
    with Player(data=tmp_path) as player:
        player.press("OK")
        assert "Super" in player.text
        win(player)
    assert scores(tmp_path, "board", "assisted") == [("super", False)]


def test_a_cleared_score_stays_cleared_and_a_stuck_tour_is_not_given_up_unasked(tmp_path):
    with Player("eptaxia", data=tmp_path) as player:
        player.press("OK")
        get_stuck(player)
    rows(tmp_path, "DELETE FROM scores")
    with Player("eptaxia", data=tmp_path) as player:
        player.press("HINT", "MENU", "RIGHT", "OK")
        assert "Start a new game?" in player.text
    assert scores(tmp_path, "score") == []


def test_after_a_save_whose_preset_has_gone_new_games_use_the_default(tmp_path):
    preset = "Counter.presets = (Preset({!r}, 'Board', puzzle={!r}),)"
    with Player(write_plugin(tmp_path, preset.format("old", "goal=2")), data=tmp_path) as player:
        player.press(1)
    with Player(write_plugin(tmp_path, preset.format("new", "goal=1")), data=tmp_path) as player:
        player.press(1)
        player.wait(1)
        player.press("OK", "BACK", 1)
    assert scores(tmp_path, "board", "score") == [("new", 1), ("old", 2)]


def test_the_export_tells_who_had_hints_on_a_shared_puzzle(tmp_path):
    for hints in (0, 1):
        with Player("mastermind", data=tmp_path, flags=["--seed", 42]) as player:
            puzzle = player.puzzle
            player.press(*["HINT"] * hints)
            win(player, hints)
    assert scores(tmp_path, "puzzle", "moves", "hints", "number") == [(puzzle, 1, 0, 42), (puzzle, 2, 1, 42)]


def test_todays_puzzle_is_scored_once_and_leaves_the_other_save(tmp_path):
    with Player("mastermind", data=tmp_path) as player:
        player.press(*"1123", "OK")
    for _ in range(2):
        with Player("mastermind", data=tmp_path, flags=["--daily"]) as player:
            win(player)
    assert scores(tmp_path, "board", "assisted") == [("daily", False)]
    with Player("mastermind", data=tmp_path) as player:
        assert player.moves == ["1123"]


def test_usage_counts_abandoned_games_and_one_visit_for_two(tmp_path):
    with Player("mastermind", puzzle=SECRET, data=tmp_path) as player:
        player.press(*"1123", "OK", "HINT")
        for label in ("Menu", "All games", "Codemaker"):
            player.tap(label)
        player.press("OK", "OK")
    assert [tuple(row.values())[1:6] for row in pegbox_json("usage", "--data", tmp_path)] == [
        (None, 1, 2, 0, 1),
        ("codemaker", 1, 1, 0, 0),
        ("mastermind", 1, 1, 0, 1),
    ]
