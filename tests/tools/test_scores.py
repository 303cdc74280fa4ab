"""`pegbox scores` and `pegbox usage`."""

import csv
import json
import subprocess
import sys
from datetime import timedelta, timezone
from pathlib import Path

import pytest

from pegbox.core.notices import Notices
from pegbox.core.records import Result, Usage
from pegbox.store.reader import examine
from pegbox.store.store import Store
from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.stored import NOW, finish, format_1, game, on_disk, opened, rows, zero_root

SOKOBAN = Path(__file__).parents[2] / "plugins" / "examples" / "pegbox_sokoban.py"
PEAK = """
import sys, tracemalloc
from pegbox.tools import data
from pegbox import cli as main
tracemalloc.start()
main.main(sys.argv[1:])
print(tracemalloc.get_traced_memory()[1], file=sys.stderr)
"""


def table(*args):
    done = pegbox(*args, "--csv")
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(done.stdout.splitlines(keepends=True)))


@pytest.fixture
def scored(tmp_path):
    with opened(tmp_path) as store:
        for words in ("=cmd()", " \t@SUM(1)", "x;+1"):
            finish(store, game("counter", board="default", puzzle="-1"), Result(True, -2, words))
        finish(store, game(board="custom", hints=2, number=42), Result(True, 10, "1 guess"))
    return "--data", tmp_path


def test_exported_text_is_never_a_formula(scored):
    assert [(row["result"], row["score"], row["puzzle"]) for row in table("scores", "counter", *scored)] == [
        ("'=cmd()", "-2", "'-1"),
        ("' \t'@SUM(1)", "-2", "'-1"),
        ("x;'+1", "-2", "'-1"),
    ]


def test_no_line_of_a_cell_is_a_formula_or_a_terminal_escape(tmp_path):
    with opened(tmp_path) as store:
        finish(store, game(puzzle='a\r\n=1\r "+2\t@3\x1b[2J'))
    assert table("scores", "--data", tmp_path)[0]["puzzle"] == "a\n'=1\n' \"+2\t'@3 [2J"


@pytest.mark.parametrize(
    ("name", "puzzle"),
    [("eptaxia", "####\n####\n####\n"), (SOKOBAN, "  ####\n###  #\n#@ $.#\n######")],
    ids=["picture", "level"],
)
def test_an_exported_puzzle_can_be_played_again(tmp_path, name, puzzle):
    with Player(name, puzzle=puzzle, data=tmp_path) as player:
        player.press(*["HINT"] * 24)
    [row] = table("scores", "--data", tmp_path)
    assert row["puzzle"] == puzzle and pegbox("replay", name, "--puzzle", row["puzzle"]).returncode == 0


def test_the_table_shows_losses_and_earlier_drawings(tmp_path):
    with opened(tmp_path) as store:
        finish(store, game(board="fish"), Result(False, 3, "stuck"))
        finish(store, game(board="fish"))
    rows(tmp_path, "UPDATE scores SET board = 'fish' || char(10) || '1f2e'")
    title, heads, *lines = pegbox("scores", "--data", tmp_path).stdout.splitlines()
    assert title.startswith("mastermind, fish (an earlier drawing). Played 2, won 1")
    assert [line[heads.index("won") :].split()[0] for line in lines] == ["yes", "no"]


@pytest.mark.parametrize("command", ["scores", "scores --clear", "scores --remove 1", "usage", "backup b.db"])
def test_a_mistyped_data_folder_is_refused(tmp_path, command):
    done = pegbox(*command.split(), "--data", "mistyped", cwd=tmp_path)
    assert done.returncode == 2 and "no such folder" in done.stderr and not list(tmp_path.iterdir())


def test_the_default_folder_may_be_missing_and_the_doctor_names_a_missing_one(tmp_path):
    assert pegbox("scores").stdout == "No scores yet.\n"
    assert "There is no folder" in pegbox("doctor", "--data", tmp_path / "mistyped").stdout
    for command in (["config"], ["list"], ["texts", "fr"]):
        assert pegbox(*command, "--data", tmp_path / "mistyped").returncode == 0
    assert not list(tmp_path.iterdir())


def test_scores_are_listed_removed_and_cleared(scored):
    assert "mastermind, custom. Played 1, won 1, best 1 guess" in pegbox("scores", *scored).stdout
    assert pegbox("scores", "mastermind", "--remove", 1, *scored).returncode == 2
    assert pegbox("scores", "--remove", 1, *scored).returncode == 0
    assert "counter, default. Played 2, won 2" in pegbox("scores", *scored).stdout
    assert pegbox("scores", "counter", "--clear", *scored).stdout.startswith("Removed 2 scores.\n")
    assert [score["id"] for score in pegbox_json("scores", *scored)] == [4]


