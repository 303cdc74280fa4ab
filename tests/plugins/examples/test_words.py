import re

import pytest

from pegbox import Action
from pegbox.testing import Player
from tests.support.examples import load, on_keyboard, on_panel
from tests.support.screen import focused

words = load("words")
GAME, RULES = words.__file__, words.Words()


@pytest.fixture
def player():
    with Player(GAME, puzzle="word=house") as player:
        yield player


@pytest.mark.parametrize(
    ("word", "guess", "marks"),
    [
        ("house", "house", "BBBBB"),
        ("house", "shore", "WWW.B"),
        ("house", "geese", "...BB"),
        ("apple", "puppy", "W.B.."),
        ("level", "eerie", "WB..."),
        ("sheep", "eagle", "W...W"),
    ],
)
def test_each_letter_of_the_word_earns_at_most_one_mark(word, guess, marks):
    assert words.marks(word, guess) == marks


def test_the_list_is_sorted_words_of_five_letters():
    listed = words.WORDS.split()
    assert listed == sorted(set(listed)) and len(listed) > 600 and "house" in listed
    assert all(re.fullmatch("[a-z]{5}", word) for word in listed)


def test_won_by_keyboard_although_h_is_the_hint_key(player):
    player.type("Shorx")
    on_keyboard(player, "BACK")
    player.type("e")
    on_keyboard(player, "OK")
    assert player.status.lamps == "WWW.B"
    player.type("house")
    assert player.draft == "house"
    on_keyboard(player, "OK")
    assert (player.status.phase, player.status.result) == ("won", "2 guesses")


def test_won_by_touch(player):
    for letter in "housx":
        player.tap(Action("letter", ord(letter)))
    player.tap("Erase")
    player.tap(Action("letter", ord("e")))
    player.tap("Enter")
    assert player.status.phase == "won"


def test_won_by_panel(player):
    for word in ("mouse", "house"):
        for letter in word:
            for _ in range(40):
                if focused(player) != Action("letter", ord(letter)):
                    on_panel(player, "RIGHT")
            on_panel(player, "OK")
        on_panel(player, "OK")
    assert player.moves == ["mouse", "house"] and player.status.phase == "won"


def test_a_refused_guess_costs_nothing(player):
    player.type("hoж")
    assert "from A to Z" in player.text and player.draft == "ho"
    player.press("OK")
    assert "five letters" in player.text and player.draft == "ho"
    player.type("rses")
    assert "The row is full" in player.text
    player.press("OK")
    player.type("horse")
    player.press("OK")
    assert "already" in player.text and player.moves == ["horse"]


def test_six_misses_lose_and_show_the_word(player):
    for word in ("apple", "brick", "candy", "dream", "eagle", "fruit"):
        player.type(word)
        player.press("OK")
    assert player.status.phase == "lost" and "It was HOUSE" in player.text


@pytest.mark.parametrize("word", [*words.WORDS.split()[::40], "zzzzz"])
def test_hints_find_the_word(word):
    state = RULES.start(f"word={word}")
    while not state.over:
        state = RULES.apply(state, list(RULES.hint(state))[-1].move)
    assert RULES.status(state).phase == "won"
