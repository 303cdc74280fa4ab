"""What Pegbox remembers, as the rest of the host sees it."""

import os
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Literal

from pegbox.core.records import Result, Saved, Usage
from pegbox.store import daily
from pegbox.store.database import Database
from pegbox.store.saves import Saves, Slot
from pegbox.store.scores import Scores
from pegbox.store.sqlite_file import Change
from pegbox.store.usage import BY_DAY, UsageRow, counting, rows

_VISITORS_CHOICES = ("mute", "theme", "language")  # the volume is the staff's
_NO_USAGE = Usage()


class Store:
    def __init__(self, folder: Path) -> None:
        self._db = Database(folder)
        self._saves = Saves(self._db)
        self.scores = Scores(self._db)

    def close(self) -> None:
        self._db.close()

    def notices(self) -> list[str]:
        """Any lasting trouble, then the news, in the language in force."""
        return [text for text in (self._db.trouble, *(news() for news in self._db.news)) if text]

    def dismiss(self, shown: Iterable[str]) -> None:
        seen = set(shown)
        self._db.news[:] = [news for news in self._db.news if news() not in seen]

    def commit(
        self,
        saved: Saved,
        now: datetime,
        *,
        finished: bool = False,
        result: Result | None = None,
        replaces: str | None = None,
        usage: Usage = _NO_USAGE,
    ) -> Saved:
        """Store one change to a game, in one transaction. Returns the game as it was stored.

        `result` says that a move has just ended it, and `finished` that it cannot be taken up again.
        `replaces` is the key of a game that the player gave up for this one.
        """
        first_try = daily.first_try(self._db, saved.game, saved.day) if saved.day else None
        scored = saved.scored and first_try in (None, saved.key)
        if self._saves.overtaken(saved):
            # From here it is another game, and its player may have seen more than it shows.
            scored = scored and (first_try is None or self._saves.holds(saved))
            saved = saved._replace(key=os.urandom(8).hex(), assisted=True)
        saved = saved._replace(scored=scored)
        changes = self._saves.saving(saved, finished=finished, replaces=replaces)
        if saved.day and scored:
            changes += daily.trying(saved, now, result, finished=finished)
        if result and scored:
            changes += self.scores.recording(saved, result, now)
        if result and result.won:
            tick = (saved.game, saved.board)
            changes.append(Change(("tick", tick), "REPLACE INTO ticks VALUES (?, ?)", tick))
        self._db.write(*changes, *counting(saved.game, now, usage))
        self._saves.note(Slot.of(saved), None if finished else saved)
        return saved

    def commit_time(self, saved: Saved, now: datetime, usage: Usage) -> None:
        """Store the time since the last change, but never over what another copy has done since."""
        if self._saves.holds(saved) and not self._saves.overtaken(saved):
            self.commit(saved, now, usage=usage)
        else:
            self._db.write(*counting(saved.game, now, usage))

    def load(self, game: str) -> Saved | None:
        """A save that cannot be read is archived."""
        return self._saves.load(Slot(game, daily=False))

    def load_daily(self, game: str, day: str) -> Saved | None:
        """That day's unfinished try, even if another day's took its place while the clock was wrong."""
        saved = self._saves.load(Slot(game, daily=True))
        if saved and saved.day == day:
            return saved
        return self._saves.load_displaced(daily.first_try(self._db, game, day))

    def begun(self, *, daily: bool = False) -> dict[str, str]:
        """The games that have something to continue, each with its day if it is a daily puzzle."""
        return self._saves.begun(daily)

    def archive(
        self, game: str, reason: Literal["changed", "unplayable", "unpaintable"], *, daily: bool = False
    ) -> None:
        self._saves.archive(Slot(game, daily), reason)

    def match(self, versions: Mapping[str, int | None], *, archive_missing: bool) -> None:
        """Archive the saves of other plugins than these, and bring back those that fit again.

        None is the version of a plugin that did not load.
        """
        self._saves.match(versions, archive_missing=archive_missing)

    def ticks(self, game: str) -> set[str]:
        """The boards that have been won."""
        return {board for (board,) in self._db.read("SELECT board FROM ticks WHERE game = ?", game)}

    def recall(self, name: str) -> str:
        found = self._db.read("SELECT value FROM choices WHERE name = ? AND typeof(value) = 'text'", name)
        return str(found[0][0]) if found else ""

    def remember(self, name: str, value: str) -> None:
        if self.recall(name) != value:
            self._db.write(Change(("choice", name), "REPLACE INTO choices VALUES (?, ?)", (name, value)))

    def forget_visitor(self, games: Iterable[str]) -> None:
        """Clear a visitor's choices, and these games' saves and ticks. With none, nothing is written."""
        changes, places = [], [("choices WHERE name", name) for name in _VISITORS_CHOICES]
        for game in games:
            changes += self._saves.forgetting(Slot(game, daily=False))
            places += [("ticks WHERE game", game), ("choices WHERE name", f"board.{game}")]
        for place, value in places:
            if self._db.read(f"SELECT 1 FROM {place} = ?", value):
                changes.append(Change((place, value), f"DELETE FROM {place} = ?", (value,)))
        self._db.write(*changes)

    def tried(self, game: str, day: str) -> bool:
        """Whether that day's puzzle has been begun, hinted or ended here."""
        return daily.first_try(self._db, game, day) is not None

    def streak(self, game: str, today: date) -> int:
        return daily.streak(self._db, game, today)

    def usage(self) -> list[UsageRow]:
        """By date, with each day's total before its games."""
        return rows(self._db.read(BY_DAY))
