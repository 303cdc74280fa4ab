import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegbox import Illegal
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


def test_a_board_in_words_is_still_taken_without_a_tour():
    assert RULES.start("cols=3 rows=3 holes=c3").board.size == 8


@given(st.text("##.. \n/", max_size=40))
def test_any_picture_is_refused_or_has_a_tour(picture):
    try:
        state = RULES.start(picture)
    except Illegal as refusal:
        assert 0 < len(str(refusal)) < 200
    else:
        *_, hint = RULES.hint(state)
        assert hint.move
