"""Where one visit ends and the next begins, and what the usage makes of it."""

import csv
import io

import pygame
import pytest

from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.kiosk import kiosk
from tests.support.screen import configured, running, screen_name, secret_of, send


def usage(folder, *flags):
    return pegbox_json("usage", "--data", folder / "data", *flags)[0]


def test_finished_gives_the_next_visitor_a_visit_and_a_language_of_their_own(tmp_path):
    with kiosk(tmp_path, '[display]\nlanguages = ["en", "fr"]') as player:
        for _ in range(3):
            assert "Scores" in player.text and "Play" in player.text
            player.tap("Français")
            player.press(1)
            player.press(*secret_of(player), "OK")
            player.wait(1)
            player.tap("Finished")
    assert usage(tmp_path)["visits"] == 3


@pytest.mark.parametrize(
    ("answer", "goes_on"),
    [
        (["Keep playing"], True),
        (["OK"], True),
        (["BACK"], True),
        (["LEFT", "LEFT", "OK"], True),
        (["Start afresh"], False),
        (["LEFT", "OK"], False),
    ],
)
def test_the_wait_before_either_answer_is_no_play(tmp_path, answer, goes_on):
    with kiosk(tmp_path, idle=90) as player:
        player.press(1, *"1111", "OK")
        player.wait(95)
        for step in answer:
            assert "Still playing?" in player.text
            player.wait(5)
            player.press(step) if step.isupper() else player.tap(step)
        assert (screen_name(player), player.moves) == (
            ("GameScreen", ["1111"]) if goes_on else ("Launcher", [])
        )
        assert "Continue" not in player.text
        player.press(*[1] * (not goes_on), *"2222", "OK")
    assert usage(tmp_path)["visits"] == (1 if goes_on else 2) and 0.5 < usage(tmp_path)["seconds"] < 3


def test_usage_by_day_and_month_can_be_summed_and_opened_in_excel(tmp_path):
    with kiosk(tmp_path) as player:
        for _ in range(2):
            player.press(1, *"1111", "OK", "MENU")
            player.tap("All games")
            player.press(2, "OK")
            player.wait(86400 * 40)
            player.press("OK")
    data, output = ("--data", tmp_path / "data"), tmp_path / "usage.csv"
    for period, length in (("day", 10), ("month", 7)):
        printed = pegbox("usage", "--csv", "--by", period, *data).stdout
        rows = [
            (len(row["date"]), row["visits"], row["started"]) for row in csv.DictReader(io.StringIO(printed))
        ]
        assert rows == [(length, "1", "2")] * 2
        assert pegbox("usage", "--csv", "--by", period, "--output", output, *data).stdout == ""
        assert output.read_bytes() == printed.encode("utf-8-sig")
    for flags in (["--output", output], ["--csv", "--output", tmp_path / "data" / "pegbox.db"]):
        assert pegbox("scores", *flags, *data).returncode == 2
    assert usage(tmp_path, "--by", "month")["started"] == 2


def test_a_preview_is_the_exhibit_in_a_window_that_closes_and_it_keeps_nothing(tmp_path, light):
    light.mkdir(parents=True)
    (light / "max_brightness").write_text("255")
    config = '[display]\nrotate = 90\n[kiosk]\ngames = ["mastermind"]\nidle_seconds = 30'
    with Player(data=tmp_path / "data", flags=["--preview", *configured(tmp_path, config)]) as player:
        assert "Eptaxia" not in player.text and "Quit" not in player.text
        assert pygame.mouse.get_visible() and player.picture().get_size() == (480, 800)
        player.press(1)
        player.press(*secret_of(player), "OK")
        player.wait(45)
        assert screen_name(player) == "Attract"
        send(player, (pygame.QUIT, {}))
        assert not running(player)
    assert not (tmp_path / "data").exists() and not (light / "brightness").exists()
