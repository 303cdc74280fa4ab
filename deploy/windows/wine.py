"""Run a Windows Python under Wine, with this checkout installed: python -m deploy.windows.wine ARGUMENTS

The first run sets it up in ~/.cache/pegbox/wine, with Debian's Wine and conda-forge's Python.
"""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from deploy.windows.packages import CONSTRAINTS, PACKAGES, REPOSITORY, pip_install

PYTHON_VERSION = "3.12"
PREFIX = user_cache_path("pegbox") / "wine"
PYTHON = PREFIX / "drive_c" / "python"
PYTHONS_PATH = r"C:\python;C:\python\Library\bin"


def variables() -> dict[str, str]:
    """Few of ours, which a Windows program would misread. Without Mono and Gecko, Wine downloads nothing."""
    return {name: os.environ[name] for name in ("HOME", "PATH", "USER") if name in os.environ} | {
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # the last waits in a dialog
    }


def install(packages: dict[str, str]) -> None:
    """Each key is a program. If this machine lacks it, its packages are installed from Debian."""
    if missing := [name for each in packages if not shutil.which(each) for name in packages[each].split()]:
        print("Installing", *missing, flush=True)
        apt_get = ["sudo"] * bool(os.geteuid()) + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt_get, "update"], check=False)
        subprocess.run([*apt_get, "install", "--no-install-recommends", *missing], check=True)


@contextmanager
def running(display: str = "") -> Iterator[dict[str, str]]:
    """Wine, for one run at a time. Yields the environment for its programs, which all end with the block."""
    # Without the preloader, about one start in 2,000 finds an address that it needs taken, and fails.
    install({"wine": "wine wine64 wine64-preloader fonts-wine"})
    PREFIX.mkdir(parents=True, exist_ok=True)
    environment = variables() | {"DISPLAY": display}

    def detached(*command: str, check: bool = True) -> None:
        """What these start lives on, and would hold a pipe open."""
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=check)

    with PREFIX.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        detached("wineserver", "--kill", check=False)  # that of a run which was itself killed
        detached("wineserver", "--persistent")
        try:
            detached("wine", "winecfg", "-v", "win10")
            yield environment
        finally:
            detached("wineserver", "--kill")


def python(*arguments: str | Path) -> int:
    """Runs it in the checkout, and returns its exit status."""
    with running() as environment:
        environment["SDL_XINPUT_ENABLED"] = "0"  # Wine 8's crashes when it is unloaded
        _install_python()
        _install_packages()
        with subprocess.Popen(
            ["wine", PYTHON / "python.exe", *arguments],
            cwd=REPOSITORY,
            env=environment | {"WINEPATH": PYTHONS_PATH},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Python under Wine cannot start if its output is a file
            stderr=subprocess.STDOUT,
        ) as process:
            assert process.stdout
            while output := os.read(process.stdout.fileno(), 65536):
                sys.stdout.buffer.write(output)
                sys.stdout.buffer.flush()
        return process.returncode


def _install_python() -> None:
    recipe = Path(__file__).read_bytes()
    if (done := PYTHON / ".installed").exists() and done.read_bytes() == recipe:
        return
    if not shutil.which("micromamba"):
        sys.exit("The Windows Python comes from conda-forge. Install micromamba, and run this again.")
    print("Setting up a Windows Python in", PREFIX, flush=True)
    shutil.rmtree(PYTHON, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"]
    subprocess.run([*create, "--prefix", PYTHON, f"python={PYTHON_VERSION}"], check=True)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # laid out for Linux, and Wine could take it for Lib
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()  # it fails under Wine, and `platform` does without
    for library in (*PYTHON.rglob("api-ms-win-*.dll"), *PYTHON.rglob("ucrtbase.dll")):
        library.unlink()  # part of Windows since version 10
    (PYTHON / "Lib" / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2  # not in Wine\n")
    _add_random_bytes()
    for record in (PYTHON / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        for licence in Path(package["extracted_package_dir"]).glob("info/licenses/*"):
            if licence.is_file() and any(file.endswith(".dll") for file in package["files"]):
                shutil.copy(licence, PYTHON / f"LICENSE-{package['name']}-{licence.name}")
    done.write_bytes(recipe)


def _add_random_bytes() -> None:
    """resvg asks for them from a library that Wine 8 lacks. This stand-in passes the call on."""
    install({(linker := "x86_64-w64-mingw32-ld"): "binutils-mingw-w64-x86-64"})
    (exports := PYTHON / "exports.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    subprocess.run(
        [linker, "--shared", "--entry=0", "-o", PYTHON / "bcryptprimitives.dll", exports], check=True
    )


def _install_packages() -> None:
    """With this machine's pip, which is much quicker than one under Wine."""
    folder = PYTHON / "Lib" / "site-packages"
    for_windows = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    flags = [*for_windows, f"--target={folder}", "--no-compile", "--upgrade"]
    wanted = b"".join(file.read_bytes() for file in (REPOSITORY / "pyproject.toml", *CONSTRAINTS))
    if (done := folder / ".installed").exists() and done.read_bytes() == wanted:
        for earlier in folder.glob("pegbox-*.dist-info"):
            shutil.rmtree(earlier)
        pip_install(sys.executable, *flags, "--no-deps", ".")
    else:
        shutil.rmtree(folder, ignore_errors=True)
        pip_install(sys.executable, *flags, *PACKAGES)
        done.write_bytes(wanted)


if __name__ == "__main__":
    sys.exit(python(*sys.argv[1:]))
