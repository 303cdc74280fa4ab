"""What goes into the app, for pegbox.spec. This runs in the Windows Python."""

import pkgutil
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image, ImageDraw

from deploy.windows.packages import REPOSITORY
from pegbox.ui.kit.look import make_look

HERE = Path(__file__).parent
LEFT_OUT = [
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "PIL.ImageTk", "PIL._tkinter_finder"),  # Tk
    *("curses", "zoneinfo"),  # Windows has neither the library nor the time zones
    *(
        "serial.tools.list_ports_osx",
        "test",
        "lib2to3",
        "ensurepip",
        "venv",
        "antigravity",
        "this",
        "pydoc_data",
    ),
    *("pygame.tests", "pygame.examples", "pygame.docs", "pygame.__pyinstaller"),
    *("setuptools", "pytest", "hypothesis", "fontpkg"),  # installed, but nothing in the app uses them
]
# pygame-ce comes with no licence for these readers of WavPack and tracker music, which it loads on demand.
LEFT_OUT_FILES = re.compile(r"lib(wavpack|xmp)[^\\]*\.dll$|FiraSans-(?!Regular|Bold\.)\w+\.ttf$")


def libraries(name: str = "pegbox") -> dict[str, Distribution]:
    """A package and all that it needs."""
    found = {str(canonicalize_name(name)): (package := distribution(name))}
    for needed in map(Requirement, package.requires or ()):
        if needed.name not in LEFT_OUT and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found |= libraries(needed.name)
    return found


def modules() -> list[str]:
    """Python's own and those of the libraries, whole, since a plugin may import any of them."""
    ours = libraries().keys()
    installed = [
        top for top, owners in packages_distributions().items() if canonicalize_name(owners[0]) in ours
    ]
    tops = {*installed, *sys.stdlib_module_names}
    return [name for name in _modules_in(sys.path) if name.partition(".")[0] in tops]


def own_files() -> list[tuple[str, str]]:
    """With the folder of each. The games are found by the metadata, and `texts` and `new` read sources."""
    own = (package for name, package in libraries().items() if name.startswith(("pegbox", "fontpkg-")))
    return [
        (str(file.locate()), str(file.parent))
        for package in own
        for file in package.files or ()
        if not {"..", "__pycache__"}.intersection(file.parts) and file.name != "direct_url.json"
    ]


def _modules_in(folders: Iterable[str], prefix: str = "") -> Iterator[str]:
    """PyInstaller's own search imports each package in a new process, which takes minutes under Wine."""
    for folder in folders:
        for _, name, is_package in pkgutil.iter_modules([folder], prefix):
            if name not in LEFT_OUT and not name.endswith("__main__"):
                yield name
                if is_package:
                    yield from _modules_in([str(Path(folder, name.removeprefix(prefix)))], f"{name}.")


def draw_icon(path: Path) -> Path:
    """The window's four pegs, at every size that Windows shows."""
    picture = Image.new("RGBA", (1024, 1024))
    centres = ((256, 256), (768, 256), (256, 768), (768, 768))
    for colour, centre in zip(make_look().theme.pegs, centres, strict=False):
        ImageDraw.Draw(picture).circle(centre, 224, colour)
    picture.save(path, sizes=[(side, side) for side in (16, 24, 32, 48, 64, 128, 256)])
    return path


def add_documents(app: Path) -> None:
    ignore = shutil.ignore_patterns("__pycache__", "screenshots.py")
    folders = {"plugins/examples": "examples", "deploy/exhibit": "sample-exhibit", "docs": "docs"}
    for source, name in (folders | {"deploy/windows/licences": "licences"}).items():
        shutil.copytree(REPOSITORY / source, app / name, ignore=ignore)
    shutil.copy(HERE / "README.txt", app)
    for name, package in (libraries() | {"pyinstaller": distribution("pyinstaller")}).items():
        files = [file for file in package.files or () if re.match("LICEN[CS]E|COPYING|LGPL", file.name)]
        _copy([Path(file.locate()) for file in files], app / "licences" / name)
    _copy(list(Path(sys.base_prefix).glob("LICENSE*")), app / "licences" / "python")


def _copy(licences: list[Path], folder: Path) -> None:
    if not (licences or folder.exists()):
        sys.exit(f"{folder.name} comes with no licence. Add it to {HERE / 'licences' / folder.name}.")
    folder.mkdir(exist_ok=True)
    for file in licences:
        shutil.copyfile(file, folder / (file.name if file.suffix else f"{file.name}.txt"))
