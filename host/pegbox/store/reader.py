"""For the commands that only look. The file is never moved, migrated or changed."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pegbox.errors import UserError
from pegbox.store import rescue, schema, sqlite_file, usage
from pegbox.store.scores import COLUMNS, ORDER, TABLES, Score, Table
from pegbox.store.sqlite_file import FAILURES, FILE_NAME, Newer, execute

# Temporary, so they are not in the file, and are found before its own tables.
_AS_FORMAT_2 = (
    f"""CREATE TEMP VIEW scores AS SELECT *, {schema.READABLE_SCORE} AS readable
    FROM (SELECT *, NULL AS puzzle, NULL AS moves, NULL AS hints, NULL AS number FROM main.scores)""",
    "CREATE TEMP TABLE usage (date, game, first_visits, visits, started, won, hints, seconds, readable)",
)
_MOST_NAMED = 20


class Reader:
    def __init__(self, path: Path, db: sqlite3.Connection, *, damaged: bool) -> None:
        self.path, self._db, self.damaged = path, db, damaged

    def tables(self) -> list[Table]:
        return [Table(*row) for row in self._db.execute(TABLES)]

    def scores(self, game: str | None, board: str | None = None) -> Iterator[Score]:
        """Table by table, the best first, and one row at a time. None matches all."""
        wanted = {column: value for column, value in (("game", game), ("board", board)) if value is not None}
        where = "".join(f" AND {column} = ?" for column in wanted)
        sql = f"SELECT {COLUMNS} FROM scores WHERE readable{where} ORDER BY game, board, {ORDER}"
        return map(Score.of, execute(self._db, sql, *wanted.values()))

    def usage(self) -> list[usage.UsageRow]:
        return usage.rows(self._db.execute(usage.BY_DAY))

    def is_whole(self, table: str) -> bool:
        """False if damage may have cost this table some rows."""
        return not self.damaged or rescue.is_whole(self.path, table)

    def odd_scores(self, game: str | None = None) -> str:
        """A sentence that names the scores that are left out, if there are any."""
        sql = "SELECT id FROM scores WHERE readable IS NOT 1 AND game IS coalesce(?, game) ORDER BY id"
        ids = [str(score_id) for (score_id,) in execute(self._db, sql, game)]
        return _left_out("score", ids) + " `pegbox scores --remove ID` deletes one." if ids else ""

    def odd_usage(self) -> str:
        days = self._db.execute("SELECT game, date FROM usage WHERE readable IS NOT 1")
        names = [f"{game!r} on {date!r}" for game, date in days]
        return _left_out("the usage of", names) if names else ""


@contextmanager
def reading(folder: Path, check: str = "quick_check") -> Iterator[Reader]:
    """A missing file reads as an empty one, and a damaged one as the rows that are left."""
    path = folder.absolute() / FILE_NAME
    try:
        db = _checked(path, check) if path.exists() else sqlite_file.empty_in_memory()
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


def _checked(path: Path, check: str) -> sqlite3.Connection | None:
    """None if it is damaged. That must be known before the first row is printed."""
    db = None
    try:
        db = sqlite_file.snapshot(path)
        version = sqlite_file.format_of(db)
        if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            db.close()
            return sqlite_file.empty_in_memory()
        for statement in _AS_FORMAT_2 if version == 1 else ():
            db.execute(statement)
        for table in ("saves", "archive", "scores", "totals", "ticks", "choices", "usage"):
            db.execute(f"SELECT * FROM {table} LIMIT 0")
        if db.execute(f"PRAGMA main.{check}(1)").fetchall() == [("ok",)]:
            return db
    except FAILURES as error:
        if not sqlite_file.is_damage(error):
            raise
    if db:
        db.close()
    return None


def _left_out(what: str, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    listed = ", ".join(f"{what} {name}" for name in names[:_MOST_NAMED])
    return f"Left out for a value of the wrong kind: {listed}{more}."
