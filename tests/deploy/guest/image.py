"""Makes the guests' disks in build/kiosk. What does not depend on this checkout is kept for the next run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from deploy.bundle import PYTHONS, REPOSITORY, on_behalf_of

HERE = Path(__file__).parent
SUITE = os.environ.get("DEBIAN_SUITE", "trixie")
PYTHON = PYTHONS[SUITE]
CACHE = user_cache_path("pegbox-test-kiosk")
OUTPUT = REPOSITORY / "build/kiosk" / SUITE  # emptied by each run
RELEASE_1_0, RELEASE_1_1 = "376abae", "66f0598"
CHECKOUT = "home/pi/pegbox"
PANEL_PORT = "/dev/serial/by-id/usb-QEMU_QEMU_USB_SERIAL_panel-if00-port0"

AGENT_UNIT = """\
[Service]
ExecStartPre=modprobe uinput
ExecStart=python3 /srv/agent.py
Restart=always
RestartSec=2
"""
# The smallest plugin that there is: a bundled game under another id.
PLUGIN = "from pegbox_eptaxia import pegbox_input, pegbox_render, pegbox_rules\n"
PLUGIN_PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "pegbox-packaged"
version = "1"
dependencies = ["pegbox"]
entry-points."pegbox.v1".packaged = "pegbox_packaged"
"""


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, stdin=subprocess.DEVNULL, **options)


def pip(*arguments, **options):
    run(sys.executable, "-m", "pip", "--quiet", *arguments, **options)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def cached(name, make):
    root = CACHE / f"{SUITE}-{name}"
    if not root.exists():
        part = root.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        make(part)
        part.rename(root)
    return root


def bare_root(architecture):
    # In a mount namespace, so that nothing can stay mounted in a folder that is later removed.
    bootstrap = ["unshare", "--mount", HERE / "bootstrap.sh", architecture, SUITE]
    return cached(architecture, lambda root: run(*bootstrap, root))


def in_chroot(root, *command):
    """Here apt has a network, and pip has the wheels in /srv/wheels."""
    proxies = [f"{name}={value}" for name, value in os.environ.items() if name.lower() == "http_proxy"]
    variables = ["PATH=/usr/local/bin:/usr/sbin:/usr/bin", "PIP_NO_INDEX=1", "PIP_FIND_LINKS=/srv/wheels"]
    chroot = ["unshare", "--pid", "--fork", f"--root={root}", "--mount-proc"]
    write(policy := root / "usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n")  # apt must start no daemon here
    policy.chmod(0o755)
    run(*chroot, "env", "-i", *variables, *proxies, *command)
    policy.unlink()


def install_checkout(root):
    """Runs the real installer in a chroot, as when a card is prepared."""
    wheels = root / "srv/wheels"
    wanted = [*on_behalf_of(PYTHON, "x86_64"), "--dest", wheels, ".", "hatchling"]
    pip("download", *wanted, cwd=root / CHECKOUT)
    in_chroot(root, f"/{CHECKOUT}/deploy/install.sh", "--panel", PANEL_PORT)
    config = root / "etc/pegbox/config.toml"  # emulation is so slow that the visitor would seem to have left
    write(config, config.read_text().replace("idle_seconds = 90", "idle_seconds = 9000"))


def new_root():
    """A first install of the working tree as git sees it, uncommitted files too."""
    root = copy_of(bare_root("amd64"))
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0"):
        if (REPOSITORY / name).is_file():
            (root / CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, root / CHECKOUT / name)
    install_checkout(root)
    return root


def release_root(commit, base):
    """An earlier release, put on `base` by its own installer, with a plugin of each kind."""

    def make(root):
        run("cp", "--archive", base, root)
        run("git", "clone", "--quiet", "--no-hardlinks", "--no-checkout", REPOSITORY, root / CHECKOUT)
        run("git", "checkout", "--quiet", commit, cwd=root / CHECKOUT)
        install_checkout(root)
        write(root / "etc/pegbox/plugins/dropped.py", PLUGIN)
        write(root / "srv/packaged/pegbox_packaged.py", PLUGIN)
        write(root / "srv/packaged/pyproject.toml", PLUGIN_PROJECT)
        in_chroot(root, "pegbox-kiosk", "pip", "install", "--quiet", "/srv/packaged")
        for sources in (CHECKOUT, "srv/packaged", "srv/wheels"):  # an upgrade must do without them
            shutil.rmtree(root / sources)

    return cached(commit, make)


def copy_of(base):
    run("cp", "--archive", base, OUTPUT / "root")
    return OUTPUT / "root"


def enable(root, unit, text):
    write(root / "etc/systemd/system" / unit, text)
    (root / "etc/systemd/system/multi-user.target.wants" / unit).symlink_to(f"../{unit}")


def disk_of(root):
    shutil.copy(HERE / "agent.py", root / "srv")
    enable(root, "agent.service", AGENT_UNIT)
    write(root / "etc/hostname", "localhost\n")
    run("mke2fs", "-q", "-F", "-t", "ext4", "-d", root, OUTPUT / "disk.img", "3G")
    shutil.rmtree(root)
    return OUTPUT / "disk.img"
