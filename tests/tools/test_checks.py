"""Every check has a plugin that trips it, and it alone."""

import pytest

from pegbox.cli import main
from pegbox.core import guard
from pegbox.testing import check
from pegbox.tools.check import CHECKS
from pegbox.tools.checks import seeds
from tests.support.command import pegbox
from tests.support.counter import write_plugin
from tests.support.tone import write_tone

SIZED = """
Counter.options = (
    Option("size", "Size", low=3, high=7, default=4), Option("wrap", "Wrap", low=0, high=1, default=0)
)
"""
# A game with a second move, "two", and two targets, each of which plays "up".
TWO_MOVES = """
Counter.apply = lambda self, s, move: (s[0] + 9, s[1]) if move == "two" else good_apply(self, s, move)
def paint(canvas, view):
    left, right = canvas.grid(canvas.area, 2, 1)
    canvas.target(left, Action("left half"), alt=Action("alt"), drag=True)
    canvas.target(right, Action("right half"))
def plain(action):
    return Step(move="up") if action.kind.endswith("half") else None
"""
# Four cells in a row. A stroke across any of them plays "up".
CELLS = """
def paint(canvas, view):
    for n, cell in enumerate(canvas.grid(canvas.area, 4, 1)):
        canvas.target(cell, Action("cell", n), stroke=True, alt=Action("rub", n))
def plain(action):
    return Step(move="up") if action.kind == "cell" else None
def handle(view, action): return plain(action)
cells = paint
"""
REWIND = """
def paint(c, view):
    good_paint(c, view)
    corner, moves = (c.area.topleft, (c.unit, c.unit)), view.state[0]
    c.target(corner, Action("again"), live=bool(moves), rewind=moves)
"""
BROKEN = [
    ("hooks", "undoable must be bool, not tuple. Is there a stray comma", "Counter.undoable = False,"),
    ("hooks", "scored must be bool, not str", "Counter.scored = 'no'"),
    ("hooks", "traits must be Traits, not dict", "Counter.traits = {'arrows': True}"),
    ("hooks", "Traits.arrows must be bool", "Counter.traits = Traits(arrows='no')"),
    ("hooks", "Preset.scored must be bool", "Counter.presets = (Preset('a', 'A', scored=None),)"),
    ("fault", "Step.sound must be str or PathLike", "def handle(view, action): return Step(sound=7)"),
    ("fault", "'playing' or 'won' or 'lost'", "Counter.status = lambda *_: Status('', phase='over')"),
    ("spelling", "triats but not traits", "Counter.triats = Traits(arrows=True)"),
    ("spelling", "Undoable but not undoable", "Counter.Undoable = False"),
    ("spelling", "trait but", "Counter.trait = Traits()\nclass Counter(Counter): pass"),
    (
        "start",
        "already won",
        "Counter.start = lambda self, p, start=Counter.start: (p == 'goal=1', start(self, p)[1])\n"
        "Counter.generate = lambda self, options, rng: f'goal={rng.randint(1, 9)}'",
    ),
    *(
        (
            "fault",
            f"{tenth / 10 * seconds:g} s into canvas.progress",
            f"def paint(c, view): good_paint(c, view), 1 / (round(c.progress({seconds}) * 10) - {tenth})",
        )
        for seconds, tenth in ((0.05, 3), (0.4, 9), (4, 6))
    ),
    ("fault", "light theme", "def paint(c, view): good_paint(c, view), 1 / (c.theme.back[0] < 128)"),
    ("fault", "contrast theme", "def paint(c, view): good_paint(c, view), 1 / c.theme.back[0]"),
    ("fault", "with a trail of", CELLS + "def paint(c, view): cells(c, view), 1 / (len(view.trail) < 3)"),
    ("fault", "ZeroDivision", CELLS + "def handle(v, a): return 1 / (len(v.trail) < 3) and plain(a)"),
    (
        "fault",
        "KeyError",
        CELLS + "def handle(v, a): return {}[0] if a.kind == 'rub' and v.trail[1:] else plain(a)",
    ),
    ("fault", "IndexError", CELLS + "def handle(v, a): return plain(a) and plain(v.trail[0])"),
    (
        "buttons",
        "trail is empty",
        CELLS + "def handle(v, a): return plain(a) if v.trail else Step(notes='x' * (a.kind == 'ok'))",
    ),
    ("targets", "not undoable", REWIND + "Counter.undoable = False"),
    ("sounds", "gone.wav", "def handle(view, action): return Step(move='up', sound='gone.wav')"),
    ("sounds", "pegbox_counter.py", "def handle(view, action): return Step(move='up', sound=__file__)"),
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
    ("spelling", "not traits", "Counter.trait = Traits(arrows=True)"),
    ("fault", "not return it", "def hint(self, state): return (yield) or Hint('Up')\nCounter.hint = hint"),
    ("fault", "1 to 10", "def paint(canvas, view): canvas.target(canvas.area, Action('peg', 15))"),
    (
        "fault",
        "own board",
        "Counter.options = (Option('goal', 'Goal', low=1, high=10, default=3),)\n"
        "Counter.generate = lambda self, options, rng: f\"goal={options['goal']}\"",
    ),
    ("fault", "size=6", SIZED + "Counter.generate = lambda _, o, rng: 'goal=3' * (1 // (o['size'] != 6))"),
    (
        "fault",
        "size=5 wrap=1",
        SIZED + "Counter.generate = lambda _, o, rng: [['goal=3'], []][o == dict(size=5, wrap=1)][0]",
    ),
    (
        "fault",
        "KeyError",
        "Counter.traits = Traits(arrows=True)\ngood = handle\n"
        "def handle(view, action): return {}[0] if action.kind == 'left' else good(view, action)",
    ),
    (
        "fault",
        "UnicodeEncodeError",
        "Counter.traits = Traits(letters=True)\n"
        "def handle(view, action): return Step(draft=chr(action.index + 1).encode('ascii').decode())",
    ),
    (
        "fault",
        "ValueError",
        TWO_MOVES + "def handle(v, a): return Step(notes='x') if a.kind == 'alt' else plain(a)\n"
        "two = paint\ndef paint(canvas, view): two(canvas, view), int(view.notes or 0)",
    ),
    (
        "fault",
        "ZeroDivisionError",
        "def paint(canvas, view): good_paint(canvas, view), 1 / (not view.buttons)",
    ),
    (
        "fault",
        "ZeroDivisionError",
        "def paint(canvas, view): good_paint(canvas, view), 1 / (view.focus is None)",
    ),
    ("hooks", "not the id of a preset", "Counter.traits = Traits(ladder=('easy',))"),
    ("hooks", "not the id of a preset", "Counter.traits = Traits(daily='today')"),
    ("traits", "twice", "Counter.presets, Counter.traits = (Preset('a', 'A'),), Traits(ladder=('a', 'a'))"),
    ("traits", "every day", "Counter.presets, Counter.traits = (Preset('a', 'A'),), Traits(daily='a')"),
    ("generate", "without yielding", "Counter.generate = lambda *_: (yield) or time.sleep(0.07) or 'goal=3'"),
    ("seed", "another puzzle", "Counter.generate = lambda _, o, rng: 'goal=' + rng.choice(list({'2', '4'}))"),
    (
        "seed",
        "another state",
        "Counter.apply = lambda self, s, m: (*good_apply(self, s, m), random.Random(hash(m)).random())",
    ),
    (
        "seed",
        "another state",
        """
        Counter.apply = lambda self, s, move: (*good_apply(self, s, move), "".join({"a", "b", "c", "d"}))
        def paint(canvas, view): good_paint(canvas, view), canvas.text(canvas.area, view.state[-1])
        """,
    ),
    (
        "seed",
        "failed in another process",
        """
        Counter.generate = lambda self, options, rng: setattr(self, "dealt", "goal=3") or self.dealt
        Counter.apply = lambda self, state, move: self.dealt and good_apply(self, state, move)
        """,
    ),
    ("text", "U+1F600", "def paint(c, view): c.button(c.area, '\\U0001F600', Action('peg', 1))"),
    ("text", "empty box", "Counter.help = 'Press \\u2b06.'"),
    (
        "buttons",
        "needs a right click",
        TWO_MOVES + "def handle(v, a): return Step(move='two') if a.kind == 'alt' else plain(a)",
    ),
    (
        "buttons",
        "needs a drag",
        TWO_MOVES + "def handle(v, a): return Step(move='two') if v.dragged else plain(a)",
    ),
    (
        "buttons",
        "needs a keyboard",
        TWO_MOVES + "Counter.traits = Traits(letters=True)\n"
        "def handle(v, a): return Step(draft=v.draft + chr(a.index)) if a.kind == 'letter' else plain(a)",
    ),
]


