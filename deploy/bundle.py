"""Make the bundle that installs or upgrades a kiosk, and the card's zip that holds it: bundle.py FOLDER"""

import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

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
    """Of all that is installed. The installer also learns from it which wheels are this version's."""
    patterns = ("constraints.txt", "wheels/*", "deploy/*", "deploy/card/*", "deploy/system/*")
    files = sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    lines = [
        f"{sha256(file.read_bytes()).hexdigest()}  {file.relative_to(root).as_posix()}\n" for file in files
    ]
    (root / "SHA256SUMS").write_bytes("".join(lines).encode())


def write_card(root: Path, path: Path) -> None:
    """`root` is the bundle. The same zip upgrades, so it must hold neither exhibit/ nor reports/."""
    folders = {"pegbox/program": root, "pegbox/sample-exhibit": root / "deploy/exhibit"}
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as card:
        card.write(root / "deploy/card/vendor-data", "vendor-data")
        card.write(root / "deploy/card/README.txt", "pegbox/README.txt")
        for name, folder in folders.items():
            for file in sorted(filter(Path.is_file, folder.rglob("*"))):
                card.write(file, Path(name, file.relative_to(folder)))


def make(folder: Path) -> tuple[Path, Path]:
    with TemporaryDirectory() as scratch:
        root, wheels = Path(scratch), Path(scratch, "wheels")
        pip("wheel", "--no-deps", "--wheel-dir", wheels, ".")
        [wheel] = wheels.iterdir()
        for python, machine in product(PYTHONS.values(), MACHINES):
            pip("download", *on_behalf_of(python, machine), "--dest", wheels, wheel)
        not_for_a_kiosk = shutil.ignore_patterns("__pycache__", "windows")
        for part in ("deploy", "docs"):
            shutil.copytree(REPOSITORY / part, root / part, ignore=not_for_a_kiosk)
        for part in ("constraints.txt", "README.md", "CHANGELOG.md", "LICENSE"):
            shutil.copy(REPOSITORY / part, root)
        write_checksums(root)

        name = "pegbox-" + wheel.name.split("-")[1]
        folder.mkdir(parents=True, exist_ok=True)
        bundle, card = folder / f"{name}-bundle.tar", folder / f"{name}-card.zip"
        with tarfile.open(bundle, "w") as archive:  # wheels are compressed already
            archive.add(root, name, filter=for_anyone)
        write_card(root, card)
    return bundle, card


if __name__ == "__main__":
    print(*make(Path(sys.argv[1]).absolute()), sep="\n")
