import tracemalloc
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegbox.config.settings import BUTTONS
from pegbox.panel.protocol import LONGEST_LINE, Hello, Parser, Press, diagnose, show_line

TRACEBACK = (
    b"Traceback (most recent call last):\r\n"
    b'  File "main.py", line 9, in <module>\r\n'
    b'    print("PEG PRESS 1")\r\n'
    b"NameError: name 'pin' isn't defined\r\n>>> "
)


def presses(*reads):
    """The buttons that a panel which has said hello presses with these reads."""
    parser = Parser()
    parser.feed(b"PEG HELLO 1 test\n", 0)
    return [m.button for data in reads for m in parser.feed(data, 0) if isinstance(m, Press)]


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n"])
def test_every_button_with_every_line_end(end):
    assert presses(b"".join(b"PEG PRESS " + button.encode() + end for button in BUTTONS)) == list(BUTTONS)


@pytest.mark.parametrize(
    "line",
    [
        b"peg Press ok",
        b"  PEG   PRESS\tOK  ",
        b"PEG PRESS OK 350 ms, says the peg panel",
        b"\x00\xff\xfe\xc3\x85PEG PRESS OK",
        b"\x1b[32mPEG PRESS OK\x1b[0m",
        b"PEG PRESS \x1b[1;31mOK\x1b[m\x1b[K",
        b"PEG PREPEG PRESS OK",
        b"PEG PRESS 1PEG PRESS OK",
        b"PEG HELLO 1 PEG PRESS OK",
        b"x" * 5000 + b"PEG PRESS OK",
    ],
    ids=lambda line: repr(line[-30:]),
)
def test_case_spaces_junk_and_further_words_do_not_matter(line):
    assert presses(line + b"\n") == ["OK"]


@pytest.mark.parametrize(
    "data",
    [
        b"PEG PRESS 1",
        b"PEG PRESS \n1\n",
        b"PEG PRESS 10\nPEG PRESS OKAY\nPEG PRESS\nPEG PRESS1\nPRESS 1\n1\n",
        b"PEG PRESS 1\xff\nPEG PRESS 1\x85\nPEG PRESS 1\xa0\nPEG PRESS \xb9\n",
        b"PEG RELEASE 1\nPEG HOLD 1\n",
        b"PEG PRESS 1PEG HELLO 1 uno\n",
        b"AT\r\nOK\r\nAT+GCAP\r\n~\x00x\xf0~",
        b"HOST HELLO\nHOST SHOW PLAY 123456 BWW\n",
        TRACEBACK,
    ],
)
def test_what_is_not_a_press(data):
    assert presses(data) == []


def test_hello_gives_the_name_if_there_is_one():
    messages = Parser().feed(b"PEG HELLO 1 Uno\npeg hello 2 next more\nPEG HELLO\n", 0)
    assert messages == [Hello("Uno"), Hello("next"), Hello("")]


def test_a_panel_that_never_said_hello_is_debounced():
    parser = Parser()
    arrivals = [(0.000, "1"), (0.004, "1"), (0.005, "2"), (0.029, "1"), (0.030, "2"), (0.070, "1")]
    taken = [(now, m.button) for now, b in arrivals for m in parser.feed(f"PEG PRESS {b}\n".encode(), now)]
    assert taken == [(0.000, "1"), (0.005, "2"), (0.070, "1")]


def test_a_panel_that_said_hello_may_repeat_at_any_speed_and_need_not_release():
    assert presses(b"PEG PRESS 1\n" * 200) == ["1"] * 200


PIECES = st.one_of(
    st.sampled_from(BUTTONS).map(lambda button: f"PEG PRESS {button}".encode()),
    st.sampled_from([b"\n", b"\r", b"\r\n", b" ", b"PEG ", b"PEG PRESS 1\n", b"PEG HELLO 1 x", TRACEBACK]),
    st.integers(LONGEST_LINE - 30, LONGEST_LINE + 5).map(lambda length: b" " * length),
    st.binary(max_size=8),
)


@given(st.lists(PIECES, min_size=5, max_size=40).map(b"".join), st.data())
def test_the_same_presses_however_the_bytes_are_split(stream, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    reads = [stream[start:end] for start, end in pairwise([0, *cuts, len(stream)])]
    bytewise = [bytes([byte]) for byte in stream]
    assert presses(*reads) == presses(stream) == presses(*bytewise)


@given(st.lists(st.tuples(st.binary(max_size=40), st.sampled_from(BUTTONS))))
def test_no_junk_hides_the_press_after_it(script):
    stream = b"".join(junk + f"PEG PRESS {button}\n".encode() for junk, button in script)
    assert presses(stream) == [button for _, button in script]


@pytest.mark.parametrize("read", [b"x" * 4096, b"junk line\n" * 400], ids=["no line end", "lines"])
def test_junk_takes_no_memory(read):
    parser = Parser()
    tracemalloc.start()
    for _ in range(250):
        parser.feed(read, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert parser.feed(b"PEG PRESS 1\n", 0) == [Press("1")]


def test_junk_is_forgiven_once_a_message_follows():
    parser = Parser()
    parser.feed(b"boot\n\xff", 0)
    assert parser.junk == "boot\n\xff"
    parser.feed(b"PEG HELLO 1 uno\r\n", 0)
    assert parser.junk == ""


@pytest.mark.parametrize(
    ("junk", "cause"),
    [
        (b"\x80\x00\xf8", "baud rate"),
        (TRACEBACK, "main.py is not running"),
        (b">>> HOST HELLO\r\n", "main.py is not running"),
        (b"HOST HELLO\n", "echoes"),
        (b"AT+GCAP\r", "modem"),
        (b"PEG PRESS START\n", "one of 1 2 3"),
        (b"temperature 21\n", "not the panel protocol"),
    ],
)
def test_junk_is_diagnosed(junk, cause):
    parser = Parser()
    parser.feed(junk, 0)
    assert cause in diagnose(parser.junk, 115200)


def test_show_lines():
    assert show_line("PLAY", "123456", "BWW") == b"HOST SHOW PLAY 123456 BWW\n"
    assert show_line("IDLE", "", "") == b"HOST SHOW IDLE - -\n"


def test_show_sends_only_what_the_protocol_allows():
    assert show_line("PLAY", "90211", "B\x03\né WBBBB") == b"HOST SHOW PLAY 12 B....WBB\n"


@pytest.mark.parametrize("line", [b"PEG PRESS 1\r\n", b"\x1b[0;32mI (312) panel: PEG PRESS 1\x1b[0m\n"])
def test_a_healthy_line_draws_no_complaint_wherever_it_is_cut(line):
    for cut in range(len(line)):
        parser = Parser()
        messages = parser.feed(line[:cut], 10)
        assert parser.complaint(10.1, 115200) == ""
        messages += parser.feed(line[cut:], 10.1)
        assert (messages, parser.complaint(60, 115200)) == ([Press("1")], "")


def test_half_a_message_is_given_time_but_not_for_ever():
    parser = Parser()
    parser.feed(b"PEG PRESS 1", 0)
    assert parser.complaint(2.5, 115200) == ""
    assert "then a line end" in parser.complaint(4, 115200)


def test_only_a_port_that_has_never_spoken_the_protocol_is_told_to_flash():
    stranger, chatty = Parser(), Parser()
    stranger.feed(b"\x1b[32mtemperature 21\x1b[0m\n", 0)
    chatty.feed(b"PEG PRESS 1\n\x1b[32mtemperature 21\x1b[0m\n", 0)
    assert "flash the firmware" in stranger.complaint(2, 115200)
    assert chatty.complaint(2, 115200) == ""
