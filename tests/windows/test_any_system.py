"""What the host does for Windows' sake, on every system."""

import os
import subprocess
import sys

import pytest

from pegbox.devices.window import start_video, suited

NOT_UTF_8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}


def printed(*words):
    command = [sys.executable, "-m", "pegbox", *words]
    done = subprocess.run(command, capture_output=True, env=os.environ | NOT_UTF_8)
    return done.stdout.decode(), done.stderr.decode()


def test_output_to_a_pipe_is_utf_8():
    said, _ = printed("replay", "eptaxia", "--puzzle", "cols=5 rows=5", "a1", "--language", "uk")
    assert "?" not in said and any("\u0430" <= letter <= "\u044f" for letter in said)


def test_an_error_to_a_pipe_is_utf_8(tmp_path):
    (tmp_path / "config.toml").write_text('[look]\ntheme = "темна"\n', encoding="utf-8")
    assert "темна" in printed("config", "--config", tmp_path / "config.toml")[1]


def test_windows_is_told_not_to_stretch_the_window(monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    start_video()
    assert os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"


@pytest.mark.parametrize("desktop", [(480, 320), (720, 1280), (1366, 768), (2880, 1800), (5120, 1440)])
def test_the_first_window_fits_the_screen_and_fills_half_of_a_side(desktop):
    shares = [side / whole for side, whole in zip(suited((800, 480), desktop), desktop, strict=True)]
    assert 0.5 <= max(shares) <= 1
