"""Mastermind: the computer hides a code, and the player guesses it from the marks."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Hint, Illegal, Option, Preset, Rules, Status, read_puzzle
from pegbox_mastermind.codes import Board, Code, Row, in_words, mark, random_code, read_code, spell

PEGS = Option("pegs", "Pegs", low=2, high=6, default=4)
COLOURS = Option("colours", "Colours", low=2, high=10, default=6)
ROWS = Option("rows", "Rows", low=1, high=12, default=10)
REPEATS = Option("repeats", "Repeats", low=0, high=1, default=1)


class State(NamedTuple):
    board: Board
    secret: Code
    rows: tuple[Row, ...] = ()

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].guess == self.secret

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) == self.board.rows


class Mastermind(Rules[State]):
    title = "Mastermind"
    tagline = "Crack the hidden code."
    help = (
        "A row of coloured pegs is hidden. Fill a row with your guess, and press Score.\n"
        "A black mark: one peg has the right colour in the right place. A white mark: one has the "
        "right colour in the wrong place. The marks never say which peg they mean.\n"
        "Tap a hole to choose where the next colour goes. Tap an earlier row to copy it."
    )
    order = 10
    undoable = False
    options = (PEGS, COLOURS, ROWS, REPEATS)
    presets = (
        Preset("classic", "Classic"),
        Preset("junior", "Junior", options={"pegs": 3, "colours": 4, "rows": 8}),
        Preset("super", "Super", options={"pegs": 5, "colours": 8, "rows": 12}),
        Preset("bulls-and-cows", "Bulls and Cows", options={"colours": 10, "repeats": 0}),
    )
    demo = Demo("secret=3632", ("1123", "4415", "3526", "2636", "3662", "3632"))

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        pegs, colours, rows, repeats = (options.get(option.key, option.default) for option in self.options)
        board = _checked(Board(pegs, colours, rows, bool(repeats)))
        switch = "yes" if repeats else "no"
        return f"secret={spell(random_code(board, rng))} colours={colours} rows={rows} repeats={switch}"

    def start(self, puzzle: str) -> State:
        words = read_puzzle(puzzle, "secret", "colours", "rows", "repeats")
        secret = words.get("secret", "")
        if not PEGS.low <= len(secret) <= PEGS.high:
            raise Illegal(f"The puzzle needs a secret of {PEGS.low} to {PEGS.high} pegs, like secret=3632.")
        colours, rows, repeats = (option.read(words.get(option.key)) for option in (COLOURS, ROWS, REPEATS))
        board = _checked(Board(len(secret), colours, rows, bool(repeats)))
        return State(board, read_code(secret, board))

    def apply(self, state: State, move: str) -> State:
        if state.over:
            raise Illegal("The game is over.")
        guess = read_code(move, state.board)
        return state._replace(rows=(*state.rows, Row(guess, mark(state.secret, guess))))

    def status(self, state: State) -> Status:
        board, used = state.board, len(state.rows)
        if not state.rows:
            repeats = "Colours may repeat." if board.repeats else "No colour repeats."
            return Status(f"Pick {in_words(board.pegs)} colours, then press Score. {repeats}")
        marks, left = state.rows[-1].marks, board.rows - used
        if state.won:
            result = f"{used} {_guesses(used)}"
            return Status(
                f"Cracked in {result}!", phase="won", score=left + 1, result=result, lamps=marks.letters
            )
        if state.over:
            text = f"No guesses left. The secret was {spell(state.secret)}."
            return Status(text, phase="lost", result="not cracked", lamps=marks.letters)
        text = f"Guess {used}: {marks.words}. {in_words(left).capitalize()} {_guesses(left)} left."
        return Status(text, lamps=marks.letters)

    def hint(self, state: State) -> Iterator[Hint | None]:
        from pegbox_mastermind import coach  # here, to keep it out of start-up

        # The coach is never given the secret.
        return iter(()) if state.over else coach.hint(state.board, state.rows)


def _checked(board: Board) -> Board:
    if not board.repeats and board.colours < board.pegs:
        raise Illegal(f"Without repeats, {board.pegs} pegs need at least {board.pegs} colours.")
    return board


def _guesses(count: int) -> str:
    return "guess" if count == 1 else "guesses"
