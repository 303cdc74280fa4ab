"""What the banner above every screen says."""

from collections.abc import Callable, Container

from pegbox import gettext as _


class Notices:
    """Each is worded when it is shown, in the language of that moment."""

    def __init__(self, *, public: bool = False) -> None:
        self.mistakes: list[str] = []  # in the owner's files
        self._public = public  # whether visitors read the banner
        self._posted: dict[str, tuple[Callable[[], str], bool]] = {}

    def post_mistake(self, topic: str, text: str, *, lasting: bool = False) -> None:
        """Each is told once. Visitors are not shown it, since it may quote the owner's files."""
        if text not in self.mistakes:
            self.mistakes.append(text)
            if self._public:
                self.post("config", lambda: _("Staff: please look at this kiosk's settings."), lasting=True)
            else:
                self.post(topic, lambda: text, lasting=lasting)

    def post(self, topic: str, words: Callable[[], str], *, lasting: bool = False) -> None:
        """It replaces any earlier one on its topic. Unless it is `lasting`, it goes once it has been seen."""
        self._posted[topic] = words, lasting

    def withdraw(self, topic: str) -> None:
        self._posted.pop(topic, None)

    def texts(self) -> list[str]:
        """The lasting ones first."""
        return [words() for words, _lasting in sorted(self._posted.values(), key=lambda each: not each[1])]

    def dismiss(self, seen: Container[str]) -> None:
        """The player has left a screen that showed these texts."""
        for topic, (words, lasting) in list(self._posted.items()):
            if not lasting and words() in seen:
                self.withdraw(topic)
