"""The real process, and a panel that misbehaves."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.support.process import Pegbox
from tests.support.wire import wait_until

MASTERMIND = ("play", "mastermind", "--puzzle", "secret=3632")


def test_a_panel_that_is_missing_at_start_plays_when_it_comes(tmp_path):
    with Pegbox(tmp_path, *MASTERMIND, plugged=False) as box:
        wait_until(lambda: "no port" in box.log, "the warning")
        box.wire.plug()
        assert box.greet() == "PLAY 123456 -"
        assert box.play(*"3632", "OK") == "WON - BBBB"
        assert box.log.count("no port") == 1


def test_the_row_outlasts_an_unplug_and_a_reset(tmp_path):
    with Pegbox(tmp_path, *MASTERMIND) as box:
        box.play("3")
        box.wire.send(b"PEG PRESS 6\nPEG PRESS 5")
        box.next_show()
        box.wire.unplug()
        wait_until(lambda: "Lost the panel" in box.log, "the warning")
        box.wire.plug()
        assert box.next_show() == "PLAY 123456 -"
        box.wire.send(b"\n\x00\xff\xf0PEG HELLO 1 test\r\n")
        box.next_show()
        box.play("3")
        box.wire.send(b"PEG PRESS 4\xfe\x00PEG HELLO 1 test\r\n")
        box.next_show()
        assert box.play("2", "OK") == "WON - BBBB"


def test_a_burst_of_two_hundred_is_played_in_order(tmp_path):
    # The last peg goes out and in again, which the lights show; the end wins only if nothing was lost.
    with Pegbox(tmp_path, *MASTERMIND) as box:
        box.press("BACK", *"3611", *["BACK", "5"] * 95, "BACK", "BACK", "3", "2", "OK")
        shows = [box.next_show() for _ in range(200)]
        assert shows[4:-5] == ["PLAY - -", *["PLAY 123456 -", "PLAY - -"] * 95]
        assert shows[-1] == "WON - BBBB"


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs /proc")
def test_junk_neither_presses_nor_takes_memory(tmp_path):
    with Pegbox(tmp_path, *MASTERMIND) as box:
        box.play("3", "6")
        status = Path(f"/proc/{box.process.pid}/status")
        before = int(status.read_text().split("VmHWM:")[1].split()[0])
        box.wire.send(b"AT\r\nOK\r\nHOST SHOW PLAY 123456 -\nTraceback (most recent call last):\r\n>>> ")
        box.wire.send(Random(1).randbytes(100_000) + b"x" * 10_000_000)
        assert box.play("3", "2", "OK") == "WON - BBBB"
        assert int(status.read_text().split("VmHWM:")[1].split()[0]) - before < 6000  # kB


def test_sigterm_ends_the_program_during_a_flood_from_a_panel_that_never_reads(tmp_path):
    flood = b"PEG PRESS 1\nPEG PRESS BACK\nPEG HELLO 1 test\n" * 100

    def ended():
        with suppress(BlockingIOError):
            os.write(box.wire.fd, flood)
        return box.process.poll() is not None

    with Pegbox(tmp_path, *MASTERMIND) as box:
        box.wire.send(flood * 20)
        wait_until(lambda: "flood" in box.log, "the warning")
        box.process.terminate()
        wait_until(ended, "the exit")
        assert box.process.returncode == 0
        assert "Traceback" not in box.log
