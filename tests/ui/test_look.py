"""Themes, and an owner's look."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegbox.testing import Player
from pegbox.ui.kit.look import INK, LOST, THEMES, WHITE, WON, contrast, make_look, mix
from tests.support.screen import configured, pixels


def test_contrast_is_wcags():
    assert contrast((0, 0, 0), WHITE) == pytest.approx(21)
    assert contrast((0x76, 0x76, 0x76), WHITE) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", THEMES)
def test_every_ink_reads_on_every_ground(name):
    look = make_look(name)
    theme = look.theme
    for ink in ("text", "soft", "accent", "good", "warning", "highlight"):
        for ground in ("back", "card", "hole", "button"):
            assert contrast(getattr(theme, ink), getattr(theme, ground)) >= 4.5, (ink, ground)
    pairs = [(look.disabled, look.idle), (look.on_fill, look.fill), (WHITE, WON), (WHITE, LOST)]
    pairs += [(INK, mix(peg, WHITE, 0.2)) for peg in theme.pegs]
    pairs += [(theme.text, mix(mix(peg, theme.card, 0.68), WHITE, 0.04)) for peg in theme.pegs]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@given(st.sampled_from(THEMES), st.integers(0, 0xFFFFFF))
def test_any_accent_is_kept_for_buttons_and_stays_readable(name, number):
    look = make_look(name, f"#{number:06X}")
    assert bytes(look.fill) == number.to_bytes(3) and contrast(look.on_fill, look.fill) >= 4.5
    assert (
        min(contrast(look.theme.accent, getattr(look.theme, g)) for g in ("back", "card", "hole", "button"))
        >= 4.5
    )


def test_a_desktop_remembers_a_theme_and_a_kiosk_keeps_the_owners(tmp_path):
    def back(player):
        return player.picture().get_at((1, 1))[:3]

    with Player("eptaxia", data=tmp_path) as player:
        player.tap("Menu")
        player.tap("Theme")
    with Player(data=tmp_path) as player:
        assert back(player) == make_look("light").theme.back
    with Player("eptaxia", data=tmp_path, flags=["--kiosk"]) as player:
        player.tap("Menu")
        assert back(player) == make_look("dark").theme.back and "Theme" not in player.text


def test_the_launcher_carries_the_owners_title_logo_and_accent(tmp_path):
    logo = pygame.Surface((90, 30))
    logo.fill((1, 200, 3))
    pygame.image.save(logo, tmp_path / "logo.png")
    flags = configured(tmp_path, '[look]\ntitle = "Our {museum}"\nlogo = "logo.png"\naccent = "#102A6B"')
    with Player(flags=flags) as player:
        assert "Our {museum}" in player.text and "Pegbox" not in player.text
        assert b"\x01\xc8\x03" * 50 in pixels(player) and b"\x10\x2a\x6b" * 50 in pixels(player)


def test_every_visitor_starts_on_the_board_of_the_flag():
    with Player("eptaxia", flags=["--kiosk", "--preset", "5x5"]) as player:
        player.tap("Choose board")
        player.tap("6 x 6")
        player.wait(200)
        player.press("OK", 2)
        assert player.puzzle.startswith("cols=5")


def test_the_owner_chooses_the_boards_their_order_and_custom(tmp_path):
    with Player("eptaxia", flags=configured(tmp_path, '[boards]\neptaxia = ["3x4", "heart"]')) as player:
        player.press(*["HINT"] * 24)
        assert "Next: Heart" in player.text
        player.tap("Menu")
        player.tap("Choose board")
        assert "Heart" in player.text and "7 x 7" not in player.text and "Custom" not in player.text


def test_an_untouched_save_does_not_bring_back_a_board_that_the_owner_took_away(tmp_path):
    with Player("eptaxia", data=tmp_path):
        pass
    with Player(
        "eptaxia", data=tmp_path, flags=configured(tmp_path, '[boards]\neptaxia = ["3x4"]')
    ) as player:
        assert player.puzzle.startswith("cols=3")


def test_the_menu_opens_on_resume_and_a_language_that_does_not_exist_is_not_offered(tmp_path):
    flags = ["--kiosk", *configured(tmp_path, '[display]\nlanguages = ["gr", "en", "fr"]')]
    with Player("mastermind", flags=flags) as player:
        player.press("MENU")
        assert "Staff: please look" in player.text and "gr" not in player.text.splitlines()
        player.press("OK")
        assert "Resume" not in player.text


def test_the_title_is_in_the_players_language(tmp_path):
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale/fr.po").write_text('msgid "Puzzle room"\nmsgstr "Salle des jeux"')
    flags = configured(tmp_path, '[look]\ntitle = "Puzzle room"\n[display]\nlanguages = ["en", "fr"]')
    with Player(flags=["--kiosk", *flags]) as player:
        assert "Puzzle room" in player.text
        player.tap("Français")
        assert "Salle des jeux" in player.text and "Puzzle room" not in player.text


@pytest.mark.parametrize(
    ("ground", "shapes", "plated"),
    [
        ("#00000000", ["black"], "dark contrast"),
        ("#00000000", ["white"], "light"),
        ("#00000000", ["red", "navy"], "dark contrast"),
        ("#00000000", ["black", "white"], "dark light contrast"),
        ("#00000000", ["red"], ""),
        ("white", ["black"], ""),
        ("black", [], "dark contrast"),
    ],
)
def test_a_logo_gets_a_plate_only_where_it_would_not_show(ground, shapes, plated):
    logo = pygame.Surface((200, 60), pygame.SRCALPHA)
    logo.fill(ground)
    for number, colour in enumerate(shapes):
        pygame.draw.circle(logo, colour, (50 + 100 * number, 30), 25)
    plates = {name: shown for name in THEMES if (shown := make_look(name, logo=logo).logo) is not logo}
    assert list(plates) == plated.split()
    for plate in plates.values():
        behind = plate.get_at((plate.width // 2, 2))[:3]
        assert all(contrast(behind, pygame.Color(colour)[:3]) >= 3 for colour in shapes or [ground])
