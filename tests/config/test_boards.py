import pytest

from pegbox import Illegal, Preset, Rules, Status
from pegbox.config import boards as owners
from pegbox.config.settings import Settings
from pegbox.core.game import Game
from pegbox.core.plugins import Unavailable
from tests.support.command import pegbox
from tests.support.systems import make_fifo

LEVEL = "  ###\n### #\n#...#"


class Maze(Rules):
    title = "Maze"
    presets = (Preset("small", "Small", puzzle="#"), Preset("Large", "Large", puzzle="##"))

    def generate(self, options, rng):
        return "#"

    def start(self, puzzle):
        if "x" in puzzle:
            raise Illegal("A maze has no x.")
        return 1 // puzzle.count("#")

    def apply(self, state, move):
        return state

    def status(self, state):
        return Status("Find the way.")


@pytest.fixture
def save(tmp_path):
    def save(name, content=LEVEL):
        path = tmp_path / "boards" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(tmp_path):
    def load(**listed):
        games = {"maze": Game("maze", Maze(), print, print), "broken": Unavailable("broken", "it is")}
        games, problems = owners.owners_boards(games, Settings(boards=listed), tmp_path / "config.toml")
        return games["maze"], problems

    return load


def own(game):
    return [preset for preset in game.presets if preset.id not in ("small", "Large")]


@pytest.mark.parametrize(
    "content",
    [
        *(LEVEL.replace("\n", "\r\n").encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "ascii")),
        LEVEL.replace("\n", "\r"),
        "\n \n" + LEVEL.replace("\n", " \t\n") + "\n\n\x1a",
        LEVEL.replace("...", "\u2026").replace(" ", "\u00a0"),
    ],
)
def test_every_way_of_saving_is_the_same_board(save, load, content):
    save("maze/Our Logo.txt", content)
    game, problems = load()
    assert (own(game), problems) == ([Preset("our logo", "Our Logo", puzzle=LEVEL)], [])


@pytest.mark.parametrize("name", ["MAZE/Caf\u00e9.TXT", "maze/Caf\u00e9.txt.txt", "maze/Cafe\u0301.txt"])
def test_every_way_of_naming_is_the_same_board(save, load, name):
    save(name)
    game, problems = load(maze=("caf\u00e9",))
    assert (own(game), problems) == ([Preset("caf\u00e9", "Caf\u00e9", puzzle=LEVEL)], [])


def test_boards_come_in_counting_order_and_stray_files_are_passed_over(save, load):
    for name in ("Level 10.txt", "level 2.txt", "._Level 10.txt", "Level 10.txt~", "Thumbs.db"):
        save(f"maze/{name}")
    save("broken/One.txt")
    game, problems = load()
    assert ([preset.id for preset in own(game)], problems) == (["level 2", "level 10"], [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("maze/Bad.txt", "#x", "A maze has no x."),
        ("maze/Bad.txt", "...", "ZeroDivisionError"),
        ("maze/Bad.txt", " \n", "is empty"),
        ("maze/Bad.txt", "#" * 20_001, "over 20 kB"),
        ("maze/Bad.txt", "{\\rtf1 ###}", "not plain text"),
        ("maze/large.txt", LEVEL, "already has a board 'large'"),
        ("maze/Custom.txt", LEVEL, "already has a board 'custom'"),
        (f"maze/{'n' * 41}.txt", LEVEL, "1 to 40"),
        ("Bad.txt", LEVEL, "belongs to no game"),
    ],
    ids=lambda text: text[:16],
)
def test_a_bad_board_is_named_once_and_costs_only_itself(save, load, name, content, cause):
    path = save(name, content)
    save("maze/Good.txt")
    game, [problem] = load(maze=("good", path.stem.lower()) if "/" in name else ())
    assert [preset.id for preset in own(game)] == ["good"]
    assert problem.startswith(str(path))
    assert cause in problem


def test_what_is_no_file_is_refused_without_waiting(save, load):
    folder = save("maze/Good.txt").parent
    make_fifo(folder / "Pipe.txt")
    (folder / "Link.txt").symlink_to("nowhere")
    link, pipe = load()[1]
    assert "Link.txt cannot be read" in link
    assert "Pipe.txt is not an ordinary file" in pipe


def test_unknown_names_get_the_nearest(save, load):
    save("mase/One.txt")
    save("maze/Two.rtf")
    game, folder, board, rich = load(maze=("smal", "two", "large", "custom"), mazes=("small",))[1]
    assert "[boards] there is no game 'mazes'. Did you mean 'maze'?" in game
    assert "mase: there is no game 'mase'. Did you mean 'maze'?" in folder
    assert "config.toml: [boards] maze: there is no board 'smal'. Did you mean 'small'?" in board
    assert "Save Two.rtf as plain text" in rich


def test_boards_past_the_limits_are_left_out(save, load, monkeypatch):
    for number in range(101):
        save(f"maze/{number}.txt")
    game, [problem] = load()
    assert len(own(game)) == 100
    assert "101 boards, and the limit is 100" in problem
    monkeypatch.setattr(owners, "LONGEST_CHECK", -1)
    assert "too slow" in load()[1][-1]


def test_pegbox_config_reports_every_problem_at_once(save, tmp_path):
    save("eptaxia/Tiny.txt", "cols=3 rows=3")
    text = "[look]\naccent = 'red'\nlogo = 'a.png'\nfont = 'a.ttf'\n[boards]\neptaxia = ['5x55']"
    (tmp_path / "config.toml").write_text(text)
    done = pegbox("config", "--config", tmp_path / "config.toml")
    assert (done.returncode, done.stdout) == (2, "")
    causes = ["line 2: [look] accent", "Tiny.txt: eptaxia", "mean '5x5'", "a.png does not", "a.ttf does not"]
    causes.append("Tiny.txt is not offered")
    assert all(cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True))


def test_pegbox_config_checks_the_owners_languages(tmp_path):
    (tmp_path / "config.toml").write_text("[display]\nlanguages = ['fr', 'xx']")
    done = pegbox("config", "--config", tmp_path / "config.toml")
    assert done.returncode == 0 and "there is no language 'xx'" in done.stderr
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "xx.po").write_text('msgid "Back"\nnonsense\n')
    done = pegbox("config", "--config", tmp_path / "config.toml")
    assert done.returncode == 2 and "xx.po, line 2" in done.stderr
