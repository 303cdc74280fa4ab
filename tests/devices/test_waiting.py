"""What ends a wait, and what does not."""

import math
import os
import signal
import socket
import threading
from contextlib import closing
from pathlib import Path

import pygame
import pytest

from pegbox.devices import waiting
from tests.support.systems import windows_lacks
from tests.support.wire import PATIENCE


@pytest.fixture
def waiter(monkeypatch):
    pygame.display.init()
    pygame.event.clear()
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr(waiting, "LONGEST_SLEEP", 10 * PATIENCE)
    with closing(waiting.Waiter()) as waiter:
        yield waiter


def waits(waiter, seconds):
    """Whether a wait is still going on after so many seconds. It is then ended."""
    ended = []
    alarm = threading.Timer(seconds, lambda: (ended.append(True), waiter.wake()))
    alarm.start()
    waiter.wait(math.inf)
    alarm.cancel()
    return bool(ended)


def test_it_sleeps_until_it_is_woken_and_no_wake_is_lost(waiter):
    windows_lacks("a descriptor for input, so there the loop naps")
    assert waits(waiter, 0.2)
    for _ in range(100_000):  # more than the socket holds
        waiter.wake()
    assert not waits(waiter, PATIENCE)
    assert waits(waiter, 0.2)


def test_input_on_a_new_descriptor_wakes_it_once_and_is_left_unread(waiter):
    windows_lacks("a descriptor for input, so there the loop naps")
    for _ in range(2):  # the second pair has the numbers of the first, as a replugged device has
        ours, theirs = socket.socketpair()
        with ours, theirs:
            threading.Timer(0.05, theirs.send, [b"key"]).start()
            assert not waits(waiter, PATIENCE)
            assert waits(waiter, 0.2)
            assert ours.recv(9) == b"key"


def test_it_does_not_sleep_on_an_event_that_sdl_has_already(waiter):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_a))
    assert not waits(waiter, PATIENCE)
    assert pygame.event.get(pygame.KEYDOWN)[0].key == pygame.K_a


def test_a_signal_ends_the_wait(waiter):
    windows_lacks("SIGUSR1")
    earlier = signal.signal(signal.SIGUSR1, lambda *_: None)
    threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGUSR1]).start()
    assert not waits(waiter, PATIENCE)
    signal.signal(signal.SIGUSR1, earlier)


@pytest.mark.parametrize(("platform", "driver"), [("linux", "dummy"), ("win32", "windows")])
def test_it_naps_where_input_has_no_descriptor(waiter, monkeypatch, platform, driver):
    if platform == "linux":
        windows_lacks("epoll")
    monkeypatch.setattr(waiting.sys, "platform", platform)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    with closing(waiting.Waiter()) as napping:
        assert not waits(napping, PATIENCE)


def test_closing_gives_back_every_descriptor_and_a_late_wake_is_harmless():
    windows_lacks("/dev/fd")
    before = list(Path("/dev/fd").iterdir())
    waiter = waiting.Waiter()
    waiter.close()
    waiter.wake()
    assert len(list(Path("/dev/fd").iterdir())) == len(before)
