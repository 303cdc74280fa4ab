import json
import subprocess
import sys
from pathlib import Path

import pytest

from pegbox_eptaxia import starts
from pegbox_eptaxia.board import Board, name
from pegbox_eptaxia.rules import Eptaxia, Tour
from pegbox_eptaxia.solver.search import Search, at_once
from pegbox_eptaxia.starts import starts_of
from tests.support.tours import deal

RULES = Eptaxia()
STARTS = json.loads((Path(__file__).parents[2] / "data/start_squares.json").read_text())


def surprise(seed):
    return RULES.start(deal({"gaps": 8}, seed)).board


@pytest.mark.parametrize("size", STARTS)
def test_every_known_start_is_settled_rightly(size):
    board = Board(*map(int, size.split("x")))
    good, dead = starts_of(board)
    assert sorted(map(name, good)) == STARTS[size]["open_tour_starts"]
    assert dead == set(board.squares()) - good


def test_surprise_boards_agree_with_a_search_from_every_start():
    for board in map(surprise, range(69)):
        good = {start for start in board.squares() if at_once(Search(board).tour((start,)))}
        assert starts_of(board) == (good, set(board.squares()) - good)


@pytest.mark.parametrize("closed", [False, True])
def test_the_budget_settles_the_largest_board(closed):
    assert len(starts_of(Board(12, 12, closed)).good) == 144


def test_short_of_work_it_leaves_starts_open_and_never_guesses(monkeypatch):
    board = surprise(6)
    good, dead = starts_of(board)
    unsettled = set()
    for budget in range(0, 20_000, 1000):
        monkeypatch.setattr(starts, "BUDGET", budget)
        found = starts_of.__wrapped__(board)
        assert found.good <= good and found.dead <= dead
        unsettled.add(board.size - len(found.good | found.dead))
    assert 0 in unsettled and len(unsettled) > 2


def test_a_start_that_only_the_search_rules_out_is_told_at_once():
    assert "No full tour starts on that square" in RULES.status(Tour(surprise(6), ((0, 0),))).text


def test_a_board_with_no_tour_says_so_and_offers_no_green_dot():
    state = RULES.start("holes=b3,c2,d4,d6")  # a1 is cut off
    assert "has no full tour" in RULES.status(state).text
    assert starts_of(state.board).good == set()


def test_a_board_too_awkward_to_settle_promises_no_green_dot():
    state = RULES.start("/".join(["####....####"] * 12))
    assert RULES.status(state).text == "Choose a square to start on." and not starts_of(state.board).good


def test_the_launcher_does_not_even_import_the_search():
    program = (
        "import sys; from pegbox.testing import Player\n"
        "with Player() as player: print('Eptaxia' in player.text, 'pegbox_eptaxia.solver' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split()[-2:] == ["True", "False"]
