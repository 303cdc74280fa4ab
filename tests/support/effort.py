"""How long the random and exhaustive tests run: whole where PEGBOX_FULL_TESTS is set, as in .ci/run."""

import os
from random import Random

FULL = bool(os.environ.get("PEGBOX_FULL_TESTS"))


def sample(cases, count):
    """Every case in a full run. Otherwise `count` of them, the same ones each time."""
    return list(cases) if FULL else Random(0).sample(cases, count)
