"""Make the zip that holds Pegbox for Windows, with its own Python: python -m deploy.windows.build FOLDER"""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

from deploy.windows.packages import PACKAGES, REPOSITORY, pip_install

WORK = Path("build", "windows")  # in the checkout


def windows_python(*arguments: str | Path) -> int:
    """Runs one that has this checkout installed, and returns its exit status."""
    if sys.platform == "win32":
        venv.create(folder := REPOSITORY / WORK / "venv", with_pip=True)
        pip_install(python := folder / "Scripts" / "python.exe", *PACKAGES)
        return subprocess.run([python, *arguments], cwd=REPOSITORY, check=False).returncode
    else:  # noqa: RET505 - mypy takes one branch for each system
        from deploy.windows import wine

        return wine.python(*arguments)


def make(folder: Path) -> Path:
    flags = ["--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={WORK / 'app'}"]
    if status := windows_python("-m", "PyInstaller", *flags, "deploy/windows/pegbox.spec"):
        sys.exit(status)
    apps = REPOSITORY / WORK / "app"
    [metadata] = apps.glob("Pegbox/_internal/pegbox-*.dist-info")
    return Path(shutil.make_archive(str(folder / f"{metadata.stem}-windows"), "zip", apps, "Pegbox"))


if __name__ == "__main__":
    print(make(Path(sys.argv[1])))
