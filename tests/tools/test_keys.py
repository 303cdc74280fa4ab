"""`pegbox keys`."""

import re
import signal

import pygame
import pytest

from pegbox.cli import main
from pegbox.config.reader import load
from pegbox.tools import keys


@pytest.fixture
def printed(monkeypatch, capsys, tmp_path):
    def run(*events, config=""):
        script = [*events, (pygame.KEYDOWN, {"key": pygame.K_q, "mod": pygame.KMOD_LCTRL})]
        monkeypatch.setattr(keys.Waiter, "wait", lambda *_: pygame.event.post(pygame.Event(*script.pop(0))))
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        (tmp_path / "config.toml").write_text(config)
        assert main(["keys", "--config", str(tmp_path / "config.toml")]) == 0
        return capsys.readouterr().out.splitlines()[1:]

    return run


def test_each_press_is_named_with_what_it_does(printed):
    assert printed(
        (pygame.KEYDOWN, {"key": pygame.K_LCTRL, "mod": pygame.KMOD_LCTRL}),
        (pygame.KEYDOWN, {"key": pygame.K_x}),
        (pygame.KEYDOWN, {"key": ord("é")}),
        (pygame.JOYBUTTONDOWN, {"button": 5}),
        (pygame.JOYHATMOTION, {"value": (0, 1)}),
        config='[keys]\n"left ctrl" = "OK"\n"no such key" = "UP"',
    ) == [
        '[keys] "left ctrl" presses OK',
        '[keys] "x" does nothing',
        "A key that [keys] has no name for does nothing",
        "[gamepad] 5 presses 2",
        "A stick or d-pad presses UP",
    ]


def test_a_press_shows_on_the_screen(printed):
    printed()
    before = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
    printed((pygame.JOYBUTTONDOWN, {"button": 5}))
    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") != before


def test_every_name_that_is_printed_can_be_pasted_into_the_config(printed, tmp_path):
    codes = sorted({code for name, code in vars(pygame).items() if name.startswith("K_")})
    lines = printed(*((pygame.KEYDOWN, {"key": code}) for code in codes))
    names = {found[1] for line in lines if (found := re.match(r"\[keys\] (.+) (presses|does) ", line))}
    (tmp_path / "all.toml").write_text("[keys]\n" + "".join(f'{name} = "OK"\n' for name in names))
    settings, problems = load(tmp_path / "all.toml", required=True)
    assert problems == []
    assert len(settings.keys) == len(names) > 100
