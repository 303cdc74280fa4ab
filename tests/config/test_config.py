import subprocess
import sys
import time
import tomllib
from random import Random

import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pegbox.config import reader as config
from pegbox.config.settings import (
    BUTTONS,
    DisplaySettings,
    KioskSettings,
    LookSettings,
    PanelSettings,
    Settings,
    SoundSettings,
    TouchSettings,
    read_size,
)
from pegbox.config.toml import Entry, entries
from pegbox.errors import UserError
from pegbox.tools.doctor import as_toml
from tests.support.systems import make_fifo, make_link

CLEAN = """\
# Café kiosk
[display]
size = "1024x600"
fullscreen = true
rotate = 90  # the cable is on the left
languages = ["fr", "pt_BR"]

[look]
theme = "light"
title = "Musée à Noël"
accent = "#E07A1F"

[touch]
flip_y = true

[sound]
volume = 40

[panel]
port = "/dev/serial/by-id/usb-Arduino_Uno"
baud = 57600

[kiosk]
idle_seconds = 120
initials = false
games = ["eptaxia", "mastermind"]
open = "09:00-17:00"
scores = "week"
blocked = ["ABC", "XY"]
pin = "2468"

[boards]
sokoban = ["7", "our logo", "custom"]

[keys]
w = "UP"
"left ctrl" = "OK"
"[1]" = 1

[gamepad]
0 = "HINT"
"""
MEANT = Settings(
    display=DisplaySettings((1024, 600), fullscreen=True, rotate=90, languages=("fr", "pt_BR")),
    look=LookSettings("light", "Musée à Noël", accent="#E07A1F"),
    touch=TouchSettings(flip_y=True),
    sound=SoundSettings(volume=40),
    panel=PanelSettings("/dev/serial/by-id/usb-Arduino_Uno", 57600),
    kiosk=KioskSettings(
        idle_seconds=120,
        initials=False,
        games=("eptaxia", "mastermind"),
        open="09:00-17:00",
        scores="week",
        blocked=("ABC", "XY"),
        pin="2468",
    ),
    boards={"sokoban": ("7", "our logo", "custom")},
    keys={"w": "UP", "left ctrl": "OK", "[1]": "1"},
    gamepad={0: "HINT"},
)
many_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


@pytest.fixture
def load(path):
    def load(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return config.load(path, required=True)

    return load


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_the_same(load, encoding, line_end):
    assert load(CLEAN.replace("\n", line_end).encode(encoding)) == (MEANT, [])


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[display]", "  [ Display ]  # the screen"),
        ("rotate = 90", 'ROTATE="90"'),
        ("rotate = 90", "rotate\u00a0=\t090"),
        ("rotate = 90", "rotate = 90.0"),
        ('"1024x600"', "1024X600"),
        ('"1024x600"', "'1024 \u00d7 600'"),
        ('"1024x600"', "\u201c1024x600\u201d"),
        ("true", "True"),
        ("true", "yes"),
        ("true", '"ON"'),
        ("false", "No"),
        ("false", "0"),
        ("57600", "57,600"),
        ("57600", '"57\u202f600"'),
        ('"light"', '"light\u200b"'),
        ("[look]", "\ufeff[\u201clook\u201d]\u00a0"),
        ("[look]", '["l\\u006fok"]'),
        ('["fr", "pt_BR"]', '["fr\u201d,\n"pt_BR\u201d]'),
        ("idle_seconds", "Idle-Seconds"),
        ('"/dev/serial/by-id/usb-Arduino_Uno"', "/dev/serial/by-id/usb-Arduino_Uno  # the Uno"),
        ('["eptaxia", "mastermind"]', '[\n  "Eptaxia",  # a = b\n\n  # "x",\n  "mastermind",\n]'),
        ('["eptaxia", "mastermind"]', "eptaxia, mastermind"),
        ('["fr", "pt_BR"]', "FR, pt-br"),
        ('"light"', "Light"),
        ("Musée", "Muse\u0301e"),
        ('"Musée à Noël"', "Musée à Noël"),
        ('"#E07A1F"', "#E07A1F  # orange"),
        ('"#E07A1F"', "E07A1F"),
        ('"09:00-17:00"', "9:00 \u2013 17:00"),
        ('"09:00-17:00"', '"9.00 to 17.00"'),
        ('["ABC", "XY"]', "abc, xy"),
        ('"2468"', "2468"),
        ('sokoban = ["7", "our logo", "custom"]', 'Sokoban = [7, \u201cOur Logo\u201d, "Custom"]'),
        ('w = "UP"', "W = up"),
        ('"left ctrl"', "Left Ctrl"),
        ('"[1]" = 1', '[1] = "1"'),
        ("[sound]\nvolume = 40", "[sound]\n[sound]\nvolume = 40"),
    ],
)
def test_every_way_of_typing_reads_the_same(load, clean, typed):
    assert clean in CLEAN
    assert load(CLEAN.replace(clean, typed)) == (MEANT, [])


