"""Both firmwares, on emulated boards. The test is the host."""

import socket
from contextlib import suppress
from random import Random

import pytest

from tests.support.boards import ORDER, Pico, Uno
from tests.support.systems import skip_on_windows

pytestmark = skip_on_windows("the ptys through which the boards are emulated")

DARK = (0, 0, 0)


class Bench:
    def __init__(self, board, cable):
        self.board, self._cable = board, cable

    def say(self, data):
        """Sends `data`, and runs the board for long enough to take it in."""
        self._cable.sendall(data)
        self.board.run(10 + len(data) / 4)

    def greet(self):
        self.say(b"HOST HELLO\n")
        assert self.heard() == [f"PEG HELLO 1 {self.board.NAME}"]

    def heard(self):
        data = b""
        with suppress(BlockingIOError):
            data = self._cable.recv(1 << 16)
        return data.decode("ascii").splitlines()


def bench_with(kind, boot=True):
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with ours, theirs, kind(theirs.fileno()) as board:
        bench = Bench(board, ours)
        if boot:
            board.run(50)
            assert bench.heard() == [f"PEG HELLO 1 {board.NAME}"]
        yield bench


@pytest.fixture(params=[Uno, Pico])
def bench(request):
    yield from bench_with(request.param)


@pytest.fixture(params=[Uno, Pico])
def unbooted(request):
    yield from bench_with(request.param, boot=False)


@pytest.fixture
def pico():
    yield from bench_with(Pico)


def test_each_bouncing_button_is_one_press_and_one_release(bench):
    bench.greet()
    bench.board.press(*ORDER)
    assert bench.heard() == [f"PEG {verb} {button}" for button in ORDER for verb in ("PRESS", "RELEASE")]


def test_a_spike_is_not_a_press(bench):
    bench.greet()
    bench.board.contact("OK", True)
    bench.board.run(5)
    bench.board.contact("OK", False)
    bench.board.run(100)
    assert bench.heard() == []


def test_a_held_button_neither_repeats_nor_blocks_another(bench):
    bench.greet()
    bench.board.contact("OK", True)
    bench.board.run(600)
    bench.board.press("BACK")
    assert bench.heard() == ["PEG PRESS OK", "PEG PRESS BACK", "PEG RELEASE BACK"]


def test_a_button_stuck_at_boot_is_not_a_press(unbooted):
    unbooted.board.contact("OK", True)
    unbooted.say(b"HOST HELLO\n")
    unbooted.board.run(200)
    assert set(unbooted.heard()) == {f"PEG HELLO 1 {unbooted.board.NAME}"}


def test_the_pico_has_no_old_press_for_its_first_host(pico):
    pico.board.press("OK", "1")
    pico.greet()  # which hears the answer and nothing else
    pico.board.press("2")
    assert pico.heard() == ["PEG PRESS 2", "PEG RELEASE 2"]


def test_the_pico_has_no_old_press_for_its_next_host(pico):
    pico.greet()
    pico.board.press("OK")  # the host has gone, but the board cannot know that yet
    pico.board.run(5000)
    pico.board.press("1")
    kept_by_micropython = "\n".join(pico.heard())[-256:]
    assert kept_by_micropython.split() == []


@pytest.mark.parametrize(
    "line",
    [
        b"HOST HELLO\n",
        b"host hello\r",
        b"HOST  HELLO 2 and more words \r\n",
        b"\x00\xff\xf0junkHOST HELLO\n",
        b"HOST SHOW PLHOST HELLO\n",
        b"x" * 600 + b"HOST HELLO\n",
    ],
    ids=lambda line: repr(line[-24:]),
)
def test_hello_is_answered(bench, line):
    bench.say(line)
    assert bench.heard() == [f"PEG HELLO 1 {bench.board.NAME}"]


def test_junk_is_ignored_and_is_not_a_host(bench):
    bench.say(Random(1).randbytes(1000))
    bench.say(b"\nAT+GCAP\r\nHOST\nHELLO\nHOST HELLOS\nHOST SHOW\nHOST SHOW DANCE - -\nPEG PRESS 1\n\xf0")
    assert 0 < bench.board.run(1000) < 100
    bench.greet()
    bench.board.press("3")
    assert bench.heard() == ["PEG PRESS 3", "PEG RELEASE 3"]


def test_the_status_led_is_steady_only_while_the_host_is_there(bench):
    assert 0 < bench.board.run(1000) < 100
    bench.say(b"HOST HELLO\n")
    assert bench.board.run(4500) == 100
    bench.board.run(600)
    assert 0 < bench.board.run(1000) < 100
    bench.say(b"HOST SHOW IDLE - -\n")
    assert bench.board.run(600) == 100


@pytest.mark.parametrize("bench", [Uno], indirect=True)
def test_the_uno_flickers_for_a_win(bench):
    bench.say(b"HOST SHOW WON - BBBB\n")
    assert 0 < bench.board.run(200) < 100
    bench.say(b"HOST SHOW PLAY 123456 -\n")
    assert bench.board.run(200) == 100


def test_the_pico_lights_live_buttons_in_their_own_colours(pico):
    pico.say(b"HOST SHOW PLAY 12346 -\n")
    buttons, lamps = pico.board.lights()
    assert [n + 1 for n, colour in enumerate(buttons) if colour != DARK] == [1, 2, 3, 4, 6]
    assert len(set(buttons) - {DARK}) == 5
    assert lamps == [DARK] * 8


def test_the_pico_shows_marks_as_full_half_and_dark(pico):
    pico.say(b"\xffhost show play - BW.W later words\r\n")
    buttons, (full, half, dark, fourth, *rest) = pico.board.lights()
    assert sum(full) > sum(half) > 0
    assert fourth == half
    assert {dark, *rest, *buttons} == {DARK}


@pytest.mark.parametrize(("phase", "channel"), [(b"LOST", 0), (b"WON", 1)])
def test_the_picos_lamps_are_red_for_a_loss_and_green_for_a_win(pico, phase, channel):
    pico.say(b"HOST SHOW " + phase + b" - BBBBBBBB\n")
    (colour,) = set(pico.board.lights()[1])
    assert colour[channel] == sum(colour) > 0


def test_the_picos_lights_outlast_junk_but_not_the_host(pico):
    pico.say(b"HOST SHOW PLAY 123456 BWW\n")
    shown = pico.board.lights()
    pico.say(b"HOST SHOW PLAY 1\nHOST SHOW\n" + b"\xfe" * 500 + b"\n")
    assert pico.board.lights() == shown
    pico.board.run(5000)
    first_lamp = set()
    for _ in range(4):
        pico.board.run(300)
        buttons, (first, *rest) = pico.board.lights()
        assert {*buttons, *rest} == {DARK}
        first_lamp.add(first)
    assert len(first_lamp) == 2
