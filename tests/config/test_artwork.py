import os
import shutil
import struct
import zlib
from pathlib import Path

import pygame
import pytest

from pegbox.config.artwork import load_artwork
from pegbox.config.settings import LookSettings

FONT = Path(pygame.__file__).with_name(pygame.font.get_default_font())
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">{}</svg>'


def load(folder, **look):
    return load_artwork(LookSettings(**look), folder / "config.toml")


def picture(path, size=(40, 20), depth=24):
    surface = pygame.Surface(size, depth=depth)
    surface.fill("red")
    pygame.image.save(surface, path)
    return path.read_bytes()


def test_no_artwork_is_no_problem(tmp_path):
    assert load(tmp_path) == (None, "", [])


@pytest.mark.parametrize(("name", "depth"), [("a.png", 24), ("a.png", 8), ("a.jpg", 24)])
def test_a_logo_loads_from_beside_the_config(tmp_path, name, depth):
    (tmp_path / "art").mkdir()
    picture(tmp_path / "art" / name, depth=depth)
    logo, _, problems = load(tmp_path, logo=f"art\\{name}")
    assert (logo.size, logo.get_bitsize(), problems) == ((40, 20), 32, [])
    assert logo.get_at((5, 5)).r > 250


def test_a_large_logo_is_kept_small_and_a_drawing_is_made_to_measure(tmp_path):
    picture(tmp_path / "wide.png", (4096, 400))
    assert load(tmp_path, logo="wide.png")[0].size == (1024, 100)
    for width in (20, 2_000_000):
        disc = f'<circle cx="{width / 2}" cy="{width / 4}" r="{width / 4}" fill="red"/>'
        (tmp_path / "a.svg").write_text(SVG.format(width, width // 2, disc))
        logo = load(tmp_path, logo="a.svg")[0]
        assert logo.size == pytest.approx((512, 256), abs=1)
        assert (logo.get_at((256, 128)), logo.get_at((0, 0)).a) == (pygame.Color("red"), 0)


def vast_png(path):
    data = picture(path)
    header = b"IHDR" + struct.pack(">II", 60_000, 50_000) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize(
    ("key", "name", "make", "cause"),
    [
        ("logo", "a.png", lambda path: None, "does not exist"),
        ("logo", "a.png", lambda path: path.with_name("A.PNG").touch(), "Did you mean 'A.PNG'?"),
        ("logo", "a.png", lambda path: path.write_text("hello"), "not a PNG, JPEG or SVG"),
        ("logo", "a.png", lambda path: path.write_bytes(picture(path)[:50]), "damaged"),
        ("logo", "a.jpg", lambda path: path.write_bytes(picture(path)[:30]), "damaged"),
        ("logo", "a.png", vast_png, "60000x50000 pixels, and the limit is 4096"),
        ("logo", "a.jpg", lambda path: picture(path, (4097, 8)), "4097x8 pixels"),
        ("logo", "a.png", lambda path: path.write_bytes(bytes(10_000_001)), "over 10 MB"),
        ("logo", "a.png", os.mkfifo, "not an ordinary file"),
        ("logo", "a.svg", lambda path: path.write_text(SVG.format(9, 9, "<text>A</text>")), "shows nothing"),
        ("logo", "a.svg", lambda path: path.write_text("<svg"), "damaged"),
        ("logo", "a.svg", lambda path: path.write_text(SVG.format(9, 9, "<g/>" * 2000)), "over 2000 tags"),
        ("font", "a.ttf", Path.mkdir, "is a folder"),
        ("font", "a.ttf", lambda path: path.write_text("hello"), "not a TrueType"),
        ("font", "a.ttf", lambda path: path.write_bytes(FONT.read_bytes()[:300]), "damaged"),
    ],
)
def test_what_does_not_load_is_named_with_its_cause(tmp_path, key, name, make, cause):
    make(tmp_path / name)
    logo, font, [problem] = load(tmp_path, **{key: name})
    assert (logo, font) == (None, "")
    assert f"[look] {key}: {tmp_path / name}" in problem
    assert cause in problem


def test_a_bad_logo_does_not_cost_the_font(tmp_path):
    shutil.copy(FONT, tmp_path / "ours.ttf")
    logo, font, problems = load(tmp_path, logo="gone.png", font="ours.ttf")
    assert (logo, font, len(problems)) == (None, str(tmp_path / "ours.ttf"), 1)
