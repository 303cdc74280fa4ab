"""One touch is one Down, however it is reported."""

import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pegbox.devices.inputs import Down, Hover, Move, Up, Window

HERE, THERE = (200, 120), (600, 360)


def finger(kind, point, number=0):
    fields = {"x": point[0] / 800, "y": point[1] / 480, "touch_id": 1, "finger_id": number}
    return getattr(pygame, f"FINGER{kind}"), fields


def mouse(kind, point, touch=False, button=1):
    if kind == "MOTION":
        return pygame.MOUSEMOTION, {"pos": point, "touch": touch}
    return getattr(pygame, f"MOUSEBUTTON{kind}"), {"pos": point, "touch": touch, "button": button}


def tap(point, number=0):
    return finger("DOWN", point, number), finger("UP", point, number)


def downs(inputs):
    return [event.point for event in inputs if isinstance(event, Down)]


@pytest.mark.parametrize("order", [1, -1], ids=["finger first", "mouse first"])
def test_a_drag_reported_as_finger_and_mouse_is_one_drag(bench, order):
    screen, seen = bench(), []
    for kind, point in (("DOWN", HERE), ("MOTION", (400, 240)), ("UP", THERE)):
        seen += screen.send(*[finger(kind, point), mouse(kind, point, touch=True)][::order], after=0.1)
    assert seen == [Down(HERE), Move((400, 240)), Up(THERE)]


def test_every_move_is_given_but_only_the_last_of_several_hovers(bench):
    path = [mouse("MOTION", (x, 9)) for x in range(100)]
    seen = bench().send(*path, mouse("DOWN", HERE), *path, mouse("UP", THERE))
    assert seen == [Hover((99, 9)), Down(HERE), *(Move((x, 9)) for x in range(100)), Up(THERE)]


@pytest.mark.parametrize("gap", [0.001, 0.01, 0.04])
@pytest.mark.parametrize("number", [0, 1])
def test_a_touch_reported_twice_is_one(bench, gap, number):
    screen = bench()
    seen = screen.send(*tap(HERE)) + screen.send(*tap((203, 118), number), after=gap)
    assert seen == [Down(HERE), Up(HERE)]


def test_an_echo_that_waited_for_a_slow_answer_is_still_an_echo(bench):
    screen = bench()
    pygame.event.post(pygame.Event(*finger("DOWN", HERE)))
    assert screen.controls.next() == Down(HERE)
    assert screen.send(finger("UP", HERE), *tap(HERE), after=0.07) == [Up(HERE)]


@pytest.mark.parametrize(("point", "gap"), [(HERE, 0.06), (THERE, 0.02), (HERE, 0)])
def test_quick_taps_all_count(bench, point, gap):
    screen = bench()
    assert downs(screen.send(*tap(HERE)) + screen.send(*tap(point), after=gap)) == [HERE, point]


def test_a_palm_is_one_touch_until_all_of_it_has_lifted(bench):
    screen = bench()
    seen = screen.send(mouse("DOWN", HERE, touch=True), finger("DOWN", HERE))
    for number in range(1, 30):
        lands, lifts = finger("DOWN", (20 * number, 300), number), finger("UP", HERE, number - 1)
        seen += screen.send(lands, lifts, mouse("UP", HERE, touch=True), after=0.2)
    seen += screen.send(finger("UP", THERE, 29), after=0.2)
    assert seen == [Down(HERE), Up(HERE)]
    assert downs(screen.send(*tap(THERE), after=0.1)) == [THERE]


def test_a_finger_that_never_lifts_does_not_end_all_touch(bench):
    screen = bench()
    screen.send(finger("DOWN", HERE))
    assert screen.send(finger("DOWN", THERE), after=0.1) == [Up(HERE), Down(THERE)]
    seen = [downs(screen.send(finger("MOTION", THERE), *tap(HERE, number), after=2)) for number in (1, 2, 3)]
    assert seen == [[], [HERE], [HERE]]


def test_a_right_click_is_told_apart_and_the_wheel_does_nothing(bench):
    clicks = [mouse(kind, HERE, button=button) for button in (2, 3, 4) for kind in ("DOWN", "UP")]
    assert bench().send(*clicks) == [Down(HERE, "right click"), Up(HERE)]


POINTS = st.sampled_from([HERE, THERE])
KINDS = st.sampled_from(["DOWN", "MOTION", "UP"])
EVENTS = st.builds(finger, KINDS, POINTS, st.integers(0, 2)) | st.builds(
    mouse, KINDS, POINTS, st.booleans(), st.sampled_from([1, 3])
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(EVENTS, st.sampled_from([0, 0.01, 0.2, 4])), max_size=30))
def test_one_pointer_is_down_at_a_time_and_a_later_tap_always_counts(bench, script):
    screen, down = bench(), False
    for event, gap in script:
        for seen in screen.send(event, after=gap):
            assert isinstance(seen, Hover) or down != isinstance(seen, Down)
            down = down if isinstance(seen, Hover) else not isinstance(seen, Up)
    assert screen.send(*tap(HERE, 9), after=4)[-2:] == [Down(HERE), Up(HERE)]


@pytest.mark.parametrize(("driver", "lands"), [("kmsdrm", THERE), ("x11", HERE)])
def test_a_touchscreen_that_poses_as_a_mouse_taps_where_it_is_touched(bench, driver, lands):
    screen = bench()
    screen.display.driver = driver
    assert downs(screen.send(mouse("DOWN", HERE), mouse("MOTION", THERE), mouse("UP", THERE))) == [lands]


def test_a_minimised_window_stays_hidden_until_it_is_restored(bench):
    screen = bench()
    assert screen.send((pygame.WINDOWMINIMIZED, {})) == [Window(shown=False)]
    assert screen.send((pygame.WINDOWSIZECHANGED, {})) == [Window(shown=False)]
    assert screen.send((pygame.WINDOWRESTORED, {})) == [Window(shown=True)]
