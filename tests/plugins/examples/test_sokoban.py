import pytest

from pegbox import Action, Illegal
from pegbox.testing import Player
from tests.support.examples import load, on_keyboard, on_panel
from tests.support.screen import configured, pixels

sokoban = load("sokoban")
GAME, RULES = sokoban.__file__, sokoban.Sokoban()
WAYS = {"l": "left", "u": "up", "r": "right", "d": "down"}
LEVEL = "  ####\n###  #\n#@$ .#\n# *  #\n######"


def hint(state):
    return list(RULES.hint(state))[-1]


def solution(puzzle):
    state, moves = RULES.start(puzzle), []
    while RULES.status(state).phase != "won":
        moves.append(hint(state).move)
        state = RULES.apply(state, moves[-1])
    return moves


def test_every_level_is_solved_by_its_hints_and_the_ladder_climbs():
    assert RULES.traits.ladder == tuple(preset.id for preset in RULES.presets)
    pushes = [len(solution(preset.puzzle)) for preset in RULES.presets]
    assert pushes == [2, 4, 6, 11, 15, 15, 15, 18, 22, 28]


@pytest.mark.parametrize("hand", ["swipes", "keyboard", "panel"])
def test_a_level_is_won_a_step_at_a_time(hand):
    with Player(GAME, flags=["--preset", "3"]) as player:
        for way in "".join(solution(player.puzzle)):
            if hand == "swipes":
                player.swipe(WAYS[way])
            else:
                (on_panel if hand == "panel" else on_keyboard)(player, WAYS[way].upper())
        assert (player.status.phase, player.status.result) == ("won", "20 steps")
        player.wait(3)
        assert "The pillar" in player.text


def test_taps_walk_and_push():
    def tap(x, y):
        player.tap(Action("square", sokoban.ROW * y + x))

    with Player(GAME) as player:
        tap(3, 2)
        assert "Stand beside a crate" in player.text
        tap(5, 1)
        tap(2, 2)
        assert [len(move) for move in player.moves] == [5, 4]
        tap(3, 2)
        tap(4, 2)
        assert player.status.phase == "won"


def test_a_push_slides():
    with Player(GAME, puzzle="########|#@$   .#|########") as player:
        player.press("RIGHT")
        sliding = pixels(player)
        player.wait(1)
        assert pixels(player) != sliding


def test_walls_and_a_second_crate_stop_a_move():
    state = RULES.start("#######|#@$$..#|#######")
    for move, why in (("u", "wall"), ("r", "no room"), ("x", "letters")):
        with pytest.raises(Illegal, match=why):
            RULES.apply(state, move)
    assert hint(state).text == "This level cannot be solved."


def test_a_hint_takes_back_the_push_that_lost():
    with Player(GAME) as player:
        player.press("DOWN", "RIGHT", "RIGHT", "UP", "LEFT", "UP", "RIGHT", "RIGHT")
        assert "stuck in a corner" in player.text
        player.press("HINT", "HINT")
        assert player.moves == ["d", "r", "r"]


def test_a_hint_gives_up_on_a_large_level():
    rows = ["#" * 22, "#@" + " " * 19 + "#", *["#" + " $ . " * 4 + "#", "#" + " " * 20 + "#"] * 9, "#" * 22]
    assert "too large" in hint(RULES.start("\n".join(rows))).text


@pytest.mark.parametrize(
    "text",
    [
        LEVEL.replace("\n", "\r\n") + "\r\n",
        LEVEL.replace("\n", "  \t\n\n"),
        LEVEL.replace("\n", "|"),
        LEVEL.replace(" ", "-"),
        LEVEL.replace(" ", "_"),
        LEVEL.replace(" ", "\N{NO-BREAK SPACE}"),
        LEVEL.replace("@", "p").replace("$", "b").replace("*", "B"),
        "2-4#|3#2-#|#@$-.#|#-*2-#|6#",
        f"; 12\n\n{LEVEL}\nTitle: Box #2\nAuthor: me@example.org\nComment:\n-----\nComment-End:\n",
        f"Level #1\n# a comment\n'Easy'\n{LEVEL}\n\nSolution\nRR\n",
    ],
)
def test_a_level_reads_alike_however_it_was_saved(text):
    assert RULES.start(text) == RULES.start(LEVEL)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "one keeper"),
        (f"; 1\n{LEVEL}\n\n; 2\n{LEVEL}", "one level at a time"),
        (LEVEL.replace("*", "x"), "may hold only.*# x  #"),
        (LEVEL.replace("# *  #", "#\t*  #"), "may hold only"),
        (LEVEL.replace(".#", ". "), "has a gap"),
        (LEVEL.replace(".", " "), "as many goals"),
        ("####|#@*#|####", "Every crate starts on a goal"),
        ("####|#@ #|####", "needs a crate"),
        ("#######|#@$ #.#|#######", "out of the keeper's reach"),
        ("51#|#@$.46-#|51#", "at most 50"),
        ("#" * 20_001, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_level_is_refused_with_its_cause(text, why):
    with pytest.raises(Illegal, match=why):
        RULES.start(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_owners_level_from_notepad_is_played(tmp_path, encoding):
    (tmp_path / "boards/sokoban").mkdir(parents=True)
    (tmp_path / "boards/sokoban/Hall.txt").write_text(f"{LEVEL}\nTitle: Café\n", encoding, newline="\r\n")
    with Player(GAME, flags=configured(tmp_path, '[boards]\nsokoban = ["hall"]')) as player:
        assert "Hall" in player.text and RULES.start(player.puzzle) == RULES.start(LEVEL)
        player.press("RIGHT", "RIGHT")
        assert player.status.phase == "won"
