"""Bouncing contacts, the real firmware on an emulated board, a pty, and the real process."""

import socket
from contextlib import suppress
from itertools import product

import pytest

from pegbox_eptaxia.board import JUMPS, Board, jump
from pegbox_mastermind.codes import mark
from tests.support.boards import Pico, Uno
from tests.support.process import Pegbox
from tests.support.systems import skip_on_windows
from tests.support.wire import wait_until

pytestmark = skip_on_windows("the ptys through which the boards are emulated")


class Player:
    """Presses the board's buttons, and listens in on the cable between the board and the host."""

    def __init__(self, board, cable, box):
        self.board, self._cable, self._box = board, cable, box
        self.phase = self.live = self.lamps = None
        self._shows = self._owed = 0
        self._sent = b""

    def press(self, *buttons):
        for button in buttons:
            self.board.press(button)
            self._settle()

    def boot(self):
        self._owed = 1  # on opening
        wait_until(lambda: self._carry() or self._shows, "the host to open the port")
        self.board.run(50)
        self._settle()

    def _settle(self):
        """Waits for the SHOW that the host owes for each press and each hello."""
        self._carry()
        wait_until(lambda: self._carry() or self._shows >= self._owed, f"a SHOW; {self._box.log}")

    def _carry(self):
        with suppress(BlockingIOError):
            data = self._cable.recv(4096)
            self._box.wire.send(data)
            *lines, self._sent = (self._sent + data).split(b"\n")
            self._owed += sum(line.startswith((b"PEG PRESS", b"PEG HELLO")) for line in lines)
        while (line := self._box.wire.line(0)) is not None:
            self._cable.sendall(line.encode() + b"\n")
            if line.startswith("HOST SHOW"):
                self._shows += 1
                self.phase, self.live, self.lamps = line.split()[2:]
            if self._shows:
                self.board.run(10)


def crack_the_code(player):
    possible = list(product(range(1, 7), repeat=4))
    while player.phase == "PLAY":
        guess = possible[len(possible) // 2]
        player.press(*map(str, guess))
        assert player.live == "-"
        player.press("OK")
        possible = [code for code in possible if (mark(code, guess).letters or "-") == player.lamps]


def tour(board, path):
    """The rest of a tour, as squares: backtracking, with the squares that have fewest ways out first."""
    if len(path) == board.size:
        return path

    def ways_out(square):
        return [landing for landing in board.neighbours(square) if landing not in path]

    landings = sorted(ways_out(path[-1]), key=lambda square: len(ways_out(square)))
    return next(filter(None, (tour(board, [*path, landing]) for landing in landings)), None)


def tour_the_board(player):
    board = Board(7, 7)
    path = tour(board, [(0, 0)])
    player.press("OK")
    for n, square in enumerate(path[:-1], 1):
        pegs = {jump(square, peg): str(peg) for peg in range(1, len(JUMPS) + 1)}
        assert player.live == "".join(peg for landing, peg in pegs.items() if landing in path[n:])
        player.press(pegs[path[n]])


@pytest.mark.parametrize("kind", [Uno, Pico])
def test_both_games_are_won_from_the_launcher(tmp_path, kind):
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with ours, theirs, kind(theirs.fileno()) as board, Pegbox(tmp_path, greet=False) as box:
        player = Player(board, ours, box)
        player.boot()
        assert player.phase == "IDLE"

        player.press("OK")
        assert (player.phase, player.live) == ("PLAY", "123456")
        crack_the_code(player)
        assert (player.phase, player.lamps) == ("WON", "BBBB")
        if kind is Pico:
            assert [any(lamp) for lamp in board.lights()[1]] == [True] * 4 + [False] * 4

        player.press("MENU", *["RIGHT"] * 6, "OK")  # All games
        if player.phase != "IDLE":
            player.press("BACK")  # no initials
        assert player.phase == "IDLE"

        player.press("RIGHT", "OK")
        tour_the_board(player)
        assert (player.phase, player.lamps) == ("WON", "BBBBBBBB")
        assert box.terminate() == 0
