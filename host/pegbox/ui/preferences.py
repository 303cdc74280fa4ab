"""What a player may change: the sound, the theme and the language. The config gives the defaults."""

from collections.abc import Iterable

from pegbox import language
from pegbox.config.owner import OwnersFolder
from pegbox.config.settings import Settings
from pegbox.core.notices import Notices
from pegbox.devices.sound import Sound
from pegbox.store.store import Store
from pegbox.ui.kit.look import THEMES, make_look


class Preferences:
    """`flag` is the code from --language. With `follow_system`, a desktop starts in the system's language."""

    def __init__(
        self,
        settings: Settings,
        owner: OwnersFolder,
        store: Store,
        notices: Notices,
        *,
        flag: str | None,
        follow_system: bool,
    ) -> None:
        self.settings, self._owner, self._store, self._notices = settings, owner, store, notices
        self.sound, kiosk = Sound(settings.sound.device), settings.kiosk.enabled
        codes = owner.languages or ([flag or "en"] if kiosk else [])
        self.languages = language.offered(codes, owner.path)  # their own names, by code
        first = codes[0] if codes else language.of_system(list(self.languages)) if follow_system else "en"
        # Each one's default, and the remembered values that win over it.
        self._declared: dict[str, tuple[str, Iterable[str]]] = {
            "mute": ("yes" if settings.sound.mute else "", ["yes"]),
            "volume": (str(settings.sound.volume), [str(percent) for percent in range(101) if kiosk]),
            "theme": (settings.look.theme, () if kiosk else THEMES),
            "language": (flag or first, () if flag else self.languages),
        }
        self.load()

    def __getitem__(self, name: str) -> str:
        return self._chosen[name]

    def load(self) -> None:
        """Take up what the store remembers. After a kiosk's reset, that is next to nothing."""
        self._chosen: dict[str, str] = {}
        for name, (default, allowed) in self._declared.items():
            remembered = self._store.recall(name).lower()  # an earlier release spelled zh_Hans as zh_HANS
            self._chosen[name] = next((value for value in allowed if value.lower() == remembered), default)
        self._apply()

    def choose(self, name: str, value: str) -> None:
        self._chosen[name] = value
        self._store.remember(name, value)
        self._apply()
        if name in ("mute", "volume"):
            self.sound.cue("place")

    def toggle_mute(self) -> None:
        self.choose("mute", "" if self["mute"] else "yes")

    def next_theme(self) -> None:
        self.choose("theme", THEMES[(THEMES.index(self["theme"]) + 1) % len(THEMES)])

    def _apply(self) -> None:
        owner, look = self._owner, self.settings.look
        self.sound.volume = 0 if self["mute"] else int(self["volume"])
        self.look = make_look(self["theme"], look.accent, look.title, owner.logo, owner.font)
        problems = language.speak(self["language"], owner.path, owner.homes)
        if problems:
            self._notices.post_mistake("catalogue", problems[0])
        else:
            self._notices.withdraw("catalogue")
