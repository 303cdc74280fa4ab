"""Every device, through the real loop."""

import pygame
import pytest

from pegbox import Action
from pegbox.testing import Player
from pegbox_eptaxia.board import read_square
from tests.support.counter import write_plugin
from tests.support.screen import (
    SECRET,
    centre,
    configured,
    finger,
    focused,
    key,
    mouse,
    pixels,
    running,
    screen_name,
    secret_of,
    send,
)
from tests.support.steering import steer
from tests.support.tours import full_tour, jumps


def both(point):
    (finger_down, finger_up), (mouse_down, mouse_up) = finger(point), mouse(point, touch=True)
    return [mouse_down, finger_down, mouse_up, finger_up]


POINTERS = {
    "finger": finger,
    "mouse": mouse,
    "touch as mouse only": lambda point: mouse(point, touch=True),
    "mouse, then finger": both,
    "finger, then mouse": lambda point: finger(point) + mouse(point, touch=True),
}


def square_centres(player, squares):
    """On a 7x7 board before the first move, when every square has an action of its own."""
    return [centre(player, Action("square", row * 7 + col)) for col, row in map(read_square, squares)]


def seeded_secret():
    with Player("mastermind", flags=["--seed", "7"]) as player:
        return secret_of(player)


@pytest.mark.parametrize("pointer", POINTERS.values(), ids=POINTERS)
def test_a_pointer_alone_wins_both_games(pointer):
    secret = seeded_secret()
    with Player(flags=["--seed", "7"]) as player:

        def tap(*things):
            for thing in things:
                send(player, *pointer(centre(player, thing)), seconds=0.4)

        tap(
            "Mastermind",
            *[Action("peg", 1)] * 4,
            "Score",
            *(Action("peg", int(peg)) for peg in secret),
            "Score",
        )
        assert (player.status.phase, player.moves) == ("won", ["1111", secret])
        tap("Menu", "All games", "Eptaxia")
        for point in square_centres(player, full_tour()):
            send(player, *pointer(point), seconds=0.4)
        assert (player.status.phase, player.moves) == ("won", list(full_tour()))


def test_the_buttons_alone_win_both_games():
    secret = seeded_secret()
    with Player(flags=["--seed", "7"]) as player:
        player.press("OK", *secret, "OK")
        assert player.status.phase == "won"
        player.press("MENU")
        steer(player, "All games")
        player.press("OK", "BACK", "RIGHT", "OK", "OK", *jumps(full_tour()))
        assert player.status.result == "49 of 49"


def test_left_right_and_ok_are_enough_to_play():
    with Player("mastermind", puzzle=SECRET) as player:
        for peg in (3, 6, 3, 2):
            for _ in range(30):
                if focused(player) != Action("peg", peg):
                    player.press("RIGHT")
            player.press("OK")
        player.press("OK")
        assert player.status.phase == "won"


def test_two_quick_taps_on_one_spot_are_two_actions():
    with Player("mastermind", puzzle=SECRET) as player:
        point = centre(player, Action("peg", 5))
        send(player, *both(point), *both(point), *finger(point), *finger(point))
        player.press("OK")
        assert player.moves == ["5555"]


def test_queued_taps_each_meet_the_targets_of_their_own_moment():
    with Player("eptaxia") as player:
        points = square_centres(player, ["a1", "b3", "c5"])
        send(player, *(event for point in points for event in finger(point)))
        assert player.moves == ["a1", "b3", "c5"]


def test_other_mouse_buttons_do_nothing():
    with Player() as player:
        send(player, *mouse(centre(player, "Mastermind"), button=3), *mouse(centre(player, "Quit"), button=4))
        assert player.status is None and running(player)


def test_the_square_under_the_cursor_is_marked():
    with Player("eptaxia") as player:
        plain = pixels(player)
        send(player, (pygame.MOUSEMOTION, {"pos": centre(player, Action("square", 24))}))
        assert pixels(player) != plain
        send(player, (pygame.WINDOWLEAVE, {}))
        assert pixels(player) == plain


def test_the_keyboard_and_its_shortcuts():
    with Player("eptaxia") as player:
        send(player, *map(key, ["up", "right", "return", "1", "[2]"]))
        assert player.moves == ["b2", "c4", "e5"]
        send(player, key("z", pygame.KMOD_LCTRL), key("backspace"), key("y", pygame.KMOD_LCTRL))
        assert player.moves == ["b2", "c4"]
        send(player, key("f1"))
        assert "How to play" in player.text
        send(player, key("escape"), key("n", pygame.KMOD_LCTRL))
        assert "Start a new game?" in player.text
        send(player, key("q"))
        assert running(player)
        send(player, key("q", pygame.KMOD_LCTRL))
        assert not running(player)


def test_nine_and_zero_are_the_last_two_colours():
    with Player("mastermind", puzzle="secret=9012 colours=10") as player:
        send(player, *map(key, "9012"), key("space"))
        assert player.status.phase == "won"


