"""The packages that the Windows app is built and tested with."""

import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
CONSTRAINTS = (REPOSITORY / "constraints.txt", Path(__file__).with_name("constraints.txt"))
# The last three are asked for only on Windows, which a pip that runs on Linux does not see.
PACKAGES = (".[test]", "pyinstaller", "colorama", "pefile", "pywin32-ctypes")


def pip_install(python: str | Path, *arguments: str | Path) -> None:
    pinned = [f"--constraint={file}" for file in CONSTRAINTS]
    command = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *pinned, *arguments]
    subprocess.run(command, check=True, cwd=REPOSITORY)
