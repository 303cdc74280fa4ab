"""The lines that imports may not cross."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import pegbox

ROOT = Path(__file__).parents[1]
HOST = ROOT / "host" / "pegbox"
LAYERS = "testing cli tools app options kiosk ui panel devices visit store config core language".split()  # noqa: SIM905
MODULES = {
    ".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__"): path
    for top in (ROOT / "host", ROOT / "plugins" / "mastermind", ROOT / "plugins" / "eptaxia")
    for path in top.rglob("*.py")
}


def imports(path):
    """All of them: those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_modules(path):
    return {name if name in MODULES else name.rpartition(".")[0] for name in imports(path)} & MODULES.keys()


def below(package):
    return [
        name
        for module, path in MODULES.items()
        if f"{module}.".startswith(f"{package}.")
        for name in imports(path)
    ]


def test_imports_have_no_circle():
    graph = {module: imported_modules(path) for module, path in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_point_one_way(layer):
    above = "|".join(LAYERS[: LAYERS.index(layer)])
    assert [name for name in below(f"pegbox.{layer}") if re.match(rf"pegbox\.({above})\b", name)] == []


def test_the_core_has_no_pygame_and_only_the_store_has_sql():
    assert [name for name in below("pegbox.core") + below("pegbox.visit") if name.startswith("pygame")] == []
    with_sql = [module for module, path in MODULES.items() if "sqlite3" in imports(path)]
    assert with_sql and all(module.startswith("pegbox.store.") for module in with_sql)


def test_no_screen_knows_another_or_the_flow():
    assert [
        name for name in below("pegbox.ui.screens") if re.match(r"pegbox\.ui\.(screens|flow|loop)", name)
    ] == []


def test_importing_pegbox_does_not_import_pygame():
    code = "import sys, pegbox, pegbox.core.plugins, pegbox.visit; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_desktop_game_imports_no_tool_kiosk_or_panel():
    code = """if True:
        import sys, pygame
        from pegbox.cli import main
        pygame.display.init()
        for name in "1 1 1 2 3 return escape".split():
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0))
        pygame.event.post(pygame.Event(pygame.QUIT))
        main([])
        print(*sys.modules)
    """
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "pegbox.ui.loop" in loaded and not re.search(r"pegbox\.(tools|kiosk|panel|testing)", loaded)


def test_the_host_knows_no_game_by_name():
    for path in HOST.rglob("*.py"):
        assert not re.search(
            "mastermind|eptaxia|codemaker", path.read_text(encoding="utf-8"), re.IGNORECASE
        ), path


@pytest.mark.parametrize("game", ["mastermind", "eptaxia", "examples"])
def test_a_bundled_game_imports_only_what_anyone_may(game):
    for name in (name for path in (ROOT / "plugins" / game).rglob("*.py") for name in imports(path)):
        package, _, rest = name.partition(".")
        if package == "pegbox":
            assert rest in pegbox.__all__
        else:
            assert package in {*sys.stdlib_module_names, "pygame", f"pegbox_{game}"}


def test_tests_use_players_public_members():
    prying = [
        path for path in (ROOT / "tests").rglob("*.py") if re.search(r"\bplayer\._", path.read_text("utf-8"))
    ]
    assert prying == [ROOT / "tests" / "support" / "screen.py"]
