"""Add-ons, and what they are told."""

from textwrap import dedent

from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.process import Pegbox
from tests.support.screen import SECRET
from tests.support.wire import wait_until

NOTE = """
with open(__file__ + ".log", "a") as log:
    print(event.kind, event.game, event.board, event.score, event.assisted, file=log)
"""


def add_on(folder, name, body=NOTE):
    path = folder / f"pegbox_{name}.py"
    lines = "".join(f"    {line}\n" for line in dedent(body).splitlines())
    path.write_text(
        f"import sqlite3, sys, time\nfrom pegbox import *\n@hookimpl\ndef pegbox_event(event):\n{lines}"
    )
    return ["--plugin", path]


def heard(folder, name="notes"):
    log = folder / f"pegbox_{name}.py.log"
    return log.read_text().splitlines() if log.exists() else []


def test_an_add_on_has_no_card_and_cannot_be_played(tmp_path):
    flags = add_on(tmp_path, "notes")
    assert [(row["id"], row["kind"]) for row in pegbox_json("list", *flags)][2:] == [
        ("codemaker", "game"),
        ("notes", "add-on"),
    ]
    assert "add-on" in pegbox("play", flags[1]).stderr
    with Player(flags=flags) as player:
        assert "notes" not in player.text


def test_starts_results_and_resets_are_told_but_demos_and_replays_are_not(tmp_path):
    flags = add_on(tmp_path, "notes")
    with Player("mastermind", puzzle=f"{SECRET} rows=2", flags=[*flags, "--kiosk"]) as player:
        player.press(1, 1, 1, 1)
        assert heard(tmp_path) == []
        player.press("OK", *"3632", "OK")
        player.wait(1)
        player.press("OK", "BACK", *"1111", "OK", *"2222", "OK")
        for _ in range(200):
            player.wait(1)
    pegbox("replay", "mastermind", "--puzzle", SECRET, "3632", *flags)
    assert heard(tmp_path) == [
        *("started mastermind custom 0 True", "won mastermind custom 1 True"),
        *("started mastermind custom 0 True", "lost mastermind custom 0 True"),
        "idle   0 False",
    ]


def test_a_resumed_or_undone_game_does_not_start_again(tmp_path):
    for presses in (["OK", "BACK", "RIGHT", "OK"], [1]):
        with Player("eptaxia", data=tmp_path, flags=add_on(tmp_path, "notes")) as player:
            player.press(*presses)
    assert heard(tmp_path) == ["started eptaxia 7x7 0 False"]


def test_a_win_is_stored_before_it_is_told(tmp_path):
    body = f"""
        db = sqlite3.connect({str(tmp_path / "pegbox.db")!r})
        scores = db.execute("SELECT count(*) FROM scores").fetchone()
        print(event.kind, *scores, file=open(__file__ + ".log", "a"), flush=True)
    """
    with Player("mastermind", puzzle=SECRET, data=tmp_path, flags=add_on(tmp_path, "notes", body)) as player:
        player.press(*"3632", "OK")
    assert heard(tmp_path)[-1] == "won 1"


def test_listeners_that_fail_or_hang_cost_the_player_and_the_others_nothing(tmp_path):
    bodies = {"raises": "1 / 0", "exits": "sys.exit()", "hangs": "time.sleep(999)", "notes": NOTE}
    flags = [word for name, body in bodies.items() for word in add_on(tmp_path, name, body)]
    with Pegbox(tmp_path, "play", "mastermind", "--puzzle", SECRET, *flags) as box:
        assert box.play(*"1111", "OK", *"3632", "OK") == "WON - BBBB"
        wait_until(
            lambda: len(heard(tmp_path)) == 2 and "ZeroDivisionError" in box.log and "SystemExit" in box.log
        )
        assert box.terminate() == 0
