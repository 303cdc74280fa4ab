"""The database's format. A released step never changes: add another to the end."""

# SQLite lets any column hold any value. A row with one of the wrong kind is left out, and not trusted.
READABLE_SCORE = """typeof(game) = 'text' AND typeof(board) = 'text' AND won IN (0, 1)
    AND typeof(score) = 'integer' AND typeof(result) = 'text' AND seconds BETWEEN 0 AND 1e15
    AND assisted IN (0, 1) AND typeof(initials) = 'text' AND typeof(date) = 'text' AND length(date) > 13
    AND typeof(puzzle) IN ('text', 'null') AND typeof(moves) IN ('integer', 'null')
    AND typeof(hints) IN ('integer', 'null') AND typeof(number) IN ('integer', 'null')"""
_READABLE_USAGE = """typeof(date) = 'text' AND typeof(game) = 'text' AND typeof(visits) = 'integer'
    AND typeof(first_visits) = 'integer' AND typeof(started) = 'integer' AND typeof(won) = 'integer'
    AND typeof(hints) = 'integer' AND seconds BETWEEN 0 AND 1e15"""

# A span is the start of a score's date: "" is all time, "2026-12-25" a day and "2026-12-25T09" an hour.
_SPANS = "(SELECT 0 AS letters UNION ALL SELECT 10 UNION ALL SELECT 13)"
_TALLY = f"""INSERT INTO tallies
    SELECT new.game, new.board, substr(new.date, 1, letters), new.won, new.score, new.result, new.id, 1
    FROM {_SPANS} WHERE new.readable
    ON CONFLICT (game, board, span, won, score) DO UPDATE
    SET games = games + 1, result = excluded.result, example = max(coalesce(example, 0), new.id);"""
_OLD_TALLIES = """old.readable AND game = old.game AND board = old.board AND won = old.won
    AND score = old.score AND span IN ('', substr(old.date, 1, 10), substr(old.date, 1, 13))"""
_UNTALLY = f"""UPDATE tallies SET games = games - 1 WHERE {_OLD_TALLIES};
    DELETE FROM tallies WHERE {_OLD_TALLIES} AND games = 0;
    UPDATE tallies SET example = (SELECT id FROM scores WHERE game = old.game AND board = old.board
        AND assisted IN (0, 1) AND score = old.score AND won = old.won AND readable)
    WHERE {_OLD_TALLIES} AND example = old.id;"""

