"""Sokoban for Pegbox. It shows arrows and swipes, animation, a ladder of levels, and a hint that searches.

A puzzle is one level in the XSB format. A move is one step or a whole walk, in the letters l, u, r and d.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import accumulate
from random import Random

from pygame import Color, Rect, Surface, Vector2, draw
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
)
from pegbox import gettext as _

# In XSB, # is a wall, @ the keeper, $ a crate and . a goal; + and * are the keeper and a crate on a goal.
# A row ends with a new line, or with | as here.
LEVELS = (
    (_("First push"), "#######|#     #|#@ $ .#|#     #|#######"),
    (_("Round the bend"), "######|#@   ##|# $   #|###   #|  # . #|  #####"),
    (_("Side by side"), "######|#    ##|# $#. #|#@$ . #|#     #|#######"),
    (_("The pillar"), "#######|#  #  #|#  $  #|# $#  #|## @..#| ######"),
    (_("Three's a crowd"), "########|#.. #  #|#. $   #|##$#$  #| #  @###| #####"),
    (_("Stepping stones"), "  #####|###  @##|#  $#$ #|# #  $ #|#    # #|###... #|  ######"),
    (_("Rush hour"), " #######|##  # .#|#     .##|#  #$#$ #|##$$  ..#| # @#  ##| #######"),
    (_("The cellar"), "#########|#   #   #|#   $ . #|### # ###| # $$..#| # @#  #| #######"),
    (_("Two doors"), "#########|#   #   #|# @$    #|###$#$###| #..   #| # .#  #| #######"),
    (_("Night shift"), "  ######|###   @###|#  $##$  #|# #.$    #|# $..#  ##|####.  ##|   #####"),
)
LARGEST = 50  # rows or columns
LONGEST_TEXT = 20_000
MOST_POSITIONS = 40_000  # a hint gives up after this many
ROW = LARGEST + 1  # a square is the number ROW * row + column
STEPS = {"l": -1, "u": -ROW, "r": 1, "d": ROW}
AROUND = [down + across for down in (-ROW, 0, ROW) for across in (-1, 0, 1)]
OTHER_SPELLINGS = str.maketrans("-_\N{NO-BREAK SPACE}pPbB", "   @+$*")


@dataclass(frozen=True)
class State:
    floor: frozenset[int]
    goals: frozenset[int]
    crates: frozenset[int]
    keeper: int
    facing: str = "d"
    steps: int = 0
    before: "State | None" = field(default=None, compare=False, repr=False)  # for a hint that rewinds

    def step(self, way: str) -> "State":
        ahead, beyond, crates = self.keeper + STEPS[way], self.keeper + 2 * STEPS[way], self.crates
        if ahead not in self.floor:
            raise Illegal(_("A wall is in the way."))
        if ahead in crates:
            if beyond not in self.floor or beyond in crates:
                raise Illegal(_("There is no room behind that crate."))
            crates = crates - {ahead} | {beyond}
        return replace(self, crates=crates, keeper=ahead, facing=way, steps=self.steps + 1)

    def cornered(self) -> set[int]:
        """The crates that are off their goals and can never move again."""
        return {
            crate
            for crate in self.crates - self.goals
            if not any({crate - step, crate + step} <= self.floor for step in (1, ROW))
        }


def walks(start: int, free: Set[int]) -> dict[int, str]:
    """The shortest walk to every square that can be reached."""
    found, queue = {start: ""}, [start]
    for square in queue:
        for way, step in STEPS.items():
            if square + step in free and square + step not in found:
                found[square + step] = found[square] + way
                queue.append(square + step)
    return found


def read_rows(text: str) -> list[str]:
    """The level's rows, without the title and comments around them. 3# means ###, and | ends a row."""
    if len(text) > LONGEST_TEXT:
        raise Illegal(_("This text is too long for one level."))
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    plain = [line.translate(OTHER_SPELLINGS) for line in lines]
    drawn = [
        n for n, line in enumerate(plain) if "#" in line and re.fullmatch(r"(\d{0,2}[ #@+$*.]|\|)+", line)
    ]
    if sum(plain[n].count("@") + plain[n].count("+") for n in drawn) > 1:
        raise Illegal(_("There is more than one keeper. Give one level at a time."))
    for n in range(drawn[0], drawn[-1]) if drawn else ():
        if n not in drawn:
            raise Illegal(
                _("A row may hold only # @ + $ * . and spaces: {row}").format(row=lines[n][:LARGEST])
            )
    packed = "|".join(plain[n].strip("|") for n in drawn)
    return re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), packed).split("|")


def read_level(text: str) -> State:
    rows = read_rows(text)
    if max(len(rows), *map(len, rows)) > LARGEST:
        raise Illegal(_("A level has at most {n} rows and {n} columns.").format(n=LARGEST))
    signs = {ROW * y + x: sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    keepers, crates, goals, open_squares = (
        frozenset(square for square, sign in signs.items() if sign in wanted)
        for wanted in ("@+", "$*", ".+*", " @+$*.")
    )
    if len(keepers) != 1:
        raise Illegal(_("A level needs walls (#) around one keeper (@)."))
    floor = frozenset(walks(min(keepers), open_squares))
    if any(square + step not in signs for square in floor for step in STEPS.values()):
        raise Illegal(_("The wall around the keeper has a gap."))
    if crates and crates == goals:
        raise Illegal(_("Every crate starts on a goal, so there is nothing to do. Move one off its goal."))
    if len(crates) != len(goals) or not crates:
        raise Illegal(_("A level needs a crate ($) to push, and as many goals (.) as crates."))
    if crates - floor != goals - floor:  # a crate on a goal may be walled in, as an ornament
        raise Illegal(_("A crate or a goal is out of the keeper's reach."))
    return State(floor, goals & floor, crates & floor, min(keepers))


class Sokoban(Rules[State]):
    title = _("Sokoban")
    tagline = _("Push every crate home.")
    help = _(
        "Push every crate onto a ring, in as few steps as you can. You cannot pull, or push two at once.\n"
        "Swipe or use the arrows to take a step. Choose a square to walk there, or a crate to push it."
    )
    presets = tuple(Preset(str(n), title, puzzle=level) for n, (title, level) in enumerate(LEVELS, 1))
    traits = Traits(arrows=True, ladder=tuple(preset.id for preset in presets))
    demo = Demo(LEVELS[3][1], ("lu", "luurd", "r", "r", "urd", "d", "ldllu", "lur", "r", "lddrruruuld", "d"))

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        return LEVELS[0][1]  # with no options, every board is one of the ready-made levels

    def start(self, puzzle: str) -> State:
        return read_level(puzzle)

    def apply(self, state: State, move: str) -> State:
        if not re.fullmatch("[lurdLURD]+", move):
            raise Illegal(_("A move is made of the letters l, u, r and d."))
        *_earlier, after = accumulate(move.lower(), State.step, initial=state)
        return replace(after, before=state)

    def status(self, state: State) -> Status:
        if state.crates == state.goals:
            result = ngettext("{n} step", "{n} steps", state.steps).format(n=state.steps)
            return Status(_("All home!"), phase="won", score=-state.steps, result=result)
        home = len(state.crates & state.goals)
        if state.cornered():
            text = _("A crate is stuck in a corner. Undo your last push.")
        elif state.steps:
            text = _("Crates home: {home} of {crates}. Steps: {steps}.")
            text = text.format(home=home, crates=len(state.crates), steps=state.steps)
        else:
            text = _("Push every crate onto a ring. Swipe or use the arrows.")
        return Status(text, lamps=("B" * home).ljust(len(state.crates), "W")[:8])

    def hint(self, state: State) -> Iterator[Hint | None]:
        """Pull the crates away from their goals. That finds every position that can be won, nearest first."""
        floor = state.floor
        # For each set of crates and each square of the keeper: where to stand, and which way to push.
        pushes: dict[frozenset[int], dict[int, tuple[int, str]]] = {}
        queue = deque((state.goals, square, "") for square in sorted(floor - state.goals))
        positions = 0
        while queue and state.keeper not in pushes.get(state.crates, ()):
            crates, stand, push = queue.popleft()
            if stand in pushes.setdefault(crates, {}):
                continue
            reach = walks(stand, floor - crates)
            pushes[crates].update(dict.fromkeys(reach, (stand, push)))
            for crate in sorted(crates):
                for way, step in STEPS.items():
                    if crate - step in reach and crate - 2 * step in reach:
                        queue.append((crates - {crate} | {crate - step}, crate - 2 * step, way))
            positions += 1 + len(floor) * len(crates) // 200  # a large level takes longer over each
            if positions > MOST_POSITIONS:
                yield Hint(_("This level is too large for a hint."))
                return
            yield None
        earlier, rewind = state, 0
        while earlier.keeper not in pushes.get(earlier.crates, ()):
            if earlier.before is None:
                yield Hint(_("This level cannot be solved."))
                return
            earlier, rewind = earlier.before, rewind + 1
        if rewind:
            text = ngettext("No way home. Take back {n} move.", "No way home. Take back {n} moves.", rewind)
            yield Hint(text.format(n=rewind), rewind=rewind)
        else:
            stand, push = pushes[state.crates][state.keeper]
            walk = walks(state.keeper, floor - state.crates)[stand]
            yield Hint(_("Follow the dots, and push as the arrow shows."), move=walk + push)


def taps(state: State) -> dict[int, str]:
    """The move that a tap on each square asks for: a walk, or a push of a crate beside the keeper."""
    beside = {state.keeper + step: way for way, step in STEPS.items() if state.keeper + step in state.floor}
    return {
        square: walk for square, walk in walks(state.keeper, state.floor - state.crates).items() if walk
    } | beside


def handle(view: View[State], action: Action) -> Step | None:
    if action.kind in ("left", "up", "right", "down"):
        return Step(move=action.kind[0])
    if action.kind != "square" or action.index == view.state.keeper:
        return None
    if move := taps(view.state).get(action.index):
        return Step(move=move)
    if action.index in view.state.crates:
        raise Illegal(_("Stand beside a crate to push it."))
    raise Illegal(_("A crate is in the way."))


def place(square: int) -> Vector2:
    return Vector2(square % ROW, square // ROW)


def heading(way: str) -> Vector2:
    return place(ROW + 1 + STEPS[way]) - (1, 1)


def paint(canvas: Canvas, view: View[State]) -> None:
    state, theme = view.state, canvas.theme
    walls = {square + near for square in state.floor for near in AROUND} - state.floor
    xs, ys = {wall % ROW for wall in walls}, {wall // ROW for wall in walls}
    cells = canvas.grid(canvas.area, len(xs), len(ys), square=True)
    side = cells[0].width

    def rect(square: int, shift: Vector2 | None = None) -> Rect:
        return cells[0].move((place(square) - (min(xs), min(ys)) + (shift or Vector2())) * side)

    for wall in walls:
        canvas.picture(rect(wall), draw_wall, tuple(Color(theme.soft).lerp(theme.back, 0.3)), theme.back)
    reachable, ring = taps(state), Color(theme.pegs[4]).lerp(theme.text, 0.25)
    for square in sorted(state.floor):
        canvas.box(rect(square).inflate(-side // 16, -side // 16), theme.card, radius=side / 10)
        if square in state.goals:
            canvas.disc(rect(square).center, side * 0.26, ring, width=max(1, side / 11))
            canvas.disc(rect(square).center, side * 0.08, ring)
        canvas.target(rect(square), Action("square", square), live=square in reachable)

    # A fresh move is shown as the step that it has reached, with whatever moves drawn part of the way back.
    now, last, lag = state, state, Vector2()
    if view.previous is not None and view.move:
        trail = list(accumulate(view.move.lower(), State.step, initial=view.previous))
        done = canvas.progress(min(0.6, 0.06 + 0.06 * len(view.move))) * len(view.move)
        reached = min(int(done) + 1, len(view.move))
        last, now = trail[reached - 1 : reached + 1]
        lag = heading(now.facing) * (done - reached)
    cornered = now.cornered()
    for crate in now.crates:
        sliding = crate not in last.crates and lag.length() > 0
        sign = "" if sliding else "home" if crate in now.goals else "stuck" if crate in cornered else ""
        colour = theme.pegs[{"home": 2, "stuck": 0, "": 4}[sign]]
        canvas.picture(rect(crate, lag if sliding else None), draw_crate, colour, sign)
    canvas.picture(rect(now.keeper, lag), draw_keeper, theme.pegs[6], theme.pegs[3], now.facing)

    if view.hint is not None and view.hint.move:
        *walk, crate = list(accumulate((STEPS[way] for way in view.hint.move), initial=state.keeper))[1:]
        for square in walk:
            canvas.disc(rect(square).center, side * 0.13, theme.highlight)
        way = view.hint.move[-1]
        canvas.picture(rect(crate, heading(way) * 0.5), draw_arrow, theme.highlight, theme.back, way)
    elif not (state.steps or view.preview):  # to begin with, show the ways that the keeper can walk
        for way, step in STEPS.items():
            if state.keeper + step in state.floor - state.crates:
                arrow = rect(state.keeper, heading(way) * 0.75).scale_by(0.7)
                canvas.picture(arrow, draw_arrow, theme.highlight, theme.card, way)


def shade(colour: ColorLike, dark: float) -> Color:
    return Color(colour).lerp("black", dark)


def part(surface: Surface, left: float, top: float, width: float, height: float) -> Rect:
    """A rectangle given in hundredths of the picture."""
    return Rect([round(length * surface.width / 100) for length in (left, top, width, height)])


def draw_wall(surface: Surface, brick: ColorLike, mortar: ColorLike) -> None:
    surface.fill(Color(mortar).lerp(brick, 0.35))
    for left, top, width in ((2, 2, 96), (-48, 52, 96), (52, 52, 96)):
        draw.rect(surface, brick, part(surface, left, top, width, 46), border_radius=surface.width // 16)


def draw_crate(surface: Surface, colour: ColorLike, sign: str) -> None:
    """A crate bears the ring that it belongs on, a tick once it is home, or a bar if it is stuck."""
    side, dark = surface.width, shade(colour, 0.45)
    draw.rect(surface, dark, part(surface, 6, 6, 88, 88), border_radius=side // 9)
    draw.rect(surface, colour, part(surface, 9, 9, 82, 79), border_radius=side // 12)
    if sign == "home":
        tick = [Vector2(point) * side for point in ((0.27, 0.5), (0.43, 0.66), (0.73, 0.32))]
        draw.lines(surface, shade(colour, 0.8), False, tick, side // 8)
    elif sign == "stuck":
        draw.rect(surface, shade(colour, 0.8), part(surface, 24, 42, 52, 14))
    else:
        for top in (34, 61):
            draw.rect(surface, shade(colour, 0.2), part(surface, 9, top, 82, 3))
        for radius, ink in ((0.26, shade(colour, 0.65)), (0.17, colour), (0.08, shade(colour, 0.65))):
            draw.circle(surface, ink, (side * 0.5, side * 0.49), side * radius)


def draw_keeper(surface: Surface, skin: ColorLike, cap: ColorLike, facing: str) -> None:
    side, look, ink = surface.width, heading(facing) * surface.width * 0.06, shade(skin, 0.85)
    for left in (22, 53):
        draw.ellipse(surface, cap, part(surface, left, 78, 25, 17))
    draw.ellipse(surface, shade(skin, 0.5), part(surface, 11, 11, 78, 78))
    draw.ellipse(surface, skin, part(surface, 14, 14, 72, 71))
    draw.circle(surface, cap, (side * 0.5, side * 0.36), side * 0.33, 0, True, True, False, False)
    draw.rect(surface, cap, part(surface, 10, 29, 80, 9).move(look.x, 0), border_radius=side)
    for left in (32, 56):
        draw.ellipse(surface, ink, part(surface, left, 45, 12, 16).move(look.x * 1.5, look.y / 2))
    draw.arc(surface, ink, part(surface, 38, 58, 24, 17).move(look.x, look.y / 3), 3.5, 5.9, side // 24)


def draw_arrow(surface: Surface, colour: ColorLike, rim: ColorLike, way: str) -> None:
    middle, ahead = Vector2(surface.get_rect().center), heading(way) * surface.width
    for ink, size in ((rim, 0.36), (colour, 0.26)):
        draw.polygon(surface, ink, [middle + ahead.rotate(turn) * size for turn in (0, 120, 240)])


@hookimpl
def pegbox_rules() -> Sokoban:
    return Sokoban()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle
