"""The public names."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import pegbox
import pegbox.testing
from pegbox import Illegal, Option, read_puzzle
from pegbox.core.plugins import HOOKS

ROOT = Path(__file__).parents[1]


def test_every_public_name_is_in_the_reference():
    code = " ".join(
        re.findall(
            r"`([^`\n]+)`", "".join((ROOT / "docs" / page).read_text() for page in ("api.md", "testing.md"))
        )
    )
    names = set(HOOKS)
    for module in (pegbox, pegbox.testing):
        for name in module.__all__:
            names.add(name)
            if inspect.isclass(thing := getattr(module, name)):
                names.update(vars(thing), inspect.get_annotations(thing))
    assert {name for name in names if name[0] != "_" and not re.search(rf"\b{name}\b", code)} == set()


def test_the_canvas_is_what_its_protocol_says():
    from pegbox.ui.kit.canvas import SurfaceCanvas

    def shape(method):
        return [(p.name, p.kind, p.default) for p in inspect.signature(method).parameters.values()]

    for name in (name for name in vars(pegbox.Canvas) if name[0] != "_"):
        assert shape(getattr(SurfaceCanvas, name)) == shape(getattr(pegbox.Canvas, name))


def test_values_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        pegbox.Status("text").score = 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", {}),
        ("  COLS=7\tholes=C3,d4 ", {"cols": "7", "holes": "c3,d4"}),
        ("cols = 7 holes = c3 , d4", {"cols": "7", "holes": "c3,d4"}),
        ("holes= cols=7", {"cols": "7", "holes": ""}),
    ],
)
def test_case_and_spaces_do_not_matter_in_a_puzzle(text, words):
    assert read_puzzle(text, "cols", "holes") == words


@pytest.mark.parametrize("text", ["cols", "size=3", "cols=3 cols=4", "=3"])
def test_other_words_are_refused(text):
    with pytest.raises(Illegal):
        read_puzzle(text, "cols")


@pytest.mark.parametrize("text", ["", "2", "13", "7.0", "\u0667", "1_0", "yes", "9" * 5000])
def test_an_option_takes_only_plain_numbers_in_its_range(text):
    with pytest.raises(Illegal, match="from 3 to 12"):
        Option("cols", "Columns", low=3, high=12, default=7).read(text)
