import pygame
import pytest

from pegbox.config.settings import DisplaySettings, Settings
from pegbox.devices.window import Display, suited


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((800, 480), (800, 480)),
        ((1366, 768), (800, 480)),
        ((1920, 1080), (1000, 600)),
        ((3840, 2160), (2000, 1200)),
        ((2160, 3840), (1200, 720)),
    ],
)
def test_the_first_window_suits_the_desktop(desktop, size):
    assert suited((800, 480), desktop) == size


def opened(rotate=0, **options):
    display = Display(Settings(display=DisplaySettings(rotate=rotate)), **options)
    display.open()
    return display


def test_a_chosen_size_is_kept_on_any_desktop(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    assert opened().window.get_size() == (800, 480)
    assert opened(suit_desktop=True).window.get_size() == (2000, 1200)


def test_full_screen_takes_the_size_of_the_monitor_that_the_window_is_on(monkeypatch):
    display, asked = opened(), []
    display.driver = "x11"
    monkeypatch.setattr(pygame.display, "set_mode", lambda *mode: asked.append(mode))
    display.toggle_fullscreen()
    assert asked == [((0, 0), pygame.FULLSCREEN)]


@pytest.mark.parametrize("rotate", [0, 90])
def test_a_picture_that_was_left_locked_is_shown_and_then_replaced(rotate):
    display = opened(rotate)
    picture = display.picture
    assert display.picture is picture is not display.window
    with pygame.PixelArray(picture) as pixels:
        pixels[:] = (255, 0, 0)
        display.flip()
        assert display.window.get_at((5, 5)) == pygame.Color("red")
        assert not display.picture.get_locked()


def test_a_window_that_a_plugin_closed_opens_again_as_it_was(bench):
    screen = bench(display=DisplaySettings(size=(640, 400)))
    display = screen.display
    assert not display.reopen_if_closed()
    pygame.display.quit()
    display.picture.fill("red")
    display.flip()
    assert screen.controls.next() is None
    assert display.reopen_if_closed()
    display.flip()
    assert (display.window.get_size(), display.window.get_at((5, 5))) == ((640, 400), pygame.Color("red"))
    screen.send()
    assert screen.buttons((pygame.KEYDOWN, {"key": pygame.K_RETURN})) == ["OK"]
