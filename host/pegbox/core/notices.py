"""What the banner above every screen says."""

from collections.abc import Callable, Container


class Notices:
    """Each is worded when it is shown, in the language of that moment."""

    def __init__(self) -> None:
        self._posted: dict[str, tuple[Callable[[], str], bool]] = {}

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