def test_dotted_keys_and_inline_tables_are_toml_too(load):
    loaded, problems = load("display.rotate = 90\nsound = { Volume = 40 }")
    assert (loaded.display.rotate, loaded.sound.volume, problems) == (90, 40, [])


@pytest.mark.parametrize(
    ("typed", "port"),
    [
        (r'"\\.\COM10"', r"\\.\COM10"),
        (r"'\\.\COM10'", r"\\.\COM10"),
        (r'"\\\\.\\COM10"', r"\\.\COM10"),
        (r"\\.\COM10", r"\\.\COM10"),
        (r'"C:\new\tty"', r"C:\new\tty"),
    ],
)
def test_backslashes_in_a_windows_port(load, typed, port):
    assert load(f"[panel]\nport = {typed}") == (Settings(panel=PanelSettings(port)), [])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[display]\nrotat = 90", 2, ["'rotat'", "Did you mean 'rotate'?"]),
        ("[dispaly]\nrotate = 90\nsize = '800x480'", 1, ["'dispaly'", "Did you mean 'display'?"]),
        ("rotate = 90", 1, ["'rotate'", "under [display]"]),
        ("kiosk = true", 1, ["[kiosk]"]),
        ("[kiosk]\nrotate = 90", 2, ["'rotate'", "under [display]"]),
        ("[display]\nrotate = 45", 2, ["rotate", "'45'", "0, 90, 180 or 270"]),
        ("[display]\nrotate = false", 2, ["rotate", "0, 90, 180 or 270"]),
        ("[display]\nrotate =", 2, ["rotate", "Put a value"]),
        ("[display]\nrotate: 90", 2, ["rotate", "key = value"]),
        ("[display]\nrotate = 0\nRotate = 0", 3, ["rotate", "twice"]),
        ("[display]\nsize = '10x10'", 2, ["size", "320 to 8192"]),
        ('[display]\nsize = "800x480', 2, ["size", "quotes"]),
        ("[display]\nfullscreen = maybe", 2, ["fullscreen", "true or false"]),
        ("[display", 1, ["heading"]),
        ("[kiosk]\nidle_seconds = 4", 2, ["idle_seconds", "5 to"]),
        ("[kiosk]\nidle_seconds = inf", 2, ["idle_seconds", "whole number"]),
        ("[kiosk]\ndim_seconds = 1.000", 2, ["dim_seconds", "whole number"]),
        ("[kiosk]\ngames = [1]", 2, ["games", "pegbox list"]),
        ('[kiosk]\ngames = [\n"eptaxia",', 2, ["games", "brackets"]),
        ("[kiosk]\nopen = '9-5'", 2, ["open", "24-hour"]),
        ("[kiosk]\nopen = '09:00-24:30'", 2, ["open", "24-hour"]),
        ("[kiosk]\nopen = '09:60-17:00'", 2, ["open", "'09:60-17:00'"]),
        ("[kiosk]\nopen = '9:00-09:00'", 2, ["open", "same time"]),
        ("[kiosk]\nopen = ['Mo-Fr 9:00-17:00']", 2, ["open", "'mo' is not a day"]),
        ("[kiosk]\nopen = ['Mon-Wed-Fri 9:00-17:00']", 2, ["open", "'wed-fri' is not a day"]),
        ("[kiosk]\nopen = ['Monday closed']", 2, ["open", "Tue-Fri 10:00-17:00"]),
        ("[kiosk]\nscores = 'month'", 2, ["scores", "all, day, week"]),
        ("[kiosk]\nblocked = true", 2, ["blocked", "list of initials"]),
        ("[display]\nlanguages = ['French']", 2, ["languages", "'french'", '"fr"']),
        ("[look]\ntheme = 'blue'", 2, ["theme", "dark, light, contrast"]),
        ("[look]\naccent = 'red'", 2, ["accent", "'red'", "#RRGGBB"]),
        ("[look]\naccent = '#12345'", 2, ["accent", "#RRGGBB"]),
        (f"[look]\ntitle = '{'x' * 61}'", 2, ["title", "60 characters"]),
        ("[look]\nlogo = ['a.png']", 2, ["logo", "one line of text"]),
        ("[boards]\neptaxia = true", 2, ["[boards] eptaxia", "list of boards"]),
        ("[panel]\nport = 3", 2, ["port", "pegbox panel list"]),
        ("[panel]\nbaud = 1200", 2, ["baud", "2400 to"]),
        ("[keys]\n'left control' = 'OK'", 2, ["Did you mean 'left ctrl'?"]),
        ("[keys]\nw = 'JUMP'", 2, ["[keys] w", "'JUMP'", "MENU"]),
        ("[gamepad]\nstart = 'OK'", 2, ["'start'", "number"]),
    ],
)
def test_a_problem_names_file_line_cause_and_remedy(load, path, text, line, words):
    loaded, [problem] = load(text)
    assert loaded == Settings()
    assert problem.startswith(f"{path}, line {line}: ")
    assert [word for word in words if word not in problem] == []


