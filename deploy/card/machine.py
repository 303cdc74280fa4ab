"""The settings that belong to a machine, and so outlive an exhibit or a card."""

import secrets
from pathlib import Path

from deploy.set_config import set_key
from pegbox.config.reader import load
from pegbox.config.settings import READERS, Settings
from pegbox.config.toml import LARGEST_FILE, Entry, entries
from pegbox.language.text_file import read_text

KEYS = (
    ("display", "rotate"),
    *(("touch", key) for key in READERS["touch"]),
    *(("panel", key) for key in READERS["panel"]),
    ("sound", "device"),
    ("kiosk", "pin"),
)
Setting = tuple[str, str, object]  # table, key and value


def settings_of(config: Path) -> list[Setting]:
    """Those that differ from the defaults."""
    own, defaults = (
        [(table, key, getattr(getattr(settings, table), key)) for table, key in KEYS]
        for settings in (load(config, required=False)[0], Settings())
    )
    return [setting for setting in own if setting not in defaults]


def fill_in(config: Path, settings: list[Setting]) -> None:
    """Adds those that the file does not set."""
    lines = [entry for entry in entries(read_text(config, LARGEST_FILE)) if isinstance(entry, Entry)]
    named = {tuple(name.replace("-", "_").replace(" ", "_") for name in entry.names) for entry in lines}
    for table, key, value in settings:
        if (table, key) not in named:
            set_key(config, table, key, value)


def give_pin(config: Path) -> None:
    fill_in(config, [("kiosk", "pin", "".join(secrets.choice("12345678") for _ in range(6)))])
