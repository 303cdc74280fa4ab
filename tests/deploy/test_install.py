"""What can be shown of the installer without a machine to install on. tests/deploy/guest shows the rest."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import distributions
from pathlib import Path

import pytest

from deploy.bundle import write_checksums
from deploy.card.doctor import LIBRARIES
from deploy.keep_plugins import keep
from deploy.set_config import set_key
from pegbox.config import reader as config
from pegbox.errors import UserError
from tests.support.systems import skip_on_windows

pytestmark = skip_on_windows("the Unix shell and users of a kiosk")

REPOSITORY = Path(__file__).parents[2]
DEPLOY = REPOSITORY / "deploy"
A_GOOD_PI = {
    "dpkg": "echo arm64",
    "systemctl": "",
    "python3": "",
    "id": "echo 0",
    "findmnt": "echo /dev/sda2",
}


def run_confined(script, *arguments, **commands):
    """Runs a script with only stand-in commands and never as root, so a missed refusal changes nothing."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copy(DEPLOY / script, folder)
        for harmless in ("cat", "grep", "sha256sum"):
            (folder / harmless).symlink_to(shutil.which(harmless))
        for command, body in (A_GOOD_PI | commands).items():
            if body is not None:
                (folder / command).write_text(f"#!/bin/sh\n{body}\n")
                (folder / command).chmod(0o755)
        nobody = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        return subprocess.run(
            ["/bin/sh", folder / script, *arguments],
            env={"PATH": name},
            cwd=folder,
            capture_output=True,
            text=True,
            **nobody,
        )


def test_the_scripts_pass_shellcheck():
    if not shutil.which("shellcheck"):
        pytest.skip("needs the shellcheck package")
    scripts = [*DEPLOY.glob("*.sh"), DEPLOY / "pegbox-kiosk", REPOSITORY / "tests/deploy/guest/bootstrap.sh"]
    result = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert all(os.access(script, os.X_OK) for script in scripts)


@pytest.mark.parametrize(
    ("arguments", "machine", "words"),
    [
        ([], {"dpkg": "echo armhf"}, "armhf.*32-bit.*64-bit"),
        ([], {"dpkg": None}, "Raspberry Pi OS or Debian"),
        ([], {"python3": "exit 1"}, "Python 3.11"),
        ([], {"id": "echo 1000"}, "sudo"),
        (["--uninstall"], {"id": "echo 1000"}, "sudo"),
        ([], {"findmnt": "echo overlayroot"}, "read-only.*Delete the word.*overlayroot=.*cmdline.txt"),
        ([], {"readlink": "echo x", "dirname": "echo /nowhere"}, "/nowhere is neither"),
        (["--card"], {"systemctl": '[ "$1" != get-default ] || echo graphical.target'}, "desktop.*Lite"),
        (["--rotate", "45"], {}, "'45'.*0, 90, 180 or 270"),
        (["--rotate="], {}, "0, 90, 180 or 270"),
        (["--rotate"], {}, "needs a value"),
        (["--panel", "ttyACM0"], {}, "'ttyACM0'.*/dev/serial/by-id"),
        (["--panel", "--rotate", "90"], {}, "no option '90'"),
        (["--uninstall", "--rotate", "90"], {}, "no other option"),
        (["--rotat"], {}, "no option '--rotat'"),
    ],
)
def test_the_installer_refuses_in_one_line(arguments, machine, words):
    result = run_confined("install.sh", *arguments, **machine)
    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch(f"install.sh: .*{words}.*\n", result.stderr)


@pytest.mark.parametrize(("version", "accepted"), [((3, 10), False), ((3, 11), True), ((3, 14), True)])
def test_the_installer_takes_every_supported_python(version, accepted):
    check = re.search(r"python3 -c '(.*version_info <.*?)'", (DEPLOY / "install.sh").read_text())[1]
    result = subprocess.run([sys.executable, "-c", f"import sys; sys.version_info = {version}; {check}"])
    assert (result.returncode == 0) == accepted


@pytest.mark.parametrize(
    ("spoil", "python", "words"),
    [
        (Path.touch, 14, "no wheels for Python 3.14"),
        (Path.unlink, 13, "missing or damaged"),
        (lambda wheel: wheel.write_text("ha"), 13, "missing or damaged"),
    ],
)
def test_a_bundle_that_cannot_work_is_refused(spoil, python, words):
    with tempfile.TemporaryDirectory() as bundle:
        Path(bundle).chmod(0o755)
        Path(bundle, "constraints.txt").touch()
        wheel = Path(bundle, "wheels/pygame_ce-2-cp313-cp313-manylinux2014_aarch64.whl")
        wheel.parent.mkdir()
        wheel.write_text("half and half")
        write_checksums(Path(bundle))
        spoil(wheel)
        machine = {"readlink": "echo x", "dirname": f"echo {bundle}", "python3": f"echo {python}"}
        result = run_confined("install.sh", **machine)
    assert result.returncode == 2
    assert words in result.stderr


