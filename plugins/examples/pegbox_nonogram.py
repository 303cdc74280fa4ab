"""A nonogram for Pegbox. It shows strokes, a painter that follows the finger, and hints that name a line.

A puzzle is a picture, row by row, with a dot for a blank square. Any other sign is a filled one, and the
letters of PAINTS give it a colour. A move lists squares to fill, cross or clear: fill=r1c2,r1c3 cross=r1c4.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from random import Random

from pygame import Color, Rect, Surface, draw
from pygame.typing import ColorLike

from pegbox import (
    Action,
    Canvas,
    Demo,
    Hint,
    Illegal,
    Preset,
    Rules,
    Status,
    Step,
    Traits,
    View,
    hookimpl,
    ngettext,
    read_puzzle,
)
from pegbox import gettext as _

PAINTS = "rygbovcpnw"  # as the pegs: red, yellow, green, blue, orange, violet, cyan, pink, nut brown, white
# Each has a title that only teases, and a name that is told at the end.
PICTURES = (
    (_("It beats"), _("A heart!"), ".r.r. rprrr rrrrr .rrr. ..r.."),
    (_("Evergreen"), _("A fir tree!"), "..g.. .ggg. ggggg ..n.. .nnn."),
    (_("Home time"), _("A house!"), "...r.n. ..rrrn. .rrrrr. rrrrrrr .y.y.y. .yyyyy. .yy.yy."),
    (
        _("Bath time"),
        _("A duck!"),
        "..yyy... ..y.y... ooyyy... ..yyy..y .yyyyyyy .yyooyyy ..yyyyy. bbbbbbbb",
    ),
    (
        _("After the rain"),
        _("A toadstool!"),
        """
        ...rrrr...
        .rrr..rrr.
        .rrrrrrrr.
        rr.rrrr.rr
        rr.rrrr.rr
        rrrrrrrrrr
        ....nn....
        ....nn..g.
        g..nnnn.g.
        gggggggggg
        """,
    ),
    (
        _("Fair wind"),
        _("A sailing boat!"),
        """
        .....nrr..
        ....yn....
        ...yyn.c..
        ..yyyn.cc.
        .yyyyn.ccc
        .....n....
        rrrrrrrrrr
        .rr.r.rrr.
        ..rrrrrr..
        bbbbbbbbbb
        """,
    ),
    (
        _("Nine lives"),
        _("A cat!"),
        """
        o...o.....
        ooooo.....
        o.o.o...nn
        oopoo....n
        .ooo.....n
        .ooooo...n
        .oooooo.nn
        .oooooo.n.
        .o.oooonn.
        oo.oooo...
        """,
    ),
    (
        _("Deep breath"),
        _("A whale!"),
        """
        .cc.cc......
        ..ccc.......
        ...c........
        ........b..b
        .bbbbb..bbbb
        bbbbbbb..bb.
        bb.bbbbb.bb.
        bbbbbbbbbbb.
        ...bbbbbbbb.
        ccccccbbbb..
        .ccccccbb...
        ......bbb...
        """,
    ),
    (
        _("Countdown"),
        _("A rocket!"),
        """
        .......r.....y.
        .y....rrr...yyy
        .....rrrrr...y.
        .....ccccc.....
        ....ccc.ccc....
        ....cc...cc....
        ....ccc.ccc....
        ....ccccccc....
        ....ccccccc....
        ...rcccrcccr...
        ..rrcccrcccrr..
        .rrrcccrcccrrr.
        .rr..ooyoo..rr.
        .rr...oyo...rr.
        .......o.......
        """,
    ),
    (
        _("Night watch"),
        _("An owl!"),
        """
        .nn.......nn...
        .nnnnnnnnnnn...
        .nyyynnnyyyn..y
        .ny.yynyy.yn...
        .ny.yynyy.yn...
        .nyyyyoyyyyn...
        .nnnnooonnnn...
        nnnnnnonnnnnn..
        nn.ooooooo.nn..
        nn.oo.o.oo.nn..
        nn.ooooooo.nn.g
        .nn.ooooo.nn.gg
        ...yy...yy...g.
        ggggggggggggggg
        .....nnn....gg.
        """,
    ),
)
LARGEST = 15  # rows or columns
UNKNOWN, FILLED, CROSSED = ".", "#", "x"  # so a line of marks is a regular expression for what fits it
VERBS = {"fill": FILLED, "cross": CROSSED, "clear": UNKNOWN}
NUMBER, MARGIN = 0.75, 0.2  # the room for each number of a clue, and around a clue, in squares
FILL, CROSS = Action("peg", 1), Action("peg", 2)

Clue = tuple[int, ...]
Line = range  # the squares of a row or a column, which count from the top left


def runs(marks: str) -> Clue:
    return tuple(map(len, re.findall(f"{FILLED}+", marks)))


@cache
def layouts(clue: Clue, length: int) -> list[str]:
    """Every way to lay the clue's runs along a line. Each run takes one of the gaps between the blanks."""
    gaps = range(length - sum(clue) + 1)
    return [
        CROSSED.join(FILLED * dict(zip(taken, clue, strict=True)).get(gap, 0) for gap in gaps)
        for taken in combinations(gaps, len(clue))
    ]


