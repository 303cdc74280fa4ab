"""One bad page costs the rows that cannot be read without it, and no others."""

import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from pegbox.core.records import Usage
from pegbox.store.reader import examine
from tests.support.effort import sample
from tests.support.stored import (
    NOW,
    PAGE,
    everything,
    finish,
    format_1,
    game,
    keep,
    latest,
    on_disk,
    opened,
    overwrite,
    rows,
    told,
    zero_root,
)

TABLES = ("saves", "archive", "scores", "ticks", "choices", "daily_tries", "usage", "drawings")


def fill(folder):
    """Every table has rows, `scores` has several leaves, and one save spills over several pages."""
    with opened(format_1(folder, 150)) as store:
        store.remember("volume", "3")
        for day in ("2026-03-03", "2026-03-04"):
            finish(store, game(day=day), usage=Usage(1, 1, 1, 1))
        for saved in (game("long", notes="n" * 3 * PAGE), game(day="2026-03-05")):
            store.commit(saved, NOW)
        store.archive(keep(store, game("gone")).key, "changed")
        store.follow_drawing("eptaxia", "fish", "###")


def readable(folder, row_ids):
    """Asks SQLite for each row by itself, which the rescue does not."""
    found = {table: set() for table in TABLES}
    with closing(sqlite3.connect(f"{(folder / 'pegbox.db').as_uri()}?immutable=1", uri=True)) as db:
        for table in TABLES:
            for row_id in row_ids[table]:
                with suppress(sqlite3.Error, UnicodeDecodeError):
                    found[table].update(db.execute(f"SELECT * FROM {table} WHERE rowid = ?", row_id))
    return found


def use(store):
    """Reads all that screens do, and adds a score. Returns what the player could see."""
    store.archive_incompatible_saves({}, archive_missing=False)
    seen = [store.begun(), store.recall("volume"), store.ticks("eptaxia")]
    seen += [latest(store, name) for name in sorted(seen[0])] + [latest(store, "mastermind", daily=True)]
    seen += [store.usage(), store.streak("mastermind", NOW.date()), store.scores.tables()]
    for since in (None, NOW.replace(hour=0), NOW.replace(hour=9, minute=30)):
        seen.append(store.scores.page("mastermind", "classic", since))
    finish(store, game("new"))
    return seen


@pytest.mark.parametrize("noise", [False, True], ids=["zeros", "noise"])
def test_whichever_page_is_damaged_nothing_readable_is_lost_and_the_player_is_told(tmp_path, noise):
    good, rng = tmp_path / "good", Random(0)
    fill(good)
    row_ids = {table: rows(good, f"SELECT rowid FROM {table}") for table in TABLES}
    whole, rescues = readable(good, row_ids), 0
    with opened(shutil.copytree(good, tmp_path / "control")) as store:
        usual = use(store)
    pages = sample(range(1, (good / "pegbox.db").stat().st_size // PAGE + 1), 12)
    for page in pages:
        folder = shutil.copytree(good, tmp_path / str(page))
        overwrite(folder, page, rng.randbytes(PAGE) if noise else bytes(PAGE))
        left, damaged = readable(folder, row_ids), on_disk(folder)
        verdict = examine(folder)
        assert on_disk(folder) == damaged
        with opened(folder) as store:
            seen, notices = use(store), " ".join(told(store))
        assert "Not saving" not in notices and (seen == usual or notices), page
        if "kept as pegbox-damaged-1.db" in notices:
            rescues += 1
            assert "is damaged" in verdict and examine(folder) == "", page
            assert sorted(path.name for path in folder.glob("*.db")) == ["pegbox-damaged-1.db", "pegbox.db"]
            now = everything(folder)
        else:  # the page was never needed, or held only the tail of a save
            now = readable(folder, row_ids)
        assert all(left[table] & whole[table] <= now[table] for table in TABLES), page
    assert rescues > len(pages) / 2


def test_a_damaged_index_costs_nothing(tmp_path):
    fill(tmp_path)
    rows(tmp_path, "DELETE FROM scores WHERE id = 154")
    before = everything(tmp_path)
    zero_root(tmp_path, "ranking")
    with opened(tmp_path) as store:
        assert told(store) == [] and len(store.scores.page("mastermind", "classic", None).top) == 10
        assert "kept as pegbox-damaged-1.db" in told(store)[0]
    assert everything(tmp_path) == before


def test_the_rows_beyond_a_lost_branch_are_found(tmp_path):
    format_1(tmp_path, 30_000)
    [(root,)] = rows(tmp_path, "SELECT rootpage FROM sqlite_master WHERE name = 'scores'")
    page = (tmp_path / "pegbox.db").read_bytes()[(root - 1) * PAGE :]
    first_cell = int.from_bytes(page[12:14])
    overwrite(tmp_path, int.from_bytes(page[first_cell : first_cell + 4]))
    left = readable(tmp_path, {**dict.fromkeys(TABLES, ()), "scores": [(n,) for n in range(30_003)]})[
        "scores"
    ]
    with opened(tmp_path):
        assert (
            1000 < len(left) < 20_000 and {row[:11] for row in rows(tmp_path, "SELECT * FROM scores")} == left
        )


def test_a_file_cut_short_keeps_its_first_pages(tmp_path):
    format_1(tmp_path, 1000)
    (tmp_path / "pegbox.db").write_bytes((tmp_path / "pegbox.db").read_bytes()[: -10 * PAGE])
    with opened(tmp_path) as store:
        assert len(store.begun()) == 3 and 500 < sum(table.played for table in store.scores.tables()) < 1002


def test_a_game_whose_save_was_on_the_bad_page_goes_on_unaided(tmp_path):
    with opened(tmp_path) as store:
        saved = keep(store, game())
        rows(tmp_path, "DROP TABLE saves")
        finish(store, saved)
        assert not store.scores.place(saved.key, None)[1].assisted and "damaged" in told(store)[0]


def test_a_header_that_forbids_writing_is_damage_too(tmp_path):
    fill(tmp_path)
    header = (tmp_path / "pegbox.db").read_bytes()[:18]
    overwrite(tmp_path, 1, header + b"\x42")
    with opened(tmp_path) as store:
        finish(store)
        assert "kept as pegbox-damaged-1.db" in told(store)[0]
    assert rows(tmp_path, "SELECT count(*) FROM scores") == [(155,)]
