from random import Random

import pytest

from pegbox import Illegal
from pegbox_eptaxia import proven
from pegbox_eptaxia.rules import Eptaxia
from tests.support.tours import deal

RULES = Eptaxia()
(SURPRISE,) = (preset.options for preset in RULES.presets if preset.id == RULES.traits.daily)


def test_no_two_seeds_deal_the_same_board():
    assert len({deal(SURPRISE, seed) for seed in range(300)}) == 300


def test_a_seed_always_deals_the_same_board():
    """Today's puzzle and every puzzle number depend on this, in every Python and every later release."""
    assert [deal(SURPRISE, seed).removeprefix("cols=7 rows=7 closed=no ") for seed in (0, 42, 20261225)] == [
        "holes=f2,e4,e5,a6,f6,b7,e7,g7",
        "holes=b1,c2,f2,f3,f4,g6,c7,e7",
        "holes=f1,g1,a2,c3,c4,d4,g6,c7",
    ]


@pytest.mark.parametrize(
    "options",
    [
        SURPRISE,
        {"gaps": 1},
        {"cols": 4, "rows": 4, "gaps": 1},
        {"cols": 5, "rows": 5, "gaps": 3, "closed": 1},
        {"cols": 4, "rows": 9, "gaps": 4},
        {"cols": 8, "rows": 8, "gaps": 20},
    ],
    ids=str,
)
def test_a_dealt_board_has_that_many_holes_and_can_be_won(options):
    for seed in range(5):
        state = RULES.start(deal(options, seed))
        assert (len(state.board.holes), state.board.closed) == (options["gaps"], "closed" in options)
        while state.moves():
            *_, hint = RULES.hint(state)
            state = RULES.apply(state, hint.move)
        assert state.won


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"gaps": 2, "closed": 1}, "even number of squares"),
        ({"cols": 3, "rows": 4, "gaps": 11}, "no tour with that many holes"),
        ({"cols": 3, "rows": 3, "gaps": 20}, "no tour with that many holes"),
        ({"cols": 3, "rows": 3, "gaps": 3, "closed": 1}, "no tour with that many holes"),
    ],
    ids=str,
)
def test_holes_that_leave_no_tour_are_refused(options, reason, monkeypatch):
    monkeypatch.setattr(proven, "DEAL_BUDGET", 100_000)
    with pytest.raises(Illegal, match=reason):
        deal(options, 0)


def test_a_deal_dropped_half_way_changes_no_later_one():
    whole = deal(SURPRISE, 7)
    assert next(RULES.generate(SURPRISE, Random(7))) is None
    assert deal(SURPRISE, 7) == whole
