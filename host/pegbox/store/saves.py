"""What Pegbox remembers: one unfinished game a plugin, ticks, and the player's choices."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

from pegbox import Illegal
from pegbox.core import boards
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.session import Session, new_key
from pegbox.store import scores
from pegbox.store.database import Database
from pegbox.store.sqlite_file import Change

log = logging.getLogger(__name__)

_MISSING, _OTHER_VERSION = "its plugin is missing", "its plugin has changed"
_ARCHIVE = "INSERT OR REPLACE INTO archive SELECT *, ? FROM saves WHERE game = ?"
_RESTORE = "REPLACE INTO saves SELECT game, key, version, board, begun, play FROM archive WHERE key = ?"


class Store:
    def __init__(self, folder: Path) -> None:
        self.db = Database(folder)
        self.scores = scores.Scores(self.db)

    def keep(self, session: Session) -> None:
        """Save the session, and record it if a move has just ended it, in one transaction."""
        if self._overtaken(session):
            # From here it is another game, and its player may have seen more than it shows.
            session.key, session.assisted = new_key(), True
        session.stored = _as_json(session)
        changes = [_deletion(session)] if session.finished else _saving(session)
        if session.just_ended and session.game.scored:
            changes.append(scores.record(session))
        if session.just_ended and session.status.phase == "won":
            tick = (session.game.id, session.board.key)
            changes.append(Change(("tick", tick), "REPLACE INTO ticks VALUES (?, ?)", tick))
        self.db.write(*changes)
        session.just_ended = False

    def keep_time(self, session: Session) -> None:
        """Save the time since the last change, unless another copy has changed the save since."""
        if self.db.read("SELECT 1 FROM saves WHERE key = ? AND play = ?", session.key, session.stored):
            self.keep(session)

    def discard(self, session: Session) -> None:
        self.db.write(_deletion(session))

    def begun(self) -> set[str]:
        """The games that have something to continue."""
        return {game for (game,) in self.db.read("SELECT game FROM saves WHERE begun")}

    def resume(self, game: Game) -> Session | None:
        """The game's unfinished session. One that no longer replays is archived."""
        sql = "SELECT key, board, version, play FROM saves WHERE game = ?"
        for key, board, version, play in self.db.read(sql, game.id, kinds=(str, str)):
            if version != game.version:
                self.archive(game.id, _OTHER_VERSION)
                break
            try:
                session = _replay(game, board, play)
            except (Illegal, PluginFault, ValueError, TypeError) as error:
                log.warning("The save of %s does not replay: %s", game.id, error)
                self.archive(game.id, "it no longer replays")
            else:
                session.key, session.stored = key, play
                return session
        return None

    def archive(self, game_id: str, reason: str) -> None:
        if game_id in self.begun():
            self.db.news.append(f"A saved game of {game_id} was put away: {reason}.")
            log.warning("%s It is in the archive table of %s.", self.db.news[-1], self.db.path)
        self.db.write(
            Change(("archive", game_id, reason), _ARCHIVE, (reason, game_id)),
            Change(("archived", game_id, reason), "DELETE FROM saves WHERE game = ?", (game_id,)),
        )

    def tidy(self, versions: Mapping[str, int | None]) -> None:
        """Match the saves to the plugins that are here. None is the version of one that did not load."""
        for game, version in self.db.read("SELECT game, version FROM saves"):
            if versions.get(game, ...) not in (version, None):
                self.archive(game, _OTHER_VERSION if game in versions else _MISSING)
        away = "SELECT game, key, version FROM archive WHERE reason IN (?, ?) AND begun ORDER BY rowid DESC"
        for game, key, version in self.db.read(away, _MISSING, _OTHER_VERSION):
            if versions.get(game) == version and game not in self.begun():
                self.db.write(Change(("restore", key), _RESTORE, (key,)), _unarchiving(key))

    def ticks(self, game_id: str) -> set[str]:
        """The boards that have been won."""
        return {board for (board,) in self.db.read("SELECT board FROM ticks WHERE game = ?", game_id)}

    def recall(self, name: str) -> str:
        return "".join(
            str(value) for (value,) in self.db.read("SELECT value FROM choices WHERE name = ?", name)
        )

    def remember(self, name: str, value: str) -> None:
        if self.recall(name) != value:
            self.db.write(Change(("choice", name), "REPLACE INTO choices VALUES (?, ?)", (name, value)))

    def forget_visitor(self, game_ids: Iterable[str]) -> None:
        """Clear mute, and these games' saves, ticks and boards. With nothing to clear, nothing is written."""
        places = [("choices WHERE name", "mute")]
        for game in game_ids:
            places += [
                ("saves WHERE game", game),
                ("ticks WHERE game", game),
                ("choices WHERE name", f"board.{game}"),
            ]
        used = [(rows, value) for rows, value in places if self.db.read(f"SELECT 1 FROM {rows} = ?", value)]
        if used:
            self.db.write(
                *(Change((rows, value), f"DELETE FROM {rows} = ?", (value,)) for rows, value in used)
            )

    def _overtaken(self, session: Session) -> bool:
        """Whether another running copy has played on in this same game, or finished it."""
        sql = "SELECT play FROM saves WHERE key = ? UNION SELECT play FROM archive WHERE key = ?"
        if plays := self.db.read(sql, session.key, session.key):
            return (session.stored,) not in plays
        return bool(self.db.read("SELECT 1 FROM scores WHERE key = ?", session.key))


def _as_json(session: Session) -> str:
    import json  # here, to keep it out of the launch

    names = ("puzzle", "moves", "undone", "draft", "assisted")
    return json.dumps(
        {**{name: getattr(session, name) for name in names}, "seconds": round(session.seconds, 2)}
    )


def _saving(session: Session) -> list[Change]:
    game, key = session.game, session.key
    row = (game.id, key, game.version, session.board.key, session.begun, session.stored)
    return [
        # A game that the player did not give up (another copy's, or one displaced by a flag) is kept too.
        Change(
            ("displace", key), f"{_ARCHIVE} AND key != ? AND begun", ("another took its place", game.id, key)
        ),
        Change(("save", key), "REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?)", row),
        _unarchiving(key),
    ]


def _deletion(session: Session) -> Change:
    return Change(("delete", session.key), "DELETE FROM saves WHERE key = ?", (session.key,))


def _unarchiving(key: str) -> Change:
    return Change(("unarchive", key), "DELETE FROM archive WHERE key = ?", (key,))


def _replay(game: Game, board_key: str, play: str) -> Session:
    import json

    match json.loads(play):
        case {
            "puzzle": str(puzzle),
            "moves": list(moves),
            "undone": list(undone),
            "draft": str(draft),
            "seconds": int(seconds) | float(seconds),
            "assisted": bool(assisted),
        } if all(isinstance(move, str) for move in moves + undone):
            board = boards.named(game, board_key) or boards.with_puzzle(game, puzzle)._replace(key=board_key)
            session = Session(game, board, puzzle, assisted=assisted)
            session.replay(moves)
            session.undone, session.draft, session.seconds = undone, draft, seconds
            return session
    raise ValueError("its record is incomplete")
