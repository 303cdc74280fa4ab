"""What was written against a release keeps working. Each release made its own record, which never changes."""

import json
from pathlib import Path

import pytest

from tests.support import release

RECORDS = {
    path.stem: json.loads(path.read_text())
    for path in sorted(Path(__file__).with_name("data").glob("release-*.json"))
}


def recorded(part):
    """Each name in this part of every record, with the values that it had."""
    names = dict.fromkeys(name for record in RECORDS.values() for name in record[part])
    return [
        pytest.param(
            name, [record[part][name] for record in RECORDS.values() if name in record[part]], id=name
        )
        for name in names
    ]


@pytest.mark.parametrize(("name", "released"), recorded("signatures"))
def test_a_signature_only_gains_optional_keywords(name, released):
    now = release.signatures()[name]
    for then in released:
        assert [parameter for parameter in now if parameter in then] == then
        assert all(new.startswith("KEYWORD_ONLY") and "=" in new for new in set(now) - set(then))


@pytest.mark.parametrize(("command", "released"), recorded("flags"))
def test_a_command_keeps_its_flags(command, released):
    assert set(release.flags(command)) >= set().union(*released)


@pytest.mark.parametrize("name", RECORDS)
def test_config_keys_keep_their_defaults(name):
    then, now = RECORDS[name]["config"], release.config()
    assert {table: {key: now[table][key] for key in keys} for table, keys in then.items()} == then


@pytest.mark.parametrize(("board", "released"), recorded("deals"))
def test_a_seed_deals_what_it_dealt(board, released):
    assert [release.deals(*board.split())] * len(released) == released
