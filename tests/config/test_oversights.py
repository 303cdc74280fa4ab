"""Nothing that an owner has done is passed over in silence."""

import shutil
from pathlib import Path

import pytest

from pegbox.cli import main
from pegbox.config import folders
from tests.support.command import pegbox

BOARD = "####\n####\n####"
ENTRY = 'msgid "{}"\nmsgstr "{}"\n'


@pytest.fixture
def warnings(tmp_path, monkeypatch, capsys):
    """Of `pegbox config`, with these files in the default folder."""

    def warnings(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        assert main(["config"]) == 0
        return capsys.readouterr().err.splitlines()

    monkeypatch.setattr(folders, "config_file", lambda chosen: tmp_path / "config.toml")
    return warnings


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("config.toml.txt", "read from config.toml"),
        ("config.txt", "read from config.toml"),
        ("pegbox_towers.py", "`plugins`"),
        ("fr.po", "`locale`"),
        ("locales/fr.po", "`locale`"),
        ("logo.png", "[look] logo"),
        ("Ours.TTF", "[look] font"),
        ("plugins/towers/towers/pegbox_towers.py", "Move its .py file up"),
        ("plugins/towers.zip", "Unpack"),
        ("plugins/towers.py.txt", "End its name in .py"),
        ("boards/eptaxia/Level.xsb", "Name.txt"),
        ("boards/Level", "Name.txt"),
        ("boards/eptaxia/more/Level.txt", "Name.txt"),
        ("locale/fr.mo", "locale/fr.po"),
        ("locale/fr/LC_MESSAGES/pegbox.po", "locale/fr.po"),
    ],
)
def test_a_file_that_is_not_used(warnings, tmp_path, name, remedy):
    [warning] = warnings({name: ""})
    named, _, advice = warning.removeprefix("pegbox: ").partition(" is not used. ")
    assert named != str(tmp_path) and (tmp_path / name).is_relative_to(named) and remedy in advice


@pytest.mark.parametrize(
    ("config", "files", "words"),
    [
        (
            "[boards]\neptaxia = ['5x5']",
            {"boards/eptaxia/Hall.txt": BOARD},
            ["Hall.txt", '"hall"', "[boards]"],
        ),
        ("[kiosk]\nopen = '9:00-5:00'", {}, ["20 hours", "write 17:00"]),
        ("[kiosk]\nopen = ['Mon 9:00-17:00', 'Sun 12:00-4:30']", {}, ["write 16:30"]),
        ("[kiosk]\nblocked = ['BUM', 'DAMN']", {}, ["'DAMN'", "three letters"]),
        ("[kiosk]\nblocked = ['A55']", {}, ["'A55'", "A to Z"]),
        ("[look]\ntitle = 'Ґ パズル ⭐'", {}, ["title", "'パズル⭐'", "[look] font"]),
        ("", {"boards/eptaxia/星.txt": BOARD}, ["board '星'", "[look] font"]),
        ("", {"locale/it.po": ENTRY.format("Hint", "Aiuto ⭐")}, ["it.po", "'⭐'", "[look] font"]),
        ("", {"locale/en.po": ENTRY.format("Chose board", "Pick")}, ["en.po", "mean 'Choose board'?"]),
        ("", {"locale/en.po": 'msgctxt "x"\n' + ENTRY.format("Hint", "Tip")}, ["'Hint' has a msgctxt"]),
        ("[kiosk]\nenabled = true", {"locale/it.po": ""}, ["it.po", "[display] languages"]),
    ],
)
def test_a_setting_or_text_that_misses_its_aim(warnings, config, files, words):
    [warning] = warnings({"config.toml": config, **files})
    assert [word for word in words if word not in warning] == []


def test_a_good_folder_and_its_litter_get_no_warning(warnings):
    litter = (".DS_Store", "._Hall.txt", "Thumbs.db", "desktop.ini", "Hall.txt~", "__MACOSX/._a.py")
    places = ("", "boards/", "boards/eptaxia/", "plugins/", "locale/")
    files = {place + name: "" for place in places for name in litter} | {
        "config.toml": "[look]\ntitle = 'Ours'\n[boards]\neptaxia = ['hall']\n"
        "[kiosk]\nopen = ['18:00-02:00', '09:00-00:00']\nblocked = ['ab']",
        "boards/eptaxia/Hall.txt": BOARD,
        "locale/fr.po": ENTRY.format("Ours", "Le nôtre") + ENTRY.format("Hall", "Salle"),
        "locale/fr.mo": "",  # Poedit saves one beside each catalogue
        "plugins/sounds/win.wav": "",
        "plugins/__pycache__/a.pyc": "",
    }
    assert warnings(files) == []


def test_the_sample_exhibit_gets_no_warning(warnings, tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "deploy/exhibit", tmp_path, dirs_exist_ok=True)
    assert warnings({}) == []


def test_the_doctor_warns_too(tmp_path):
    (tmp_path / "config.toml").write_text("[kiosk]\nblocked = ['DAMN']")
    done = pegbox("doctor", "--config", tmp_path / "config.toml")
    assert "'DAMN' blocks nothing" in done.stderr and "warnings above too: 1" in done.stdout