@pytest.mark.parametrize("word", ["overlayroot=tmpfs", "overlayroot=tmpfs:recurse=0"])
def test_the_manuals_command_undoes_a_read_only_root(tmp_path, word):
    cmdline = tmp_path / "cmdline.txt"
    cmdline.write_text(f"{word} console=tty1 rootwait\n")
    manual = (REPOSITORY / "docs/kiosk.md").read_text()
    command = re.search(r"^sudo (sed .*) /boot/firmware/cmdline.txt$", manual, re.MULTILINE)[1]
    subprocess.run(f"{command} cmdline.txt", shell=True, cwd=tmp_path, check=True)
    assert cmdline.read_text() == "console=tty1 rootwait\n"


def data_copy(task, folder):
    subprocess.run([DEPLOY / "data_copy.sh", task, folder], check=True)


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_rollback_leaves_nothing_that_the_new_version_wrote(tmp_path):
    database = Path(shutil.copy(REPOSITORY / "tests/data/format-1.db", tmp_path / "pegbox.db"))
    (tmp_path / "a plugin's folder").mkdir()
    (tmp_path / "a plugin's folder/.notes").write_text("old")
    before = contents(tmp_path)
    data_copy("make", tmp_path)
    (tmp_path / "a plugin's folder/.notes").write_text("new")
    with closing(sqlite3.connect(database)) as new:
        new.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 2")
        assert (tmp_path / "pegbox.db-wal").exists()
        data_copy("restore", tmp_path)
        assert contents(tmp_path) == before


def test_a_good_upgrade_drops_its_copy_but_not_one_left_by_a_power_cut(tmp_path):
    (tmp_path / "pegbox.db").write_text("scores")
    data_copy("make", tmp_path)
    (tmp_path / "pegbox.db").write_text("later")
    data_copy("make", tmp_path)
    data_copy("drop", tmp_path)
    assert sorted(path.read_text() for path in tmp_path.rglob("pegbox.db")) == ["later", "scores"]


def test_with_no_copy_a_rollback_deletes_nothing(tmp_path):
    (tmp_path / "pegbox.db").write_text("scores")
    with pytest.raises(subprocess.CalledProcessError):
        data_copy("restore", tmp_path)
    assert (tmp_path / "pegbox.db").read_text() == "scores"


@pytest.mark.parametrize(("script", "word"), [("install.sh", "--uninstall"), ("pegbox-kiosk", "doctor")])
def test_help_needs_no_root(script, word):
    result = run_confined(script, "--help", id="echo 1000")
    assert result.returncode == 0
    assert word in result.stdout


@pytest.mark.parametrize("command", ["scores --csv", "usage --json", "texts fr"])
def test_pegbox_kiosk_runs_a_command_as_the_service(command):
    result = run_confined("pegbox-kiosk", *command.split(), runuser='echo "$@"', systemctl="echo systemctl")
    assert result.stdout == (
        f"-u pegbox -- /opt/pegbox/current/bin/pegbox {command} "
        "--config /etc/pegbox/config.toml --data /var/lib/pegbox\n"
    )


@pytest.mark.parametrize("ending", ["exit 0", "exit 1", "kill -HUP $PPID", "kill -INT $PPID"])
def test_keys_borrows_the_screen_and_gives_it_back_however_it_ends(ending):
    result = run_confined(
        "pegbox-kiosk", "keys", runuser=f"echo $SDL_VIDEODRIVER; {ending}", systemctl="echo $1"
    )
    assert result.stdout.split() == ["is-active", "stop", "kmsdrm", "start"]


def test_keys_does_not_start_a_kiosk_that_was_stopped():
    result = run_confined("pegbox-kiosk", "keys", runuser="echo keys", systemctl="echo $1; exit 3")
    assert result.stdout.split() == ["is-active", "keys"]


@pytest.mark.parametrize(
    ("command", "user", "words"),
    [
        ("play", 0, "no command"),
        ("scores", 1000, "sudo"),
        ("exhibit", 0, "name one folder"),
        ("exhibit gone", 0, "no folder gone"),
    ],
)
def test_pegbox_kiosk_refuses(command, user, words):
    result = run_confined("pegbox-kiosk", *command.split(), id=f"echo {user}")
    assert result.returncode == 2
    assert words in result.stderr


def test_the_installer_places_every_system_file():
    listed = re.findall(r"^ +([\w./-]+):[/$]", (DEPLOY / "install.sh").read_text(), re.MULTILINE)
    assert all((DEPLOY / name).is_file() for name in listed)
    assert {f"system/{file.name}" for file in DEPLOY.glob("system/*")} < set(listed)


@pytest.mark.parametrize(("user", "words"), [(1000, "sudo"), (0, "Unzip")])
def test_the_cards_set_up_refuses(user, words):
    result = run_confined("setup.sh", id=f"echo {user}")
    assert (result.returncode, words in result.stderr) == (2, True)


def test_a_clone_made_on_windows_has_scripts_that_run(tmp_path):
    shutil.copy(REPOSITORY / ".gitattributes", tmp_path)
    names = ["install.sh", "pegbox-kiosk", "pegbox.service", "card/vendor-data"]
    for name in names:
        shutil.copy(DEPLOY / name, tmp_path)
    for command in ("init", "add .", "checkout-index --all --prefix=clone/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=tmp_path, check=True, capture_output=True)
    assert [b"\r" in (tmp_path / "clone" / Path(name).name).read_bytes() for name in names] == [False] * 4


def test_the_installer_brings_every_library_that_the_doctor_asks_for():
    packages = re.search(r'^packages="(.*)"', (DEPLOY / "install.sh").read_text(), re.MULTILINE)[1]
    assert set(LIBRARIES.values()) <= set(packages.split())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# Mine\n[display]\nRotate = 0\nsize = 800x600\n",
            "# Mine\n[display]\nrotate = 90\nsize = 800x600\n",
        ),
        ("[display]\r\n# rotate = 0\r\n[sound]", "[display]\nrotate = 90\n# rotate = 0\n[sound]\n"),
        ("[sound]\nvolum = 5\n", "[sound]\nvolum = 5\n\n[display]\nrotate = 90\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_option_changes_one_line_of_the_owners_config(tmp_path, before, after, encoding):
    path = tmp_path / "config.toml"
    path.write_bytes(before.encode(encoding))
    set_key(path, "display", "rotate", "90")
    assert path.read_text() == after
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("port", ['/dev/serial/by-id/usb-A&B_"Ünø"_\\1', ""])
def test_any_port_name_reaches_the_config(tmp_path, port):
    path = Path(shutil.copy(DEPLOY / "config.toml", tmp_path))
    set_key(path, "panel", "port", "/dev/ttyACM0")
    set_key(path, "panel", "port", port)
    settings, problems = config.load(path, required=True)
    assert (settings.panel.port, problems) == (port, [])


def test_a_config_that_cannot_be_edited_by_line_is_left_alone(tmp_path):
    path, text = tmp_path / "config.toml", "display = { rotate = 0, fullscreen = true }\n"
    path.write_text(text)
    with pytest.raises(UserError, match="in an editor"):
        set_key(path, "display", "rotate", "90")
    assert path.read_text() == text


def install(site, name, version, *files):
    info = f"{name}-{version}.dist-info"
    for file in (*files, f"{info}/METADATA"):
        (site / file).parent.mkdir(parents=True, exist_ok=True)
        (site / file).write_text(f"Name: {name}\nVersion: {version}\n")
    records = (*files, f"{info}/METADATA", f"{info}/RECORD")
    (site / info / "RECORD").write_text("".join(f"{file},,\n" for file in records))


def test_an_upgrade_keeps_added_packages_and_no_old_version(tmp_path, capsys):
    old, new = tmp_path / "old/lib/python3.11/site-packages", tmp_path / "new/lib/python3.13/site-packages"
    install(old, "pygame_ce", "1", "pygame/gone.py")
    install(old, "pegbox_lights", "2", "lights/__init__.py", "../../../bin/lights")
    install(old, "speedy", "3", "speedy.so")
    install(new, "pygame-ce", "2", "pygame/__init__.py")
    keep(old, new)
    kept = {(package.name, package.version) for package in distributions(path=[str(new)])}
    assert kept == {("pygame-ce", "2"), ("pegbox_lights", "2"), ("speedy", "3")}
    assert (new / "lights/__init__.py").exists()
    assert not (new / "pygame/gone.py").exists()
    assert not (tmp_path / "new/bin").exists()
    assert re.findall("--force-reinstall (.*)", capsys.readouterr().out) == ["speedy"]
