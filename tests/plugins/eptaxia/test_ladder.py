from random import Random

import pytest

from pegbox_eptaxia.board import Board
from pegbox_eptaxia.ladder import LADDER
from pegbox_eptaxia.rules import Eptaxia

RULES = Eptaxia()


def start(preset):
    return RULES.start(preset.puzzle or RULES.generate(preset.options, Random()))


def test_there_are_twelve_different_boards_and_7x7_comes_first():
    boards = [start(preset).board for preset in LADDER]
    assert len(set(boards)) == len({preset.id for preset in LADDER}) == 12
    assert boards[0] == Board(7, 7)


@pytest.mark.parametrize("preset", LADDER, ids=lambda preset: preset.id)
def test_following_the_hints_wins_the_board(preset):
    state = start(preset)
    while RULES.status(state).phase == "playing":
        *_, hint = RULES.hint(state)
        state = RULES.apply(state, hint.move)
    assert RULES.status(state).phase == "won"
    assert list(RULES.hint(state)) == []
