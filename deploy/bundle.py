"""Make the archive that installs or upgrades a kiosk with no network: bundle.py FOLDER"""

import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

REPOSITORY = Path(__file__).resolve().parents[1]
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
MACHINES = ("aarch64", "x86_64")


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True, cwd=REPOSITORY)


def on_behalf_of(python: str, machine: str) -> list[str]:
    """The flags that make pip choose wheels for another computer. Bookworm has glibc 2.36."""
    platforms = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 37))]
    return [
        *(f"--python-version={python}", "--only-binary=:all:", "--constraint=constraints.txt"),
        *(f"--platform={platform}_{machine}" for platform in platforms),
    ]


def for_anyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Unpacked by root, a file would otherwise belong to whoever has the maker's user id."""
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def write_checksums(root: Path) -> None:
    wheels = sorted(root.glob("wheels/*"))
    lines = [f"{sha256(wheel.read_bytes()).hexdigest()}  wheels/{wheel.name}\n" for wheel in wheels]
    (root / "SHA256SUMS").write_bytes("".join(lines).encode())


def make(folder: Path) -> Path:
    with TemporaryDirectory() as scratch:
        root, wheels = Path(scratch), Path(scratch, "wheels")
        pip("wheel", "--no-deps", "--wheel-dir", wheels, ".")
        [wheel] = wheels.iterdir()
        for python, machine in product(PYTHONS.values(), MACHINES):
            pip("download", *on_behalf_of(python, machine), "--dest", wheels, wheel)
        write_checksums(root)
        for part in ("deploy", "docs"):
            shutil.copytree(REPOSITORY / part, root / part, ignore=shutil.ignore_patterns("__pycache__"))
        for part in ("constraints.txt", "README.md", "CHANGELOG.md", "LICENSE"):
            shutil.copy(REPOSITORY / part, root)

        name = "pegbox-" + wheel.name.split("-")[1]
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{name}-bundle.tar"  # wheels are compressed already
        with tarfile.open(path, "w") as archive:
            archive.add(root, name, filter=for_anyone)
    return path


if __name__ == "__main__":
    print(make(Path(sys.argv[1])))