@pytest.mark.parametrize("typo", ["volum = 40", "volume = 400", 'volume = "40', "volume 40", "volume = ["])
def test_one_typo_loses_only_its_own_key(load, typo):
    loaded, problems = load(CLEAN.replace("volume = 40", typo))
    assert loaded == MEANT._replace(sound=SoundSettings())
    assert len(problems) == 1


@pytest.mark.parametrize(("clean", "typo"), [("[display]", "[display"), ("= 40", "= 40\nquieter, please")])
def test_a_broken_heading_or_a_stray_line_loses_nothing(load, clean, typo):
    loaded, problems = load(CLEAN.replace(clean, typo))
    assert (loaded, len(problems)) == (MEANT, 1)


@pytest.mark.parametrize(
    "text",
    [
        *('[kiosk]\npin = "24689"', "[kiosk]\npin = 246", "[kiosk]\npin = [2468]", '[kiosk]\npin = "2468'),
        *("[kiosk]\npin: 2468", "[kiosk]\npin =\n2468", '[kiosk]\npni = "2468', "[sound]\nPIN 2468"),
        *("pin = 2468", 'kiosk = { pin = "2468"', "[kiosk]\npin = " + "2468" * 1000),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_a_bad_pin_is_refused_and_never_repeated(load, path, text):
    loaded, problems = load(text)
    assert loaded == Settings()
    assert problems
    assert "246" not in str(problems).replace(str(path), "")


@pytest.mark.parametrize("hours", ["22:00-02:30", "00:00-24:00", ""])
def test_hours_may_cross_midnight_or_fill_the_day(load, hours):
    assert load(f"[kiosk]\nopen = '{hours}'") == (Settings(kiosk=KioskSettings(open=hours)), [])


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("'Ana\u2019s puzzles'", "Ana\u2019s puzzles"),
        ("'The “Knight” room'", "The “Knight” room"),
        ('"The “Big” \\"Room\\""', 'The “Big” "Room"'),
        ('"The “Big” Room"\u00a0', "The “Big” Room"),
        ('"Jouez\u00a0!"', "Jouez\u00a0!"),
        ('"Jouez\\u00a0!"', "Jouez\u00a0!"),
        ('"""\n# 1 = [a] \\\n   [sound]\n"""', "# 1 = [a] [sound]"),
    ],
)
def test_a_title_is_what_toml_says(load, typed, title):
    assert load(f"[look]\ntitle = {typed}") == (Settings(look=LookSettings(title=title)), [])


PIECES = [
    *"a #=[]{},.'\"\n\t“”\u2019\u00a0\u200b\ufeffパ",
    "\\\\",
    '\\"',
    "\\u00a0",
    "\\\n",
    "[look]",
    "\nb = 1",
]


def random_value(rng, depth=0):
    if depth < 1 and rng.random() < 0.3:
        gaps = ["", " ", "\n", "\n\n  ", " # it's \"a = [b]\n"]
        items = (f"{rng.choice(gaps)}{random_value(rng, 1)}," for _ in range(rng.randrange(4)))
        return f"[{''.join(items)}{rng.choice(gaps)}]"
    quote = rng.choice(['"', "'", '"""', "'" * 3])
    return quote + "".join(rng.choices(PIECES, k=rng.randrange(6))) + quote


def test_valid_toml_means_what_toml_says():
    rng, valid = Random(20), 0
    for _ in range(3000):
        comment = rng.choice(["", " # “a” = 'b", '#"""', "\n# ["])
        text = f"t.a = {random_value(rng)}{comment}\n'u' = {{ a = {random_value(rng)} }}\n"
        text += f'[ "v" ]{comment}\n"#=“" = {random_value(rng)}{comment}'
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        valid += 1
        found = list(entries(text))
        assert all(isinstance(entry, Entry) for entry in found), text
        meant = {(table, key): value for table, keys in tables.items() for key, value in keys.items()}
        assert {entry.names: entry.value for entry in found} == {("v",): None, **meant}, text
    assert valid > 1000


