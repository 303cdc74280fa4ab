"""What the three examples have in common."""

import ast

import pytest

from pegbox.testing import check
from tests.support.command import pegbox_json
from tests.support.examples import FOLDER

FILES = sorted(FOLDER.glob("*.py"))
each_example = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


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


def test_they_are_listed_only_once_added():
    before = {game["id"] for game in pegbox_json("list")}
    after = {game["id"] for game in pegbox_json("list", *(f"--plugin={file}" for file in FILES))}
    assert after - before == {"sokoban", "sudoku", "words"}
