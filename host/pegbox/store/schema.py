"""The database's format. A released step never changes: add another to the end."""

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
)
