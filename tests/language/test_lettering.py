"""Every alphabet gets a face that has its letters, and wraps."""

import shutil

import fontpkg_fira_sans
import pygame
import pytest

from pegbox.ui.kit import faces, lettering

THIN = fontpkg_fira_sans.ROOT / "files/FiraSans-Thin.ttf"


def drawn(text, font=""):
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


def test_the_owners_font_comes_first_and_a_bad_one_is_passed_over(tmp_path):
    assert drawn("Hint", str(THIN)) != drawn("Hint")
    assert lettering.width("Hint", 30, True, str(THIN)) > lettering.width("Hint", 30, False, str(THIN))
    (tmp_path / "bad.ttf").write_text("not a font")
    for name in ("bad.ttf", "absent.ttf"):
        assert drawn("Γειά", str(tmp_path / name)) == drawn("Γειά")


def test_a_font_that_is_taken_away_does_not_stop_the_drawing(tmp_path):
    font = shutil.copy(THIN, tmp_path / "mine.ttf")
    assert lettering.missing("Γειά", str(font)) == ""
    font.unlink()
    assert drawn("Γειά", str(font)) == drawn("Γειά")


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
    before = drawn("Hint"), drawn("Γειά")
    end()
    pygame.font.init()
    assert (drawn("Hint"), drawn("Γειά")) == before
    assert lettering.missing("Ђ") == ""


def test_atkinson_has_the_western_letters_that_it_is_trusted_with():
    western = "".join(sorted(faces.WESTERN)) + "\u0141"  # the last is not among them, so all are looked up
    assert faces.choose(western, "") == faces.choose("a", "")
