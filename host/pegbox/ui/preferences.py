"""What a player may change: the sound, the theme and the language. The config gives the defaults."""

from pathlib import Path

from pygame import Surface

from pegbox import language
from pegbox.config.settings import Settings
from pegbox.devices.sound import Sound
from pegbox.ui.kit.look import THEMES, make_look
from pegbox.visit import Visit


class Preferences:
    """`flag` is the code from --language. With `follow_system`, a desktop starts in the system language."""

    def __init__(
        self,
        settings: Settings,
        visit: Visit,
        owner: Path,
        artwork: tuple[Surface | None, str],
        flag: str | None,
        *,
        follow_system: bool,
    ) -> None:
        self._settings, self._visit, self._owner, self._artwork, self._flag = (
            settings,
            visit,
            owner,
            artwork,
            flag,
        )
        self.sound = Sound(settings.sound)
        codes = settings.display.languages or ((flag or "en",) if settings.kiosk.enabled else ())
        self.languages = language.offered(codes, owner)  # their own names, by code
        self._first_language = next(iter(codes), "en")
        if follow_system and not codes:
            self._first_language = language.of_system(list(self.languages))
        self.load()

    def load(self) -> None:
        """Take up what the store remembers. After a kiosk's reset, that is nothing."""
        settings, recall = self._settings, self._visit.store.recall
        self.sound.muted = settings.sound.mute or bool(recall("mute"))
        volume, theme, code = recall("volume"), recall("theme"), recall("language")
        self.sound.volume = min(int(volume), 100) if volume.isdecimal() else settings.sound.volume
        self._use_theme(theme if theme in THEMES and not settings.kiosk.enabled else settings.look.theme)
        language.speak(self._flag or (code if code in self.languages else self._first_language), self._owner)

    def toggle_mute(self) -> None:
        self.sound.muted = not self.sound.muted
        self._visit.choose("mute", "yes" if self.sound.muted else "")
        self.sound.cue("place")

    def set_volume(self, percent: int) -> None:
        self.sound.volume = percent
        self._visit.choose("volume", str(percent))
        self.sound.cue("place")

    def next_theme(self) -> None:
        self._use_theme(THEMES[(THEMES.index(self.theme) + 1) % len(THEMES)])
        self._visit.choose("theme", self.theme)

    def speak(self, code: str) -> None:
        language.speak(code, self._owner)
        self._visit.choose("language", code)

    def _use_theme(self, name: str) -> None:
        owners = self._settings.look
        self.theme, self.look = name, make_look(name, owners.accent, owners.title, *self._artwork)
