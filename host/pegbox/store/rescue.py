"""Getting the rows out of a damaged file, and putting a sound file in its place."""

import os
import shutil
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from pegbox.store import schema, sqlite_file
from pegbox.store.sqlite_file import FAILURES, Values

# `totals` and `tallies` are made afresh.
TABLES = ("saves", "archive", "scores", "ticks", "choices", "daily_tries", "usage", "drawings")
# How many unreadable row ids in a row end a table. One inner page of `scores` leads to about 20,000 rows.
_LONGEST_GAP = {"scores": 30_000}
_USUAL_GAP = 1000


def rows_in_memory(path: Path) -> sqlite3.Connection:
    """A sound database with every row of the file that can still be read."""
    copy = sqlite_file.in_memory()
    copy.execute("BEGIN")
    with copy:
        for statement in chain(*schema.MIGRATIONS):
            if statement not in schema.DERIVING:  # those are quicker once the rows are there
                copy.execute(statement)
        with suppress(*FAILURES), closing(sqlite_file.snapshot(path, damaged=True)) as source:
            _carry(source, copy)
        for statement in (*schema.DERIVING, f"PRAGMA user_version = {len(schema.MIGRATIONS)}"):
            copy.execute(statement)
    return copy


def is_whole(path: Path, table: str, rescued: int) -> bool:
    with suppress(*FAILURES), closing(sqlite_file.snapshot(path, damaged=True)) as source:
        deque(source.execute(f"SELECT * FROM {table}"), maxlen=0)
        with suppress(*FAILURES):  # a page can lose rows in silence, but an index still counts them
            return bool(source.execute(f"SELECT count(*) <= ? FROM {table}", [rescued]).fetchone()[0])
        return True
    return False


def replace_file(path: Path, sound: sqlite3.Connection, why: str) -> Path:
    """Returns the name under which the old file is kept. At every moment, `path` is the old or the new."""
    names = (path.with_name(f"pegbox-{why}-{n}.db") for n in count(1))
    aside = next(name for name in names if not name.exists())
    with ExitStack() as undo:
        with replacing(path, sound):
            undo.callback(aside.unlink, missing_ok=True)
            with aside.open("wb") as copy, suppress(FileNotFoundError), path.open("rb") as old:
                shutil.copyfileobj(old, copy)
                copy.flush()
                os.fsync(copy.fileno())
            for suffix in ("-wal", "-shm", "-journal"):
                with suppress(FileNotFoundError):
                    moved = Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
                    undo.callback(moved.replace, f"{path}{suffix}")
        undo.pop_all()
    return aside


@contextmanager
def replacing(path: Path, source: sqlite3.Connection, mark: int = 0) -> Iterator[None]:
    """Write a copy of `source` that needs no log, run the block, and only then name the copy `path`."""
    new = path.with_name(f"pegbox-new-{os.getpid()}.db")
    try:
        new.unlink(missing_ok=True)  # a killed process may have had this id
        with closing(sqlite3.connect(new)) as db:  # Windows cannot rename an open file
            source.backup(db)
            db.execute("PRAGMA journal_mode = DELETE")
            db.execute(f"PRAGMA application_id = {mark}")
        yield
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)


def _carry(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    for table in ("daily_saves", *TABLES):
        home = "saves" if table == "daily_saves" else table  # since format 3
        with suppress(*FAILURES):
            if names := [name for name in _columns(source, table) if name in _columns(copy, home)]:
                columns, places = ", ".join(names), ", ".join("?" * len(names))
                sql = f"INSERT OR IGNORE INTO {home} ({columns}) VALUES ({places})"
                copy.executemany(sql, _readable_rows(source, table, columns))
    # The id of a score that was removed, or lost, is not given to another.
    for (last,) in source.execute("SELECT seq FROM sqlite_sequence WHERE seq BETWEEN 0 AND 1e15"):
        copy.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (last,))


def _columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [column[1] for column in db.execute(f"PRAGMA table_info({table})")]


def _readable_rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[Values]:
    """Some may come twice. A scan stops at a bad page, so it starts again from each later row id."""
    sql = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid"
    start = gap = 0
    while gap < _LONGEST_GAP.get(table, _USUAL_GAP):
        with suppress(*FAILURES):
            for row in db.execute(sql, (start,)):
                yield row[1:]
                if row[0] >= start:
                    start, gap = row[0] + 1, 0
            return
        # sqlite3 steps ahead before it hands over a row, and so drops the last one before a bad page.
        with suppress(*FAILURES):
            yield from (row[1:] for row in db.execute(f"{sql} LIMIT 1", (start,)))
        start, gap = start + 1, gap + 1
