"""Plain records, and looking at or spoiling the file behind a store's back."""

import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from pegbox.core.notices import Notices
from pegbox.core.records import Result, Saved
from pegbox.store.store import Store
from tests.support.systems import windows_lacks

FORMAT_1, FORMAT_2, FORMAT_3 = (Path(__file__).parents[1] / "data" / f"format-{n}.db" for n in (1, 2, 3))
NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)  # a Wednesday
WON = Result(True, 9, "2 guesses")
PAGE = 4096
_keys = count()


def game(name="mastermind", **fields):
    return Saved(name, f"key{next(_keys)}", 1, "classic", "secret=3632", ("1123",))._replace(**fields)


def keep(store, saved, now=NOW, **options):
    store.commit(saved, now, **options)
    return saved


def finish(store, saved=None, result=WON, now=NOW, **options):
    return keep(store, saved or game(), now, finished=True, result=result, **options)


def opened(folder, **options):
    return closing(Store(folder, Notices(), **options))


def latest(store, name, *, daily=False):
    return next(store.saves(name, daily=daily), None)


def told(store):
    """What the banner would say of a store or a database."""
    return store._notices.texts()


def rows(folder, sql):
    with closing(sqlite3.connect(folder / "pegbox.db")) as db, db:
        return db.execute(sql).fetchall()


def everything(folder):
    tables = rows(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: set(rows(folder, f"SELECT * FROM {name}")) for (name,) in tables}


def on_disk(folder):
    """The bytes of each file but the log's index, which readers write to."""
    return {path.name: path.read_bytes() for path in folder.glob("*.db*") if not path.name.endswith("-shm")}


def format_1(folder, more_scores=0):
    folder.mkdir(exist_ok=True)
    shutil.copy(FORMAT_1, folder / "pegbox.db")
    if more_scores:
        rows(
            folder,
            f"""WITH counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter LIMIT {more_scores})
            INSERT INTO scores (key, game, board, won, score, result, seconds, assisted, date)
            SELECT n, 'mastermind', 'classic', 1, 1 + n % 10, 'some guesses', n % 977, 0,
                strftime('%Y-%m-%dT%H:%M:%SZ', '{NOW:%Y-%m-%d %H:%M}', -n || ' minutes') FROM counter""",
        )
    return folder


def overwrite(folder, page, filling=bytes(PAGE)):
    with (folder / "pegbox.db").open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(filling)


def zero_root(folder, name):
    [(page,)] = rows(folder, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite(folder, page)


@contextmanager
def no_room(size=0):
    """No file may be written beyond `size`, as on a full disk."""
    windows_lacks("a limit on the size of files, which stands in for a full disk")
    import resource

    limit, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limit[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        signal.signal(signal.SIGXFSZ, handler)
