"""PyInstaller's recipe for the app: two programs that share one Python. build.py runs it."""

from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

from deploy.windows import contents

found = Analysis(
    [contents.HERE / "windowed.py", contents.HERE / "console.py"],
    pathex=[contents.REPOSITORY],
    hiddenimports=contents.modules(),
    excludes=contents.LEFT_OUT,
    runtime_hooks=[str(contents.HERE / "old_wine.py")],
    datas=contents.own_files(),
)
archive, icon = PYZ(found.pure), contents.draw_icon(Path(CONF["workpath"], "pegbox.ico"))
# Windows would take Pegbox.exe and pegbox.exe for one file.
programs = [
    EXE(
        archive,
        [script for script in found.scripts if script[0] != other],
        exclude_binaries=True,
        name=name,
        console=other == "windowed",
        icon=str(icon),
    )
    for name, other in (("Play Pegbox", "console"), ("pegbox", "windowed"))
]
files = [
    (f"wine/{name}" if name == "bcryptprimitives.dll" else name, *rest)  # see old_wine.py
    for name, *rest in found.binaries + found.datas
    if not contents.LEFT_OUT_FILES.search(name)
]
app = COLLECT(*programs, files, name="Pegbox")
contents.add_documents(Path(app.name))
