"""How Codemaker looks: the computer's guesses, the player's own code, and the buttons that add marks."""

from pygame import Rect

from pegbox import Action, Canvas, View
from pegbox import gettext as _
from pegbox_mastermind import figures, layout, pieces
from pegbox_mastermind.codemaker.input import MARKS, REFUSED, code_row, known_code, making_code, marks_given
from pegbox_mastermind.codemaker.rules import State
from pegbox_mastermind.codes import CLASSIC, Code, Marks, Row, in_words, mark
from pegbox_mastermind.draft import read_draft
from pegbox_mastermind.example import paint_key, paint_marking
from pegbox_mastermind.layout import bands, cells, cut_bottom, cut_right, cut_top, square, text_size


def paint(canvas: Canvas, view: View[State]) -> None:
    state, unit, gap = view.state, canvas.unit, canvas.unit // 6
    if view.preview:
        _paint_preview(canvas, state)
        return
    if making_code(view):
        _paint_making(canvas, view)
        return
    area, guess = layout.play_area(canvas), state.guess
    refused = view.draft.startswith(REFUSED) and known_code(view)
    two_lines = area.width < unit * 12 and guess is not None
    if not state.won:
        area, bar = cut_bottom(area, unit * (2.25 if two_lines else 1.3), gap)
        _paint_buttons(canvas, bar, view, two_lines)  # first, so that the focus starts on them
    if layout.is_wide(canvas):
        column, panel = layout.side_by_side(canvas, area)
        panel.left, column.right = area.left, area.right  # the code is made first, so it is read first
    else:
        spare = min(area.height / 2, unit * 5.8) if refused else 0  # its lines need room to slant
        panel, column = cut_top(area, max(spare, unit * (2.4 if state.won else 4.2)), gap)
    canvas.box(panel, canvas.theme.card, radius=unit / 4)
    inner = panel.inflate(-unit // 3, -unit // 5)
    if state.won or state.mistake:
        _paint_verdict(canvas, inner, state)
    elif guess is None:
        _paint_code_row(canvas, inner, view, _("Your code"))
    elif refused:
        canvas.box(panel, canvas.theme.warning, radius=unit / 4, width=pieces.pen(canvas))
        _paint_why(canvas, inner, refused, guess)
    else:
        _paint_noted_code(canvas, inner, view)
    _paint_rows(canvas, column, view)


def _paint_making(canvas: Canvas, view: View[State]) -> None:
    """The first step: only the player's code, with no guess and no marks."""
    unit, gap = canvas.unit, canvas.unit // 6
    area, bar = cut_bottom(layout.play_area(canvas), unit * 1.3, gap)
    if layout.is_wide(canvas):
        panel, side = layout.side_by_side(canvas, area)
    else:
        side, panel = cut_top(area, area.height * 0.36, gap)
    canvas.box(panel, canvas.theme.card, radius=unit / 4)
    _paint_code_row(canvas, panel.inflate(-unit // 3, -unit // 3), view, _("Make a secret code"))
    # Translators: The button that ends the making of a code.
    _paint_code_buttons(canvas, bar, view, _("OK"))
    words, button = cut_bottom(side, unit * 1.1, gap)
    words = words.inflate(-unit // 3, min(0, unit * 2.6 - words.height))
    # Translators: The computer says this of the player's code, beside its blindfolded face.
    promise = _("I will guess it without looking!")
    figures.paint_captioned(canvas, words, promise, unit * 0.5, figures.robot, True)
    # Translators: A button, of about 20 letters, for a player who will not show the code.
    canvas.button(button, _("Keep it in my head"), Action("in-head"))


def _paint_rows(canvas: Canvas, area: Rect, view: View[State]) -> None:
    state, theme, unit = view.state, canvas.theme, canvas.unit
    guess = None if state.claimed else state.guess
    height = max(unit, layout.row_parts(canvas, area, CLASSIC.pegs).holes[0].width)
    if not state.rows:
        area = _paint_advice(canvas, area, height)
    cards = layout.stack(canvas, area, len(state.rows), max(unit, height * 0.9), height if guess else 0)
    for index, (card, row) in enumerate(zip(cards, state.rows, strict=False)):
        wrong = state.mistake is not None and index == state.mistake[0]
        _paint_guess(canvas, card, index + 1, row, theme.warning if wrong else None)
    if guess:
        outline = theme.soft if view.draft else theme.accent  # then Done is lit
        _paint_guess(canvas, cards[-1], len(cards), Row(guess, marks_given(view)), outline)


def _paint_guess(canvas: Canvas, card: Rect, number: int, row: Row, outline: pieces.Colour | None) -> None:
    """A row, after the face of the computer that guessed it."""
    face, card = cut_right(card, card.width - canvas.unit * 1.1)
    canvas.picture(square(min(face.size) * 0.85, face.center), figures.robot)
    pieces.paint_card(canvas, card, number, outline)
    _paint_strip(canvas, card.inflate(-canvas.unit * 1.2, -2 * pieces.pen(canvas)), row)


def _paint_advice(canvas: Canvas, area: Rect, height: float) -> Rect:
    """What to do about the first guess. Returns the room for that guess."""
    unit, size = canvas.unit, text_size(canvas, 0.4)
    row, below = cut_top(area, height, unit // 5)
    heading, key = cut_top(below.inflate(-unit // 2, 0), min(unit * 1.2, below.height * 0.3))
    advice = _("Add a mark for each peg that matches your code.")
    canvas.text(heading, advice, size=size, bold=True, align="left", wrap=True)
    paint_key(canvas, key.move_to(height=min(key.height, unit * 2.3)))
    return row


def _paint_heading(canvas: Canvas, rect: Rect, title: str) -> None:
    unit = canvas.unit
    rect = rect.inflate(min(0, unit * 5 - rect.width), -unit // 10)
    figures.paint_captioned(canvas, rect, title, unit * 0.42, figures.padlock, canvas.theme.text)


def _paint_code_row(canvas: Canvas, rect: Rect, view: View[State], title: str) -> None:
    """Holes and colours, to make the code, or to show it once the marks fit none."""
    unit, draft = canvas.unit, pieces.as_shown(canvas, code_row(view), view.focus)
    heading, rest = cut_top(rect, unit * 0.85)
    tray, palette = cut_top(rest, max(unit * 1.3, rest.height * 0.34), unit // 12)
    _paint_heading(canvas, heading, title)
    for colour, cell in enumerate(cells(canvas, palette, CLASSIC.colours), 1):
        live = not draft.refusal(CLASSIC, colour)
        pieces.paint_colour(canvas, cell, colour, live=live)
        canvas.target(cell, Action("peg", colour), live=live, drag=True)
    holes = cells(canvas, tray.inflate(0, -unit // 8), CLASSIC.pegs, one_line=True)
    canvas.box(holes[0].union(holes[-1]).inflate(unit // 4, unit // 8), canvas.theme.button, radius=unit / 4)
    pieces.paint_holes(canvas, holes, draft, view.focus)


def _paint_code_buttons(canvas: Canvas, bar: Rect, view: View[State], label: str) -> None:
    draft = pieces.as_shown(canvas, code_row(view), view.focus)
    erase, finish = layout.side_by_side(canvas, bar)
    canvas.button(erase, _("Erase"), Action("back"), live=any(draft.holes))
    pieces.paint_finish(canvas, finish, label, draft, view.focus)


def _paint_noted_code(canvas: Canvas, rect: Rect, view: View[State]) -> None:
    """One that is kept in the head is shown as a lid."""
    unit = canvas.unit
    rect = rect.inflate(min(0, unit * 6 - rect.width), min(0, unit * 4 - rect.height))
    heading, rest = cut_top(rect, unit * 0.85)
    tray, below = cut_top(rest, unit * 1.4, unit // 4)
    _paint_heading(canvas, heading, _("Your code"))
    pieces.paint_code(canvas, tray, read_draft(view.notes, CLASSIC).holes)
    if not view.state.rows:
        # Translators: A button, of about 16 letters, that goes back to making the code.
        canvas.button(below.move_to(height=unit), _("Change code"), Action("change-code"))


def _paint_why(canvas: Canvas, rect: Rect, code: Code, guess: Code) -> None:
    """What the marks should be, and which pegs earn them."""
    unit = canvas.unit
    words, picture = cut_top(rect, max(unit * 0.7, rect.height * 0.24))
    # Translators: After wrong marks, above the right ones: "1 in place, 2 elsewhere", or "no match".
    text = _("Not quite. It should say:") + "\n" + ", ".join(in_words(mark(code, guess)))
    canvas.text(words, text, size=text_size(canvas, 0.38), colour=canvas.theme.warning, bold=True, wrap=True)
    picture = picture.inflate(min(0, unit * 6 - picture.width), min(0, unit * 4 - picture.height))
    paint_marking(canvas, picture, code, guess, easy=True)


def _paint_verdict(canvas: Canvas, rect: Rect, state: State) -> None:
    unit = canvas.unit
    shares = (0.7, 1.4, 0.8, 1.1) if state.mistake else (0.7, 1.4)
    heading, tray, *rest = bands(rect.inflate(0, min(0, unit * sum(shares) - rect.height)), *shares)
    canvas.text(heading, _("Your code"), size=unit * 0.44, bold=True)
    tray = tray.inflate(min(0, unit * 6 - tray.width), 0)
    pieces.paint_code(canvas, tray, state.secret or state.rows[-1].guess)
    if state.mistake:
        index, row = state.mistake
        # Translators: A heading above the row with its right marks.
        canvas.text(
            rest[0], _("Row {row} should be").format(row=index + 1), size=text_size(canvas, 0.38), wrap=True
        )
        _paint_strip(canvas, rest[1], row)


def _paint_buttons(canvas: Canvas, bar: Rect, view: View[State], two_lines: bool) -> None:
    state, gap = view.state, canvas.unit // 6
    if state.mistake:
        label = _("Mend row {row}").format(row=state.mistake[0] + 1)
        canvas.button(bar, label, Action("ok"), primary=True, focus=True)
    elif state.guess is None:
        # Translators: The button that shows the player's code to the computer.
        _paint_code_buttons(canvas, bar, view, _("My code"))
    else:
        marks, footer = (
            cut_top(bar, (bar.height - gap) / 2, gap) if two_lines else layout.side_by_side(canvas, bar)
        )
        for peg, rect in zip(MARKS, canvas.grid(marks, 2, 1, gap=gap), strict=True):
            _paint_mark_button(canvas, rect, peg, view)
        erase, done = cut_right(footer, footer.width / 2, gap)
        canvas.button(erase, _("Erase"), Action("back"), live=bool(view.draft))  # the picture goes last
        canvas.button(done, _("Done"), Action("ok"), primary=any(marks_given(view)))


def _paint_mark_button(canvas: Canvas, rect: Rect, peg: int, view: View[State]) -> None:
    unit = canvas.unit
    canvas.button(rect, "", Action("peg", peg), live=sum(marks_given(view)) < CLASSIC.pegs)
    plate = _paint_add(
        canvas, Rect(rect.left + unit // 5, rect.centery - unit * 0.4, unit * 1.3, unit * 0.8), peg
    )
    words = cut_right(rect, rect.right - plate.right)[1].inflate(-unit // 4, -unit // 8)
    if view.buttons:
        words, key = cut_bottom(words, words.height * 0.4)
        # Translators: Which key, or which button of the panel, adds this mark.
        canvas.text(key, _("press {button}").format(button=peg), size=text_size(canvas, 0.28), align="left")
    # Translators: On the buttons that add a black and a white mark, in about 14 letters.
    label = _("Right place") if MARKS[peg] == "B" else _("Wrong place")
    canvas.text(words, label, size=text_size(canvas, 0.4), bold=True, align="left", wrap=True)


def _paint_add(canvas: Canvas, rect: Rect, peg: int) -> Rect:
    """A plus sign and the mark that button `peg` adds. Returns where the mark is."""
    plus, plate = cut_right(rect, rect.height, rect.height // 6)
    plus = square(plus.width, plus.center)
    for start, end in ((plus.midleft, plus.midright), (plus.midtop, plus.midbottom)):
        canvas.line(start, end, canvas.theme.text, width=rect.height / 9)
    canvas.picture(plate, pieces.paint_plate, MARKS[peg], 1)
    return plate


def _paint_preview(canvas: Canvas, state: State) -> None:
    """The computer, large, above its latest guess."""
    row = state.rows[-1] if state.rows else Row((1, 1, 2, 2), Marks(0, 0))
    side = int(min(canvas.area.width / 5.3, canvas.area.height / 5.2))  # pegs as on Mastermind's card
    face, strip = cut_bottom(Rect(0, 0, side * 5, side * 4.8).move_to(center=canvas.area.center), side)
    canvas.picture(square(side * 3.3, face.center), figures.robot)
    _paint_strip(canvas, strip, row)


def _paint_strip(canvas: Canvas, rect: Rect, row: Row) -> None:
    *holes, plate = canvas.grid(rect, CLASSIC.pegs + 1, 1, square=True)
    for cell, colour in zip(holes, row.guess, strict=True):
        pieces.paint_peg(canvas, cell, colour)
    canvas.picture(plate.scale_by(0.9), pieces.paint_plate, row.marks.letters.ljust(CLASSIC.pegs, "."), 2)
