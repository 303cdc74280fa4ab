"""One playing copy for each data folder."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from pegbox.errors import UserError
from pegbox.store.database import claim
from tests.support.systems import windows_lacks

HOLDER = """
import os, pathlib, subprocess, sys
from pegbox.store.database import claim
with claim(pathlib.Path(sys.argv[1])):
    {}
    print("claimed", flush=True)
    sys.stdin.read()
"""
CHILDREN = [
    "if os.fork() == 0: sys.stdin.read(); os._exit(0)",
    "subprocess.Popen([sys.executable, '-c', 'import sys; sys.stdin.read()'], close_fds=False)",
]


@contextmanager
def another_copy(folder, doing="pass"):
    command = [sys.executable, "-c", HOLDER.format(doing), folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "claimed\n"
        yield process


def is_free(folder):
    try:
        with claim(folder):
            return True
    except UserError:
        return False


def test_a_second_copy_is_told_why_it_cannot_start_and_what_to_do(tmp_path):
    refused = pytest.raises(UserError, match=r"already running.*--data")
    with another_copy(tmp_path / "new"), refused as error, claim(tmp_path / "new"):
        pass
    assert error.value.status == 2
    assert is_free(tmp_path / "new")


def test_two_in_one_process_are_two_copies(tmp_path):
    with claim(tmp_path):
        assert not is_free(tmp_path) and is_free(tmp_path / "other")
        second = subprocess.run([sys.executable, "-c", HOLDER.format("pass"), tmp_path], capture_output=True)
        assert b"already running" in second.stderr  # the refusal above did not let the lock go
    assert is_free(tmp_path)


@pytest.mark.parametrize("doing", ["pass", *CHILDREN])
def test_a_killed_copy_does_not_block_the_next_though_its_child_lives(tmp_path, doing):
    if "fork" in doing:
        windows_lacks("fork")
    with another_copy(tmp_path, doing) as process:
        assert not is_free(tmp_path)
        process.kill()
        process.wait()
        assert is_free(tmp_path)
    assert [(file.name, file.stat().st_size) for file in tmp_path.iterdir()] == [("pegbox.lock", 0)]


@pytest.mark.parametrize("junk", [b"1234\n", b"\xff" * 5000, b"SQLite format 3\0" + bytes(200)], ids=len)
def test_junk_in_the_file_neither_stops_a_start_nor_lets_two_play(tmp_path, junk):
    (tmp_path / "pegbox.lock").write_bytes(junk)
    with claim(tmp_path):
        assert not is_free(tmp_path)


def test_a_folder_that_cannot_hold_the_lock_does_not_stop_a_start(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "taken" / "pegbox.lock").mkdir(parents=True)
    (tmp_path / "read-only").mkdir(0o555)
    assert all(is_free(tmp_path / name) for name in ("file", "file/data", "taken", "read-only"))


def test_it_needs_no_room_on_the_disk(tmp_path):
    windows_lacks("a limit on the size of files, which stands in for a full disk")
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    command = [sys.executable, "-c", no_room + HOLDER.format("pass"), tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() and not is_free(tmp_path)
