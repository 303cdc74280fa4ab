"""The real process: killed, doubled, deaf and under systemd."""

import json
import signal
import sqlite3
import time
from contextlib import closing
from random import Random

import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.effort import FULL
from tests.support.notify import Listener
from tests.support.process import Pegbox
from tests.support.screen import SECRET, frame
from tests.support.tours import full_tour, jumps
from tests.support.wire import PATIENCE, Wire, wait_until

KILLS, MOST_PRESSES = (100, None) if FULL else (25, 15)  # a quick run cuts each game short, to reach both


def saved(box, game):
    with closing(sqlite3.connect(box.data / "pegbox.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        [(play,)] = db.execute("SELECT play FROM saves WHERE game = ?", (game,))
    play = json.loads(play)
    return play["moves"], play["draft"].split(" ")[0].replace(".", "")


def mastermind_script():
    pegs = "".join(Random(1).choices("12345", k=4 * 11))
    presses = [press for row in range(11) for press in (*pegs[4 * row :][:4], "OK")]
    states = [([pegs[4 * r :][:4] for r in range(n // 5)], pegs[n // 5 * 4 :][: n % 5]) for n in range(56)]
    return "mastermind", "secret=6666 rows=12", presses, states


def eptaxia_script():
    tour = full_tour("cols=8 rows=8")[:-1]
    return "eptaxia", "cols=8 rows=8", ["OK", *jumps(tour)], [(list(tour[:n]), "") for n in range(64)]


def test_every_acknowledged_press_survives_many_kills(tmp_path):
    rng, kills, cut_short = Random(3), 0, 0
    while kills < KILLS:
        (folder := tmp_path / str(kills)).mkdir()  # in the last round's, --puzzle would resume its save
        for game, puzzle, script, states in (mastermind_script(), eptaxia_script()):
            done, flags, presses = 0, ("--puzzle", puzzle), script[:MOST_PRESSES]
            while done < len(presses) and kills < KILLS:
                with Pegbox(folder, "play", game, *flags) as box:
                    burst = presses[done:][: rng.randint(1, 8)]
                    box.press(*burst)
                    heard = rng.randrange(len(burst))
                    for _ in range(heard):
                        box.next_show()
                    time.sleep(rng.uniform(0, 0.004))
                    box.kill()
                    while box.wire.show(0):
                        heard += 1
                # The next process plays on from here, so it must have resumed exactly this state.
                reached = states.index(saved(box, game))
                assert done + heard <= reached <= done + len(burst)
                cut_short += reached < done + len(burst)
                done, flags, kills = reached, (), kills + 1
    assert cut_short, "no kill landed in the middle of play"


def test_a_second_copy_is_refused_and_commands_work_beside_the_first(tmp_path):
    with Pegbox(tmp_path, "play", "mastermind", "--puzzle", SECRET) as box:
        box.play(*"3632", "OK")
        data = ("--data", box.data)
        second = pegbox("play", "eptaxia", *data)
        assert second.returncode == 2 and "already running" in second.stderr and "--data" in second.stderr
        assert [pegbox(command, *data).returncode for command in ("list", "usage", "scores")] == [0] * 3
        assert pegbox("scores", "--clear", *data).stdout.startswith("Removed 1 score.\n")
        box.kill()
    with Player("eptaxia", data=box.data), pytest.raises(ValueError, match="already running"):
        Player("mastermind", data=box.data)


def test_systemd_hears_ready_and_then_the_watchdog_and_sigterm_saves(tmp_path, monkeypatch):
    with Listener() as systemd:
        monkeypatch.setenv("NOTIFY_SOCKET", systemd.address)
        monkeypatch.setenv("WATCHDOG_USEC", "100000")
        with Pegbox(tmp_path, "play", "eptaxia") as box:
            assert [systemd.next() for _ in range(4)] == ["READY=1", *["WATCHDOG=1"] * 3]
            box.play("OK", "1")
            assert box.terminate() == 0
    assert saved(box, "eptaxia") == (["a1", "b3"], "")


def test_a_missing_socket_passes_in_silence_and_a_missing_sound_card_is_told_once(tmp_path, monkeypatch):
    (tmp_path / "no-cards.conf").touch()
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "no-cards.conf"))
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
    monkeypatch.setenv("WATCHDOG_USEC", "soon")
    with Pegbox(tmp_path, "play", "mastermind", "--puzzle", SECRET) as box:
        assert box.play(*"3632", "OK") == "WON - BBBB"
        box.process.send_signal(signal.SIGINT)
        assert box.process.wait(PATIENCE) == 0
    [warning] = [line for line in box.log.splitlines() if "panel" not in line.lower()]
    assert "[sound] device" in warning


def test_a_kiosk_waits_for_its_screen_and_still_obeys_sigterm(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")  # with no DISPLAY
    with Listener() as systemd:
        monkeypatch.setenv("NOTIFY_SOCKET", systemd.address)
        with Pegbox(tmp_path, "--kiosk", plugged=False) as box:
            assert all(systemd.next().startswith("EXTEND_TIMEOUT_USEC=") for _ in range(3))
            assert box.terminate() == 0
    assert box.log.count("Waiting for a screen") == 1


def test_touch_plays_on_while_the_panel_is_away_and_the_indicator_shows_it(tmp_path):
    wire = Wire(tmp_path / "panel")
    with Player("mastermind", puzzle=SECRET, flags=["--panel", str(wire.link)]) as player:

        def indicator(connected):
            wait_until(lambda: player.wait(0) or frame(player).panel is connected)
            return pygame.image.tobytes(player.picture().subsurface(0, 0, 800, 56), "RGB")

        away = indicator(False)
        with wire:
            assert indicator(True) != away
            wire.send(b"PEG HELLO 1 test\nPEG PRESS 3\nPEG PRESS 6\n")
            wait_until(lambda: player.wait(0) or player.draft.startswith("36"))
        assert indicator(False) == away
        for peg in (3, 2):
            player.tap(Action("peg", peg))
        player.tap("Score")
        with wire:
            assert wire.show() == "WON - BBBB"


def test_a_hint_that_is_still_thinking_keeps_its_place_in_a_burst(tmp_path):
    presses = [*"11111", "OK", "HINT", "HINT", *"22222", "OK"]
    with Pegbox(tmp_path, "play", "mastermind", "--puzzle", "secret=36321 colours=8") as box:
        box.press(*presses)
        for _ in presses:
            box.next_show()
    hint = pegbox_json("replay", "mastermind", "--puzzle", "secret=36321 colours=8", "11111", "--hint")[
        "hint"
    ]
    assert saved(box, "mastermind") == (["11111", hint["move"], "22222"], "")


def test_a_double_press_does_not_dismiss_a_result_that_was_slow_to_save(tmp_path):
    with Pegbox(tmp_path, "play", "mastermind", "--puzzle", "secret=12 rows=1") as box:
        box.play("1", "1")
        with closing(sqlite3.connect(box.data / "pegbox.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            box.press("OK", "OK")
            time.sleep(0.9)
        assert [box.next_show(), box.next_show()] == ["LOST - B"] * 2
