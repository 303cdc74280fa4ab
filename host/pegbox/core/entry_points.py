"""The entry points of installed packages.

They are read straight from `entry_points.txt`, whose format is a packaging standard, because importing
importlib.metadata would add a tenth to the launch.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class EntryPoint(NamedTuple):
    package: str
    group: str
    name: str
    value: str  # "module" or "module:attribute", perhaps with "[extras]"

    def load(self) -> object:
        module, _, attribute = self.value.partition("[")[0].partition(":")
        return reduce(getattr, attribute.replace(".", " ").split(), import_module(module.strip()))

    def is_copy_of(self, file: Path) -> bool:
        """Whether its module is this file, or was installed from it. Nothing is imported."""
        with suppress(OSError, ImportError, ValueError):
            spec = find_spec(self.value.partition(".")[0])
            return bool(spec and spec.origin and Path(spec.origin).read_bytes() == file.read_bytes())
        return False


def entry_points(group_prefix: str) -> Iterator[EntryPoint]:
    for package, folder in _packages().items():
        group = ""
        with suppress(OSError):
            for line in Path(folder, "entry_points.txt").read_text("utf-8", "replace").splitlines():
                name, equals, value = (part.strip() for part in line.partition("="))
                if name.startswith("["):
                    group = name.strip("[] ")
                elif equals and group.startswith(group_prefix) and not name.startswith(("#", ";")):
                    yield EntryPoint(package, group, name, value)


def _packages() -> dict[str, str]:
    """Each package's metadata folder. As with imports, the first on sys.path hides any other."""
    found: dict[str, str] = {}
    for place in sys.path:
        with suppress(OSError), os.scandir(place or ".") as entries:
            for entry in entries:
                stem, _, kind = entry.name.lower().rpartition(".")
                if kind in ("dist-info", "egg-info"):
                    found.setdefault(stem.partition("-")[0].replace(".", "_"), entry.path)
    return found
