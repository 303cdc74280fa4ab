"""What Pegbox remembers: one unfinished game a plugin, ticks, and the player's choices."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from pegbox import Illegal
from pegbox.core import boards, scores
from pegbox.core.database import Change, Database
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.core.session import Session

log = logging.getLogger(__name__)

_MISSING, _OTHER_VERSION = "its plugin is missing", "its plugin has changed"
_ARCHIVE = "INSERT OR REPLACE INTO archive SELECT *, ? FROM saves WHERE game = ?"
_RESTORE = "REPLACE INTO saves SELECT game, key, version, board, begun, play FROM archive WHERE key = ?"
_VISITOR_TABLES = ("saves", "ticks", "choices")


class Store:
    def __init__(self, folder: Path) -> None:
        self.db = Database(folder)
        self.scores = scores.Scores(self.db)

    def keep(self, session: Session) -> None:
        """Save the session, and record it if it has ended, in one transaction."""
        game, key = session.game.id, session.key
        changes = [_deletion(session)] if session.finished else _saving(session)
        if not session.playing and session.game.scored:
            changes.append(scores.record(session))
        if session.status.phase == "won":
            changes.append(
                Change(("tick", key), "REPLACE INTO ticks VALUES (?, ?)", (game, session.board.key))
            )
        self.db.write(*changes)

    def discard(self, session: Session) -> None:
        self.db.write(_deletion(session))

    def begun(self) -> set[str]:
        """The games that have something to continue."""
        return {game for (game,) in self.db.read("SELECT game FROM saves WHERE begun")}

    def resume(self, game: Game) -> Session | None:
        """The game's unfinished session. One that no longer replays is archived."""
        for key, version, board, play in self.db.read(
            "SELECT key, version, board, play FROM saves WHERE game = ?", game.id
        ):
            if version != game.version:
                self.archive(game.id, _OTHER_VERSION)
                break
            try:
                return _replay(game, key, board, json.loads(play))
            except (Illegal, PluginFault, ValueError, KeyError, TypeError) as error:
                log.warning("The save of %s does not replay: %s", game.id, error)
                self.archive(game.id, "it no longer replays")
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

    def forget_visitor(self) -> None:
        """Clear all but the scores and the archive. With nothing to clear, nothing is written."""
        if used := [table for table in _VISITOR_TABLES if self.db.read(f"SELECT 1 FROM {table} LIMIT 1")]:
            self.db.write(*(Change(("forget", table), f"DELETE FROM {table}") for table in used))


def _saving(session: Session) -> list[Change]:
    game, key = session.game, session.key
    play = {
        "puzzle": session.puzzle,
        "moves": session.moves,
        "undone": session.undone,
        "draft": session.draft,
        "seconds": round(session.seconds, 2),
        "assisted": session.assisted,
    }
    row = (game.id, key, game.version, session.board.key, session.begun, json.dumps(play))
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


def _replay(game: Game, key: str, board_key: str, play: dict[str, object]) -> Session:
    match play:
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
            session.key, session.undone, session.draft, session.seconds = key, undone, draft, seconds
            return session
    raise ValueError("its record is incomplete")
