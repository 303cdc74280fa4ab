from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegbox import Illegal
from pegbox_eptaxia import nearest
from pegbox_eptaxia.board import Board
from pegbox_eptaxia.proven import has_tour
from pegbox_eptaxia.puzzles import read_picture
from pegbox_eptaxia.rules import Eptaxia

RULES = Eptaxia()
ROWS = ["..###", "#####", "#####", "#####", "##..."]
BOARD = RULES.start("cols=5 rows=5 holes=a5,b5,c1,d1,e1").board


@pytest.mark.parametrize(
    "picture",
    [
        "\n".join(ROWS),
        "\r\n".join(ROWS) + "\r\n",
        "\r".join(ROWS),
        "\n\n" + "  \n\n".join(ROWS) + "\n\n",
        "".join(f"\t{row}\n" for row in ROWS),
        "\n    ".join(ROWS),
        "\n".join(map(" ".join, ROWS)),
        "\n".join(map("\t".join, ROWS)),
        "\n".join(map("\N{NO-BREAK SPACE}".join, ROWS)),
        "\n".join(row.rstrip(".") for row in ROWS),
        "\n".join(f"  {' '.join(row.rstrip('.'))}" for row in ROWS),
        "\n".join(ROWS).replace("...", "\N{HORIZONTAL ELLIPSIS}"),
        " ".join(ROWS),
        " / ".join(ROWS),
    ],
    ids=ascii,
)
def test_a_picture_reads_alike_however_it_was_typed(picture):
    assert RULES.start(picture).board == BOARD


@pytest.mark.parametrize("picture", ["closed=yes\n###\n#.#\n###", "### #.# ### Closed = YES"])
def test_a_picture_may_ask_for_a_closed_tour(picture):
    assert RULES.start(picture) == RULES.start("cols=3 rows=3 holes=b2 closed=yes")


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("####\n####\n####\n####", "4x4 board has no tour"),
        ("#.###\n#####\n#####\n#####\n#####", "no tour.*13 to 11"),
        ("##.\n###\n###", "has no tour"),
        ("####\n####\n####\n#..#\nclosed=yes", "has no closed tour"),
        ("...\n.#.\n...", "nowhere to jump"),
        ("...\n...\n...", "nowhere to jump"),
        ("####\n#x##\n####", "Row 2 of the picture has 'x'"),
        ("#####\n## ##\n#####", "Row 2 .* Draw every hole as a dot"),
        ("#####\n# # #\n#####", "Row 2 .* Draw every hole as a dot"),
        ("#####\n#####\n  ###", "Row 3 .* Draw every hole as a dot"),
        ("#####\n#####", "5 wide and 2 high"),
        ("#############\n" * 3, "13 wide and 3 high"),
        pytest.param("#" * 1_000_000, "at most 10,000", id="huge"),
    ],
)
def test_a_bad_picture_is_refused_with_the_reason(picture, reason):
    with pytest.raises(Illegal, match=reason):
        RULES.start(picture)


def refusal_of(picture):
    with pytest.raises(Illegal) as refusal:
        RULES.start(picture)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("picture", "changes"),
    [
        ("###/###/###", 1),
        ("####/####/####/####", 1),
        ("#.###/#####/#####/#####/#####", 1),
        ("#####/#####/#####/#####/##### closed=yes", 1),
        ("####/" * 12 + " closed=yes", 2),
        ("/".join([".#.#.#.#####", *["#" * 12] * 11]), 3),
    ],
)
def test_a_refusal_ends_with_the_nearest_picture_that_has_a_tour(picture, changes):
    message = refusal_of(picture)
    assert f"With {changes} square" in message and len(message) < 400
    drawn, state = read_picture(picture), RULES.start(message.rpartition(": ")[2])
    assert state.board._replace(holes=drawn.holes) == drawn
    assert len(state.board.holes ^ drawn.holes) == changes
    while state.moves():
        *_, hint = RULES.hint(state)
        state = RULES.apply(state, hint.move)
    assert state.won


@pytest.mark.parametrize("closed", [False, True])
def test_no_picture_with_a_tour_is_nearer_than_the_one_offered(closed):
    rng, plain, distances = Random(1), Board(4, 4, closed), set()
    for _ in range(25):
        board = plain._replace(holes=frozenset(rng.sample(plain.squares(), rng.randrange(9))))
        changed = (
            board._replace(holes=board.holes ^ set(squares))
            for count in range(4)
            for squares in combinations(plain.squares(), count)
        )
        best = next((other for other in changed if has_tour(other)), None)
        if best != board:
            offered = nearest.nearest_with_a_tour(board)
            distances.add(distance := best and len(best.holes ^ board.holes))
            assert (offered and len(offered.holes ^ board.holes)) == distance
    assert distances >= {1, 2, 3}


def test_the_changes_keep_to_the_outline_where_they_can():
    drawn = read_picture(picture := ".##.##./#######/#######/.#####./..###../...#...")
    offered = read_picture(refusal_of(picture).rpartition(": ")[2])
    for x, y in offered.holes ^ drawn.holes:
        assert any(map(drawn.has, ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))))


def test_a_refusal_says_if_no_picture_is_near():
    assert "none with up to 3 squares changed" in refusal_of("#.#.#/.#.#./#.#.#/.#.#./#.#.#")


def test_the_work_on_an_awkward_picture_is_bounded(monkeypatch):
    islands = "####......#./" + "####.....###/" * 3 + "####....####/" * 6
    searches, search = [], nearest.Search
    monkeypatch.setattr(nearest, "Search", lambda *args: searches.append(args) or search(*args))
    assert "With 3 squares changed" in refusal_of(islands)
    assert 0 < len(searches) < 500  # of 280,000 pictures
    monkeypatch.setattr(nearest, "BUDGET", 1000)
    assert "I found none" in refusal_of(islands)


def test_a_board_in_words_is_still_taken_without_a_tour():
    assert RULES.start("cols=3 rows=3 holes=c3").board.size == 8


@given(st.text("##.. \n/", max_size=40))
def test_any_picture_is_refused_or_has_a_tour(picture):
    try:
        state = RULES.start(picture)
    except Illegal as refusal:
        assert 0 < len(str(refusal)) < 400  # the most that the host shows of it
    else:
        *_, hint = RULES.hint(state)
        assert hint.move
