"""What stands in for Raspberry Pi OS Lite, for the card that Imager writes, and for the network."""

import re
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.deploy.guest import image
from tests.deploy.guest.image import OUTPUT, REPOSITORY, bare_root, cached, in_chroot, run, write

APT = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet=2", "--no-install-recommends"]
MIRROR = "10.0.2.100"  # exists only inside QEMU, and is all that the guest can reach

# The new-user wizard. It waits for a keyboard for ever, and holds up multi-user.target meanwhile.
WIZARD = """\
[Unit]
After=systemd-user-sessions.service
[Service]
Type=oneshot
ExecStart=sleep infinity
[Install]
WantedBy=multi-user.target
"""
SYSTEM_FILES = {
    "etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg": """\
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
network: {config: disabled}
resize_rootfs: false
ssh_genkeytypes: []
users: []
""",
    # Raspberry Pi's kernel shows only ASCII in a name on FAT, unless it is asked for more.
    "etc/fstab": "LABEL=bootfs /boot/firmware vfat iocharset=ascii,utf8=0 0 2\n",
    "etc/apt/sources.list": f"deb [trusted=yes] http://{MIRROR}/ ./\n",
    "etc/systemd/network/wired.network": "[Match]\nType=ether\n[Network]\nAddress=10.0.2.15/24\n",
    "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "[Journal]\nStorage=volatile\n",
}
# For a card that was given a time zone, and no user.
IMAGERS_FILES = {
    "user-data": "#cloud-config\ntimezone: Europe/Athens\nlocale: false\n",
    "meta-data": "dsmode: local\ninstance-id: rpios-image\n",
}


def bare_lite():
    """Debian with cloud-init, and like Lite with python3-venv but no Mesa."""

    def make(root):
        run("cp", "--archive", bare_root("amd64"), root)
        in_chroot(root, *APT, "install", "cloud-init", "python3-venv", "dosfstools", "tzdata")

    return cached("lite", make)


def mirror():
    """A repository of just the system packages that the installer asks for."""

    def make(folder):
        root = image.copy_of(bare_lite())
        wanted = re.search(r'^packages="(.*)"', (REPOSITORY / "deploy/install.sh").read_text(), re.M)[1]
        in_chroot(root, *APT, "clean")
        in_chroot(root, *APT, "install", "--download-only", *wanted.split(), "libasound2t64")
        folder.mkdir()
        index = ""
        for number, package in enumerate(sorted(root.glob("var/cache/apt/archives/*.deb"))):
            data = package.read_bytes()
            (folder / f"{number}.deb").write_bytes(data)
            index += subprocess.check_output(["dpkg-deb", "--field", package], text=True)
            index += f"Filename: {number}.deb\nSize: {len(data)}\nSHA256: {sha256(data).hexdigest()}\n\n"
        write(folder / "Packages", index)
        shutil.rmtree(root)

    return cached("mirror", make)


def network():
    """QEMU's flags for a network that leads only to the mirror, and a free slot to plug it into."""
    server = f"{bare_root('amd64')}/usr/bin/busybox httpd -i -h {mirror()}"
    wire = f"user,id=wire,restrict=on,ipv6=off,guestfwd=tcp:{MIRROR}:80-cmd:{server}"
    return ["-netdev", wire, "-device", "pcie-root-port,id=spare"]


def fresh_root(base, *, wizard):
    root = image.copy_of(base)
    for name, text in SYSTEM_FILES.items():
        write(root / name, text)
    (root / "boot/firmware").mkdir()
    (root / "etc/dpkg/dpkg.cfg.d/unsafe-io").unlink()  # dpkg must meet a power cut as it does on a Pi
    for leftovers in ("var/lib/apt/lists", "var/cache/apt"):
        shutil.rmtree(root / leftovers)
        (root / leftovers).mkdir()
    run("systemctl", "--root", root, "--quiet", "enable", "systemd-networkd")
    run("systemctl", "--root", root, "--quiet", "mask", "systemd-networkd-wait-online")
    if wizard:
        image.enable(root, "userconfig.service", WIZARD)
    return root


class BootPartition:
    """A FAT image, as the owner's computer sees it."""

    def __init__(self, name):
        self.path = OUTPUT / f"{name}.img"
        run("mkfs.vfat", "-F", "32", "-n", "bootfs", "-C", self.path, 512 * 1024, capture_output=True)
        for file, text in IMAGERS_FILES.items():
            write(OUTPUT / "imager" / file, text)
        self.copy_in(*(OUTPUT / "imager").iterdir())

    def unzip(self, archive):
        with TemporaryDirectory() as folder:
            shutil.unpack_archive(archive, folder)
            self.copy_in(*Path(folder).iterdir())

    def _mtools(self, tool, *arguments, check=True):
        command = ["env", "LC_ALL=C.UTF-8", "MTOOLS_SKIP_CHECK=1", tool, "-i", self.path, *arguments]
        return subprocess.run(command, check=check, stdin=subprocess.DEVNULL, capture_output=True).stdout

    def copy_in(self, *paths, to=""):
        """Folders are merged and files replaced, as Windows does it."""
        self._mtools("mcopy", "-s", "-D", "o", *paths, f"::/{to}")

    def copy_out(self, name, folder):
        self._mtools("mcopy", "-s", f"::/{name}", folder)

    def delete(self, name):
        self._mtools("mdeltree", f"::/{name}", check=False)

    def read(self, name):
        """Empty if there is no such file."""
        return self._mtools("mtype", f"::/{name}", check=False)

    def names(self, folder):
        return {
            line.rpartition("/")[2]
            for line in self._mtools("mdir", "-ab", f"::/{folder}").decode().split("\n")
            if line
        }
