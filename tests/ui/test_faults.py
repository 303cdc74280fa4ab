"""A plugin's bug in play costs that game's turn, and nothing else."""

import os

import pytest

from pegbox.core import guard
from pegbox.devices.inputs import Press
from pegbox.testing import Player
from tests.support.counter import write_plugin
from tests.support.screen import key, lights, loop, send
from tests.support.systems import windows_lacks

ON_SECOND_MOVE = {
    "apply raises": "Counter.apply = lambda self, s, m: 1 / 0 if s[0] else good_apply(self, s, m)",
    "apply exits": "Counter.apply = lambda self, s, m: sys.exit(3) if s[0] else good_apply(self, s, m)",
    "apply returns None": "Counter.apply = lambda self, s, m: None if s[0] else good_apply(self, s, m)",
    "apply sleeps": "Counter.apply = lambda self, s, m: time.sleep(99) if s[0] else good_apply(self, s, m)",
    "apply spins, catching Exception": """
        def apply(self, state, move):
            while state[0]:
                try:
                    time.sleep(0.01)
                except Exception:
                    pass
            return good_apply(self, state, move)
        Counter.apply = apply
    """,
    "status is text": "Counter.status = lambda self, s: 'two' if s[0] == 2 else Status('')",
    "no such phase": "Counter.status = lambda _, s: Status('', phase=('playing', 'done')[s[0] // 2])",
    "score is too large": "Counter.status = lambda self, s: Status('', score=10**30 * (s[0] == 2))",
    "the handler returns text": "def handle(view, action): return 'up' if view.state[0] else Step(move='up')",
    "the painter raises": "def paint(canvas, view): view.state[0] < 2 or view.preview or 1 / 0",
    "the painter refuses": """
        def paint(canvas, view):
            if view.state[0] == 2 and not view.preview:
                raise Illegal("no")
    """,
    "a target has no Action": "def paint(canvas, view): view.state[0] < 2 or canvas.target(canvas.area, [])",
}


@pytest.mark.parametrize("fault", ON_SECOND_MOVE.values(), ids=ON_SECOND_MOVE)
def test_the_player_gets_a_card_and_the_last_good_save_stays(tmp_path, fault, caplog, monkeypatch):
    if "time.sleep" in fault:
        windows_lacks("the interval timer that stops a slow plugin")
    monkeypatch.setattr(guard, "TIME_LIMIT", 1.0)
    with Player(write_plugin(tmp_path, fault), strict=False) as player:
        player.press(1, 1)
        assert "Counter had a problem" in player.text and lights(player) == ("IDLE", "", "")
        assert "Traceback" in caplog.text
        player.press("OK", "OK")
        assert player.moves == ["up"]
        player.tap("Menu")
        player.tap("All games")
        player.tap("Mastermind")
        assert player.status.phase == "playing"


@pytest.mark.parametrize(
    "fault",
    [
        "Counter.hint = lambda self, state: (1 / 0 for _ in [0])",
        "Counter.hint = lambda self, state: Hint('not a generator')",
        "Counter.hint = lambda self, state: iter(['text'])",
        "Counter.hint = lambda self, state: iter(lambda: None, 0)",
    ],
)
def test_a_faulty_hint(tmp_path, fault, monkeypatch):
    monkeypatch.setattr(guard, "TOTAL_SECONDS", 0.2)
    with Player(write_plugin(tmp_path, fault), strict=False) as player:
        player.press(1, "HINT")
        assert "Counter had a problem" in player.text


def test_a_fault_fails_an_authors_test(tmp_path):
    with (
        Player(write_plugin(tmp_path, "Counter.apply = lambda *_: 1 / 0")) as player,
        pytest.raises(AssertionError, match=r"ZeroDivisionError.*pegbox_counter.py, line"),
    ):
        player.press(1)


def test_the_canvas_takes_pygames_own_forms(tmp_path):
    more = """
        import pygame
        def paint(canvas, view):
            canvas.box((0.5, 60, 900, 900), pygame.Color("red"))
            canvas.disc([400, 240], 9.5, [0, 255, 0])
            canvas.line((9, 99), (99.5, 99), "blue", width=6.5)
            canvas.text(pygame.FRect(0, 300, 99, 40), 1234, colour=(1, 2, 3, 4), align="center")
    """
    with Player(write_plugin(tmp_path, more)) as player:
        colours = [player.picture().get_at(point)[:3] for point in ((700, 200), (400, 240), (50, 99))]
        assert colours == [(255, 0, 0), (0, 255, 0), (0, 0, 255)] and "1234" in player.text


def test_a_game_that_cannot_start(tmp_path):
    with Player(write_plugin(tmp_path, "Counter.generate = lambda *_: 1 / 0"), strict=False) as player:
        assert "Counter had a problem" in player.text and "saved" not in player.text


def test_a_save_that_cannot_be_painted_fails_once(tmp_path):
    with Player(write_plugin(tmp_path), data=tmp_path) as player:
        player.press(1)
    broken = write_plugin(tmp_path, "def paint(canvas, view): view.state[0] != 1 or 1 / 0")
    with Player(broken, data=tmp_path, strict=False) as player:
        assert "had a problem" in player.text and "put away" in player.text
    with Player(broken, data=tmp_path) as player:
        assert (player.status.phase, player.moves) == ("playing", [])


def test_a_card_that_cannot_be_painted_is_logged_once_and_its_game_plays(tmp_path, caplog):
    plugin = write_plugin(tmp_path, "def paint(canvas, view): view.preview and 1 / 0")
    with Player(flags=["--plugin", str(plugin)]) as player:
        player.press("RIGHT", "RIGHT", "RIGHT", "OK", 1)
        assert player.moves == ["up"]
    assert caplog.text.count("cannot be previewed") == 1


def test_an_unavailable_game_has_a_card_that_says_why(tmp_path):
    with Player(flags=["--plugin", str(write_plugin(tmp_path, "import missing_thing"))]) as player:
        player.tap("Unavailable")
        assert "No module named 'missing_thing'" in player.text


def test_a_game_cannot_cover_the_menu_button(tmp_path):
    greedy = "def paint(canvas, view): canvas.target(Rect(0, 0, 999, 999), Action('peg', 1))"
    with Player(write_plugin(tmp_path, greedy)) as player:
        player.tap((40, 30))
        assert "Resume" in player.text


def test_a_slow_hint_is_stepped_between_presses_and_dropped_on_a_move(tmp_path):
    with Player(write_plugin(tmp_path, "Counter.hint = lambda self, state: iter(lambda: None, 0)")) as player:
        loop(player).take(Press("HINT"))
        assert "Thinking" in player.text
        player.press(1)
        assert player.moves == ["up"] and "Count 1" in player.text


def test_the_cause_of_the_assertion_is_the_plugins_own_exception(tmp_path):
    with Player(write_plugin(tmp_path, "Counter.apply = lambda *_: {}['own']")) as player:
        with pytest.raises(AssertionError) as failure:
            player.press(1)
        assert repr(failure.value.__cause__) == "KeyError('own')"


WRECKERS = {
    "a PixelArray in a local": ("paint", "held = pygame.PixelArray(canvas.surface); 1 / 0"),
    "a PixelArray in a global": ("paint", "sys.held = pygame.PixelArray(canvas.surface); 1 / 0"),
    "a lock that is never let go": ("paint", "canvas.surface.lock()"),
    "pygame.quit in the painter": ("paint", "pygame.quit(); sys.exit()"),
    "pygame.quit in the handler": ("handle", "pygame.quit(); sys.exit()"),
}
ON_THE_SECOND_MOVE = {
    "paint": "def paint(canvas, view):\n if view.state[0] == 2 and not view.preview: {}",
    "handle": "def handle(view, action):\n if view.state[0]: {}\n return Step(move='up')",
}


@pytest.mark.parametrize(("part", "wrecker"), WRECKERS.values(), ids=WRECKERS)
def test_a_plugin_that_wrecks_the_display_gets_a_card(tmp_path, part, wrecker):
    more = "import pygame\n" + ON_THE_SECOND_MOVE[part].format(wrecker)
    with Player(write_plugin(tmp_path, more), strict=False) as player:
        player.press(1, 1)
        assert "Counter had a problem" in player.text
        assert player.picture().get_at((400, 120)) != player.picture().get_at((5, 120))
        send(player, key("return"), key("1"))
        assert "Mastermind" in player.text and player.status.phase == "playing"


@pytest.mark.parametrize("repaint", [1, 2, 3])
def test_a_painter_may_fail_on_any_repaint_after_a_win(tmp_path, repaint):
    more = f"""
        wins = []
        def paint(canvas, view):
            wins.extend([1] * (view.state[0] == 3))
            assert len(wins) != {repaint}
    """
    with Player(write_plugin(tmp_path, more), strict=False) as player:
        player.press(1, 1, 1)
        assert "Counter had a problem" in player.text


@pytest.mark.parametrize("remembered", [False, True])
def test_a_board_that_cannot_be_painted_is_not_the_one_that_play_opens(tmp_path, remembered):
    boards = "Counter.presets = (Preset('a', 'A', puzzle='goal=3'), Preset('b', 'B', puzzle='goal=4'))\n"
    broken = boards + "def paint(canvas, view): view.preview or 1 / (view.state[1] - 4)"
    with Player(
        write_plugin(tmp_path, boards if remembered else broken), data=tmp_path, strict=False
    ) as player:
        player.tap("Choose board")
        player.tap("B")
    with Player(write_plugin(tmp_path, broken), data=tmp_path, strict=False) as player:
        assert ("had a problem" in player.text) == remembered
    with Player(write_plugin(tmp_path, broken), data=tmp_path) as player:
        assert player.puzzle == "goal=3"


def test_a_file_whose_name_is_not_utf_8_survives_a_kiosks_reset(tmp_path):
    windows_lacks("file names made of bytes")
    plugin = write_plugin(tmp_path, name=os.fsdecode(b"caf\xe9"))
    with Player(plugin, flags=["--kiosk"]) as player:
        player.press(1)
        player.wait(200)
        assert "Touch to play" in player.text


def test_a_notice_raised_while_painting_is_seen(tmp_path):
    with Player(write_plugin(tmp_path), data=tmp_path) as player:
        player.press(1)
    broken = write_plugin(tmp_path, "def paint(canvas, view): view.preview or view.state[0] != 1 or 1 / 0")
    with Player(flags=["--plugin", broken], data=tmp_path, strict=False) as player:
        player.tap("Counter")
        assert "put away" in player.text
        player.press("OK")
        assert "put away" not in player.text