SOUND = {
    "strokes": CELLS,
    "a live target that rewinds, and that the handler never hears of": REWIND,
    "a switch written as a number": "Counter.undoable = 0",
    "a state in an order that does not matter": (
        "Counter.apply = lambda self, s, move: (*good_apply(self, s, move), tuple({'a', 'b', 'c', 'd'}))"
    ),
    "a fair refusal, after a yield": SIZED
    + """
def generate(self, options, rng):
    yield
    if options["size"] == 6:
        raise Illegal("Not six.")
    return "goal=3"
Counter.generate = generate
""",
    "waivers": """
        Counter.traits = Traits(waive=("size", "buttons"))
        def paint(c, view):
            c.target(c.area.scale_by(0.05), Action("peg", 1))
            c.target((c.area.topleft, (1, 1)), Action("mute"))
    """,
    "arrows alone": """
        Counter.traits = Traits(arrows=True)
        def paint(canvas, view): pass
        def handle(view, action): return Step(move="up") if action.kind == "up" else None
    """,
    "notes by right click": TWO_MOVES
    + "def handle(v, a): return Step(notes='x') if a.kind == 'alt' else plain(a)",
    "a right click for two presses": TWO_MOVES.replace("s[0] + 9", "min(s[0] + 2, s[1])")
    + "def handle(v, a): return Step(move='two') if a.kind == 'alt' else plain(a)",
    "a drag for two taps": TWO_MOVES
    + """
def handle(view, action):
    if action.kind == "left half":
        return Step(draft="held")
    return Step(move="two") if action.kind == "right half" and (view.dragged or view.draft) else plain(action)
""",
}


