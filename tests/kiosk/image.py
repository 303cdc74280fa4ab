"""Makes the guests' files in build/kiosk. The bare Debian roots stay there for the next run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
REPOSITORY = HERE.parent.parent
BUILD = REPOSITORY / "build/kiosk"
SUITE = os.environ.get("DEBIAN_SUITE", "trixie")
PYTHON = {"bookworm": "3.11", "trixie": "3.13"}[SUITE]
OUTPUT = BUILD / SUITE  # emptied by each run
CHECKOUT = "home/pi/pegbox"
OFFLINE = "PIP_NO_INDEX=1 PIP_FIND_LINKS=/srv/wheels"

AGENT_UNIT = """\
[Service]
ExecStartPre=modprobe uinput
ExecStart=python3 /srv/agent.py
Restart=always
RestartSec=2
"""


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, stdin=subprocess.DEVNULL, **options)


def bare_root(architecture):
    root = BUILD / f"{SUITE}-{architecture}"
    if not root.exists():
        part = root.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        BUILD.mkdir(parents=True, exist_ok=True)
        # In a mount namespace, so that nothing can stay mounted in a folder that is later removed.
        run("unshare", "--mount", HERE / "bootstrap.sh", architecture, SUITE, part)
        part.rename(root)
    return root


def copy_checkout(target):
    """The working tree as git sees it, uncommitted files too."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0"):
        if (REPOSITORY / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, target / name)


def pip_for(machine, command, *arguments):
    """Runs this machine's pip on behalf of a guest's Python."""
    platforms = [f"--platform=manylinux{version}_{machine}" for version in ("2014", "_2_17", "_2_28")]
    guest = [f"--python-version={PYTHON}", "--only-binary=:all:", *platforms]
    pinned = ["--constraint", REPOSITORY / "constraints.txt"]
    run(sys.executable, "-m", "pip", command, "--quiet", *guest, *pinned, *arguments)


def build_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, REPOSITORY)
    return next(folder.glob("pegbox-*.whl"))


def installed_disk(wheel, *options):
    """A disk on which the real installer has run. It runs in a chroot, where apt has a network."""
    root, disk = OUTPUT / "root", OUTPUT / "disk.img"
    run("cp", "--archive", bare_root("amd64"), root)
    copy_checkout(root / CHECKOUT)
    pip_for("x86_64", "download", "--dest", root / "srv/wheels", wheel, "hatchling")
    (root / "srv/wheels" / wheel.name).unlink()
    (root / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # apt must start no daemon here
    (root / "usr/sbin/policy-rc.d").chmod(0o755)
    proxies = [f"{name}={value}" for name, value in os.environ.items() if name.lower() == "http_proxy"]
    environment = ["env", "-i", "PATH=/usr/sbin:/usr/bin", *OFFLINE.split(), *proxies]
    chroot = ["unshare", "--pid", "--fork", f"--root={root}", "--mount-proc", *environment]
    run(*chroot, f"/{CHECKOUT}/deploy/install.sh", *options)

    config = root / "etc/pegbox/config.toml"  # emulation is so slow that the visitor would seem to have left
    config.write_text(config.read_text().replace("idle_seconds = 90", "idle_seconds = 9000"))
    shutil.copy(HERE / "agent.py", root / "srv")
    (root / "etc/systemd/system/agent.service").write_text(AGENT_UNIT)
    (root / "etc/systemd/system/multi-user.target.wants/agent.service").symlink_to("../agent.service")
    (root / "etc/hostname").write_text("localhost\n")
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "3G")
    shutil.rmtree(root)
    return disk
