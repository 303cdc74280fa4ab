"""What was written against release 1 keeps working. That release made the record, which never changes."""

import json
from pathlib import Path

import pytest

from tests.support import release

RECORD = json.loads((Path(__file__).parent / "data" / "release-1.json").read_text())


@pytest.mark.parametrize("name", RECORD["signatures"])
def test_a_signature_only_gains_optional_keywords(name):
    then, now = RECORD["signatures"][name], release.signatures()[name]
    assert [parameter for parameter in now if parameter in then] == then
    assert all(new.startswith("KEYWORD_ONLY") and "=" in new for new in set(now) - set(then))


@pytest.mark.parametrize("command", RECORD["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(release.flags(command)) >= set(RECORD["flags"][command])


def test_config_keys_keep_their_defaults():
    now = release.config()
    assert {table: {key: now[table][key] for key in keys} for table, keys in RECORD["config"].items()} == (
        RECORD["config"]
    )


@pytest.mark.parametrize("board", RECORD["deals"])
def test_a_seed_deals_what_it_dealt(board):
    assert release.deals(*board.split()) == RECORD["deals"][board]
