import pygame
import pytest

from pegbox.cli import main
from pegbox.testing import Player
from tests.support.command import pegbox, pegbox_json
from tests.support.counter import write_plugin

HUGE = "9" * 100_000
MASTERMIND = ("mastermind", "--puzzle")
EPTAXIA = ("eptaxia", "--puzzle", "cols=5 rows=5")
# It takes the moves that are listed, and its status shows those played.
RECORDER = """
    Counter.start = lambda self, puzzle: ()
    Counter.status = lambda self, state: Status("|".join(state))
    def apply(self, state, move):
        if move not in ("1", "2", "1,2", "2-1", "1 1", "-1", "3."):
            raise Illegal(f"Not {move}.")
        return (*state, move)
    Counter.apply = apply
"""


@pytest.fixture
def replay(capsys):
    """Runs the command in this process, and returns its first line."""

    def first_line(*args, status=0):
        assert main(["replay", *map(str, args)]) == status
        printed = capsys.readouterr()
        assert not (status and printed.out)
        return (printed.err if status else printed.out).splitlines()[0]

    return first_line


def test_it_needs_no_screen_and_stores_nothing(tmp_path, private_home, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    png = tmp_path / "picture"
    found = pegbox_json(
        "replay", *MASTERMIND, "SECRET=1123", "6666", "--png", png, "2111", "--size", "480x800"
    )
    assert found.pop("text")
    assert found == {"phase": "playing", "score": 0, "lamps": "BWW", "hint": None}
    assert pygame.image.load(png).get_size() == (480, 800) and not list(private_home.iterdir())


def test_it_gives_hints_with_just_their_text_move_and_rewind():
    assert pegbox_json("replay", *MASTERMIND, "secret=6543", "--hint")["hint"]["move"] == "1123"
    hint = pegbox_json("replay", "eptaxia", "--puzzle", "", "B1", "c3", "--hint")["hint"]
    assert hint == {"text": hint["text"], "move": None, "rewind": 2}


@pytest.mark.parametrize(
    "words",
    [
        ["a1,", "b3,", "c5"],
        ["a1, b3, c5"],
        ["a1,b3,c5"],
        ["a1-b3-c5"],
        ["a1", "-", "b3", "-", "c5"],
        ["a1->b3 \N{RIGHTWARDS ARROW} c5"],
        ["a1 b3 c5"],
        ["a1\r\nb3\r\nc5\r\n"],
        ["1.", "Na1", "2.", "Nb3", "3.", "Nc5"],
        ["1. Na1 2. Nb3 3. Nc5"],
        ["1.Na1", "2)Nb3;", "3.Nc5"],
    ],
    ids=ascii,
)
def test_a_tour_may_be_written_as_people_do(words, capsys):
    assert main(["replay", *EPTAXIA, *words, "--json"]) == 0
    assert '"score": 3' in capsys.readouterr().out


@pytest.mark.parametrize(
    "words",
    [["3,4,5,6", "1,1,2,2"], ["3456,1122"], ["1. 3,4,5,6 2. 1,1,2,2"], ["3456-1122"]],
    ids=ascii,
)
def test_guesses_may_be_written_as_people_do(words, replay):
    assert replay(*MASTERMIND, "secret=1122", *words) == replay(*MASTERMIND, "secret=1122", "3456", "1122")


@pytest.mark.parametrize(
    ("words", "played"),
    [
        (["1,2", "2-1", "1 1", "3."], "1,2|2-1|1 1|3."),
        (["1,2, 2-1, -1"], "1,2|2-1|-1"),
        (["2,1", "1-2"], "2|1|1|2"),
    ],
)
def test_a_word_is_a_list_only_once_it_is_refused_whole(words, played, replay, tmp_path):
    assert replay(write_plugin(tmp_path, RECORDER), "--puzzle", "", *words) == played


@pytest.mark.parametrize("word", ["7,8", "-2", "1.2", ""])
def test_a_bad_move_that_is_no_list_is_refused_as_it_was_written(word, replay, tmp_path):
    refusal = replay(write_plugin(tmp_path, RECORDER), "--puzzle", "", word, status=2)
    assert f"move 1 ({word!r}): Not {word}." in refusal


@pytest.mark.parametrize(
    "flags", [[], ["--preset", "Junior"], ["--preset", "junior", "-o", "pegs=2"]], ids=str
)
def test_a_seed_deals_what_it_deals_in_play(flags, replay):
    with Player("mastermind", flags=[*flags, "--seed", 42]) as player:
        secret = player.puzzle.split()[0].removeprefix("secret=")
    assert pegbox_json("replay", "mastermind", *flags, "--seed", 42, secret)["phase"] == "won"


def test_a_generate_that_yields_is_run_to_its_end():
    with Player("eptaxia", flags=["--preset", "surprise", "--seed", 5]) as player:
        puzzle = player.puzzle
    dealt = pegbox_json("replay", "eptaxia", "--preset", "surprise", "--seed", 5, "--hint")
    assert dealt == pegbox_json("replay", "eptaxia", "--puzzle", puzzle, "--hint")


def test_an_owners_board_is_a_preset_and_needs_no_seed(tmp_path):
    (tmp_path / "boards/eptaxia").mkdir(parents=True)
    (tmp_path / "boards/eptaxia/Our Ring.txt").write_text("###\n#.#\n###\n")
    (config := tmp_path / "config.toml").touch()
    tour = "a1-c2-a3-b1-c3-a2-c1-b3"
    assert (
        pegbox_json("replay", "eptaxia", "--preset", "our ring", tour, "--config", config)["phase"] == "won"
    )


def test_an_owners_board_that_is_refused_says_why(replay, tmp_path):
    (tmp_path / "boards/eptaxia").mkdir(parents=True)
    (tmp_path / "boards/eptaxia/Block.txt").write_text("###\n###\n###\n")
    (config := tmp_path / "config.toml").touch()
    assert "3x3 board has no tour" in replay("eptaxia", "--preset", "block", "--config", config, status=2)


def test_a_draft_reaches_the_painter(replay, tmp_path):
    plugin = write_plugin(tmp_path, "def paint(canvas, view): canvas.surface.fill(view.draft)")
    replay(plugin, "--puzzle", "", "up", "--draft", "red", "--png", tmp_path / "a.png")
    assert pygame.image.load(tmp_path / "a.png").get_at((400, 240)) == pygame.Color("red")


def test_the_picture_is_in_the_theme_that_is_named(replay, tmp_path):
    words, corners = (*MASTERMIND, "secret=1234", "--png", tmp_path / "a.png"), []
    for theme in ([], ["--theme", "Light"], ["--theme", "contrast"]):
        replay(*words, *theme)
        corners.append(pygame.image.load(tmp_path / "a.png").get_at((0, 240))[:3])
    assert corners == [(22, 26, 35), (243, 240, 232), (0, 0, 0)]
    assert "contrast" in replay(*words, "--theme", "pink", status=2)


def test_it_speaks_english_unless_it_is_given_a_language(tmp_path, monkeypatch):
    plugin = write_plugin(tmp_path, "Counter.status = lambda self, state: Status(gettext('Count'))")
    (tmp_path / "pegbox_counter.fr.po").write_text('msgid "Count"\nmsgstr "Compte"\n')
    monkeypatch.setenv("LANGUAGE", "fr")
    assert pegbox_json("replay", plugin, "--puzzle", "")["text"] == "Count"
    assert pegbox_json("replay", plugin, "--puzzle", "", "--language", "FR")["text"] == "Compte"


BAD_INPUT = [
    (["mastermind"], "--puzzle"),
    (["mastermind", "--preset", "junior"], "--seed"),
    (["mastermind", "--preset", "junoir", "--seed", "1"], "Did you mean 'junior'"),
    ([*MASTERMIND, "secret=1234", "--seed", "1"], "Leave out"),
    ([*MASTERMIND, "secret=1234", "--language", "zz"], "no language 'zz'"),
    ([*MASTERMIND, ""], "needs a secret"),
    ([*MASTERMIND, f"secret={HUGE}"], "2 to 6 pegs"),
    ([*MASTERMIND, "= " * 50_000], "key=value"),
    ([*MASTERMIND, "secret=1234", "1111", HUGE], "move 2"),
    ([*MASTERMIND, "secret=1234", "1234", "1111"], "The game is over"),
    ([*MASTERMIND, "secret=1234", "--png", "no/such/folder.png"], "No such file"),
    (["eptaxia", "--puzzle", f"holes={'a1,' * 30_000}z9"], "off the board"),
    (["eptaxia", "-o", "cols=4", "-o", "rows=4", "--seed", "1"], "4x4 board has no tour"),
    ([*EPTAXIA, "a1-b3-c4"], "move 3 ('c4'): That is not an L-shaped jump"),
    ([*EPTAXIA, "1. Nh1 2. Nb3"], "move 1 ('Nh1')"),
    ([*EPTAXIA, "1." * 40_000], "move 1"),
    ([*EPTAXIA, "a1" + "," * 80_000 + "x"], "move 2"),
    ([*EPTAXIA, "x" + "," * 80_000], "move 1"),
]


@pytest.mark.parametrize(("args", "words"), BAD_INPUT, ids=[" ".join(args)[:50] for args, _ in BAD_INPUT])
def test_bad_input_gets_one_line_and_changes_nothing(args, words, tmp_path, private_home):
    done = pegbox("replay", *args, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr[:2000]
    assert words in done.stderr and len(done.stderr) < 450
    assert not list(tmp_path.iterdir()) and not list(private_home.rglob("*.db"))
