import shutil
from pathlib import Path

import pytest

from pegbox.testing import Player
from tests.support.command import pegbox

SAMPLE = Path(__file__).parents[2] / "deploy" / "exhibit"
FLAGS = ["--config", SAMPLE / "config.toml"]
LOGO_HULL = (242, 180, 65)


def has_logo(player):
    corner = player.picture().subsurface(0, 0, 80, 60)
    return any(corner.get_at((x, y))[:3] == LOGO_HULL for x in range(80) for y in range(60))


@pytest.fixture
def always_open(tmp_path):
    config = Path(shutil.copytree(SAMPLE, tmp_path / "exhibit"), "config.toml")
    config.write_text(config.read_text().replace("09:30-17:00", "00:00-24:00"))
    return config


def test_the_sample_has_no_problems():
    done = pegbox("config", *FLAGS)
    assert done.returncode == 0, done.stderr


def test_the_launcher_and_the_attract_loop_carry_the_owners_look_and_words(always_open):
    with Player(flags=["--config", always_open]) as player:
        assert "Harbour Puzzles" in player.text and has_logo(player) and "Codemaker" not in player.text
        player.wait(105)
        assert "Harbour Puzzles" in player.text and has_logo(player) and "come aboard" in player.text


def test_every_visitor_starts_on_the_first_board_and_can_win_the_owners_own():
    with Player(flags=FLAGS) as player:
        for board in ("Fish", "Boat"):
            player.tap("Eptaxia")
            assert "3 x 4" in player.text
            player.tap("Menu")
            player.tap("Choose board")
            offered = [
                line for line in player.text.split("\n") if line in ("Boat", "Fish", "Heart", "Custom")
            ]
            assert offered == ["Fish", "Boat"]
            player.tap(board)
            player.press(*["HINT"] * 2 * (SAMPLE / f"boards/eptaxia/{board}.txt").read_text().count("#"))
            assert player.status.phase == "won"
            player.wait(105)
            player.press("OK")


def test_a_kiosk_with_bad_files_says_so_and_runs_on_the_rest(always_open, caplog):
    always_open.with_name("logo.svg").write_text("not a picture")
    (always_open.parent / "boards/eptaxia/Fish.txt").write_text("###\n###\n###\n")
    with Player("eptaxia", flags=["--config", always_open, "--kiosk", "--preset", "boat"]) as player:
        assert "Staff: please" in player.text and "Fish.txt" in caplog.text and "logo.svg" in caplog.text
        assert player.status.phase == "playing"
