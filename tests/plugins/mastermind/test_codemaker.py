from functools import cache
from itertools import product

import pytest

from pegbox import Action, Illegal, Step, View
from pegbox.testing import Player
from pegbox_mastermind import minimax
from pegbox_mastermind.codemaker.input import handle
from pegbox_mastermind.codemaker.rules import Codemaker
from pegbox_mastermind.codes import mark, spell
from tests.support.command import pegbox_json
from tests.support.screen import lights

RULES = Codemaker()


def after(*moves):
    state = RULES.start("")
    for move in moves:
        state = RULES.apply(state, move)
    return state


@pytest.mark.long
def test_it_finds_every_code_in_five(monkeypatch):
    monkeypatch.setattr(minimax, "next_guess", cache(minimax.next_guess))  # its own cache holds few games
    guesses = []
    for secret in product(range(1, 7), repeat=4):
        state = after()
        while not state.won:
            state = RULES.apply(state, f"{spell(state.guess)}={mark(secret, state.guess).letters}")
        assert state.rows[-1].guess == secret
        guesses.append(len(state.rows))
    assert (sum(guesses), max(guesses)) == (5801, 5)


def test_one_is_black_and_two_is_white_and_no_score_is_kept(tmp_path):
    with Player("codemaker", data=tmp_path) as player:
        player.tap("Keep it in my head")
        assert lights(player)[1] == "12"
        player.press(2, 1, 1, "BACK", "OK")
        assert player.moves == ["1122=BW"] and lights(player) == ("PLAY", "12", "BW")
        player.press("BACK", 1, 1, 1, 1, "OK")
        assert player.status.phase == "won"
    assert pegbox_json("scores", "--data", tmp_path) == []


def test_a_slip_is_found_named_and_mended():
    with Player("codemaker") as player:
        player.press("OK", 1, "OK", "OK", "OK")
        assert "No code fits" in player.text
        player.press(*"3632", "OK")
        assert "Row 2 is mismarked" in player.text
        player.press("OK", "OK")
        assert "Not quite" in player.text  # the code is known from now on
        player.press(1, 2, 2, "OK", 1, 2, "OK", 1, 1, 1, 1, "OK")
        assert "Found 3632 in 5" in player.text


def test_a_save_replays_whatever_strategy_made_its_guesses():
    assert after("6543=WW", "1111=", "3632=BBBB").won


def test_four_blacks_that_contradict_an_earlier_row_do_not_win():
    state = after("1122=", "1122=BBBB")
    assert "No code fits" in RULES.status(state).text
    assert RULES.apply(RULES.apply(state, "secret=1122"), "mend").won


@pytest.mark.parametrize("move", ["1122=BBBW", "1122=BBBBB", "1127=B", "1122", "mend", "secret=1234"])
def test_impossible_moves_are_refused(move):
    with pytest.raises(Illegal):
        after(move)


def test_the_code_is_a_step_of_its_own_and_stays_out_of_the_moves(tmp_path):
    with Player("codemaker", data=tmp_path) as player:
        assert "Make a secret code" in player.text and "mark" not in player.text.lower()
        assert lights(player)[1] == "123456"
        player.press(2, 2, "OK")
        assert "not finished" in player.text
        player.tap(Action("peg", 5))
    with Player("codemaker", data=tmp_path) as player:
        player.press(1, "OK")
        assert player.moves == [] and "Add a mark" in player.text
    with Player("codemaker", data=tmp_path) as player:
        player.press(2, 2, 2, "OK")
        assert player.moves == ["1122=WWW"]


def test_wrong_marks_for_a_known_code_are_refused_with_the_right_ones():
    with Player("codemaker") as player:
        player.press(*"2251", "OK", 1, "OK")
        assert player.moves == [] and "Not quite. It should say:\n3 elsewhere" in player.text
        player.press("OK")
        assert player.moves == [] and "Row 1 is mismarked" in player.text
        player.press("BACK", 2, 2)
        assert "Not quite" in player.text
        player.press(2, "OK")
        assert player.moves == ["1122=WWW"] and "Not quite" not in player.text


def test_the_code_can_be_changed_until_a_guess_is_marked():
    with Player("codemaker") as player:
        player.press(*"2251", "OK")
        player.tap("Change code")
        player.drag(Action("hole", 3), Action("hole", 0))
        player.drag(Action("peg", 1), Action("hole", 1))
        player.drag(Action("peg", 1), Action("in-head"))
        player.press("OK", 1, 1, 1, "OK")
        assert player.moves == ["1122=BBB"] and "Change code" not in player.text


@pytest.mark.parametrize(
    ("moves", "draft", "notes", "press", "step"),
    [
        ([], "B", "", Action("ok"), Step(move="1122=B")),
        ([], "", "3632 - 3", Action("peg", 1), Step(draft="B")),
        ([], "", "36.. - 1", Action("peg", 3), Step(draft="363. - 2", notes="")),
        (["1122=B"], "", "", Action("peg", 2), Step(draft="W")),
        (["1122=B"], "B", "36.. - 1", Action("ok"), Step(move="1344=B")),
        (["1122=B"], "B", "3632 0 3", Action("ok"), Step(draft="?B")),
        (["1122=B"], "W", "5555 - 3", Action("ok"), Step(move="1344=W")),
        (["1122=", "1122=B"], "3632 - 3", "", Action("ok"), Step(move="secret=3632", notes="3632 - 3")),
    ],
)
def test_a_save_of_an_earlier_release_goes_on_where_it_was(moves, draft, notes, press, step):
    assert handle(View(after(*moves), draft=draft, notes=notes), press) == step
