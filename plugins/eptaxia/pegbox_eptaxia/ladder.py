"""The named boards, of which the first is the default, and their order from easy to hard."""

from pegbox import Preset
from pegbox import gettext as _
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
    rows = picture.split()[::-1]
    holes = (name((x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == ".")
    return f"cols={len(rows[0])} rows={len(rows)} holes={','.join(holes)}"


PRESETS = (
    Preset("7x7", "7 x 7"),
    Preset("3x4", "3 x 4", options={"cols": 3, "rows": 4}),
    # Translators: a board in the shape of a plus sign.
    Preset("cross", _("Cross"), puzzle=_shaped(_CROSS)),
    Preset("5x5", "5 x 5", options={"cols": 5, "rows": 5}),
    Preset("6x6", "6 x 6", options={"cols": 6, "rows": 6}),
    Preset("heart", _("Heart"), puzzle=_shaped(_HEART)),
    Preset("courtyard", _("Courtyard"), puzzle="cols=7 rows=7 holes=d4"),
    Preset("8x8", "8 x 8", options={"cols": 8, "rows": 8}),
    Preset("castle", _("Castle"), puzzle=_shaped(_CASTLE)),
    Preset("closed", _("Round Trip"), options={"cols": 6, "rows": 6, "closed": 1}),
    Preset("grand-tour", _("Grand Tour"), options={"cols": 8, "rows": 8, "closed": 1}),
    # Translators: a board in the shape of a smiling face.
    Preset("smile", _("Smile"), puzzle=_shaped(_SMILE)),
    Preset("surprise", _("Surprise"), options={"gaps": 8}),
)
# By the jumps that a win costs someone who always takes the fewest ways on: see docs/eptaxia.md.
# Surprise comes last, because it never runs out.
_EASY_TO_HARD = "3x4 cross 5x5 6x6 heart courtyard 7x7 castle 8x8 closed grand-tour smile surprise"
LADDER = tuple(_EASY_TO_HARD.split())

_DEMO = "a1 c2 e1 d3 e5 c4 a5 b3 c1 e2 d4 b5 a3 b1 d2 e4 c5 a4 b2 d1 e3 d5 b4 a2 c3"
DEMO_TOUR = tuple(_DEMO.split())
