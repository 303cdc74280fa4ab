"""Strokes, near misses, and targets that take moves back."""

import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.counter import write_plugin
from tests.support.screen import centre, configured, focused, frame, loop, send

# Cells 0 to 24 in five rows. A move says what the handler was told.
CELLS = """
Counter.demo = None
Counter.apply = lambda self, state, move: (state[0] + 1, 99)
def paint(canvas, view):
    for n, cell in enumerate(canvas.grid(canvas.area.inflate(-300, -80), 5, 5, square=True)):
        canvas.target(cell, Action("fill", n), alt=Action("cross", n), stroke=True, live=n != 2)
    canvas.text(canvas.area.move_to(height=30), f"Trail {[action.index for action in view.trail]}")
def handle(view, action):
    return Step(move=f"{action.kind} {action.index}:" + "".join(f" {a.index}" for a in view.trail))
"""
DOTS = """
def paint(canvas, view):
    canvas.target((100, 200, 10, 10), Action("dot", 1))
    canvas.target((130, 200, 10, 10), Action("dot", 2))
    canvas.target((400, canvas.area.top, 10, 10), Action("dot", 3))
"""
STEPS = """
Counter.status = lambda self, state: Status("Stuck", phase="lost" if state[0] == 4 else "playing")
def paint(canvas, view):
    for n, cell in enumerate(canvas.grid(canvas.area, 6, 1, square=True)):
        canvas.target(cell, Action("step", n), rewind=max(0, view.state[0] - n), live=n >= view.state[0])
"""


def cells(folder, more="", **options):
    return Player(write_plugin(folder, CELLS + more), **options)


def at(player, cell):
    return centre(player, Action("fill", cell))


def touch(player, kind, point, number=0):
    """An event of a finger, at this pixel of the upright picture."""
    display = loop(player).display
    spots = [(x / 200, y / 200) for x in range(200) for y in range(200)]
    x, y = min(spots, key=lambda spot: pygame.Vector2(display.locate(*spot)).distance_squared_to(point))
    return getattr(pygame, f"FINGER{kind}"), {"x": x, "y": y, "touch_id": 1, "finger_id": number}


def mouse(kind, point, button=1):
    if kind == "MOTION":
        return pygame.MOUSEMOTION, {"pos": point}
    return getattr(pygame, f"MOUSEBUTTON{kind}"), {"pos": point, "button": button}


def draw(player, *path, button=1):
    """All in one burst, as from a very fast hand."""
    points = [at(player, step) if isinstance(step, int) else step for step in path]
    moves = [mouse("MOTION", point) for point in points[1:]]
    send(player, mouse("DOWN", points[0], button), *moves, mouse("UP", points[-1], button), seconds=1)


@pytest.mark.parametrize(
    ("path", "move"),
    [
        ([6], "fill 6: 6"),
        ([0, 4], "fill 0: 0 1 2 3 4"),
        ([0, 2, 12], "fill 0: 0 1 2 7 12"),
        ([5, 9, 7], "fill 5: 5 6 7"),
        ([5, 6, 5, 6, 5], "fill 5: 5"),
        ([0, 1, 6, 5, 0], "fill 0: 0 1 6 5 0"),
    ],
)
def test_a_stroke_is_one_move_with_every_cell_that_it_crossed(tmp_path, path, move):
    with cells(tmp_path) as player:
        draw(player, *path)
        assert player.moves == [move]
        player.tap("Undo")
        assert player.moves == []


def test_the_right_button_draws_with_the_alt_and_a_button_has_no_trail(tmp_path):
    with cells(tmp_path) as player:
        draw(player, 5, 7, button=3)
        player.tap(Action("fill", 3), alt=True)
        player.press(1)
        assert player.moves == ["cross 5: 5 6 7", "cross 3: 3", "peg 1:"]


def test_the_painter_sees_it_grow_and_nothing_is_stored_until_it_lifts(tmp_path):
    with cells(tmp_path) as player:
        commits, store = [], loop(player).flow.visit.store
        commit, store.commit = store.commit, lambda *a, **k: commits.append(commit(*a, **k))
        send(player, mouse("DOWN", at(player, 10)), seconds=2)
        player.wait(0)
        assert "Trail [10]" in player.text
        send(player, mouse("MOTION", at(player, 12)))
        assert "Trail [10, 11, 12]" in player.text and not commits and not player.moves
        send(player, mouse("UP", (790, at(player, 12)[1])))
        assert player.moves == ["fill 10: 10 11 12 13 14"] and "Trail []" in player.text
        assert len(commits) == 1


def test_it_ends_when_the_window_loses_the_focus(tmp_path):
    with cells(tmp_path) as player:
        send(player, mouse("DOWN", at(player, 0)), mouse("MOTION", at(player, 1)))
        send(player, (pygame.WINDOWFOCUSLOST, {}))
        send(player, mouse("MOTION", at(player, 4)), mouse("UP", at(player, 4)))
        assert player.moves == ["fill 0: 0 1"]


@pytest.mark.parametrize("rotate", [0, 90])
def test_a_palm_does_not_break_a_slow_stroke(tmp_path, rotate):
    with cells(tmp_path, flags=configured(tmp_path, f"[display]\nrotate = {rotate}")) as player:
        send(player, touch(player, "DOWN", at(player, 0)), seconds=2)
        send(player, touch(player, "MOTION", at(player, 2)), seconds=2)
        send(player, touch(player, "DOWN", at(player, 24), number=1))
        send(player, touch(player, "MOTION", at(player, 23), number=1))
        send(player, touch(player, "UP", at(player, 12)), touch(player, "UP", at(player, 23), number=1))
        assert player.moves == ["fill 0: 0 1 2 7 12"]


@pytest.mark.parametrize(
    ("point", "moves"),
    [
        ((118, 205), ["dot 1:"]),
        ((122, 205), ["dot 2:"]),
        ((105, 177), ["dot 1:"]),
        ((105, 174), []),
        ((80, 180), []),
    ],
)
def test_a_near_miss_goes_to_the_nearest_target(tmp_path, point, moves):
    with cells(tmp_path, DOTS) as player:
        player.tap(point)
        assert player.moves == moves


def test_a_touch_outside_the_games_area_is_no_near_miss(tmp_path):
    with cells(tmp_path, DOTS) as player:
        [top] = [target.rect.top for target in frame(player).targets if target.action == Action("dot", 3)]
        player.tap((405, top - 1))
        assert player.moves == []


def test_a_target_takes_moves_back_without_the_handler_also_when_stuck(tmp_path):
    with cells(tmp_path, STEPS) as player:
        player.press(1, 2, 3)
        player.tap(Action("step", 1))
        assert player.moves == ["peg 1:"]
        player.tap("Redo")
        player.tap("Redo")
        player.press(4)
        assert player.status.phase == "lost"
        player.tap(Action("step", 2))
        assert player.moves == ["peg 1:", "peg 2:"]
        for _ in range(12):
            player.press("RIGHT")
            assert focused(player) not in (Action("step", 0), Action("step", 1))


def test_a_rewind_that_is_no_count_is_the_painters_fault(tmp_path):
    with pytest.raises(AssertionError, match="rewind is a number of moves"):
        cells(tmp_path, "def paint(canvas, view): canvas.target(canvas.area, Action('a'), rewind=-1)")
