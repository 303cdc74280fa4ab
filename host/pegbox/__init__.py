"""The plugin API. These names and `pegbox.testing` are public; every other module may change."""

from pluggy import HookimplMarker as _HookimplMarker

from pegbox._rules import Demo, Event, Hint, Illegal, Option, Preset, Rules, Status, Traits, read_puzzle
from pegbox._view import Action, Canvas, Step, Theme, View
from pegbox._words import gettext, ngettext

__version__ = "1.2.0"

hookimpl = _HookimplMarker("pegbox")

__all__ = [
    "Action",
    "Canvas",
    "Demo",
    "Event",
    "Hint",
    "Illegal",
    "Option",
    "Preset",
    "Rules",
    "Status",
    "Step",
    "Theme",
    "Traits",
    "View",
    "gettext",
    "hookimpl",
    "ngettext",
    "read_puzzle",
]
