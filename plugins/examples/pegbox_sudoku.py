"""Sudoku for Pegbox. It shows the focus, notes, an option with names, and a generator that yields.

A puzzle is 81 digits, row by row, with . or 0 for an empty square, or the text of an .sdk or .ss file.
The move r2c7=5 writes a 5 in row 2, column 7, and r2c7=0 rubs it out.
"""

import re
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from pygame import Color, Rect

from pegbox import (
    Action,
    Canvas,
    Demo,
    Hint,
    Illegal,
    Option,
    Preset,
    Rules,
    Status,
    Step,
    Traits,
    View,
    hookimpl,
    ngettext,
)
from pegbox import gettext as _

Grid = tuple[int, ...]  # 81 digits, with 0 for an empty square
Candidates = dict[int, frozenset[int]]

DIGITS = frozenset(range(1, 10))
ROWS = [tuple(range(9 * n, 9 * n + 9)) for n in range(9)]
COLUMNS = [tuple(range(n, 81, 9)) for n in range(9)]
BOXES = [tuple(s for s in range(81) if (s // 27, s % 9 // 3) == divmod(n, 3)) for n in range(9)]
GROUPS = BOXES + ROWS + COLUMNS
PEERS = [{peer for group in GROUPS if s in group for peer in group} - {s} for s in range(81)]

LEVEL = Option("level", _("Level"), low=0, high=2, default=0, names=(_("Easy"), _("Medium"), _("Hard")))
FEWEST_CLUES = (42, 30, 17)  # for each level
HARD = 2
MOST_TRIES = 10_000  # a search gives up after writing this many digits


def candidates(grid: Grid) -> Candidates:
    """For each empty square, the digits that its row, column and box do not have yet."""
    return {s: DIGITS.difference([grid[peer] for peer in PEERS[s]]) for s in range(81) if not grid[s]}


def clashes(grid: Grid) -> set[int]:
    return {s for s in range(81) if grid[s] and any(grid[peer] == grid[s] for peer in PEERS[s])}


def written(grid: Grid, square: int, digit: int) -> Grid:
    return (*grid[:square], digit, *grid[square + 1 :])


def places(grid: Grid, free: Candidates) -> Iterator[tuple[tuple[int, ...], list[tuple[int, int]]]]:
    """For each digit that a group lacks: the group, and each square that could take it, with the digit."""
    for group in GROUPS:
        empty = [square for square in group if square in free]
        for digit in sorted(DIGITS.difference([grid[s] for s in group])):
            yield group, [(square, digit) for square in empty if digit in free[square]]


def singles(grid: Grid) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Squares that need no looking ahead, each with its digit and the group, if one, that shows why."""
    free = candidates(grid)
    yield from ((*homes[0], group) for group, homes in places(grid, free) if len(homes) == 1)
    yield from ((square, min(digits), ()) for square, digits in free.items() if len(digits) == 1)


def is_simple(grid: Grid) -> bool:
    """Whether singles alone fill the grid, which also proves that it has one solution."""
    while found := {square: digit for square, digit, _group in singles(grid)}:
        grid = tuple(found.get(square, digit) for square, digit in enumerate(grid))
    return all(grid)


def solve(grid: Grid, wanted: int, rng: Random | None = None) -> Generator[None, None, list[Grid] | None]:
    """Up to `wanted` solutions, or None if the search gave up. It yields now and then."""
    stack, found = [] if clashes(grid) else [(grid, candidates(grid))], list[Grid]()
    for tries in range(MOST_TRIES):
        if not stack or len(found) == wanted:
            return found
        grid, free = stack.pop()
        if not free:
            found.append(grid)
            continue
        square = min(free, key=lambda s: len(free[s]))
        ways = [(square, digit) for digit in sorted(free[square])]
        if rng:
            ways = rng.sample(ways, len(ways))
        elif len(ways) > 1:  # a digit with few homes can show a dead end far sooner
            ways = min(ways, *(homes for _group, homes in places(grid, free)), key=len)
        for square, digit in ways:
            narrowed = free | {peer: free[peer] - {digit} for peer in PEERS[square].intersection(free)}
            del narrowed[square]
            stack.append((written(grid, square, digit), narrowed))
        if tries % 25 == 0:
            yield
    return None


def is_unique(grid: Grid) -> Generator[None, None, bool]:
    return len((yield from solve(grid, 2)) or ()) == 1


def is_solvable(grid: Grid) -> bool:
    """In one go, since start cannot yield."""
    steps = solve(grid, 1)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return bool(end.value)


def read_grid(puzzle: str) -> Grid:
    """It may have the comments and headings of an .sdk file, or the frame of an .ss file."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", "\n".join(puzzle.lower().splitlines()))
    text = text.split("[puzzle]")[-1].partition("[")[0]  # a later section is somebody's progress
    text = re.sub(r"[\s|!+*,-]", "", text)
    if not re.fullmatch(r"[0-9._x]{81}", text):
        raise Illegal(_("A puzzle is 81 digits, with a dot for each empty square."))
    return tuple(int(sign) if sign.isdigit() else 0 for sign in text)


def spell(square: int, digit: int) -> str:
    return f"r{square // 9 + 1}c{square % 9 + 1}={digit}"


@dataclass(frozen=True)
class State:
    clues: Grid
    grid: Grid
    corrections: int = 0


DEMO_PUZZLE = "2.968.4.1...4976..6..12..98.6.3.2..99.5.6.7.37..9.4.6.59..16..4..2548...4.6.391.7"
DEMO_ANSWER = "259683471318497625647125398864372519925861743731954862593716284172548936486239157"


class Sudoku(Rules[State]):
    title = _("Sudoku")
    tagline = _("One of each digit, everywhere.")
    help = _(
        "Fill the grid so that every row, column and box has each digit from 1 to 9.\n"
        "Choose a square, then a digit. Delete or BACK rubs it out. OK jumps to the digits.\n"
        "Pencil, or the 0 key, switches to small reminders. So does a long press on a digit."
    )
    options = (LEVEL,)
    presets = tuple(
        Preset(name, LEVEL.names[level], options={"level": level})
        for level, name in enumerate(("easy", "medium", "hard"))
    )
    # Nine rows of squares cannot each be a tenth of the screen high.
    traits = Traits(ladder=("easy", "medium", "hard"), daily="medium", waive=("size",), own_cursor=True)
    demo = Demo(DEMO_PUZZLE, [spell(s, int(DEMO_ANSWER[s])) for s in range(81) if DEMO_PUZZLE[s] == "."])

    def generate(self, options: Mapping[str, int], rng: Random) -> Generator[None, None, str]:
        """Empty a full grid, two opposite squares at a time. Only Hard needs more than singles."""
        level = options["level"]
        while True:
            for grid in (yield from solve((0,) * 81, 1, rng)) or ():
                for square in rng.sample(range(41), 41):
                    fewer = written(written(grid, square, 0), 80 - square, 0)
                    if 81 - fewer.count(0) < FEWEST_CLUES[level]:
                        break
                    if (yield from is_unique(fewer)) if level == HARD else is_simple(fewer):
                        grid = fewer
                    yield
                if level != HARD or not is_simple(grid):
                    return "".join(map(str, grid)).replace("0", ".")

    def start(self, puzzle: str) -> State:
        grid = read_grid(puzzle)
        if clashes(grid) or all(grid):
            raise Illegal(_("A puzzle needs an empty square, and no digit twice in a row, column or box."))
        if not is_solvable(grid):
            raise Illegal(_("This puzzle has no solution that can be found. Check its digits."))
        return State(grid, grid)

    def apply(self, state: State, move: str) -> State:
        if not (match := re.fullmatch(r"r([1-9])c([1-9])=([0-9])", move.lower())):
            raise Illegal(_("A move gives a row, a column and a digit, like r2c7=5."))
        row, column, digit = map(int, match.groups())
        square = 9 * (row - 1) + column - 1
        if state.clues[square]:
            raise Illegal(_("That digit is part of the puzzle."))
        return State(
            state.clues, written(state.grid, square, digit), state.corrections + bool(state.grid[square])
        )

    def status(self, state: State) -> Status:
        if clashes(state.grid):
            return Status(_("The underlined digits share a row, column or box."))
        if empty := state.grid.count(0):
            text = ngettext("{n} square to fill.", "{n} squares to fill.", empty).format(n=empty)
            rule = _("Each row, column and box needs 1 to 9. Choose a square, then a digit.")
            return Status(rule if state.grid == state.clues else text)
        result = ngettext("{n} correction", "{n} corrections", state.corrections).format(n=state.corrections)
        return Status(_("Every digit fits!"), phase="won", score=-state.corrections, result=result)

    def hint(self, state: State) -> Iterator[Hint | None]:
        """`about` is the square, then any others to light."""
        grid = state.grid
        answers = (yield from solve(grid, 1)) or (yield from solve(state.clues, 1))
        if not answers:
            return
        if wrong := [s for s in range(81) if grid[s] not in (0, answers[0][s])]:
            text = _("This {digit} is wrong. Rub it out.").format(digit=grid[wrong[0]])
            yield Hint(text, move=spell(wrong[0], 0), about=wrong[:1])
        elif single := list(islice(singles(grid), 1)):
            square, digit, group = single[0]
            if group:
                text = _("Among the lit squares, only this one can take a {digit}.")
            else:
                text = _("This square sees every digit but {digit}.")
            yield Hint(
                text.format(digit=digit), move=spell(square, digit), about=[square, *(group or PEERS[square])]
            )
        else:
            square = min(candidates(grid).items(), key=lambda item: len(item[1]))[0]
            text = _("No square is easy now. This one takes a {digit}.").format(digit=answers[0][square])
            yield Hint(text, move=spell(square, answers[0][square]), about=[square])


@dataclass(frozen=True)
class Pen:
    """The draft. It remembers the square, because pressing a digit on the screen takes the focus off it."""

    square: int | None = None
    pencil: bool = False
    ring: str = ""  # where to offer the focus to someone with buttons: "digits" or "grid"

    def __str__(self) -> str:
        return f"{'' if self.square is None else self.square},{'pencil' * self.pencil},{self.ring}"


def read_pen(view: View[State], *, follow_focus: bool = True) -> Pen:
    square, pencil, ring = (view.draft or ",,").split(",")
    if follow_focus and view.focus is not None and view.focus.kind == "square":
        square = str(view.focus.index)
    return Pen(int(square) if square else None, bool(pencil), ring)


def read_marks(notes: str) -> set[tuple[int, int]]:
    """The pencil marks. The notes list each as square:digit."""
    return {(int(square), int(digit)) for square, digit in re.findall(r"(\d+):(\d)", notes)}


def write_marks(marks: set[tuple[int, int]]) -> str:
    return " ".join(f"{square}:{digit}" for square, digit in sorted(marks))


def rubs_out(view: View[State], square: int) -> bool:
    """Whether BACK, which Delete sends, erases instead of undoing. A second press must bring nothing back."""
    pencilled = any(marked == square for marked, _digit in read_marks(view.notes))
    filled = view.state.grid[square] != view.state.clues[square]
    return filled or pencilled or view.move == spell(square, 0)


def handle(view: View[State], action: Action) -> Step | None:
    pen, grid = read_pen(view), view.state.grid
    if action.kind == "square":
        to_digits = view.buttons and pen.ring != "digits" and not view.state.clues[action.index]
        return Step(draft=str(Pen(action.index, pen.pencil, "digits" if to_digits else "")))
    if action.kind == "back" and pen.ring == "digits":
        return Step(draft=str(replace(pen, ring="grid")))
    if action.kind == "back" and pen.square is not None and rubs_out(view, pen.square):
        action = Action("erase")
    on_grid = view.focus is not None and view.focus.kind == "square"
    pen = replace(pen, ring="grid" if view.buttons and not on_grid else "")
    if action == Action("peg", 10):
        return Step(draft=str(replace(pen, pencil=not pen.pencil)))
    if action.kind not in ("peg", "mark", "erase"):
        return None
    if pen.square is None:
        raise Illegal(_("Choose a square first."))
    square, digit, marks, draft = pen.square, action.index, read_marks(view.notes), str(pen)
    if action.kind == "erase" and not grid[square]:
        return Step(draft=draft, notes=write_marks({mark for mark in marks if mark[0] != square}))
    if action.kind == "mark" or (action.kind == "peg" and pen.pencil):
        if grid[square]:
            raise Illegal(_("Pencil marks go in an empty square."))
        if digit not in candidates(grid)[square]:
            raise Illegal(_("This square already sees a {digit}.").format(digit=digit))
        return Step(draft=draft, notes=write_marks(marks ^ {(square, digit)}))
    return Step(draft=draft, move=spell(square, 0 if digit == grid[square] else digit))


def paint(canvas: Canvas, view: View[State]) -> None:
    area, unit = canvas.area, canvas.unit
    if view.preview:
        paint_grid(canvas, view, area)
    elif area.width > area.height:
        side = min(area.height, area.width - 4 * unit)
        width = min(area.width - side - unit // 2, 5 * unit)
        both = Rect(0, 0, side + unit // 2 + width, side).move_to(center=area.center)
        paint_grid(canvas, view, both.move_to(width=side))
        paint_digits(canvas, view, Rect(both.right - width, both.top, width, side), 3)
    else:
        side = min(area.width, area.height - 3 * unit)
        height = min(area.height - side - unit // 4, 5 * unit)
        both = Rect(0, 0, side, side + unit // 4 + height).move_to(center=area.center)
        paint_grid(canvas, view, both.move_to(height=side))
        paint_digits(canvas, view, Rect(both.left, both.bottom - height, side, height), 5)


def paint_grid(canvas: Canvas, view: View[State], room: Rect) -> None:
    state, theme, pen = view.state, canvas.theme, read_pen(view)
    thin, thick = max(1, min(room.size) // 300), max(2, min(room.size) // 110)
    boxes = canvas.grid(room.inflate(-2 * thick, -2 * thick), 3, 3, square=True)
    side = (boxes[0].width - thick - 2 * thin) // 3
    span = 3 * side + 2 * thin
    board = Rect(0, 0, 3 * span + 4 * thick, 3 * span + 4 * thick).move_to(center=room.center)
    canvas.box(board, theme.soft, radius=thick)
    cells: dict[int, Rect] = {}
    for box, squares in zip(
        canvas.grid(board.inflate(-2 * thick, -2 * thick), 3, 3, gap=thick), BOXES, strict=True
    ):
        canvas.box(box, Color(theme.card).lerp(theme.soft, 0.55), radius=0)
        cells.update(zip(squares, canvas.grid(box, 3, 3, gap=thin), strict=True))

    lit = view.hint.about or () if view.hint else ()
    chosen = pen.square if 0 in state.grid or clashes(state.grid) else None
    twins = state.grid[chosen] if chosen is not None else 0
    for square, cell in sorted(cells.items()):
        near = chosen is not None and not lit and (square == chosen or square in PEERS[chosen])
        tint, share = (theme.highlight, 0.16) if square in lit else (theme.soft, 0.14 * near)
        canvas.box(cell, Color(theme.card).lerp(tint, share), radius=0)
        if twins and state.grid[square] == twins and square != chosen:
            canvas.disc(cell.center, side * 0.44, theme.soft, width=thin)
        if square == chosen:
            canvas.box(cell, theme.text, radius=0, width=thick)
        if lit and square == lit[0]:
            canvas.disc(cell.center, side * 0.5, theme.highlight, width=thick)
        offered = pen.ring == "grid" and square == read_pen(view, follow_focus=False).square
        canvas.target(cell, Action("square", square), focus=offered)

    wrong = clashes(state.grid)
    for square, cell in cells.items():
        if digit := state.grid[square]:
            clue = bool(state.clues[square])
            ink = theme.warning if square in wrong else theme.text if clue else theme.highlight
            if side < 12:  # on a small card, digits would be a blur
                canvas.box(cell.scale_by(0.5), ink)
            else:
                canvas.text(cell, str(digit), size=side * 0.7, colour=ink, bold=clue)
            if square in wrong:
                canvas.box(
                    Rect(0, cell.top + side * 0.84, side * 0.6, thick).move_to(centerx=cell.centerx), ink
                )
    free = candidates(state.grid)
    for square, digit in read_marks(view.notes):
        if digit in free.get(square, ()):  # a mark that is ruled out hides, so that an undo brings it back
            size, spot = (
                max(11, side * 0.35),
                canvas.grid(cells[square].inflate(-thick, -thick), 3, 3)[digit - 1],
            )
            spot = spot.inflate(0, size * 1.4 - spot.height).clamp(
                canvas.area
            )  # a line is taller than a digit
            canvas.text(spot, str(digit), size=size)


def paint_digits(canvas: Canvas, view: View[State], room: Rect, columns: int) -> None:
    pen, theme, gap = read_pen(view), canvas.theme, canvas.unit // 8
    rows = -(-9 // columns)
    *_above, tools = canvas.grid(room, 1, rows + 1, gap=gap)
    keys = canvas.grid(room.move_to(height=tools.top - gap - room.top), columns, rows, gap=gap)
    for digit, key in enumerate(keys[:9], 1):
        # OK on a square offers the 9, which is the one digit that a panel has no button for.
        offered = pen.ring == "digits" and digit == 9
        canvas.button(key, "", Action("peg", digit), focus=offered, alt=Action("mark", digit))
        needed = view.state.grid.count(digit) < 9
        size, ink = min(key.size) * (0.36 if pen.pencil else 0.6), theme.text if needed else theme.soft
        canvas.text(key, str(digit), size=size, colour=ink, bold=needed and not pen.pencil)
    pencil, erase = canvas.grid(tools, 2, 1, gap=gap)
    canvas.button(pencil, _("Pencil"), Action("peg", 10), primary=pen.pencil)
    canvas.button(erase, _("Erase"), Action("erase"))


@hookimpl
def pegbox_rules() -> Sudoku:
    return Sudoku()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle
