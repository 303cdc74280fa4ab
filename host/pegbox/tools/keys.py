"""`pegbox keys`: what the config calls each key or pad button that is pressed."""

import math
import signal
import time
from collections import deque
from collections.abc import Sequence
from contextlib import closing, suppress

import pygame

from pegbox.config.owner import read_settings
from pegbox.config.reader import KEY_NAMES
from pegbox.devices.controls import Controls
from pegbox.devices.inputs import Press, Window
from pegbox.devices.waiting import Waiter
from pegbox.devices.window import Display
from pegbox.options import CommandLine, with_flags
from pegbox.tools.output import say, warn
from pegbox.ui.kit import lettering

PROMPT = "Press any key or pad button. Ctrl+Q ends."
LINES = 6  # of presses, on the screen


def run(command: CommandLine) -> int:
    command.add_setting_flags()
    args = command.read()
    settings, problems = read_settings(args.config)
    settings = with_flags(settings, args)
    warn(*problems)  # no reason to stop: a wrong name for a key is why one comes here
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Waiter()) as waiter:
        windowed = settings._replace(kiosk=settings.kiosk._replace(enabled=False))
        display = Display(windowed, suit_desktop=args.size is None)
        display.open()
        controls, lines = Controls(display, settings, time.monotonic), deque[str](maxlen=LINES)
        _show(display, lines)
        say(PROMPT)
        while True:
            event = controls.next()
            if event is None:
                waiter.wait(math.inf)
            elif isinstance(event, Window):
                _show(display, lines)
            elif isinstance(event, Press):
                if event.button == "QUIT":
                    break
                lines.appendleft(describe(event))
                _show(display, lines)
                say(lines[0])
    return 0


def describe(press: Press) -> str:
    """Such as `[keys] "left ctrl" presses OK`."""
    does = f"presses {press.button}" if press.button else "does nothing"
    match press.source.split(" ", 1):
        case ["key", name] if name in KEY_NAMES or len(name) == 1:
            quote = "'" if name in '"\\' else '"'
            return f"[keys] {quote}{name}{quote} {does}"
        case ["pad", control] if "button" in control:
            return f"[gamepad] {control.split()[-1]} {does}"
        case ["pad", _]:
            return f"A stick or d-pad {does}"
    return f"A key that [keys] has no name for {does}"


def _show(display: Display, lines: Sequence[str]) -> None:
    """The newest press is at the top, and the brightest."""
    picture = display.picture
    picture.fill("black")
    width, step = picture.get_width(), picture.get_height() // (LINES + 2)
    for row, line in enumerate((PROMPT, *lines)):
        size = min(step // 2, width // 24)
        text = lettering.render(
            line, size, (255, 255, 255) if row == 1 else (170, 170, 170), row == 1, "left"
        )
        place = text.get_rect(midleft=(size, (row + 1) * step))
        picture.blit(text, place, special_flags=pygame.BLEND_PREMULTIPLIED)
    display.flip()
