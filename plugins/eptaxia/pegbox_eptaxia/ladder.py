"""The named boards: the default, then the rest from easy to hard."""

from pegbox import Preset
from pegbox_eptaxia.board import name

_CROSS = """
    ..##..
    ..##..
    ######
    ######
    ..##..
    ..##..
"""
_HEART = """
    .##..##.
    ########
    ########
    ########
    .######.
    ..####..
    ...##...
"""
_CASTLE = """
    ##.##.##
    ########
    ########
    ########
    ########
    ###..###
    ###..###
"""
_SMILE = """
    ..######..
    .########.
    ###.##.###
    ###.##.###
    ##########
    ##.####.##
    ###....###
    .########.
    ..######..
"""


def _shaped(picture: str) -> str:
    """The puzzle that `picture` shows, where a dot is a hole."""
    lines = picture.split()[::-1]
    holes = (name((x, y)) for y, line in enumerate(lines) for x, spot in enumerate(line) if spot == ".")
    return f"cols={len(lines[0])} rows={len(lines)} holes={','.join(holes)}"


LADDER = (
    Preset("7x7", "7 x 7"),
    Preset("3x4", "3 x 4", options={"cols": 3, "rows": 4}),
    Preset("cross", "Cross", puzzle=_shaped(_CROSS)),
    Preset("5x5", "5 x 5", options={"cols": 5, "rows": 5}),
    Preset("6x6", "6 x 6", options={"cols": 6, "rows": 6}),
    Preset("heart", "Heart", puzzle=_shaped(_HEART)),
    Preset("courtyard", "Courtyard", puzzle="cols=7 rows=7 holes=d4"),
    Preset("8x8", "8 x 8", options={"cols": 8, "rows": 8}),
    Preset("castle", "Castle", puzzle=_shaped(_CASTLE)),
    Preset("closed", "Round Trip", options={"cols": 6, "rows": 6, "closed": 1}),
    Preset("grand-tour", "Grand Tour", options={"cols": 8, "rows": 8, "closed": 1}),
    Preset("smile", "Smile", puzzle=_shaped(_SMILE)),
)

_DEMO = "a1 c2 e1 d3 e5 c4 a5 b3 c1 e2 d4 b5 a3 b1 d2 e4 c5 a4 b2 d1 e3 d5 b4 a2 c3"
DEMO_TOUR = tuple(_DEMO.split())
