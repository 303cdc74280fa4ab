"""Mastermind: the computer or a friend hides a code, and the player guesses it from the marks.

A move is a guess (`1123`), `give-up`, or the friend's code (`hide=3632`).
"""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from pegbox import Demo, Hint, Illegal, Option, Preset, Rules, Status, Traits, ngettext, read_puzzle
from pegbox import gettext as _
from pegbox_mastermind.codes import CLASSIC, Board, Code, Row, in_words, marked, random_code, read_code, spell

PEGS = Option("pegs", _("Pegs"), low=2, high=6, default=4)
COLOURS = Option("colours", _("Colours"), low=2, high=10, default=6)
ROWS = Option("rows", _("Rows"), low=1, high=12, default=10)
# Translators: A switch: whether a code may have the same colour twice.
REPEATS = Option("repeats", _("Repeats"), low=0, high=1, default=1)
# Translators: A switch: whether each mark goes under its own peg.
EASY = Option("easy", _("Easy marks"), low=0, high=1, default=0, late=True)

GIVE_UP, HIDE = "give-up", "hide"


class State(NamedTuple):
    board: Board
    secret: Code  # empty until a friend has hidden one
    rows: tuple[Row, ...] = ()
    gave_up: bool = False

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].guess == self.secret

    @property
    def over(self) -> bool:
        return self.won or self.gave_up or len(self.rows) == self.board.rows


class Mastermind(Rules[State]):
    title = _("Mastermind")
    tagline = _("Crack the hidden code.")
    help = _(
        "Fill a row with your guess, and press Score.\n"
        "A black mark is a right colour in its place. A white mark is a right colour that belongs "
        "elsewhere. Only easy marks say which peg they mean.\n"
        "Choose a row to copy it. A long press crosses a colour out, or keeps a peg for the next rows. "
        "OK twice on a peg keeps it too."
    )
    order = 10
    undoable = False
    options = (PEGS, COLOURS, ROWS, REPEATS, EASY)
    presets = (
        Preset("classic", _("Classic")),
        Preset("first-steps", _("First steps"), options={"pegs": 3, "colours": 4, "rows": 6, "easy": 1}),
        Preset("junior", _("Junior"), options={"pegs": 3, "colours": 4, "rows": 8}),
        Preset("super", _("Super"), options={"pegs": 5, "colours": 8, "rows": 12}),
        Preset("bulls-and-cows", _("Bulls and Cows"), options={"colours": 10, "repeats": 0}),
        Preset("friend", _("Two players"), puzzle="secret=ask pegs=4", scored=False),
    )
    traits = Traits(ladder=("first-steps", "junior", "classic", "super", "bulls-and-cows"), daily="classic")
    demo = Demo("secret=3632", ("1123", "4415", "3526", "2636", "3662", "3632"))

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        board = _board(*(options.get(option.key, option.default) for option in self.options))
        puzzle = f"secret={spell(random_code(board, rng))} colours={board.colours} rows={board.rows}"
        return f"{puzzle} repeats={'yes' if board.repeats else 'no'}{' easy=yes' if board.easy else ''}"

    def start(self, puzzle: str) -> State:
        words = read_puzzle(puzzle, "secret", *(option.key for option in self.options))
        secret = words.get("secret", "")
        pegs, *others = (option.read(words.get(option.key)) for option in self.options)
        if secret == "ask":
            return State(_board(pegs, *others), ())
        # Only whoever types a puzzle meets these two refusals, so they stay English, like its keys.
        if not PEGS.low <= len(secret) <= PEGS.high:
            raise Illegal(f"The puzzle needs a secret of {PEGS.low} to {PEGS.high} pegs, like secret=3632.")
        if PEGS.key in words:
            raise Illegal("pegs is not part of a puzzle that gives its secret. It goes with secret=ask.")
        board = _board(len(secret), *others)
        return State(board, read_code(secret, board))

    def apply(self, state: State, move: str) -> State:
        if state.over:
            raise Illegal(_("The game is over."))
        word, _equals, code = "".join(move.lower().split()).partition("=")
        if not state.secret:
            if word != HIDE:
                raise Illegal(_("Hide a code first."))
            return state._replace(secret=read_code(code, state.board))
        if word == HIDE:
            raise Illegal(_("The code is already hidden."))
        if move.strip().lower() == GIVE_UP:
            return state._replace(gave_up=True)
        row = marked(state.board, state.secret, read_code(move, state.board))
        return state._replace(rows=(*state.rows, row))

    def status(self, state: State) -> Status:
        used, left = len(state.rows), state.board.rows - len(state.rows)
        lamps = state.rows[-1].marks.letters if state.rows else ""
        if state.won:
            text = ngettext("Cracked in {count} guess!", "Cracked in {count} guesses!", used)
            result = ngettext("{count} guess", "{count} guesses", used).format(count=used)
            return Status(text.format(count=used), phase="won", score=left + 1, result=result, lamps=lamps)
        if state.over:
            text = _("Not cracked. The code was {code}.").format(code=spell(state.secret))
            # Translators: A lost game's result, in a table of scores.
            return Status(text, phase="lost", result=_("not cracked"), lamps=lamps)
        if not state.rows:
            repeats = _("Colours may repeat.") if state.board.repeats else _("No colour repeats.")
            return Status(f"{_first_step(state)} {repeats}")
        text = ngettext(
            # Translators: {marks} is "1 in place, 2 elsewhere", or "no match".
            "Guess {number}: {marks}. {count} guess left.",
            "Guess {number}: {marks}. {count} guesses left.",
            left,
        )
        marks = ", ".join(in_words(state.rows[-1].marks))
        return Status(text.format(number=used, marks=marks, count=left), lamps=lamps)

    def hint(self, state: State) -> Iterator[Hint | None]:
        from pegbox_mastermind import coach  # here, to keep it out of start-up

        if not state.secret:
            yield Hint(_("Hide a code first."))
        elif not state.over:
            yield from coach.hint(state.board, state.rows)  # the coach is never given the secret


def _board(pegs: int, colours: int, rows: int, repeats: int, easy: int) -> Board:
    if not repeats and colours < pegs:
        refusal = ngettext(
            "Without repeats, {count} peg needs at least {count} colour.",
            "Without repeats, {count} pegs need at least {count} colours.",
            pegs,
        )
        raise Illegal(refusal.format(count=pegs))
    if easy and (pegs > CLASSIC.pegs or colours > CLASSIC.colours):
        raise Illegal(_("Easy marks are for up to 4 pegs and 6 colours."))
    return Board(pegs, colours, rows, bool(repeats), bool(easy))


def _first_step(state: State) -> str:
    pegs = state.board.pegs
    if state.secret:
        text = ngettext(
            "Pick {count} colour, then press Score.", "Pick {count} colours, then press Score.", pegs
        )
    else:
        text = ngettext("Pick {count} colour, then hide it.", "Pick {count} colours, then hide them.", pegs)
    return text.format(count=pegs)