def test_a_missing_file_matters_only_when_it_was_asked_for(path):
    assert config.load(path, required=False) == (Settings(), [])
    assert "does not exist" in config.load(path, required=True)[1][0]
    path.with_name("config.toml.txt").touch()
    assert "Take the .txt off" in config.load(path, required=True)[1][0]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.mkdir(), "is a folder"),
        (make_fifo, "not an ordinary file"),
        (lambda path: make_link(path, "/dev/zero"), "not an ordinary file"),
        (lambda path: make_link(path, path), "cannot be read"),
        (lambda path: path.write_text("#" * 1_000_001), "over 1 MB"),
        (lambda path: path.write_text("{\\rtf1\\ansi [display]}"), "plain text"),
        (lambda path: path.write_bytes(b"PK\3\4\0\0"), "plain text"),
    ],
)
def test_what_is_no_config_file_is_refused(path, make, cause):
    make(path)
    loaded, [problem] = config.load(path, required=False)
    assert loaded == Settings()
    assert str(path) in problem
    assert cause in problem


@pytest.mark.parametrize(
    "text",
    [
        "x\n" * 400_000,
        "a." * 400_000 + "a = 1",
        '"' * 900_000,
        '\\"' * 400_000,
        "\r" * 900_000 + "x",
        "[" + " " * 3000 + "x",
        "[display]\nrotate = " + "[" * 3000,
        "[display]\nrotate = 0x" + "f" * 3400,
        "[display]\nrotate = " + "9" * 900_000,
        "[display]\n" + "rotat = 1\n" * 90_000,
    ],
    ids=lambda text: repr(text[:24]),
)
def test_huge_nonsense_gets_short_answers_at_once(load, path, text):
    started = time.process_time()
    _, problems = load(text)
    assert time.process_time() - started < 3
    assert 1 <= len(problems) <= config.MOST_PROBLEMS
    assert max(map(len, problems)) < len(str(path)) + 200


@many_files
@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.binary(max_size=9) | st.text("[]{}\"'=.#\\\n a1"))
def test_no_damage_to_a_file_raises(load, start, length, junk):
    data = CLEAN.encode()
    junk = junk.encode() if isinstance(junk, str) else junk
    loaded, problems = load(data[:start] + junk + data[start + length :])
    assert all(len(problem.splitlines()) == 1 for problem in problems)
    assert load(as_toml(loaded)) == (loaded, [])


@many_files
@given(
    port=st.text().map(str.strip).filter(str.isprintable),
    keys=st.dictionaries(st.sampled_from([*config.KEY_NAMES, *"\"'\\#=.["]), st.sampled_from(BUTTONS)),
)
def test_printed_settings_are_toml_and_load_back(load, port, keys):
    chosen = MEANT._replace(panel=PanelSettings(port), keys=keys)
    text = as_toml(chosen)
    assert tomllib.loads(text)["panel"]["port"] == port
    assert load(text) == (chosen, [])


def test_a_title_is_printed_as_it_is():
    assert 'title = "パズル"' in as_toml(Settings(look=LookSettings(title="パズル")))


def test_key_names_are_pygames():
    names = {pygame.key.name(getattr(pygame, name)) for name in dir(pygame) if name.startswith("K_")}
    assert set(config.KEY_NAMES) == {name for name in names if len(name) > 1 and name == name.lower()}


@pytest.mark.parametrize("text", ["", "800", "319x480", "800x8193", "-800x480", "800x480x2", "9" * 100_000])
def test_bad_sizes_are_refused_with_the_limits(text):
    with pytest.raises(UserError, match="320 to 8192"):
        read_size(text)


def test_the_limits_are_sizes():
    assert read_size(" 320X8192 ") == (320, 8192)


def test_a_start_without_a_file_imports_no_parser(path):
    code = (
        "import sys, pathlib; from pegbox.config.reader import load;"
        "load(pathlib.Path(sys.argv[1]), required=False);"
        "print({'tomllib', 'pygame', 'difflib', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("[]", ""),
        ("['9.00 to 17.00']", "09:00-17:00"),
        ("'SATURDAY: 9:00 \u2013 12:30'", "Sat 09:00-12:30"),
        (
            "[\n'tue to Friday 10:00-17:00',\n'Sat, sun 9:00-12:30',\n]",
            ["Tue-Fri 10:00-17:00", "Sat,Sun 09:00-12:30"],
        ),
    ],
)
def test_hours_by_weekday_are_printed_plainly_and_load_back(load, typed, printed):
    read, problems = load(f"[kiosk]\nopen = {typed}")
    assert (tomllib.loads(as_toml(read))["kiosk"]["open"], problems) == (printed, [])
    assert load(as_toml(read)) == (read, [])