@pytest.fixture(autouse=True)
def one_other_process(monkeypatch, request):
    """Each costs an import of pygame, and only the seed check's own tests need them all."""
    if "seed" not in request.node.name:
        monkeypatch.setattr(seeds, "HASH_SEEDS", (1,))


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_plugin_passes(tmp_path, name):
    assert check(write_plugin(tmp_path, SOUND[name])) == []


def test_an_add_on_passes_and_hears_no_event(tmp_path):
    heard, add_on = tmp_path / "heard", tmp_path / "pegbox_lock.py"
    add_on.write_text(f"import pegbox\n@pegbox.hookimpl\ndef pegbox_event(event): open({str(heard)!r}, 'w')")
    assert check(add_on) == [] and not heard.exists()
    add_on.write_text("import pegbox\n@pegbox.hookimpl\ndef pegbox_event(what): pass")
    [problem] = check(add_on)
    assert problem.startswith("hooks: ")


def test_a_sound_that_was_cut_short_is_named_even_if_only_the_win_plays_it(tmp_path):
    more = """
        Counter.demo = Demo("goal=9", ["up"] * 9)
        def handle(view, action): return Step(move="up", sound="win.wav" if view.state[0] == 8 else None)
    """
    plugin, sound = write_plugin(tmp_path, more), write_tone(tmp_path / "win.wav")
    assert check(plugin) == []
    sound.write_bytes(sound.read_bytes()[:1000])
    [problem] = check(plugin)
    assert problem.startswith(f"sounds: The sound {sound} cannot be played")


def test_a_mistake_in_a_catalogue_is_named_by_file_and_line(tmp_path):
    plugin = write_plugin(tmp_path)
    (tmp_path / "pegbox_counter.fr.po").write_text('\nmsgid "Count {n}"\nmsgstr "Compte {x}"\n')
    [problem] = check(plugin)
    assert problem.startswith("catalogue: ") and "pegbox_counter.fr.po" in problem and "line" in problem


def test_progress_and_what_a_plugin_prints_stay_out_of_the_findings(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("pegbox.tools.check.QUIET_SECONDS", 0)
    more = "def paint(canvas, view): good_paint(canvas, view), print('painted', end='')"
    assert main(["check", str(write_plugin(tmp_path, more))]) == 0
    printed = capsys.readouterr()
    assert printed.out == "counter: all checks pass.\n"
    assert "counter: checking seed" in printed.err and "painted" in printed.err


def test_a_wide_option_is_only_sampled(tmp_path, capsys):
    more = """
        Counter.options = (Option("size", "Size", low=0, high=2**63 - 1, default=4),)
        Counter.generate = lambda self, options, rng: print("dealt") or "goal=3"
    """
    assert check(write_plugin(tmp_path, more)) == []
    assert 32 <= capsys.readouterr().out.count("dealt") < 60


def test_a_generate_that_never_ends_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "TOTAL_SECONDS", 0.05)
    [problem] = check(write_plugin(tmp_path, "Counter.generate = lambda *_: (None for _ in iter(int, 1))"))
    assert problem.startswith("fault: generate was still thinking")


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
    assert {name for name, _, _ in BROKEN} == {*dict(CHECKS), "hooks"}


def test_the_command_exits_1_on_a_problem(tmp_path):
    assert pegbox("check", "counter", "--plugin", write_plugin(tmp_path)).returncode == 0
    done = pegbox("check", "counter", "--plugin", write_plugin(tmp_path, "raise SystemExit"))
    assert done.returncode == 1 and "hooks: loading raised SystemExit" in done.stdout
