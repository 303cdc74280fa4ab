"""A plugin that was set aside gets a new try when it changes."""

import os
import time

import pytest

from pegbox.core.crashes import Crashes
from pegbox.testing import Player
from tests.support.command import pegbox
from tests.support.counter import write_plugin

DIES = "os._exit(9)"


def launch(folder, *flags):
    done = pegbox("list", "--data", folder / "data", *flags)
    return "dies" if done.returncode == 9 else "aside" if "set aside" in done.stdout else "loads"


def test_a_mended_file_loads(tmp_path):
    flags = ("--plugin", write_plugin(tmp_path, DIES))
    assert [launch(tmp_path, *flags) for _ in range(3)] == ["dies", "dies", "aside"]
    write_plugin(tmp_path, DIES)
    assert launch(tmp_path, *flags) == "aside"
    write_plugin(tmp_path)
    assert launch(tmp_path, *flags) == "loads"


@pytest.mark.parametrize("launches", [1, 2, 3])
@pytest.mark.parametrize("changed", ["site/toy-1.dist-info/METADATA", "source/toy/deep/rules.py"])
def test_a_changed_package_has_two_tries_of_its_own(tmp_path, monkeypatch, changed, launches):
    files = {
        "site/toy-1.dist-info/METADATA": "Name: toy\nVersion: 1",
        "site/toy-1.dist-info/entry_points.txt": "[pegbox.v1]\ntoy = toy.plugin",
        "source/toy/__init__.py": f"import os; open(__file__ + '.log', 'a', 1).write('ran\\n'); {DIES}",
        "source/toy/deep/rules.py": "SIZE = 1",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(tmp_path / top) for top in ("site", "source")))
    assert [launch(tmp_path) for _ in range(launches)] == ["dies", "dies", "aside"][:launches]
    (tmp_path / changed).write_text(files[changed].replace("1", "2"))
    assert [launch(tmp_path) for _ in range(3)] == ["dies", "dies", "aside"]


def test_a_file_dated_in_the_future_is_still_set_aside(tmp_path):
    plugin = write_plugin(tmp_path, DIES)
    os.utime(plugin, (time.time() + 9999,) * 2)
    assert [launch(tmp_path, "--plugin", plugin) for _ in range(3)] == ["dies", "dies", "aside"]


def test_a_flag_with_no_fingerprint_gives_a_new_try(tmp_path):
    (flags := tmp_path / "data" / "set-aside").mkdir(parents=True)
    (flags / "counter").touch()
    assert launch(tmp_path, "--plugin", write_plugin(tmp_path)) == "loads"
    assert list(flags.iterdir()) == []


def test_watch_brings_it_back_when_it_is_saved(tmp_path):
    plugin = write_plugin(tmp_path, DIES)
    assert [launch(tmp_path, "--plugin", plugin) for _ in range(2)] == ["dies", "dies"]
    with Player(plugin, data=tmp_path / "data", flags=["--watch"], strict=False) as player:
        assert "set aside" in " ".join(player.text.split())
        write_plugin(tmp_path)
        player.wait(0.5)
        player.press(1)
        assert player.moves == ["up"]


def test_an_ordinary_launch_does_not_look_at_the_code(tmp_path):
    assert Crashes(tmp_path).why_set_aside("counter", lambda: pytest.fail("it looked")) == ""