def test_the_new_fields_follow_the_released_ones(scored):
    printed = pegbox("scores", "--json", *scored).stdout
    assert printed == json.dumps(json.loads(printed), indent=2) + "\n"
    assert list(json.loads(printed)[-1].items())[-6:] == [
        ("date", "2026-03-04T12:00:00Z"),
        *(("puzzle", "secret=3632"), ("moves", 1), ("hints", 2), ("number", 42), ("day", "2026-03-04")),
    ]


def test_looking_leaves_a_format_1_file_as_it_is(tmp_path):
    before = on_disk(format_1(tmp_path))
    assert [list(score.values())[-5:-1] for score in pegbox_json("scores", "--data", tmp_path)] == [
        [None] * 4
    ] * 2
    assert "best 12 of 12" in pegbox("scores", "--data", tmp_path).stdout
    assert pegbox_json("usage", "--data", tmp_path) == [] and on_disk(tmp_path) == before


def test_looking_makes_no_file(tmp_path):
    assert pegbox_json("scores", "--data", tmp_path) == table("usage", "--data", tmp_path) == []
    assert pegbox("scores", "--clear", "--data", tmp_path).stdout == "Removed 0 scores.\n"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("migrated", [False, True])
def test_an_odd_row_is_left_out_and_named_until_it_is_removed(tmp_path, migrated):
    format_1(tmp_path)
    if migrated:
        Store(tmp_path, Notices()).close()
    rows(tmp_path, "UPDATE scores SET score = 9.5 WHERE id = 1")
    before = on_disk(tmp_path)
    done = pegbox("scores", "--csv", "--data", tmp_path)
    assert [row["id"] for row in csv.DictReader(done.stdout.splitlines())] == ["2"]
    assert "score 1." in done.stderr and "score 1." in examine(tmp_path) and on_disk(tmp_path) == before
    assert pegbox("scores", "--remove", 1, "--data", tmp_path).returncode == 0 and examine(tmp_path) == ""


@pytest.mark.parametrize(("name", "status", "left"), [("ranking", 0, 2), ("scores", 1, 0)])
def test_a_damaged_file_is_read_where_it_lies_and_the_status_tells_of_lost_rows(tmp_path, name, status, left):
    zero_root(format_1(tmp_path), name)
    before = on_disk(tmp_path)
    done = pegbox("scores", "--json", "--data", tmp_path)
    assert (done.returncode, len(json.loads(done.stdout))) == (status, left)
    assert "is damaged" in done.stderr and on_disk(tmp_path) == before


@pytest.mark.parametrize("flag", ["--csv", "--json"])
def test_an_export_holds_one_row_at_a_time(tmp_path, flag):
    def peak(count):
        folder = tmp_path / str(count)
        command = [sys.executable, "-c", PEAK, "scores", flag, "--data", format_1(folder, count)]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert done.stdout.count("some guesses") == count
        return int(done.stderr)

    assert peak(10_000) - peak(100) < 500_000  # what imports take differs from one Python to the next


def test_usage_is_by_local_day_and_game_and_outlives_the_scores(tmp_path):
    late = NOW.astimezone(timezone(timedelta(hours=13)))
    with opened(tmp_path) as store:
        finish(store, usage=Usage(1, 1, 1, 1, 2, 60.5))
        store.commit(game("=x", scored=False), NOW, usage=Usage(0, 1, 1, seconds=4))
        store.commit(game(), late, usage=Usage(1, 1, 1))
    data = ("--data", tmp_path)
    assert pegbox("scores", "--clear", *data).stdout.startswith("Removed 1 score.\n")
    found = pegbox_json("usage", *data)
    assert list(found[0]) == ["date", "game", "visits", "started", "won", "hints", "seconds"]
    assert [tuple(row.values()) for row in found] == [
        ("2026-03-04", None, 1, 2, 1, 2, 64.5),
        ("2026-03-04", "=x", 1, 1, 0, 0, 4),
        ("2026-03-04", "mastermind", 1, 1, 1, 2, 60.5),
        ("2026-03-05", None, 1, 1, 0, 0, 0),
        ("2026-03-05", "mastermind", 1, 1, 0, 0, 0),
    ]
    assert [row["game"] for row in table("usage", *data)[:2]] == ["", "'=x"]
    assert pegbox("usage", *data).stdout.splitlines()[1].split() == ["2026-03-04", "(all)", *"1212", "1:04"]
    rows(tmp_path, "UPDATE usage SET won = 'x' WHERE game = '=x'")
    done = pegbox("usage", "--json", *data)
    assert len(json.loads(done.stdout)) == 4 and "'=x' on '2026-03-04'" in done.stderr
