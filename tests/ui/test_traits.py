"""What a game can ask of the host beyond taps: arrows, letters, gestures, notes, names and slow deals."""

import time

import pygame
import pytest

from pegbox import Action
from pegbox.devices.inputs import Down, Hover, Move, Press, Up
from pegbox.testing import Player
from tests.support.command import pegbox_json
from tests.support.counter import write_plugin
from tests.support.screen import centre, configured, focused, key, loop, mouse, pixels, screen_name, send

# Every action becomes a move that says what the handler was told.
RECORDER = """
Counter.demo = None
Counter.apply = lambda self, state, move: (state[0] + 1, 99)
def paint(canvas, view):
    plain, two_way, piece, place = canvas.grid(canvas.area.scale_by(1, 0.3), 4, 1, gap=9)
    canvas.button(plain, "Plain", Action("plain"))
    canvas.button(two_way, "Two", Action("two"), alt=Action("other"))
    canvas.button(piece, "Piece", Action("piece"), drag=True, primary=True)
    canvas.button(place, "Place", Action("place"))
    told = f"{view.move} {view.focus and view.focus.kind} {view.buttons} [{view.notes}]"
    canvas.text(canvas.area.move_to(height=40), told)
def handle(view, action):
    if action == Action("peg", 2):
        return Step(notes=view.notes + "n")
    if action == Action("peg", 3):
        return Step(move=f"into {view.focus and view.focus.kind}")
    if action.kind not in ("ok", "back"):
        word = chr(action.index) if action.kind == "letter" else action.kind
        return Step(move=word + (f" from {view.dragged.kind}" if view.dragged else ""))
"""


def recorder(folder, more="", **options):
    return Player(write_plugin(folder, RECORDER + more), **options)


def give(player, *events):
    for event in events:
        loop(player).take(event)


def test_traits_of_another_type_are_refused(tmp_path):
    with pytest.raises(ValueError, match="traits must be Traits, not dict"):
        recorder(tmp_path, "Counter.traits = {'arrows': True}")


def test_a_game_without_traits_gets_no_arrows_swipes_or_letters(tmp_path):
    with recorder(tmp_path) as player:
        player.press("RIGHT", "RIGHT")
        player.type("ah")
        assert "no hints" in player.text and focused(player) == Action("two")
        player.swipe("up")
        assert not set(player.moves) & {"up", "right", "a", "h"}


def test_arrows_and_swipes_reach_a_game_until_the_focus_shows(tmp_path):
    with recorder(tmp_path, "Counter.traits = Traits(arrows=True)") as player:
        player.press("LEFT")
        for direction in ("up", "down", "left", "right"):
            player.swipe(direction)
        assert player.moves == ["left", "up", "down", "left", "right"]
        player.press("OK", "RIGHT", "BACK", "UP", "OK", "OK", "DOWN")
        assert player.moves[5:] == ["up", "two", "down"]
        player.tap("Plain")
        player.tap("Menu")
        assert player.moves[-1] == "plain" and "Resume" in player.text


def test_letters_of_any_alphabet_win_over_h_and_mapped_keys(tmp_path):
    flags = configured(tmp_path, '[keys]\nm = "MENU"')
    with recorder(tmp_path, "Counter.traits = Traits(letters=True)", flags=flags) as player:
        player.type("Hm\u00c9\u0436ll\b")
        send(player, key("z", pygame.KMOD_LCTRL))
        assert player.moves == ["h", "m", "\u00e9", "\u0436"]


def test_a_plain_target_acts_on_the_way_down_and_the_others_wait(tmp_path):
    with recorder(tmp_path) as player:
        for label, done_before_lifting in (("Plain", 1), ("Two", 1), ("Piece", 2)):
            give(player, Down(centre(player, label), "deliberate"))
            assert len(player.moves) == done_before_lifting
            give(player, Up(centre(player, label)))
        assert player.moves == ["plain", "two", "piece"]


def test_a_long_press_or_a_right_click_is_the_alt_action_and_nothing_else(tmp_path):
    with recorder(tmp_path) as player:
        player.tap("Two", alt=True)
        send(player, *mouse(centre(player, "Two"), button=3), *mouse(centre(player, "Plain"), button=3))
        assert player.moves == ["other", "other"]
        give(player, Down(centre(player, "Two"), "deliberate"))
        assert 0 < loop(player).turn() <= 0.5


def test_a_dragged_picture_follows_the_finger_and_only_a_target_takes_it(tmp_path):
    with recorder(tmp_path) as player:
        player.drag("Piece", "Place")
        player.drag("Piece", "Menu")
        player.drag("Piece", (400, 400))
        assert player.moves == ["place from piece"] and screen_name(player) == "GameScreen"
        background = player.picture().get_at((100, 370))
        give(player, Down(centre(player, "Piece"), "deliberate"), Move((100, 340)))
        player.wait(1)
        assert player.picture().get_at((100, 370)) != background


def test_the_view_has_the_move_the_focus_and_the_kind_of_input(tmp_path):
    with recorder(tmp_path) as player:
        assert "None None False" in player.text
        player.tap("Place")
        assert "place place False" in player.text and focused(player) is None
        player.press(3)
        assert "into place place True" in player.text
        player.press("BACK")
        assert "None place True" in player.text