@lru_cache(maxsize=4096)
def settle(clue: Clue, marks: str) -> str:
    """The marks, with all that follows from the clue added. Empty if they do not fit it."""
    fitting = filter(re.compile(marks).match, layouts(clue, len(marks)))
    return "".join(signs[0] if len(set(signs)) == 1 else UNKNOWN for signs in zip(*fitting, strict=True))


@dataclass(frozen=True)
class State:
    width: int
    picture: str  # its rows, joined
    clues: tuple[Clue, ...]  # one for each of `lines`
    marks: str
    corrections: int = 0

    @property
    def height(self) -> int:
        return len(self.picture) // self.width

    @property
    def lines(self) -> list[Line]:
        """The rows, then the columns."""
        rows = [range(start, start + self.width) for start in range(0, len(self.picture), self.width)]
        return rows + [range(column, len(self.picture), self.width) for column in range(self.width)]

    @property
    def answer(self) -> str:
        return "".join(CROSSED if sign == "." else FILLED for sign in self.picture)

    @property
    def solved(self) -> bool:
        return self.marks.replace(UNKNOWN, CROSSED) == self.answer

    def along(self, line: Line) -> str:
        return self.marks[line.start : line.stop : line.step]

    def marked(self, changes: Mapping[int, str]) -> "State":
        return replace(self, marks="".join(changes.get(n, mark) for n, mark in enumerate(self.marks)))

    def done(self) -> list[Line]:
        """The lines whose runs are just those of their clue."""
        pairs = zip(self.lines, self.clues, strict=True)
        return [line for line, clue in pairs if runs(self.along(line)) == clue]

    def broken(self) -> list[Line]:
        pairs = zip(self.lines, self.clues, strict=True)
        return [line for line, clue in pairs if not settle(clue, self.along(line))]

    def follows(self, line: Line) -> dict[int, str]:
        """The new marks that this line's clue proves."""
        settled = settle(self.clues[self.lines.index(line)], self.along(line))
        return {n: mark for n, mark in zip(line, settled, strict=False) if mark != self.marks[n]}

    def name(self, line: Line) -> str:
        if (number := self.lines.index(line) + 1) <= self.height:
            return _("Row {n}").format(n=number)
        return _("Column {n}").format(n=number - self.height)

    def spell(self, changes: Mapping[int, str]) -> str:
        """The move that makes these changes."""
        names = {n: f"r{n // self.width + 1}c{n % self.width + 1}" for n in sorted(changes)}
        lists = {verb: [names[n] for n in names if changes[n] == mark] for verb, mark in VERBS.items()}
        return " ".join(f"{verb}={','.join(squares)}" for verb, squares in lists.items() if squares)

    def read(self, move: str) -> dict[int, str]:
        """The changes that a move makes."""
        changes = {}
        for verb, squares in (read_puzzle(move, *VERBS) or {"fill": ""}).items():
            for square in squares.split(","):
                found = re.fullmatch(r"r([1-9][0-9]?)c([1-9][0-9]?)", square)
                if not found or int(found[1]) > self.height or int(found[2]) > self.width:
                    raise Illegal(_("A move names squares of the grid, like fill=r1c2,r1c3 cross=r1c4."))
                changes[(int(found[1]) - 1) * self.width + int(found[2]) - 1] = VERBS[verb]
        return changes


