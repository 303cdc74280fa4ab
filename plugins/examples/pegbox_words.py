"""A five-letter word game for Pegbox. It shows typed letters, an on-screen keyboard and a daily puzzle.

A puzzle is `word=house`, and a move is a guess. Any five letters may be guessed or hidden: the list of words
is too short to say what is not English.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase

from pygame import Color, Rect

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

LENGTH, GUESSES = 5, 6
IN_PLACE, ELSEWHERE, ABSENT = "B", "W", "."  # spelt as the panel's lamps are


def marks(word: str, guess: str) -> str:
    """A mark for each letter of the guess. Each letter of the word earns at most one."""
    unmatched = Counter(letter for letter, guessed in zip(word, guess, strict=True) if letter != guessed)
    found = ""
    for letter, guessed in zip(word, guess, strict=True):
        found += IN_PLACE if letter == guessed else ELSEWHERE if unmatched[guessed] > 0 else ABSENT
        unmatched[guessed] -= letter != guessed
    return found


def read_word(text: str) -> str:
    if not re.fullmatch("[a-zA-Z]{5}", text):
        raise Illegal(_("A word has five letters from A to Z."))
    return text.lower()


@dataclass(frozen=True)
class State:
    word: str
    guesses: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return self.word in self.guesses or len(self.guesses) == GUESSES


class Words(Rules[State]):
    title = _("Five Letters")
    tagline = _("Find the hidden word.")
    help = _(
        "Find the hidden English word in six guesses. Any five letters will do as a guess.\n"
        "A green square is a letter in its place. A yellow circle is a letter that belongs elsewhere."
    )
    presets = (Preset("english", _("English")),)
    traits = Traits(letters=True, daily="english")
    demo = Demo("word=house", ("train", "slope", "mouse", "house"))
    undoable = False

    def generate(self, options: Mapping[str, int], rng: Random) -> str:
        return f"word={rng.choice(WORDS.split())}"

    def start(self, puzzle: str) -> State:
        return State(read_word(read_puzzle(puzzle, "word").get("word", "")))

    def apply(self, state: State, move: str) -> State:
        if (guess := read_word(move)) in state.guesses:
            raise Illegal(_("You have tried that word already."))
        return State(state.word, (*state.guesses, guess))

    def status(self, state: State) -> Status:
        if not state.guesses:
            return Status(_("Guess the hidden word: type five letters, then Enter."))
        used, left, lamps = (
            len(state.guesses),
            GUESSES - len(state.guesses),
            marks(state.word, state.guesses[-1]),
        )
        if state.word in state.guesses:
            result = ngettext("{n} guess", "{n} guesses", used).format(n=used)
            return Status(_("Found it!"), phase="won", score=left + 1, result=result, lamps=lamps)
        if not left:
            return Status(_("It was {word}").format(word=state.word.upper()), phase="lost", lamps=lamps)
        return Status(ngettext("{n} guess left.", "{n} guesses left.", left).format(n=left), lamps=lamps)

    def hint(self, state: State) -> Iterator[Hint | None]:
        """Of the words that fit every mark, the one with the most telling letters."""
        fitting = sorted({*WORDS.split(), state.word})
        for guess in state.guesses:
            seen = marks(state.word, guess)
            fitting = [word for word in fitting if marks(word, guess) == seen]
            yield None
        having = Counter(letter for word in fitting for letter in set(word))
        best = max(fitting, key=lambda word: sum(min(having[c], len(fitting) - having[c]) for c in set(word)))
        text = (
            _("{word} fits every mark so far.") if state.guesses else _("{word} tries five common letters.")
        )
        yield Hint(text.format(word=best.upper()), move=best)


def handle(view: View[State], action: Action) -> Step | None:
    if action.kind == "letter":
        if chr(action.index) not in ascii_lowercase:
            raise Illegal(_("A word has five letters from A to Z."))
        if len(view.draft) == LENGTH:
            raise Illegal(_("The row is full. Press Enter."))
        return Step(draft=view.draft + chr(action.index))
    if action.kind == "back" and view.draft:
        return Step(draft=view.draft[:-1])
    if action.kind == "ok" and view.draft:  # on an empty row, OK is left to show the focus
        return Step(move=view.draft)
    return None


def paint(canvas: Canvas, view: View[State]) -> None:
    area, unit = canvas.area, canvas.unit
    if view.preview:
        paint_rows(canvas, view, area, min(GUESSES, max(4, len(view.state.guesses))))
        return
    if area.width > area.height:
        width = min(area.height * LENGTH // GUESSES, area.width - round(8.1 * unit))
        keys = Rect(0, 0, min(area.width - width - unit // 3, 9 * unit), min(area.height, 8 * unit))
        both = Rect(0, 0, width + unit // 3 + keys.width, area.height).move_to(center=area.center)
        rows, keys.midright = both.move_to(width=width), both.midright
    else:
        keys = Rect(0, 0, area.width, max(6.2 * unit, area.height * 0.45)).move_to(midbottom=area.midbottom)
        rows = area.move_to(height=area.height - keys.height)
    paint_rows(canvas, view, rows, GUESSES)
    legend = keys.move_to(height=min(unit, keys.height - 5.5 * unit))
    (paint_legend if view.state.guesses else paint_hidden_word)(canvas, legend)
    paint_keys(canvas, view, Rect(keys.left, legend.bottom, keys.width, keys.height - legend.height))


def paint_tile(canvas: Canvas, rect: Rect, letter: str, mark: str) -> None:
    """A mark has a shape of its own, as well as a colour."""
    theme, side = canvas.theme, min(rect.size)
    ink = Color(theme.pegs[2]).lerp("black", 0.9)
    if mark == IN_PLACE:
        canvas.box(rect, theme.pegs[2], radius=side / 8)
    elif mark == ELSEWHERE:
        canvas.disc(rect.center, side / 2, Color(theme.pegs[1]).lerp("black", 0.35))
        canvas.disc(rect.center, side * 0.47, theme.pegs[1])
    elif mark == ABSENT:
        canvas.box(rect, theme.card, radius=side / 8)
        ink = Color(theme.soft)
    else:
        ink = Color(theme.text)
    if letter:
        canvas.text(rect, letter.upper(), size=side * 0.6, colour=ink, bold=mark != ABSENT)


def paint_rows(canvas: Canvas, view: View[State], room: Rect, rows: int) -> None:
    state, theme = view.state, canvas.theme
    cells = canvas.grid(room, LENGTH, rows, gap=max(2, min(room.size) // 55), square=True)
    letters = "".join(state.guesses) + view.draft
    earned = "".join(marks(state.word, guess) for guess in state.guesses)
    # The marks of a fresh guess pop up one after another.
    shown = len(earned) - (LENGTH * (1 - canvas.progress(0.7)) if view.move else 0)
    for n, cell in enumerate(cells):
        letter = letters[n : n + 1]
        if n < shown:
            shrink = -cell.width * 0.4 * max(0, n + 1 - shown)
            paint_tile(canvas, cell.inflate(shrink, shrink), letter, earned[n])
            continue
        current = n // LENGTH == len(state.guesses) and not (state.over or view.preview)
        rim = theme.text if current else theme.soft
        canvas.box(cell, rim, radius=cell.width / 8, width=max(1, cell.width / (22 if current else 60)))
        paint_tile(canvas, cell, letter, "")
        if current and n == len(letters):
            canvas.box(cell.scale_by(0.5, 0.07).move(0, cell.height * 0.28), theme.highlight)


def paint_hidden_word(canvas: Canvas, room: Rect) -> None:
    label, word = canvas.grid(room.inflate(0, -canvas.unit // 6), 2, 1, gap=canvas.unit // 4)
    canvas.text(label, _("The hidden word:"), align="right")
    for cell in canvas.grid(word, LENGTH, 1, gap=2, square=True):
        canvas.text(cell, "?", size=cell.height * 0.7, colour=canvas.theme.highlight, bold=True)
        canvas.box(cell.scale_by(0.8, 0.07).move_to(midbottom=cell.midbottom), canvas.theme.highlight)


def paint_legend(canvas: Canvas, room: Rect) -> None:
    side = round(canvas.unit * 0.42)
    # Translators: each of these two is beside a small picture of the mark that it explains.
    labels = {IN_PLACE: _("= right place"), ELSEWHERE: _("= wrong place")}
    for half, (mark, label) in zip(canvas.grid(room.inflate(-side, 0), 2, 1), labels.items(), strict=True):
        paint_tile(canvas, Rect(0, 0, side, side).move_to(midleft=half.midleft), "", mark)
        words = half.move_to(width=half.width - 1.4 * side).move_to(right=half.right)
        canvas.text(words, label, colour=canvas.theme.soft, align="left")


def paint_keys(canvas: Canvas, view: View[State], room: Rect) -> None:
    """In the order of the alphabet, since ten keys in a row would be too small for a finger."""
    state, cells = view.state, canvas.grid(room, 7, 5, gap=canvas.unit // 10)
    seen = {pair for guess in state.guesses for pair in zip(guess, marks(state.word, guess), strict=True)}
    full = len(view.draft) == LENGTH
    for letter, key in zip(ascii_lowercase, cells, strict=False):
        action, live = Action("letter", ord(letter)), not (full or state.over)
        mark = next((mark for mark in (IN_PLACE, ELSEWHERE, ABSENT) if (letter, mark) in seen), "")
        if mark == ABSENT:
            canvas.target(key, action, live=live)
            canvas.text(key, letter.upper(), size=min(key.size) * 0.45, colour=canvas.theme.soft)
        else:
            canvas.button(key, "", action, live=live)
            paint_tile(canvas, key, letter, mark)
    erase, enter = cells[28].union(cells[30]), cells[31].union(cells[34])
    canvas.button(erase, _("Erase"), Action("back"), live=bool(view.draft))
    canvas.button(enter, _("Enter"), Action("ok"), live=full, primary=True, focus=view.buttons)


@hookimpl
def pegbox_rules() -> Words:
    return Words()


@hookimpl
def pegbox_render() -> Callable[[Canvas, View[State]], None]:
    return paint


@hookimpl
def pegbox_input() -> Callable[[View[State], Action], Step | None]:
    return handle


# A seed picks a word by its place here, so a change to the list changes every numbered and daily puzzle.
WORDS = """
about above acorn actor adult after again agree ahead alarm album alert alien alive allow alone along amber
angel angle ankle apple apron arena arrow aside atlas attic avoid awake award bacon badge bagel baker basic
basin batch beach beard beast begin below bench berry birch birth bison black blade blank blaze blend blink
block bloom blush board boast bonus boost bound brain brake brass brave bread break brick bride brief bring
brisk broad brook broom brown brush build bunch bunny burst cabin cable camel canal candy canoe cargo carry
carve catch cause cedar chain chair chalk charm chart chase cheap check cheek cheer chess chest chick chief
child chill chime choir cider claim clean clear clerk click cliff climb cloak clock close cloth cloud clown
coach coast cocoa comet comic coral couch count court cover crack craft crane crate crawl cream creek crisp
cross crowd crown crumb crust curly curve cycle daily dairy daisy dance delay depth diary digit ditch diver
dizzy dough dozen draft drain drama dream dress drift drill drink drive dusty eager eagle early earth easel
eight elbow empty enjoy enter equal event every exact extra fable faint fairy fancy feast fence ferry fetch
field fifty final finch first flake flame flash flask fleet float flock flood floor flour fluid flute focus
foggy force forty found frame fresh front frost frown fruit fudge funny gecko ghost giant given glass gleam
glide globe glove goose grace grade grain grand grape graph grass gravy great green greet grill group grove
growl guard guess guest guide habit handy happy hatch hazel heart heavy hedge hello heron hinge hippo hobby
holly honey horse hotel hound house human hurry icing ideal igloo image index inner ivory jeans jelly jewel
joint jolly judge juice jumbo kayak kneel knife knock koala label ladle large laser later laugh layer leafy
learn least leave ledge lemon level lever light lilac limit linen llama local lodge loose loyal lucky lunar
lunch magic major mango maple march marsh match maybe mayor medal melon merry metal might mimic minus mixer
model money month moose motor mound mouse mouth movie muddy mural music nerve never night noble noise north
novel nurse oasis ocean offer often olive onion opera orbit order organ other otter outer owner paint panda
panel paper party pasta paste patch pause peace peach pearl pedal penny perch petal phone photo piano piece
pilot pinch pitch pizza place plain plane plank plant plate plaza point polar poppy porch pouch pound power
press price pride print prism prize proof proud prune pulse pupil puppy purse quack quail queen quest queue
quick quiet quilt quite quote radar radio rainy raise ranch range rapid raven reach ready relax relay reply
rhino rhyme rider ridge right rinse river roast robin robot rocky rough round route royal ruler salad salty
sandy sauce scale scarf scene scent scoop score scout screw sense serve seven shade shake shape share shark
sharp sheep sheet shelf shell shift shine shirt shore short shout shrub sight silly since sixty skate skill
skirt skunk slate sleep sleet slice slide slope sloth small smart smell smile smoke snack snail snake snowy
solar solid solve sound south space spade spare spark speak speed spell spend spice spill spoon sport spray
squid stack stage stair stamp stand start steam steel steep stick still stone stool store stork storm story
stove straw study style sugar sunny super swamp sweep sweet swift swing syrup table taste teach teeth thank
theme thick thing think third thorn three throw thumb tiger tight timer tired title toast today token tooth
topic torch total touch tough towel tower trace track trade trail train treat trick troop trout truck trunk
trust truth tulip tutor twice twirl twist uncle under unite until upper usual value video visit vivid voice
vowel wafer wagon waist waltz watch water weave whale wheat wheel where while whisk white whole width windy
woman world worth would wrist write wrong yacht yeast yield young youth yummy zebra
"""
