"""Every check has a plugin that trips it, and it alone."""

import pytest

from pegbox.checks import CHECKS
from pegbox.testing import check
from tests.support.command import pegbox
from tests.support.counter import write_plugin

BROKEN = [
    ("hooks", "pegbox_input", "del pegbox_input"),
    (
        "fault",
        "ZeroDivisionError",
        "def paint(canvas, view): good_paint(canvas, view), 1 / (canvas.area.h < 1000)",
    ),
    (
        "fault",
        "ZeroDivisionError",
        "def paint(canvas, view): good_paint(canvas, view), 1 / (not view.preview)",
    ),
    ("fault", "own board", "Counter.presets = (Preset('a', 'A'), Preset('b', 'B', puzzle='goal=0'))"),
    ("seed", "rng", "Counter.generate = lambda *_: 'goal=3' + ' ' * random.randrange(999)"),
    ("junk", "start accepted", "Counter.start = lambda self, puzzle: (0, 3)"),
    ("junk", "ValueError", "Counter.start = lambda self, puzzle: (0, int(puzzle[5:]))"),
    ("junk", "KeyError", "Counter.apply = lambda self, s, move: (s[0] + {'up': 1}[move], s[1])"),
    ("demo", "not 'won'", "Counter.demo = Demo('goal=3', ('up',))"),
    ("demo", "move 2 ('down')", "Counter.demo = Demo('goal=3', ('up', 'down'))"),
    (
        "mutation",
        "new state",
        """
        def apply(self, state, move):
            state[:] = good_apply(self, state, move)
            return state
        start = Counter.start
        Counter.start, Counter.apply = lambda self, puzzle: list(start(self, puzzle)), apply
        """,
    ),
    ("replay", "randomness", "Counter.apply = lambda self, s, m: (*good_apply(self, s, m), random.random())"),
    (
        "lamps",
        "at most eight",
        "Counter.status = lambda _, s: Status('', phase='won' if s[0] >= s[1] else 'playing', lamps='RGB')",
    ),
    ("hints", "hinted move", "Counter.hint = lambda self, state: iter([Hint('Go', move='down')])"),
    ("hints", "rewinds 9", "Counter.hint = lambda self, state: iter([Hint('Back', rewind=9)])"),
    ("hints", "without yielding", "Counter.hint = lambda self, state: (time.sleep(0.15) for _ in [0])"),
    (
        "text",
        "cut off",
        "def paint(c, view): good_paint(c, view), c.text(c.area.scale_by(0.02), 'Too many words')",
    ),
    (
        "text",
        "cut off",
        "def paint(c, view): good_paint(c, view), c.text(Rect(0, 0, 200, 40), 'Above the area')",
    ),
    ("targets", "outside", "def paint(c, view): c.target(Rect(100, 100, 400, 300), Action('peg', 1))"),
    ("targets", "overlaps", "def paint(c, view): good_paint(c, view), c.target(c.area, Action('back'))"),
    ("size", "canvas.unit", "def paint(c, view): c.target(c.area.scale_by(0.05), Action('peg', 1))"),
    (
        "buttons",
        "no panel button reaches",
        """
        def paint(canvas, view): canvas.target(canvas.area, Action("up"), live=False)
        def handle(view, action): return Step(move="up") if action.kind == "up" else None
        """,
    ),
    ("buttons", "no button does anything", "def handle(view, action): return Step()"),
    ("buttons", "ignores", "def paint(canvas, view): canvas.target(canvas.area, Action('typo'))"),
    ("spelling", "not hint", "Counter.hints = lambda self, state: iter([])"),
    ("fault", "not return it", "def hint(self, state): return (yield) or Hint('Up')\nCounter.hint = hint"),
    ("fault", "1 to 10", "def paint(canvas, view): canvas.target(canvas.area, Action('peg', 15))"),
    (
        "fault",
        "own board",
        "Counter.options = (Option('goal', 'Goal', low=1, high=10, default=3),)\n"
        "Counter.generate = lambda self, options, rng: f\"goal={options['goal']}\"",
    ),
]


@pytest.mark.parametrize("game", ["mastermind", "eptaxia", "codemaker"])
def test_the_bundled_games_pass(game):
    assert check(game) == []


def test_a_sound_plugin_passes_with_a_plain_class_for_a_state_and_a_keyboard_shortcut(tmp_path):
    more = """
        class Box:
            def __init__(self, pair): self.pair = pair
            def __getitem__(self, index): return self.pair[index]
        Counter.apply = lambda self, state, move: Box(good_apply(self, state, move))
        def handle(view, action): return Step(move='up') if action.index in (1, 10) else None
    """
    assert check(write_plugin(tmp_path, more)) == []


@pytest.mark.parametrize(
    ("name", "words", "fault"), BROKEN, ids=[f"{name}: {words}" for name, words, _ in BROKEN]
)
def test_a_broken_plugin_trips_its_check(tmp_path, name, words, fault):
    [problem] = check(write_plugin(tmp_path, fault))
    assert problem.startswith(f"{name}: ") and words in problem


def test_every_check_has_a_broken_plugin():
    assert {name for name, _, _ in BROKEN} == {*CHECKS, "hooks", "fault"}


def test_the_command_exits_1_on_a_problem(tmp_path):
    assert pegbox("check", "counter", "--plugin", write_plugin(tmp_path)).returncode == 0
    done = pegbox("check", "counter", "--plugin", write_plugin(tmp_path, "raise SystemExit"))
    assert done.returncode == 1 and "hooks: loading raised SystemExit" in done.stdout
