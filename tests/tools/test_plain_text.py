"""Text from plugins and files cannot break a line or drive the terminal, in any command."""

import json
import tomllib

import polib
import pytest

from tests.support.command import pegbox, pegbox_json
from tests.support.counter import write_plugin
from tests.support.process import Pegbox
from tests.support.systems import WINDOWS

CONTROLS = "\x1b\x07\x7f\x85\x9b\u2028\u202e\u2066"
NASTY = f"x{CONTROLS}\r\nFORGED"
NASTY_NAME = "".join(letter for letter in NASTY if letter >= " ") if WINDOWS else NASTY  # the worst it allows
ORDINARY = "می\u200cشود\u200f 👩\u200d🔬 Ελλάδα\xa0!\u202f日本\u3000語"
TALKER = """
Counter.title = TEXT
Counter.status = lambda self, state: Status(TEXT)
Counter.hint = lambda self, state: (yield Hint(TEXT, move="up"))
def refuse(self, state, move):
    if move == "up":
        return good_apply(self, state, move)
    raise Illegal(TEXT) if move == "no" else ValueError(TEXT)
Counter.apply = refuse
"""


def assert_plain(output):
    assert not set(output) & set(CONTROLS), output
    assert "\nFORGED" not in output and "FORGED" in output, output


@pytest.fixture
def folder(private_home):
    folder = private_home / "config" / "pegbox"
    write_plugin(folder / "plugins", f"TEXT = {NASTY!r}{TALKER}")
    write_plugin(folder / "plugins", f"raise ValueError({NASTY!r})", name=NASTY_NAME)
    return folder


@pytest.mark.parametrize(
    "words",
    [
        "list",
        "list --json",
        "doctor",
        "texts fr",
        "texts fr --game counter",
        "check counter",
        "replay counter --seed 1 --hint",
        "replay counter --seed 1 --hint --json",
        "replay counter --seed 1 no",
        "replay counter --seed 1 fault",
        "replay unknown --seed 1",
    ],
)
def test_from_a_plugin(folder, words):
    done = pegbox(*words.split())
    assert_plain(done.stdout + done.stderr)


@pytest.mark.parametrize("command", ["config", "doctor", "play"])
def test_from_a_wrong_config_and_its_name(tmp_path, command):
    (config := tmp_path / f"{NASTY_NAME}.toml").write_text(f"[sound]\n{json.dumps(NASTY)} = 1")
    done = pegbox(command, "--config", config)
    assert_plain(done.stdout + done.stderr)


def test_in_the_log_and_its_tracebacks(folder, tmp_path):
    with Pegbox(tmp_path) as box:
        assert box.terminate() == 0
    assert_plain(box.log)
    assert "\n  Traceback" in box.log


def test_json_and_toml_mean_the_same(folder):
    assert NASTY_NAME in [game["id"] for game in pegbox_json("list")]
    (folder / "config.toml").write_text('[kiosk]\ngames = ["x\\u202e\\u009bFORGED"]')
    done = pegbox("config")
    assert not set(done.stdout + done.stderr) & set(CONTROLS)
    assert tomllib.loads(done.stdout)["kiosk"]["games"] == ["x\u202e\x9bforged"]


def test_a_catalogue_is_printed_plain_and_written_whole(folder, tmp_path):
    (folder / "locale").mkdir()
    catalogue = f'msgid "Undo"\nmsgstr "a\x1b\u202e\\n{ORDINARY}"\n'
    (folder / "locale" / "fr.po").write_text(catalogue, encoding="utf-8")
    assert polib.pofile(pegbox("texts", "fr").stdout).find("Undo").msgstr == f"a \n{ORDINARY}"
    pegbox("texts", "fr", "--output", tmp_path / "fr.po")
    assert polib.pofile(tmp_path / "fr.po").find("Undo").msgstr == f"a\x1b\u202e\n{ORDINARY}"


@pytest.mark.parametrize(
    "words", ["list", "replay counter --seed 1", "replay counter --seed 1 no", "replay counter --seed 1 x"]
)
def test_ordinary_text_stays_as_it_is(tmp_path, words):
    done = pegbox(*words.split(), "--plugin", write_plugin(tmp_path, f"TEXT = {ORDINARY!r}{TALKER}"))
    assert ORDINARY in done.stdout + done.stderr
