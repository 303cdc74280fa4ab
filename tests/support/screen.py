"""Looking at a Player's screen, and sending it SDL's own events."""

import pygame

SECRET = "secret=3632"


def targets(player):
    return player._app.stage.frame.targets


def focused(player):
    target = player._app.screen.focus.target
    return target and target.action


def lights(player):
    return player._app.lights()


def running(player):
    return player._app.running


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