@pytest.mark.parametrize(
    ("traits", "typed_into"),
    [("Traits()", ["plain", "plain", "place"]), ("Traits(own_cursor=True)", ["two", "piece", "piece"])],
)
def test_the_first_arrow_moves_only_a_cursor_that_the_game_draws(tmp_path, traits, typed_into):
    with recorder(tmp_path, f"Counter.traits = {traits}") as player:
        player.press("RIGHT", 1, "RIGHT", 3, "RIGHT", 3)
        player.tap("Place")
        player.press("LEFT", 3)
        assert [move.removeprefix("into ") for move in player.moves if "into" in move] == typed_into


def test_a_press_calls_the_handler_once(tmp_path, capsys):
    more = """
Counter.traits = Traits(letters=True, own_cursor=True)
def handle(view, action, answer=handle):
    print(action.kind)
    return answer(view, action)
"""
    with recorder(tmp_path, more) as player:
        player.press("RIGHT", 3, 1)
        player.type("a")
        player.tap("Place")
    assert capsys.readouterr().out.split() == ["peg", "peg", "letter", "place"]


def test_notes_outlast_moves_undo_and_a_restart(tmp_path):
    with recorder(tmp_path, data=tmp_path) as player:
        player.press(2, 1, 2, "BACK")
    with recorder(tmp_path, data=tmp_path) as player:
        assert "[nn]" in player.text and player.moves == []


OPTIONS = """
Counter.options = (
    Option("level", "Level", low=1, high=3, default=1, names=("Easy", "Fair", "Hard")),
    Option("extra", "Extra", low=0, high=1, default=0, late=True),
)
Counter.generate = lambda self, options, rng: f"goal={options['level']}"
"""


def test_named_options_show_their_words_and_late_ones_keep_a_boards_name(tmp_path):
    plugin = write_plugin(tmp_path, OPTIONS)
    for flags in (["-o", "level=FAIR"], ["-o", "level=2", "-o", "extra=yes"]):
        with Player(plugin, data=tmp_path, flags=flags) as player:
            player.press(1, 1)
    assert {score["board"] for score in pegbox_json("scores", "--data", tmp_path)} == {
        "level=2",
        "extra=1 level=2",
    }
    with Player(plugin, flags=["-o", "level=2"]) as player:
        for label in ("Choose board", "Custom", "More Level"):
            player.tap(label)
        assert "Hard" in player.text


def test_an_unscored_preset_is_not_recorded(tmp_path):
    plugin = write_plugin(tmp_path, "Counter.presets = (Preset('a', 'A', puzzle='goal=1', scored=False),)")
    with Player(plugin, data=tmp_path) as player:
        player.press(1)
        assert player.status.phase == "won" and "Add initials" not in player.text
    assert pegbox_json("scores", "--data", tmp_path) == []


SLOW = """
def generate(self, options, rng):
    while not os.path.exists(__file__ + ".go"):
        time.sleep(0.002)
        yield
    return "goal=2"
Counter.generate = generate
"""


def test_a_slow_deal_shows_progress_and_its_menu_works(tmp_path):
    with Player(flags=["--plugin", (plugin := write_plugin(tmp_path, SLOW))]) as player:
        give(player, Press("4"))
        while "Making a puzzle" not in player.text:
            loop(player).turn()
        first = pixels(player)
        while pixels(player) == first:
            loop(player).turn()
        give(player, Press("MENU"))
        assert "All games" in player.text
        plugin.with_suffix(".py.go").touch()
        player.tap("Resume")
        assert player.puzzle == "goal=2"


FICKLE = """
Counter.options = (Option("size", "Size", low=1, high=3, default=1),)
deals = []
def generate(self, options, rng):
    deals.append(options["size"])
    if options["size"] == 2 and deals.count(2) != 2:
        raise Illegal("No luck.")
    return f"goal={options['size'] + 3}"
Counter.generate = generate
"""


def test_custom_plays_the_deal_that_it_tried_and_a_refusal_costs_nothing(tmp_path):
    with Player(write_plugin(tmp_path, FICKLE)) as player:
        player.press(1)
        for label in ("Menu", "Choose board", "Custom", "More Size", "Start"):
            player.tap(label)
        assert "No luck." in player.text and player.moves == ["up"]
        for label in ("Start", "Menu", "New game"):
            player.tap(label)
        assert "No luck." in player.text and "had a problem" not in player.text and player.puzzle == "goal=5"


def test_a_short_tap_behind_a_slow_frame_is_no_long_press(tmp_path, monkeypatch):
    with recorder(tmp_path) as player:
        clock, flip = loop(player).flow.visit.clock, loop(player).display.flip

        def slow_flip():
            clock.seconds += 1
            time.sleep(0.11)
            flip()

        monkeypatch.setattr(loop(player).display, "flip", slow_flip)
        send(player, *mouse(centre(player, "Two")))
        assert player.moves == ["two"]


def test_arrows_play_again_after_undo_on_a_lost_result(tmp_path):
    more = "Counter.traits = Traits(arrows=True)\n"
    more += "Counter.status = lambda _, s: Status('', phase='lost' if s[0] else 'playing')"
    with recorder(tmp_path, more) as player:
        player.press("DOWN")
        player.wait(1)
        player.press("LEFT", "OK", "UP")
        assert player.moves == ["up"]


def test_a_mouse_carries_the_same_picture_as_a_finger(tmp_path):
    pictures = []
    for hovers in (0, 1):
        with recorder(tmp_path) as player:
            start = centre(player, "Piece")
            give(player, *[Hover(start)] * hovers, Down(start, "deliberate"), Move((100, 340)))
            player.wait(1)
            pictures.append(pixels(player))
    assert pictures[0] == pictures[1]
