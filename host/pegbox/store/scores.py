"""The score tables: one for each game and board."""

from typing import NamedTuple

from pegbox.core.session import Session
from pegbox.store.database import Database
from pegbox.store.sqlite_file import Change

TOP = 10
_KINDS = (int, str, str, int, int, str, float, int, str, str)  # of the columns behind Score
_ORDER = "assisted, score DESC, seconds, id"


class Score(NamedTuple):
    id: int
    game: str
    board: str
    won: bool
    score: int
    result: str
    seconds: float
    assisted: bool
    initials: str
    date: str

    @property
    def words(self) -> str:
        return self.result or f"{self.score} points"

    @property
    def counts(self) -> bool:
        """A loss that scored nothing is recorded, but is nobody's high score."""
        return self.won or self.score > 0


class Table(NamedTuple):
    game: str
    board: str
    played: int
    won: int

    def summary(self, ranking: list[Score]) -> str:
        best = next((f", best {score.words}" for score in ranking if score.counts), "")
        return f"Played {self.played}, won {self.won}{best}"


def record(session: Session) -> Change:
    """Enters a game that has ended. If it ended before, its record changes only for the better."""
    status, won = session.status, session.status.phase == "won"
    result = status.result.encode(errors="replace").decode()  # SQLite takes no lone surrogate
    return Change(
        ("score", session.key, status.score, won),
        """INSERT INTO scores (key, game, board, won, score, result, seconds, assisted)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
        SET (won, score, result, seconds, assisted, date) = (excluded.won, excluded.score,
            excluded.result, excluded.seconds, excluded.assisted, excluded.date)
        WHERE (excluded.won, excluded.score) > (won, score)""",
        (
            *(session.key, session.game.id, session.board.key),
            *(won, status.score, result, round(session.seconds, 2), session.assisted),
        ),
    )


class Scores:
    def __init__(self, db: Database) -> None:
        self._db = db

    def tables(self) -> list[Table]:
        sql = "SELECT game, board, played, won FROM totals ORDER BY game, board"
        return [Table(*row) for row in self._db.read(sql, kinds=(str, str, int, int))]

    def ranking(self, game: str, board: str, limit: int = TOP) -> list[Score]:
        """The best first: unaided, then score, then time. A negative limit is none."""
        columns, where = ", ".join(Score._fields), "game = ? AND board = ?"
        sql = f"SELECT {columns} FROM scores WHERE {where} ORDER BY {_ORDER} LIMIT ?"
        scores = map(Score._make, self._db.read(sql, game, board, limit, kinds=_KINDS))
        return [score._replace(won=bool(score.won), assisted=bool(score.assisted)) for score in scores]

    def place(self, session: Session) -> tuple[int, Score] | None:
        """The session's place and record, if it is in the top ten."""
        ids = self._db.read("SELECT id FROM scores WHERE key = ?", session.key)
        for place, score in enumerate(self.ranking(session.game.id, session.board.key) if ids else (), 1):
            if (score.id,) in ids and score.counts:
                return place, score
        return None

    def sign(self, session: Session, initials: str) -> None:
        sql = "UPDATE scores SET initials = ? WHERE key = ?"
        self._db.write(Change(("initials", session.key), sql, (initials, session.key)))

    def remove(self, game: str | None, score_id: int | None = None) -> int:
        """Delete the scores that match, where None matches all. Returns how many there were."""
        where = "FROM scores WHERE game = coalesce(?, game) AND id = coalesce(?, id)"
        found = sum(number for (number,) in self._db.read(f"SELECT count(*) {where}", game, score_id))
        if found:
            self._db.write(Change(("remove", game, score_id), f"DELETE {where}", (game, score_id)))
        return int(found)


def clock_text(seconds: float) -> str:
    minutes, second = divmod(round(min(max(seconds, 0), 1e9)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
