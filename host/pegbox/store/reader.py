"""For the commands that only look. The file is never moved, migrated or changed.

No query here uses an index: a damaged one can hide rows, and `quick_check` does not notice.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pegbox.errors import UserError
from pegbox.store import rescue, schema, sqlite_file, usage
from pegbox.store.scores import COLUMNS, ORDER, Score, Table, matching
from pegbox.store.sqlite_file import FAILURES, FILE_NAME, Newer, execute

_MOST_NAMED = 20


class Reader:
    def __init__(self, path: Path, db: sqlite3.Connection, *, damaged: bool) -> None:
        self.path, self.db, self.damaged = path, db, damaged

    def tables(self) -> list[Table]:
        sql = """SELECT game, board, count(*), sum(won IS 1) FROM scores NOT INDEXED
            WHERE typeof(game) = 'text' AND typeof(board) = 'text' GROUP BY 1, 2 ORDER BY 1, 2"""
        return [Table(*row) for row in self.db.execute(sql)]

    def scores(self, game: str | None, board: str | None = None) -> Iterator[Score]:
        """Table by table, the best first, and one row at a time. None matches all."""
        where, values = matching(game=game, board=board)
        sql = f"SELECT {COLUMNS} FROM scores NOT INDEXED WHERE {where} AND readable"
        return map(Score.of, execute(self.db, f"{sql} ORDER BY game, board, {ORDER}", *values))

    def usage(self) -> list[usage.UsageRow]:
        sql = f"WITH usage AS (SELECT * FROM main.usage NOT INDEXED) {usage.BY_DAY}"
        return usage.rows(self.db.execute(sql))

    def is_whole(self, table: str) -> bool:
        """False if damage may have cost this table some rows."""
        [(rescued,)] = self.db.execute(f"SELECT count(*) FROM {table} NOT INDEXED")
        return not self.damaged or rescue.is_whole(self.path, table, rescued)

    def odd_scores(self, game: str | None = None) -> str:
        """A sentence that names the scores that are left out, if there are any."""
        sql = "SELECT id FROM scores WHERE readable IS NOT 1 AND game IS coalesce(?, game) ORDER BY id"
        ids = [str(score_id) for (score_id,) in execute(self.db, sql, game)]
        return _left_out("score", ids) + " `pegbox scores --remove ID` deletes one." if ids else ""

    def odd_usage(self) -> str:
        days = self.db.execute("SELECT game, date FROM usage NOT INDEXED WHERE readable IS NOT 1")
        names = [f"{game!r} on {date!r}" for game, date in days]
        return _left_out("the usage of", names) if names else ""


@contextmanager
def reading(folder: Path, check: str = "quick_check") -> Iterator[Reader]:
    """A missing file reads as an empty one, and a damaged one as the rows that are left."""
    path = folder.absolute() / FILE_NAME
    try:
        found = path.exists() or sqlite_file.size_of(path, "-wal")
        db = open_if_sound(path, check) if found else sqlite_file.empty_in_memory()
        with closing(db or rescue.rows_in_memory(path)) as source:
            yield Reader(path, source, damaged=db is None)
    except Newer as error:
        raise UserError(
            f"{path} is from a newer Pegbox ({error}), so nothing is saved. Upgrade Pegbox."
        ) from None
    except (sqlite3.Error, UnicodeDecodeError, PermissionError) as error:
        raise UserError(f"cannot read {path}: {error}.") from None


def examine(folder: Path) -> str:
    """What is wrong with the file, and the remedy; empty if nothing is."""
    try:
        with reading(folder, "integrity_check") as reader:
            if reader.damaged:
                return damage_warning(reader.path)
            odd = " ".join(filter(None, (reader.odd_scores(), reader.odd_usage())))
            return odd and f"{reader.path}: {odd}"
    except UserError as error:
        return str(error)


def damage_warning(path: Path) -> str:
    return (
        f"{path} is damaged, and rows may be missing. When play meets the damage, Pegbox keeps the file and "
        "carries every readable row into a new one."
    )


def open_if_sound(path: Path, check: str) -> sqlite3.Connection | None:
    """None if it is damaged. That must be known before the first row is printed."""
    try:
        db = sqlite_file.snapshot(path)
        if sqlite_file.format_of(db) < len(schema.MIGRATIONS):
            db.close()
            db = sqlite_file.copy_in_memory(path)  # only the copy is brought up to date
        with sqlite_file.closed_on_failure(db):
            for table in (*rescue.TABLES, "totals"):
                db.execute(f"SELECT * FROM {table} LIMIT 0")
            if db.execute(f"PRAGMA {check}(1)").fetchall() != [("ok",)]:
                raise sqlite3.DataError(check)
            return db
    except FAILURES as error:
        if not sqlite_file.is_damage(error):
            raise
        return None


def _left_out(what: str, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    listed = ", ".join(f"{what} {name}" for name in names[:_MOST_NAMED])
    return f"Left out for a value of the wrong kind: {listed}{more}."
