"""The keyboard: what a key means, in any layout."""

from collections.abc import Mapping
from string import ascii_lowercase

import pygame

from pegbox import language
from pegbox.config.settings import PEG_BUTTONS
from pegbox.devices.inputs import Press

KEYS = {
    **{key: digit for digit in PEG_BUTTONS for key in (digit, f"[{digit}]")},
    **{arrow: arrow.upper() for arrow in ("up", "down", "left", "right")},
    **{"return": "OK", "enter": "OK", "space": "OK", "backspace": "BACK", "h": "HINT", "escape": "MENU"},
    **{"delete": "BACK", "f1": "HELP", "f11": "FULLSCREEN"},
}
CTRL_KEYS = {"z": "UNDO", "y": "REDO", "n": "NEW", "q": "QUIT"}
ALT_KEYS = {"return": "FULLSCREEN", "enter": "FULLSCREEN"}

_MODIFIERS = {
    "left ctrl": pygame.KMOD_LCTRL,
    "right ctrl": pygame.KMOD_RCTRL,
    "left alt": pygame.KMOD_LALT,
    "right alt": pygame.KMOD_RALT,
    "left meta": pygame.KMOD_LGUI,
    "right meta": pygame.KMOD_RGUI,
    "alt gr": pygame.KMOD_MODE,
}
_US_LETTERS = dict(enumerate(ascii_lowercase, start=pygame.KSCAN_A))
_DOTLESS_I = "\u0131"  # in Turkish, I is its capital
_GREEK_OR_HEBREW = {("q", ";"), ("q", "/"), ("w", "'")}  # letter keys that those layouts give to punctuation


def read_key(event: pygame.Event, mapped: Mapping[str, str]) -> Press:
    """The press for a KEYDOWN. `mapped` is the config's [keys]."""
    name, modifiers = _name(event), getattr(event, "mod", 0)
    source = f"key {name or event.key}"
    typed = getattr(event, "unicode", "") or (chr(event.key) if event.key < 0x10000 else "")
    letter = typed.lower()[0] if typed.isalpha() else ""
    if typed == "I" and (event.key == ord(_DOTLESS_I) or language.current().startswith("tr")):
        letter = _DOTLESS_I
    # An arcade encoder sends Ctrl and Alt for its buttons, so a mapped one does not get in another's way.
    shortcut = name in CTRL_KEYS and name not in mapped
    held = modifiers & sum(bit for key, bit in _MODIFIERS.items() if shortcut or key not in mapped)
    if not held or name in _MODIFIERS:
        digit = typed if typed in PEG_BUTTONS else ""  # on some layouts a digit is a shifted key
        # With no desktop, only the typed text follows the keyboard's layout.
        initial = next((key.upper() for key in (typed.lower(), name) if key in _US_LETTERS.values()), "")
        return Press(mapped.get(name) or KEYS.get(name, digit), letter, initial, source)
    if held & (pygame.KMOD_RALT | pygame.KMOD_MODE) and letter and ord(letter) != event.key:
        return Press("", letter, source=source)  # AltGr types a letter of its own, such as ą
    if not held & ~pygame.KMOD_ALT:
        return Press(ALT_KEYS.get(name, ""), source=source)
    if held & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return Press("", source=source)
    redo = name == "z" and modifiers & pygame.KMOD_SHIFT
    return Press("REDO" if redo else CTRL_KEYS.get(name, ""), source=source)


def _name(event: pygame.Event) -> str:
    """SDL's name for the key. A letter of another alphabet has none, and takes that of the US key there."""
    name, us_letter = pygame.key.name(event.key), _US_LETTERS.get(getattr(event, "scancode", 0), "")
    return us_letter if not name or (us_letter, name) in _GREEK_OR_HEBREW else name
