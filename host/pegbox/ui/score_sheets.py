"""Looking up what the score screen shows, in the viewer's language."""

from collections.abc import Container, Iterable
from contextlib import suppress
from typing import NamedTuple

from pegbox import Illegal, language, ngettext
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.jobs import Job, Steps
from pegbox.core.play import Play
from pegbox.store.scores import Page, Score
from pegbox.visit import Visit

_WORDING_SECONDS = 2.0  # after that, the rest of a sheet keeps its stored words


class Sheet(NamedTuple):
    """One board's scores in one period."""

    title: str
    page: Page
    translations: dict[str, str]  # of the stored words of its results
    streak: int

    def words(self, stored: str, score: int) -> str:
        return self.translations.get(stored) or _points(score)


def tables(visit: Visit, games: Iterable[Game]) -> list[tuple[Game, str]]:
    """The boards that have scores. The one in play, or else the default one, is there even with none."""
    stored, found = visit.store.scores.tables(), []
    for game in (game for game in games if game.scored):
        played = [table.board for table in stored if table.game == game.id]
        first = visit.play.board if visit.play else boards.default(game)
        found += [(game, key, key in played) for key in dict.fromkeys([first.key] * first.scored + played)]
    return [
        (game, key) for game, key, played in sorted(found, key=lambda table: not (visit.play or table[2]))
    ]


def sheet(visit: Visit, game: Game, board: str, period: str, hidden: Container[str]) -> Sheet:
    """`hidden` are the initials that are not to be shown."""
    page = visit.store.scores.page(game.id, board, visit.since(period))
    page = page._replace(
        top=[score._replace(initials="") if score.initials in hidden else score for score in page.top]
    )
    examples = [(score.result, score.id) for score in page.top]
    examples += [(bar.words, bar.example) for bar in page.bars]
    title = ": ".join(filter(None, (game.translate(game.title), boards.title(game, board, in_full=True))))
    streak = visit.store.streak(game.id, visit.clock.local().date())
    return Sheet(title, page, _translations(visit, game, examples), streak)


def result_words(visit: Visit, game: Game, score: Score) -> str:
    translations = _translations(visit, game, [(score.result, score.id)])
    return translations.get(score.result) or _points(score.score)


def _points(score: int) -> str:
    return ngettext("{count} point", "{count} points", abs(score)).format(count=score)


def _translations(visit: Visit, game: Game, examples: list[tuple[str, int]]) -> dict[str, str]:
    """A result is worded afresh by replaying a game that had it. Scores from format 1 have no moves."""
    found: dict[str, str] = {}

    def replay() -> Steps[None]:
        for words, score_id in examples:
            saved = visit.store.scores.record(score_id) if words and words not in found else None
            if saved is not None and saved.version == game.version:
                with suppress(Illegal, PluginFault):
                    found[words] = (yield from Play.resume(game, saved)).status.result

    if language.translating():
        Job("status", replay()).work(_WORDING_SECONDS)
    return {words: found.get(words) or language.translate_filled(words, game.home) for words, _id in examples}