# All that is worked out from the scores, so that a period can be read without reading its games.
_PERIODS = (
    "CREATE INDEX by_date ON scores (game, board, date)",
    """CREATE INDEX best_of_day
        ON scores (game, board, substr(date, 1, 10), assisted, score DESC, seconds)
        WHERE readable AND (won OR score > 0)""",
    """CREATE INDEX best_of_hour
        ON scores (game, board, substr(date, 1, 13), assisted, score DESC, seconds)
        WHERE readable AND (won OR score > 0)""",
    """CREATE TABLE tallies (
        game TEXT, board TEXT, span TEXT, won INTEGER, score INTEGER, result TEXT, example INTEGER,
        games INTEGER, PRIMARY KEY (game, board, span, won, score)) WITHOUT ROWID""",
    """INSERT INTO tallies SELECT game, board, substr(date, 1, 13), won, score, result, max(id), count(*)
        FROM scores NOT INDEXED WHERE readable GROUP BY 1, 2, 3, 4, 5""",
    """INSERT INTO tallies SELECT game, board, substr(span, 1, letters), won, score, result, max(example),
        sum(games) FROM tallies, (SELECT 0 AS letters UNION ALL SELECT 10) GROUP BY 1, 2, 3, 4, 5""",
    f"CREATE TRIGGER tally_added AFTER INSERT ON scores BEGIN {_TALLY} END",
    f"CREATE TRIGGER tally_changed AFTER UPDATE ON scores BEGIN {_UNTALLY} {_TALLY} END",
    f"CREATE TRIGGER tally_removed AFTER DELETE ON scores BEGIN {_UNTALLY} END",
)
_WINS_FIRST = (
    *(f"DROP INDEX {index}" for index in ("ranking", "best_of_day", "best_of_hour")),
    "CREATE INDEX ranking ON scores (game, board, assisted, won DESC, score DESC, seconds)",
    *(
        f"""CREATE INDEX {index}
        ON scores (game, board, substr(date, 1, {letters}), assisted, won DESC, score DESC, seconds)
        WHERE readable AND (won OR score > 0)"""
        for index, letters in (("best_of_day", 10), ("best_of_hour", 13))
    ),
)
_SAVE = "game, key, version, board, begun, play"
_MARK_DAILIES = """UPDATE saves SET kind = 'daily' WHERE play LIKE '%"day": "____-__-__"%'"""
# The statements that work something out from other rows. A rescue runs them last.
DERIVING = (*_PERIODS, *_WINS_FIRST, _MARK_DAILIES)

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE saves (
            game TEXT PRIMARY KEY, key TEXT NOT NULL, version INTEGER NOT NULL, board TEXT NOT NULL,
            begun INTEGER NOT NULL, play TEXT NOT NULL)""",
        """CREATE TABLE archive (
            game TEXT NOT NULL, key TEXT PRIMARY KEY, version INTEGER NOT NULL, board TEXT NOT NULL,
            begun INTEGER NOT NULL, play TEXT NOT NULL, reason TEXT NOT NULL)""",
        """CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
            board TEXT NOT NULL, won INTEGER NOT NULL, score INTEGER NOT NULL, result TEXT NOT NULL,
            seconds REAL NOT NULL, assisted INTEGER NOT NULL, initials TEXT NOT NULL DEFAULT '',
            date TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')))""",
        "CREATE INDEX ranking ON scores (game, board, assisted, score DESC, seconds)",
        # Kept by triggers, so that no screen has to count the scores.
        """CREATE TABLE totals (
            game TEXT NOT NULL, board TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL,
            PRIMARY KEY (game, board))""",
        """CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
            INSERT INTO totals VALUES (new.game, new.board, 1, new.won)
            ON CONFLICT (game, board) DO UPDATE SET played = played + 1, won = won + new.won;
        END""",
        """CREATE TRIGGER score_improved AFTER UPDATE OF won ON scores BEGIN
            UPDATE totals SET won = won + new.won - old.won WHERE game = new.game AND board = new.board;
        END""",
        """CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
            UPDATE totals SET played = played - 1, won = won - old.won
            WHERE game = old.game AND board = old.board;
            DELETE FROM totals WHERE game = old.game AND board = old.board AND played = 0;
        END""",
        "CREATE TABLE ticks (game TEXT NOT NULL, board TEXT NOT NULL, PRIMARY KEY (game, board))",
        "CREATE TABLE choices (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE scores ADD COLUMN puzzle TEXT",
        "ALTER TABLE scores ADD COLUMN moves INTEGER",
        "ALTER TABLE scores ADD COLUMN hints INTEGER",
        "ALTER TABLE scores ADD COLUMN number INTEGER",
        "ALTER TABLE scores ADD COLUMN version INTEGER",
        "ALTER TABLE scores ADD COLUMN play TEXT",
        f"ALTER TABLE scores ADD COLUMN readable INTEGER AS ({READABLE_SCORE})",
        """CREATE TABLE daily_saves (
            game TEXT PRIMARY KEY, key TEXT NOT NULL, version INTEGER NOT NULL, board TEXT NOT NULL,
            begun INTEGER NOT NULL, play TEXT NOT NULL)""",
        """CREATE TABLE daily_tries (
            game TEXT NOT NULL, day TEXT NOT NULL, key TEXT NOT NULL, won INTEGER,
            utc_offset INTEGER NOT NULL, PRIMARY KEY (game, day))""",
        "CREATE TABLE untouched (game TEXT PRIMARY KEY, key TEXT NOT NULL)",
        f"""CREATE TABLE usage (
            date TEXT NOT NULL, game TEXT NOT NULL, first_visits INTEGER NOT NULL, visits INTEGER NOT NULL,
            started INTEGER NOT NULL, won INTEGER NOT NULL, hints INTEGER NOT NULL, seconds REAL NOT NULL,
            readable INTEGER AS ({_READABLE_USAGE}), PRIMARY KEY (date, game))""",
        *_PERIODS,
    ),
    (
        # A game may have many saves. The latest has the highest rowid.
        "ALTER TABLE saves RENAME TO earlier_saves",
        """CREATE TABLE saves (
            game TEXT NOT NULL, key TEXT PRIMARY KEY, version INTEGER NOT NULL, board TEXT NOT NULL,
            begun INTEGER NOT NULL, play TEXT NOT NULL, kind TEXT NOT NULL DEFAULT 'desktop')""",
        "ALTER TABLE archive ADD COLUMN kind TEXT NOT NULL DEFAULT 'desktop'",
        # A day's first try that another day's had displaced can still be won, if its date comes back.
        f"""INSERT OR IGNORE INTO saves ({_SAVE}) SELECT {_SAVE} FROM archive
            WHERE reason = 'another took its place' AND key IN (SELECT key FROM daily_tries WHERE won IS NULL)
            UNION ALL SELECT * FROM earlier_saves UNION ALL SELECT * FROM daily_saves""",
        # The last day's puzzle that is over opens on its result. Only its score still had its moves.
        """INSERT OR IGNORE INTO saves (game, key, version, board, begun, play)
            SELECT game, key, version, board, 1, play FROM scores WHERE play IS NOT NULL AND key IN (
                SELECT key FROM (SELECT *, max(day) FROM daily_tries GROUP BY game) WHERE won IS NOT NULL)
            AND game NOT IN (SELECT game FROM daily_saves WHERE begun)""",
        "DELETE FROM archive WHERE key IN (SELECT key FROM saves)",
        *(f"DROP TABLE {table}" for table in ("earlier_saves", "daily_saves", "untouched")),
        "CREATE TABLE drawings (game TEXT, board TEXT, fingerprint TEXT, PRIMARY KEY (game, board))",
        """CREATE TRIGGER score_moved AFTER UPDATE OF board ON scores BEGIN
            INSERT INTO totals VALUES (new.game, new.board, 1, new.won)
            ON CONFLICT (game, board) DO UPDATE SET played = played + 1, won = won + new.won;
            UPDATE totals SET played = played - 1, won = won - old.won
            WHERE game = old.game AND board = old.board;
            DELETE FROM totals WHERE game = old.game AND board = old.board AND played = 0;
        END""",
        *_WINS_FIRST,
        _MARK_DAILIES,
    ),
)
