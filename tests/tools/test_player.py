"""What `Player` offers an author beyond presses and taps."""

import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.counter import write_plugin

# Nine cells. The notes say what the handler heard, and the longest trail that the painter has seen.
CELLS = """
    seen = [0]
    def paint(canvas, view):
        seen.append(len(view.trail))
        for n, cell in enumerate(canvas.grid(canvas.area, 3, 3)):
            canvas.target(cell, Action("cell", n), stroke=True, alt=Action("rub", n))
    def handle(view, action):
        return Step(notes=f"{action.kind} {[each.index for each in view.trail]} {max(seen)}")
"""


def add_on(folder, definition):
    (path := folder / "pegbox_lock.py").write_text(f"import pegbox\n@pegbox.hookimpl\n{definition}")
    return ["--plugin", path]


@pytest.mark.parametrize(("alt", "kind"), [(False, "cell"), (True, "rub")])
def test_a_drag_goes_by_way_of_each_place_and_is_painted_as_it_grows(tmp_path, alt, kind):
    with Player(write_plugin(tmp_path, CELLS)) as player:
        assert player.notes == ""
        player.drag(Action("cell", 0), Action("cell", 6), via=[Action("cell", 2), Action("cell", 8)], alt=alt)
        assert player.notes == f"{kind} [0, 1, 2, 5, 8, 7, 6] 7"


def test_a_fault_in_an_add_on_fails_a_strict_test(tmp_path):
    flags = add_on(tmp_path, "def pegbox_event(event): 1 / 0")
    with Player(write_plugin(tmp_path), flags=flags) as player:
        with pytest.raises(AssertionError, match="pegbox_event raised ZeroDivisionError") as raised:
            player.press(1)
        assert isinstance(raised.value.__cause__, ZeroDivisionError)
        player.press(1)
    with Player(write_plugin(tmp_path), flags=flags, strict=False) as player:
        player.press(1, 1, 1)
        assert player.status.phase == "won"


def test_a_listener_whose_argument_has_a_default_hears_the_event(tmp_path, capsys):
    flags = add_on(tmp_path, "def pegbox_event(event=None): print(event.kind)")
    with Player(write_plugin(tmp_path), flags=flags) as player:
        player.press(1)
    assert capsys.readouterr().out == "started\n"
