"""Looking at a Player's screen, and sending it SDL's own events.

What a test needs to know beyond Player's public members is reached from this file alone, through the loop.
"""

import pygame

SECRET = "secret=3632"


def loop(player):
    return player._loop


def frame(player):
    return loop(player).frame


def targets(player):
    return [target for target in frame(player).targets if target.rect]


def screen_name(player):
    return type(loop(player).flow.top).__name__


def focused(player):
    target = loop(player).flow.top.focus.target
    return target and target.action


def lights(player):
    return loop(player).lights()


def running(player):
    return loop(player).flow.running


def secret_of(player):
    return player.puzzle.split()[0].removeprefix("secret=")


def send(player, *events, seconds=0.1):
    for kind, fields in events:
        pygame.event.post(pygame.Event(kind, fields))
    player.wait(seconds)


def key(name, mod=0):
    return pygame.KEYDOWN, {"key": pygame.key.key_code(name), "mod": mod}


def finger(point):
    width, height = pygame.display.get_window_size()
    fields = {"x": point[0] / width, "y": point[1] / height, "touch_id": 1, "finger_id": 0}
    return [(pygame.FINGERDOWN, fields), (pygame.FINGERUP, fields)]


def mouse(point, touch=False, button=1):
    fields = {"pos": point, "button": button, "touch": touch}
    return [(pygame.MOUSEBUTTONDOWN, fields), (pygame.MOUSEBUTTONUP, fields)]


def centre(player, what):
    return player._find(what).rect.center


def pixels(player):
    return pygame.image.tobytes(player.picture(), "RGB")


def configured(folder, text):
    """The flags for a config file that holds `text`."""
    (folder / "config.toml").write_text(text)
    return ["--config", str(folder / "config.toml")]
