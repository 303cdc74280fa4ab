"""Every alphabet gets a face that has its letters, and wraps."""

from io import BytesIO

import fontpkg_amiri
import fontpkg_fira_sans
import fontpkg_hind
import fontpkg_varela_round
import pygame
import pytest

from pegbox.testing import Player
from pegbox.ui.kit import faces, lettering, scripts
from tests.support.screen import configured, pixels

THIN = (fontpkg_fira_sans.ROOT / "files/FiraSans-Thin.ttf").read_bytes()
ARABIC = (fontpkg_amiri.ROOT / "files/Amiri-Regular.ttf").read_bytes()
HINDI = (fontpkg_hind.ROOT / "files/Hind-Regular.ttf").read_bytes()
HEBREW = (fontpkg_varela_round.ROOT / "files/VarelaRound-Regular.ttf").read_bytes()
PEACE, WORLD = "שלום", "עולם"


def drawn(text, font=b""):
    return pygame.image.tobytes(lettering.render(text, 30, (255, 255, 255), False, "left", font), "RGBA")


@pytest.mark.parametrize(
    "text", ["Γειά", "Ґанок", "Tiếng Việt", "Prêt\u202f?", "Z\u0307ółć", "a\u2011b\u200f\nc"]
)
def test_these_have_no_boxes(text):
    assert lettering.missing(text) == ""


def test_letters_that_no_face_has_are_named():
    assert lettering.missing("Γειά 日本 日") == "日本"
    assert drawn("日") == drawn("本")
    assert drawn("Γ") != drawn("Δ")


def test_the_owners_font_comes_first():
    assert drawn("Hint", THIN) != drawn("Hint")
    assert lettering.width("Hint", 30, True, THIN) > lettering.width("Hint", 30, False, THIN)


@pytest.mark.parametrize(
    ("text", "font"),
    [("Today's AV", b""), ("Γειά", b""), ("Hint", THIN), ("किताब", HINDI), (f"{PEACE} 12", HEBREW)],
    ids=["western", "second face", "thickened", "shaped", "right to left"],
)
def test_a_text_looks_the_same_whatever_size_was_drawn_before(text, font):
    def bold_at(size):
        return pygame.image.tobytes(lettering.render(text, size, (255, 255, 255), True, "left", font), "RGBA")

    alone = {}
    for size in (9, 90, 21):
        faces._open.cache_clear()
        alone[size] = bold_at(size)
    assert {size: bold_at(size) for size in alone} == alone


def test_a_font_may_be_written_over_while_pegbox_runs(tmp_path):
    def menu(later):
        (tmp_path / "mine.ttf").write_bytes(THIN)
        with Player("eptaxia", flags=configured(tmp_path, '[look]\nfont = "mine.ttf"')) as player:
            (tmp_path / "mine.ttf").write_bytes(later)
            player.tap("Menu")
            return pixels(player)

    assert menu(HINDI) == menu(THIN)


def test_a_text_that_no_one_face_has_is_drawn_in_several():
    assert lettering.missing("किताब Ґанок", HINDI) == ""
    assert lettering.width("किताब Ґанок", 30, False, HINDI) == (
        lettering.width("किताब ", 30, False, HINDI) + lettering.width("Ґанок", 30)
    )


def shapes(text, font):
    """The sizes of the blots of ink, from left to right."""
    ink = pygame.mask.from_surface(lettering.render(text, 60, (255, 255, 255), False, "left", font))
    return [rect.size for rect in sorted(ink.get_bounding_rects(), key=lambda rect: rect.left)]


def test_hindis_short_i_stands_before_its_letter():
    def hook_starts(picture):
        """Only the vowel reaches above the line from which the letters hang."""
        ink = picture.subsurface(picture.get_bounding_rect(128))
        return ink.subsurface(0, 0, ink.width, 8).get_bounding_rect(128).left / ink.width

    assert hook_starts(lettering.render("कि", 60, (255, 255, 255), False, "left", HINDI)) < 0.2
    assert hook_starts(pygame.font.Font(BytesIO(HINDI), 60).render("कि", True, "white")) > 0.4


def test_arabic_is_joined():
    assert len(shapes("لعمل", ARABIC)) == 1


def test_hebrew_runs_leftward_around_its_digits_and_latin():
    in_order = ["!", *WORLD[::-1], *"OK", *PEACE[::-1], *"14", *WORLD[::-1]]
    expected = [size for letter in in_order for size in shapes(letter, HEBREW)]
    assert shapes(f"{WORLD} 14 {PEACE} OK {WORLD}!", HEBREW) == expected


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("# 1:36, 5x5 #.", [".#", "5x5", ",", "1:36", "#"]),
        ("# Pegbox Plus (beta) #", ["#", "Pegbox Plus (beta)", "#"]),
        ("# (b3) 50%", ["50%", ")", "b3", "(", "#"]),
        ("OK # #", ["# #", "OK"]),
        ("Welcome to # 14 #!", ["Welcome to", "#", "14", "#", "!"]),
    ],
)
def test_the_order_of_a_line_that_runs_both_ways(line, seen):
    line = line.replace("#", PEACE)
    parts = [
        part.replace(PEACE, "#")[:: -1 if leftward else 1]
        for part, leftward in scripts.stretches(line, scripts.is_right_to_left(line))
    ]
    assert "".join(parts).replace(" ", "") == "".join(seen).replace(" ", "")


def test_a_wrapped_line_keeps_its_paragraphs_direction():
    room = lettering.width(f"Eptaxia {WORLD}.", 60, False, HEBREW) + 5
    first, second = lettering.wrap(f"{PEACE} {PEACE} Eptaxia {WORLD}.", room, 60, False, HEBREW)
    assert first == f"{PEACE} {PEACE}"
    assert shapes(second, HEBREW) == [s for part in (".", WORLD, "Eptaxia") for s in shapes(part, HEBREW)]


@pytest.mark.parametrize("text", ["これは文章です。" * 4, "Pegbox では穴を埋めます。" * 2, "ab" * 25])
def test_text_without_spaces_wraps_instead_of_shrinking(text):
    fit = lettering.fit(text, 200, 400, 28, False, True)
    assert (fit.size, fit.clipped) == (28, False)
    assert "".join(fit.text.split()) == "".join(text.split())
    assert lettering.width(fit.text, 28) <= 200
    assert "\n。" not in fit.text


def test_a_long_word_shrinks_instead_of_breaking():
    fit = lettering.fit("Der Schwierigkeitsgrad", 150, 400, 28, False, True)
    assert fit.text == "Der\nSchwierigkeitsgrad"


def test_a_no_break_space_does_not_break():
    room = lettering.width("Tu es prêt", 20) + 2
    assert lettering.wrap("Tu es prêt\u202f?", room, 20) == ("Tu es", "prêt\xa0?")


@pytest.mark.parametrize("end", [pygame.quit, pygame.font.quit])
def test_it_outlives_pygame(end):
    before = drawn("Hint"), drawn("Γειά", THIN)
    end()
    pygame.font.init()
    assert (drawn("Hint"), drawn("Γειά", THIN)) == before
    assert lettering.missing("Ђ") == ""


def test_atkinson_has_the_western_letters_that_it_is_trusted_with():
    western = "".join(sorted(faces.WESTERN)) + "\u0141"  # the last is not among them, so all are looked up
    assert faces.having(western, b"") == faces.having("a", b"")
