import pygame
import pytest
from pygame import KMOD_CAPS, KMOD_LALT, KMOD_LCTRL, KMOD_LGUI, KMOD_LSHIFT, KMOD_MODE, KMOD_NUM, KMOD_RALT

from pegbox.devices.keys import read_key
from pegbox.testing import Player


@pytest.fixture(autouse=True)
def video():
    pygame.display.init()  # SDL names keys only then


def press(symbol, place="", mod=0, typed="", **mapped):
    """`symbol` is what the layout puts on the key that a US keyboard has at `place`."""
    code = ord(symbol) if len(symbol) == 1 else pygame.key.key_code(symbol)
    scancode = getattr(pygame, f"KSCAN_{place.upper()}", 0)
    event = pygame.Event(pygame.KEYDOWN, key=code, scancode=scancode, mod=mod, unicode=typed)
    return read_key(event, {name.replace("_", " "): button for name, button in mapped.items()})


@pytest.mark.parametrize("layout", ["hzqw", "ряйц", "ηζ;ς", "יז/'"], ids=["US", "Russian", "Greek", "Hebrew"])
def test_letter_keys_work_alike_in_every_alphabet(layout):
    h, z, q, w = layout
    assert press(h, "h").button == "HINT"
    assert [press(z, "z", KMOD_LCTRL).button, press(q, "q", KMOD_LCTRL).button] == ["UNDO", "QUIT"]
    assert press(w, "w", w="UP").button == "UP"
    assert [press(symbol, place).initial for symbol, place in zip(layout, "hzqw", strict=True)] == [*"HZQW"]


def test_a_latin_layout_goes_by_its_own_letters():
    assert press("z", "y", KMOD_LCTRL).button == "UNDO"  # German
    assert press("a", "q", KMOD_LCTRL).button == ""  # French
    assert press("'", "q", KMOD_LCTRL).button == ""  # Dvorak
    assert press("&", "1", KMOD_LSHIFT, typed="1").button == "1"  # French


def test_a_letter_is_what_was_typed_in_lower_case():
    assert press("ж", "semicolon", KMOD_LSHIFT, typed="Ж").letter == "ж"
    assert press("e", "e", typed="ê").letter == "ê"
    assert press("i", "quote", KMOD_LSHIFT, typed="İ").letter == "i"
    assert [press(symbol).letter for symbol in ("b", "1", "up", "return")] == ["b", "", "", ""]


@pytest.mark.parametrize("mod", [KMOD_RALT, KMOD_MODE, KMOD_RALT | KMOD_LCTRL])
def test_alt_gr_types_its_letter_and_presses_nothing(mod):
    assert press("z", "z", mod, typed="ż")[:3] == ("", "ż", "")


@pytest.mark.parametrize("mod", [KMOD_LCTRL, KMOD_LALT, KMOD_RALT, KMOD_LGUI, KMOD_LCTRL | KMOD_LALT])
@pytest.mark.parametrize("symbol", ["1", "h", "w", "space", "backspace", "escape", "left", "f1", "f11"])
def test_a_chord_never_acts_as_its_bare_key(symbol, mod):
    assert press(symbol, mod=mod, w="UP")[:3] == ("", "", "")


def test_the_chords_that_mean_something():
    assert press("return", mod=KMOD_LALT).button == press("enter", mod=KMOD_RALT).button == "FULLSCREEN"
    assert press("return", mod=KMOD_LCTRL).button == press("q", mod=KMOD_LCTRL | KMOD_LALT).button == ""
    assert press("z", mod=KMOD_LGUI | KMOD_LSHIFT).button == "REDO"
    assert press("z", mod=KMOD_LCTRL, z="1").button == "UNDO"


def test_shift_and_the_locks_make_no_chord():
    assert press("h", mod=KMOD_LSHIFT | KMOD_CAPS | KMOD_NUM)[:3] == ("HINT", "h", "H")


def test_an_encoder_may_hold_ctrl_or_alt_as_a_button():
    assert press("left ctrl", mod=KMOD_LCTRL, left_ctrl="OK").button == "OK"
    assert press("return", mod=KMOD_LALT, left_alt="BACK").button == "OK"
    assert press("z", mod=KMOD_LCTRL, left_ctrl="OK", z="5").button == "5"
    assert press("q", mod=KMOD_LCTRL, left_ctrl="OK").button == "QUIT"


def test_a_mapped_letter_is_still_a_letter():
    assert press("w", "w", w="UP")[:3] == ("UP", "w", "W")


def test_delete_acts_as_back_unless_the_config_gives_it_another_job():
    assert press("delete").button == press("backspace").button == "BACK"
    assert press("delete", delete="UNDO").button == "UNDO"
    assert press("delete", mod=KMOD_LCTRL | KMOD_LALT).button == ""


def test_an_initial_is_the_typed_letter_where_only_the_text_follows_the_layout():
    assert [press("q", "q", typed="a").initial, press(";", typed="M").initial] == ["A", "M"]


def test_a_capital_i_is_dotless_in_turkish():
    assert press("i", "i", KMOD_LSHIFT, "I").letter == "i"
    assert press("\u0131", "i", KMOD_LSHIFT, "I").letter == "\u0131"
    with Player(flags=["--language", "tr"]):
        assert [press("i", typed=typed).letter for typed in "I\u0130"] == ["\u0131", "i"]
