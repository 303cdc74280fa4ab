"""What the examples have in common."""

import ast
from collections import Counter

import pytest

from pegbox.testing import Player, check
from pegbox.ui.kit.look import THEMES, contrast
from tests.support.command import pegbox_json
from tests.support.examples import FOLDER
from tests.support.screen import configured, frame

FILES = sorted(FOLDER.glob("*.py"))
each_example = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


@pytest.mark.long
@each_example
def test_it_passes_the_checks(file):
    assert check(file) == []


@each_example
def test_it_uses_only_the_public_api(file):
    nodes = list(ast.walk(ast.parse(file.read_text())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {module for module in modules if module.startswith("pegbox")} == {"pegbox"}
    assert not [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")]


@each_example
@pytest.mark.parametrize("theme", THEMES)
def test_its_text_stands_out_in_every_theme(file, theme, tmp_path):
    flags = [*configured(tmp_path, f'[look]\ntheme = "{theme}"'), "--seed", 5]
    with Player(file, size=(1280, 720), flags=flags) as player:
        player.press(*["HINT"] * 3)
        player.wait(2)
        picture, texts = player.picture(), [(text, rect) for text, rect in frame(player).texts if rect]
        assert player.moves and texts
        for text, rect in texts:
            spots = ((x, y) for x in range(rect.left, rect.right) for y in range(rect.top, rect.bottom))
            colours = Counter(picture.get_at(spot)[:3] for spot in spots)
            back = max(colours, key=colours.get)
            assert max(contrast(colour, back) for colour in colours) >= 4.5, text


def test_they_are_listed_only_once_added():
    before = {game["id"] for game in pegbox_json("list")}
    after = {game["id"] for game in pegbox_json("list", *(f"--plugin={file}" for file in FILES))}
    assert after - before == {"nonogram", "sokoban", "sudoku", "words"}