def read_picture(text: str) -> State:
    rows = text.lower().translate(str.maketrans("-_0/|", "...  ")).split()
    if not rows or max(len(rows), *map(len, rows)) > LARGEST:
        raise Illegal(_("A picture has 1 to {n} rows and columns.").format(n=LARGEST))
    if len(set(map(len, rows))) > 1 or not re.fullmatch(r"[.#*1a-z]+", picture := "".join(rows)):
        raise Illegal(_("Draw rows of one length, with # for a filled square and a dot for a blank one."))
    blank = State(len(rows[0]), picture, (), UNKNOWN * len(picture))
    full = replace(blank, marks=blank.answer)
    state = replace(blank, clues=tuple(runs(full.along(line)) for line in full.lines))
    if state.solved:
        raise Illegal(_("A picture needs a filled square."))
    tried = state
    while found := {n: mark for line in tried.lines for n, mark in tried.follows(line).items()}:
        tried = tried.marked(found)
    if UNKNOWN in tried.marks:
        raise Illegal(_("This picture cannot be solved line by line. Fill a few more squares."))
    return state


def advise(state: State) -> Hint:
    """`about` is the line. A wrong mark comes first, since anything could follow from one."""
    for square, (mark, right) in enumerate(zip(state.marks, state.answer, strict=True)):
        if mark not in (UNKNOWN, right):
            row = state.lines[square // state.width]
            text = _("{line}: the marked square is wrong.").format(line=state.name(row))
            return Hint(text, move=state.spell({square: right}), about=row)
    known = state.marked({n: CROSSED for line in state.done() for n in line if state.marks[n] == UNKNOWN})
    found = {line: known.follows(line) for line in known.lines}
    line = max(found, key=lambda line: ([*found[line].values()].count(FILLED), len(found[line])))
    count, clue = len(found[line]), " ".join(map(str, state.clues[state.lines.index(line)]))
    text = ngettext(
        "{line}: however you fit in {clue}, the marked square comes out the same.",
        "{line}: however you fit in {clue}, the marked squares come out the same.",
        count,
    )
    return Hint(text.format(line=state.name(line), clue=clue), move=state.spell(found[line]), about=line)


def demo_of(picture: str) -> Demo:
    state, moves = read_picture(picture), list[str]()
    while not state.solved:
        moves.append(advise(state).move or "")
        state = state.marked(state.read(moves[-1]))
    return Demo(picture, moves)


PUZZLES = ["/".join(drawing.split()) for _title, _name, drawing in PICTURES]
NAMES = {"".join(drawing.split()): name for _title, name, drawing in PICTURES}


class Nonogram(Rules[State]):
    title = _("Nonogram")
    tagline = _("Find the hidden picture.")
    help = _(
        "The numbers give the runs of filled squares in each row and column, in order, with gaps between.\n"
        "Draw along a line to fill it, and again to rub it out. Cross out squares that must stay blank.\n"
        "With buttons, move with the arrows. 1 fills the square, and 2 crosses it out."
    )
    presets = tuple(Preset(str(n + 1), PICTURES[n][0], puzzle=puzzle) for n, puzzle in enumerate(PUZZLES))
    traits = Traits(ladder=[preset.id for preset in presets], own_cursor=True)
    demo = demo_of(
        "..vvv.. .vvvvv. vv.v.vv vvvvvvv vvv.vvv vvvvvvv v.v.v.v"
    )  # a ghost, which spoils no level

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        return PUZZLES[0]  # with no options, every board is one of the ready-made pictures

    def start(self, puzzle: str) -> State:
        return read_picture(puzzle)

    def apply(self, state: State, move: str) -> State:
        changes = state.read(move)
        rubbed_out = any(state.marks[n] == FILLED != mark for n, mark in changes.items())
        return replace(state.marked(changes), corrections=state.corrections + rubbed_out)

    def status(self, state: State) -> Status:
        if state.solved:
            text = _(NAMES[state.picture]) if state.picture in NAMES else _("That is the picture!")
            result = ngettext("{n} correction", "{n} corrections", count := state.corrections)
            return Status(text, phase="won", score=-count, result=result.format(n=count), lamps="B" * 8)
        done, lines = len(state.done()), len(state.lines)
        if broken := state.broken():
            text = _("{line} no longer fits its numbers.").format(line=state.name(broken[0]))
        elif FILLED in state.marks:
            text = _("Lines done: {done} of {lines}.").format(done=done, lines=lines)
        else:
            text = _("Each number is a run of filled squares. Start with the largest.")
        return Status(text, lamps="B" * (8 * done // lines))

    def hint(self, state: State) -> Iterator[Hint | None]:
        yield advise(state)


def straightened(state: State, trail: Sequence[Action]) -> list[int]:
    """The squares from the trail's first towards its last, along one line, so that a finger may wander."""
    (row, column), (last_row, last_column) = (divmod(end.index, state.width) for end in (trail[0], trail[-1]))
    down, across = last_row - row, last_column - column
    steps, stride = (across, 1) if abs(across) >= abs(down) else (down, state.width)
    return [trail[0].index + n * (stride if steps > 0 else -stride) for n in range(abs(steps) + 1)]


def drawn(state: State, squares: Sequence[int], mark: str) -> dict[int, str]:
    """The first square decides: a stroke rubs out its own kind of mark, or else goes round the other kind."""
    if state.marks[squares[0]] == mark:
        return {n: UNKNOWN for n in squares if state.marks[n] == mark}
    return {n: mark for n in squares if state.marks[n] in (UNKNOWN, state.marks[squares[0]])}


def handle(view: View[State], action: Action) -> Step | None:
    """The draft is "cross" while that is the pen. A right click or a long press uses the other pen."""
    state, pen = view.state, view.draft
    if action.kind in ("square", "other pen"):
        squares = straightened(state, view.trail or (action,))  # a button leaves no trail
        crossing = (pen == "cross") != (action.kind == "other pen")
    elif action not in (FILL, CROSS):
        return None
    elif view.focus is not None and view.focus.kind == "square":  # a key: a touch would have taken the focus
        squares, crossing = [view.focus.index], action == CROSS
    else:
        return Step(draft="cross" if action == CROSS else "")
    return Step(draft=pen, move=state.spell(drawn(state, squares, CROSSED if crossing else FILLED)))


def paint(canvas: Canvas, view: View[State]) -> None:
    state, area, unit = view.state, canvas.area, canvas.unit
    wide, gap = area.width > area.height, unit // 3
    pens = Rect(0, 0, 2 * unit, 4 * unit) if wide else Rect(0, 0, 6 * unit, 1.8 * unit)
    beside, below = (0, 0) if view.preview else (pens.width + gap, 0) if wide else (0, pens.height + gap)
    # The room for the clues is counted in squares.
    left = NUMBER * max(1, *map(len, state.clues[: state.height])) + MARGIN
    top = NUMBER * max(1, *map(len, state.clues[state.height :])) + MARGIN
    fits = min(
        (area.width - beside - 2) / (state.width + left), (area.height - below - 2) / (state.height + top)
    )
    side = max(1, int(min(fits, 1.5 * unit)))
    grid = Rect(0, 0, side * state.width, side * state.height)
    grid.center = (area.centerx + (left * side - beside) // 2, area.centery + (top * side - below) // 2)
    if state.solved:
        paint_picture(canvas, view, grid)
        return
    stroke = straightened(state, view.trail) if view.trail else []
    cursor = [view.focus.index] if view.buttons and view.focus and view.focus.kind == "square" else []
    lit = [line for line in state.lines for square in stroke[-1:] or cursor if square in line]
    if view.hint and not stroke:
        lit = [view.hint.about]
    cells = canvas.grid(grid, state.width, state.height)
    paint_clues(canvas, state, cells, lit, (left * side, top * side))
    paint_squares(canvas, state, cells, lit)
    for square in state.read(view.hint.move) if view.hint and view.hint.move else ():
        canvas.disc(cells[square].center, side * 0.3, canvas.theme.card)
        canvas.disc(cells[square].center, side * 0.22, canvas.theme.accent)
    for square in cursor:
        canvas.box(cells[square], canvas.theme.text, radius=side / 8, width=max(2, side / 12))
    if stroke:
        paint_stroke(canvas, [cells[square] for square in stroke])
    if not view.preview:
        place = (
            {"midleft": (grid.right + gap, grid.centery)}
            if wide
            else {"midtop": (area.centerx, grid.bottom + gap)}
        )
        paint_pens(canvas, view, pens.move_to(**place).clamp(area))


def paint_clues(
    canvas: Canvas, state: State, cells: list[Rect], lit: list[Line], room: tuple[float, float]
) -> None:
    """A finished line's numbers fade, and those of a line that cannot be right get a rim."""
    theme, side, done, broken = canvas.theme, cells[0].width, state.done(), state.broken()
    for index, (line, clue) in enumerate(zip(state.lines, state.clues, strict=True)):
        first, is_row = cells[line[0]], index < state.height
        if is_row:
            band = Rect(0, first.top + 1, room[0] - MARGIN * side / 2, side - 2).move_to(
                right=first.left - MARGIN * side / 2
            )
        else:
            band = Rect(first.left + 1, 0, side - 2, room[1] - MARGIN * side / 2).move_to(
                bottom=first.top - MARGIN * side / 2
            )
        if line in lit or line not in done:
            canvas.box(band, theme.button if line in lit else theme.card, radius=side / 6)
        if line in broken:
            canvas.box(band, theme.warning, radius=side / 6, width=max(1, side / 20))
        ink = theme.warning if line in broken else theme.soft if line in done else theme.text
        for place, number in enumerate(reversed(clue or (0,))):
            back = (0.5 + MARGIN * 0.75 + NUMBER * (place + 0.5)) * side
            spot = Rect(0, 0, 2 * side, 2 * side).move_to(center=first.center)
            spot.move_ip((-back, 0) if is_row else (0, -back))
            if side < 10:  # on a small card, digits would be a blur
                canvas.disc(spot.center, max(1, side / 6), ink)
            else:
                size = min(canvas.unit * 0.6, side * (0.68 if number < 10 else 0.58))
                canvas.text(spot, str(number), size=size, colour=ink, bold=line not in done)


def paint_squares(canvas: Canvas, state: State, cells: list[Rect], lit: list[Line]) -> None:
    theme, side, grid = canvas.theme, cells[0].width, cells[0].union(cells[-1])
    faint, thin = Color(theme.card).lerp(theme.soft, 0.4), max(1, side // 30)
    canvas.box(grid, theme.card, radius=0)
    for line in lit:
        canvas.box(cells[line[0]].union(cells[line[-1]]), theme.button, radius=0)
    for every, ink in ((1, faint), (5, theme.soft)):  # a stronger rule helps counting in fives
        for x in (*range(grid.left, grid.right, every * side), grid.right):
            canvas.box((x, grid.top, thin, grid.height + thin), ink, radius=0)
        for y in (*range(grid.top, grid.bottom, every * side), grid.bottom):
            canvas.box((grid.left, y, grid.width + thin, thin), ink, radius=0)
    spare = set[int]().union(*state.done())
    for square, (cell, mark) in enumerate(zip(cells, state.marks, strict=True)):
        inside = (cell.left + thin, cell.top + thin, side - thin, side - thin)
        if mark == FILLED:
            canvas.picture(inside, draw_block, theme.highlight)
        elif mark == CROSSED:
            canvas.picture(inside, draw_cross, theme.soft)
        elif square in spare:  # its line is finished, so the player need not cross it out
            canvas.disc(cell.center, max(1, side / 14), theme.soft)
        canvas.target(cell, Action("square", square), stroke=True, alt=Action("other pen", square))


def paint_stroke(canvas: Canvas, cells: list[Rect]) -> None:
    """The squares that it will mark, and their number where the finger does not hide it."""
    theme, unit, side, last = canvas.theme, canvas.unit, cells[0].width, cells[-1]
    canvas.box(cells[0].union(last), theme.accent, radius=side / 5, width=max(2, side / 9))
    if len(cells) > 1:
        aside = (0, -0.9 * unit - side / 2) if last.top == cells[0].top else (-0.9 * unit - side / 2, 0)
        bubble = Rect(0, 0, unit * 0.8, unit * 0.8).move_to(center=last.center).move(aside).clamp(canvas.area)
        canvas.disc(bubble.center, bubble.width / 2, theme.accent)
        canvas.text(bubble, str(len(cells)), colour=theme.hole, bold=True)


def paint_pens(canvas: Canvas, view: View[State], room: Rect) -> None:
    theme, unit = canvas.theme, canvas.unit
    rects = canvas.grid(room, *((2, 1) if room.width > room.height else (1, 2)), gap=unit // 6)
    for rect, action, label in zip(rects, (FILL, CROSS), (_("Fill"), _("Cross out")), strict=True):
        chosen = (action == CROSS) == (view.draft == "cross")
        canvas.box(rect, theme.button if chosen else theme.card)
        if chosen:
            canvas.box(rect, theme.highlight, width=max(2, unit / 16))
        icon = Rect(0, 0, unit * 0.7, unit * 0.7).move_to(center=(rect.centerx, rect.centery - unit * 0.25))
        if view.buttons:
            canvas.peg(icon.move(-unit * 0.4, 0).scale_by(0.9), action.index)
            icon.move_ip(unit * 0.4, 0)
        if action == FILL:
            canvas.picture(icon, draw_block, theme.highlight)
        else:
            canvas.picture(icon.scale_by(1.4), draw_cross, theme.text)
        caption = Rect(rect.left + unit // 8, icon.bottom, rect.width - unit // 4, unit * 0.7)
        canvas.text(caption, label, size=unit * 0.36, bold=chosen)
        canvas.target(rect, action)


def paint_picture(canvas: Canvas, view: View[State], grid: Rect) -> None:
    """The grid goes, and the picture moves to the middle while its colours sweep across it."""
    state, theme = view.state, canvas.theme
    time = canvas.progress(0.9) if view.previous is not None else 1
    grid = grid.move([(to - at) * time for at, to in zip(grid.center, canvas.area.center, strict=True)])
    canvas.box(grid.inflate(canvas.unit // 3, canvas.unit // 3).clip(canvas.area), theme.card)
    for square, cell in enumerate(canvas.grid(grid, state.width, state.height)):
        if (sign := state.picture[square]) != ".":
            reached = sum(divmod(square, state.width)) < time * (state.width + state.height)
            colour = theme.pegs[PAINTS.index(sign)] if reached and sign in PAINTS else theme.highlight
            canvas.box(cell.inflate(-1, -1), colour, radius=cell.width / 10)


def draw_block(surface: Surface, colour: ColorLike) -> None:
    draw.rect(surface, colour, surface.get_rect().scale_by(0.92), border_radius=surface.width // 10)


def draw_cross(surface: Surface, colour: ColorLike) -> None:
    near, far, width = surface.width * 0.3, surface.width * 0.7, max(1, surface.width // 9)
    draw.line(surface, colour, (near, near), (far, far), width)
    draw.line(surface, colour, (near, far), (far, near), width)


@hookimpl
def pegbox_rules() -> Nonogram:
    return Nonogram()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle
