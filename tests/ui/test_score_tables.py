"""Which scores a table holds, and in what order."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.effort import sample
from tests.support.screen import configured
from tests.support.stored import FORMAT_3, opened, rows

# Peg 2 gives up, with a better score than any win's.
QUITTER = """
Counter.apply = lambda self, state, move: (-1, 0) if move == "quit" else good_apply(self, state, move)
good_status, good_handle = Counter.status, handle
Counter.status = lambda self, s: Status("Out", phase="lost", score=9) if s[0] < 0 else good_status(self, s)
def handle(view, action):
    return Step(move="quit") if action == Action("peg", 2) else good_handle(view, action)
"""


def table(player):
    player.tap("Menu")
    player.tap("Scores")
    return player.text


def test_a_win_comes_before_any_loss_and_a_loss_is_marked(tmp_path):
    plugin = write_plugin(tmp_path, QUITTER)
    for presses in ([1, 1, 1], [2]):
        with Player(plugin, data=tmp_path) as player:
            player.press(*presses)
    with Player(plugin, data=tmp_path) as player:
        table(player)
        for period in ("Today", "This week", "All time"):
            player.tap(period)
            assert player.text.count("lost") == 1
            assert player.text.index("3 points") < player.text.index("lost") < player.text.index("9 points")
    assert [score["won"] for score in pegbox_json("scores", "--data", tmp_path)] == [True, False]


class Level:
    """A ready-made board, of the owner's or of the plugin's own."""

    def __init__(self, folder, owners):
        self.folder, self.owners = folder, owners

    def open(self, puzzle):
        more = "" if self.owners else f"Counter.presets = (Preset('fish', 'Fish', puzzle={puzzle!r}),)"
        if self.owners:
            (self.folder / "boards/counter").mkdir(parents=True, exist_ok=True)
            (self.folder / "boards/counter/Fish.txt").write_bytes(puzzle.encode())
        flags = [*configured(self.folder, ""), "--preset", "fish"]
        return Player(write_plugin(self.folder, more), data=self.folder, flags=flags)

    def ticks(self):
        with opened(self.folder) as store:
            return store.ticks("counter")


@pytest.fixture(params=["owner's", "plugin's"])
def level(tmp_path, request):
    level = Level(tmp_path, request.param == "owner's")
    with level.open("goal\n=2\n") as player:
        player.press(1, 1)
    with level.open("goal\n=2\n") as player:
        player.press(1)
    return level


def test_a_redrawn_board_starts_afresh_and_loses_nothing(level):
    with level.open("goal=3") as player:
        assert player.moves == [] and "its board has changed" in player.text
        assert "Played 0" in table(player)
    assert level.ticks() == set()
    with level.open("goal=3") as player:
        player.press(1, 1, 1)
        assert "Rank 1" in player.text and "Played 1" in table(player) and "2 points" not in player.text
    exported = pegbox_json("scores", "--data", level.folder)
    assert [(score["board"], score["score"]) for score in exported] == [("fish", 3), ("fish", 2)]
    assert rows(level.folder, "SELECT reason FROM archive") == [("its board has changed",)]
    with level.open("goal\n=2") as player:
        assert "2 points" in table(player) and "3 points" not in player.text
    assert level.ticks() == {"fish"}


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n"])
def test_other_line_ends_are_no_change(level, line_end):
    with level.open(f"goal{line_end}=2") as player:
        assert player.moves == ["up"] and "Played 1" in table(player)
    assert level.ticks() == {"fish"}


@pytest.mark.parametrize(("stored", "played"), [("puzzle", 0), ("NULL", 1)], ids=["format 2", "format 1"])
def test_an_old_score_leaves_its_table_only_if_its_puzzle_was_another(level, stored, played):
    rows(level.folder, "DELETE FROM drawings")
    rows(level.folder, f"UPDATE scores SET puzzle = {stored}")
    with level.open("goal=3") as player:
        assert f"Played {played}" in table(player)
    assert len(level.ticks()) == played
    with level.open("goal=4") as player:
        assert "Played 0" in table(player)


def columns():
    with closing(sqlite3.connect(f"{FORMAT_3.as_uri()}?immutable=1", uri=True)) as db:
        sql = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        return [f"{table}.{column}" for table, column in db.execute(sql)]


JUNK = ["'x'", "NULL", "-1", "0", "9223372036854775807", "1e999", "x'ff00'", f"'{'9' * 5000}'"]


@pytest.mark.parametrize("column", sorted({"tallies.games", "choices.value", *sample(columns(), 6)}))
def test_no_stored_value_stops_play(tmp_path, column):
    name, field = column.split(".")
    for number, junk in enumerate([JUNK[0], JUNK[-1], *sample(JUNK[1:-1], 0)]):
        (folder := tmp_path / str(number)).mkdir()
        shutil.copy(FORMAT_3, folder / "pegbox.db")
        with suppress(sqlite3.Error):
            rows(folder, f"UPDATE OR IGNORE {name} SET {field} = {junk}")
        with Player(data=folder) as player:
            for label in ("Scores", "Next page", "This week", "Back", "Today's puzzle", "Menu", "All games"):
                player.tap(label)
            player.tap("Eptaxia")
            player.tap("Choose board")
            assert "Choose a board" in player.text
        flags = ["--kiosk", *configured(folder, '[kiosk]\npin = "1234"')]
        with Player(data=folder, flags=flags) as player:
            player.press(*["MENU"] * 5, *"1234", "OK")
            for label in ("Usage", "By month", "Back", "Scores"):
                player.tap(label)
            player.wait(200)
            assert "Pegbox" in player.text


@pytest.mark.parametrize(("answers", "helped"), [("", 0), ("Hint('Go up.')", 1)])
def test_only_a_hint_that_is_shown_counts_as_help(tmp_path, answers, helped):
    plugin = write_plugin(tmp_path, f"Counter.hint = lambda self, state: iter([{answers}])")
    with Player(plugin, data=tmp_path) as player:
        player.press("HINT", "HINT")
        assert ("No hint here." in player.text) != helped
        player.press(1, 1, 1)
    [score] = pegbox_json("scores", "--data", tmp_path)
    assert score["assisted"] == score["hints"] == helped
