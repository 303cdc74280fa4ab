import pytest

from pegbox_eptaxia.board import Board
from pegbox_eptaxia.ladder import PRESETS
from pegbox_eptaxia.rules import Eptaxia
from tests.support.tours import deal, share_won

RULES = Eptaxia()


def start(preset):
    return RULES.start(preset.puzzle or deal(preset.options, 0))


def test_there_are_thirteen_different_boards_and_7x7_comes_first():
    boards = [start(preset).board for preset in PRESETS]
    assert len(set(boards)) == len({preset.id for preset in PRESETS}) == 13
    assert boards[0] == Board(7, 7)


def test_the_ladder_has_every_board_and_starts_with_the_smallest():
    assert sorted(RULES.traits.ladder) == sorted(preset.id for preset in PRESETS)
    assert RULES.traits.ladder[:4] == ("3x4", "cross", "5x5", "6x6")


@pytest.mark.long
def test_each_board_costs_more_moves_for_a_win_than_the_one_before_and_surprise_is_last():
    *fixed, last = RULES.traits.ladder
    boards = {preset.id: start(preset).board for preset in PRESETS}
    costs = [boards[name].size / share_won(boards[name], 2000) for name in fixed]
    assert (costs, last) == (sorted(costs), "surprise")


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.id)
def test_following_the_hints_wins_the_board(preset):
    state = start(preset)
    while RULES.status(state).phase == "playing":
        *_, hint = RULES.hint(state)
        state = RULES.apply(state, hint.move)
    assert RULES.status(state).phase == "won"
    assert list(RULES.hint(state)) == []
