from functools import cache
from itertools import product

import pytest

from pegbox import Action, Illegal
from pegbox.testing import Player
from pegbox_mastermind import minimax
from pegbox_mastermind.codemaker.rules import Codemaker
from pegbox_mastermind.codes import mark, spell
from tests.support.command import pegbox_json
from tests.support.screen import lights, pixels

RULES = Codemaker()


def after(*moves):
    state = RULES.start("")
    for move in moves:
        state = RULES.apply(state, move)
    return state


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
        assert lights(player)[1] == "12"
        player.press(2, 1, 1, "BACK", "OK")
        assert player.moves == ["1122=BW"] and lights(player) == ("PLAY", "12", "BW")
        player.press("BACK", 1, 1, 1, 1, "OK")
        assert player.status.phase == "won"
    assert pegbox_json("scores", "--data", tmp_path) == []


def test_a_slip_is_found_named_and_mended():
    with Player("codemaker") as player:
        player.press(1, "OK", "OK", "OK")
        assert "No code fits" in player.text
        player.press(*"3632", "OK")
        assert "Row 2 is mismarked" in player.text
        player.press("OK", 1, 2, 2, "OK", 1, 2, "OK", 1, 1, 1, 1, "OK")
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


def note(player, code):
    for colour in code:
        player.tap(Action("note", int(colour)))


def test_the_players_code_stays_on_screen_and_out_of_the_moves(tmp_path):
    with Player("codemaker", data=tmp_path) as player:
        player.tap("Right place")
        player.wait(1)
        without = pixels(player)
        note(player, "3632")
        assert pixels(player) != without and player.draft == "B"
        player.tap("Done")
        assert player.moves == ["1122=B"] and "Guess 2 is 1344" in player.text
    with Player("codemaker", data=tmp_path) as player:
        player.press("OK", "OK")
        assert "No code fits" in player.text and "3632" not in "".join(player.moves)
        player.tap("My code")
        assert player.moves[-1] == "secret=3632"
        player.tap("Mend row 2")
        assert player.moves[-1] == "mend"


def test_a_noted_peg_can_be_changed():
    with Player("codemaker") as player:
        note(player, "1612")
        player.tap(Action("hole", 0))
        note(player, "3")
        player.drag(Action("note", 3), Action("hole", 2))
        player.tap("Wrong place")
        player.tap("Erase")
        player.press(1, "OK", "OK", "OK", "OK")
        assert player.moves[-1] == "secret=3632"


def test_the_code_is_asked_for_first_and_the_marks_after_it():
    with Player("codemaker") as player:
        assert "without looking" in player.text and "Add a mark" not in player.text
        assert "1, 1, 2, 2" in player.text
        note(player, "3632")
        assert "without looking" not in player.text and "Add a mark" in player.text


def test_a_code_kept_in_the_head_can_be_marked_at_once():
    with Player("codemaker") as player:
        player.tap("Done")
        assert player.moves == ["1122="]