def test_a_gamepad_steers_once_a_lean_and_presses():
    def axis(number, value):
        return pygame.JOYAXISMOTION, {"instance_id": 0, "axis": number, "value": value}

    def hat(*value):
        return pygame.JOYHATMOTION, {"instance_id": 0, "hat": 0, "value": value}

    def button(number):
        return pygame.JOYBUTTONDOWN, {"instance_id": 0, "button": number}

    with Player("eptaxia") as player:
        send(player, (pygame.JOYDEVICEADDED, {"device_index": 99}))  # it left before it could be opened
        send(player, axis(0, 0.7), axis(0, 0.55), axis(0, 1.0), axis(0, 0), hat(0, 1), hat(0, 0), axis(1, -1))
        send(player, button(0), button(4), (pygame.JOYDEVICEREMOVED, {"instance_id": 0}), button(99))
        assert player.moves == ["b3", "c5"]


def test_alt_enter_does_not_score_the_row():
    with Player("mastermind", puzzle=SECRET) as player:
        send(player, *map(key, "1122"), key("left alt", pygame.KMOD_LALT), key("return", pygame.KMOD_LALT))
        assert player.moves == []
        send(player, key("space"))
        assert player.moves == ["1122"]


def test_initials_are_typed_under_a_russian_layout_and_with_mapped_letters(tmp_path):
    def russian(letter, place):
        return pygame.KEYDOWN, {"key": ord(letter), "unicode": letter, "scancode": place}

    with Player("mastermind", flags=configured(tmp_path, '[keys]\nw = "UP"')) as player:
        player.press(*secret_of(player), "OK")
        player.wait(2)
        player.tap("Add initials")
        send(player, key("w"), russian("ш", pygame.KSCAN_I), russian("я", pygame.KSCAN_Z))
        player.press("OK", "MENU")
        player.tap("Scores")
        assert "WIZ" in player.text


def test_a_touch_reported_twice_places_one_peg():
    with Player("mastermind", puzzle=SECRET) as player:
        for _ in range(2):
            send(player, *finger(centre(player, Action("peg", 5))), seconds=0.01)
        player.press(1, 2, 3, "OK")
        assert player.moves == ["5123"]


def test_a_palm_wakes_a_kiosk_and_opens_no_game():
    with Player(flags=["--kiosk"]) as player:
        x, y = centre(player, "Mastermind")
        launcher = screen_name(player)
        for _ in range(20):
            player.wait(10)
        assert screen_name(player) != launcher
        contacts = [{"x": (x + 9 * n) / 800, "y": y / 480, "finger_id": n} for n in range(8)]
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            for contact in contacts:
                send(player, (kind, contact))
        assert screen_name(player) == launcher


def test_the_config_maps_keys_and_gamepad_buttons(tmp_path):
    flags = configured(tmp_path, '[keys]\nw = "UP"\n"left ctrl" = "OK"\n[gamepad]\n0 = "2"\n')
    with Player("eptaxia", flags=flags) as player:
        send(player, key("w"), key("left ctrl", pygame.KMOD_LCTRL), (pygame.JOYBUTTONDOWN, {"button": 0}))
        assert player.moves == ["a2", "c3"]


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_tap_lands_on_what_is_shown_there_in_every_rotation(tmp_path, degrees):
    small_target = """
        def paint(canvas, view):
            spot = Rect(canvas.area.topleft, (canvas.unit, canvas.unit))
            canvas.surface.fill("magenta", spot)
            canvas.target(spot, Action("peg", 1))
    """
    with Player(write_plugin(tmp_path, small_target), flags=["--rotate", str(degrees)]) as player:
        window = player.picture()
        assert window.get_size() == (800, 480)
        # Found by its colour in the window, so that the test shares no arithmetic with the host.
        spot = pygame.mask.from_threshold(window, "magenta", (2, 2, 2, 255)).centroid()
        for pointer in (finger, mouse):
            send(player, *pointer(spot), seconds=1)
        assert player.moves == ["up", "up"]


def test_rotation_is_clockwise():
    with Player(size=(480, 800)) as player:
        upright = pygame.image.tobytes(pygame.transform.rotate(player.picture(), -90), "RGB")
    with Player(flags=["--rotate", "90"]) as player:
        assert pixels(player) == upright


@pytest.mark.parametrize(
    ("keys", "raw"),
    [
        ("flip_x = true", lambda x, y: (1 - x, y)),
        ("flip_y = true", lambda x, y: (x, 1 - y)),
        ("swap_axes = true\nflip_x = true", lambda x, y: (y, 1 - x)),
    ],
)
def test_touch_axes_are_corrected_apart_from_the_picture(tmp_path, keys, raw):
    with Player("eptaxia", flags=configured(tmp_path, f"[touch]\n{keys}")) as player:
        x, y = centre(player, Action("square", 1))
        across, down = raw(x / 800, y / 480)
        send(player, *finger((across * 800, down * 480)))
        assert player.moves == ["b1"]


def test_a_touch_beyond_the_edge_is_clamped():
    with Player() as player:
        send(player, *finger((-50, 9000)), *finger((9000, -1)))
        assert player.status is None and running(player)


@pytest.mark.parametrize("size", [(1280, 720), (500, 900), (200, 150), (1, 1)])
def test_a_resized_window_is_laid_out_again_and_still_plays(size):
    with Player("mastermind", puzzle=SECRET) as player:
        pygame.display.set_mode(size, pygame.RESIZABLE)
        send(player, (pygame.WINDOWSIZECHANGED, {}))
        for peg in (3, 6, 3, 2):
            player.tap(Action("peg", peg))
        player.tap("Score")
        assert (player.status.phase, player.picture().get_size()) == ("won", size)
