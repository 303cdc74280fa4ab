import shutil
import struct
import subprocess
import sys
import zlib
from base64 import b64encode
from pathlib import Path

import fontpkg_rubik
import pygame
import pytest
from PIL import Image

from pegbox.config import artwork
from pegbox.config.artwork import load_artwork
from pegbox.config.settings import LookSettings
from tests.support.systems import make_fifo, windows_lacks

FONT = Path(pygame.__file__).with_name(pygame.font.get_default_font())
VARIABLE = fontpkg_rubik.ROOT / "files/Rubik[wght].ttf"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">{}</svg>'


def load(folder, **look):
    return load_artwork(LookSettings(**look), folder / "config.toml")


def picture(path, size=(40, 20), depth=24):
    surface = pygame.Surface(size, depth=depth)
    surface.fill("red")
    pygame.image.save(surface, path)
    return path.read_bytes()


def test_no_artwork_is_no_problem(tmp_path):
    assert load(tmp_path) == (None, b"", [])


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
        ("logo", "a.png", make_fifo, "not an ordinary file"),
        ("logo", "a.svg", lambda path: path.write_text(SVG.format(9, 9, "<g/>")), "shows nothing"),
        ("logo", "a.svg", lambda path: path.write_text("<svg"), "damaged"),
        ("logo", "a.svg", lambda path: path.write_text(SVG.format(9, 9, "<g/>" * 250_000)), "over 1 MB"),
        ("font", "a.ttf", lambda path: path.write_bytes(FONT.read_bytes()[:-100]), "cut short"),
        ("font", "a.ttf", lambda path: shutil.copy(VARIABLE, path), "Use Rubik-Regular.ttf"),
        (
            "logo",
            "a.svg",
            lambda path: path.write_text(SVG.format(9, 9, "<text>&#x50000;</text>")),
            "no typeface",
        ),
        ("font", "a.ttf", Path.mkdir, "is a folder"),
        ("font", "a.ttf", lambda path: path.write_text("hello"), "not a TrueType"),
        ("font", "a.ttf", lambda path: path.write_bytes(FONT.read_bytes()[:300]), "damaged"),
    ],
)
def test_what_does_not_load_is_named_with_its_cause(tmp_path, key, name, make, cause):
    if "A.PNG" in cause:
        windows_lacks("file names that differ only in case")
    make(tmp_path / name)
    logo, font, [problem] = load(tmp_path, **{key: name})
    assert (logo, font) == (None, b"")
    assert f"[look] {key}: {tmp_path / name}" in problem
    assert cause in problem


def test_a_bad_logo_does_not_cost_the_font(tmp_path):
    shutil.copy(FONT, tmp_path / "ours.ttf")
    logo, font, problems = load(tmp_path, logo="gone.png", font="ours.ttf")
    assert (logo, font, len(problems)) == (None, FONT.read_bytes(), 1)


def test_a_drawing_has_its_styles_clips_masks_copies_and_pictures(tmp_path):
    embedded = b64encode(picture(tmp_path / "red.png", (4, 4))).decode()
    shapes = f"""
        <style>circle {{ fill: gold }} #two {{ fill: navy }}</style>
        <defs><rect id="tile" width="10" height="10"/>
        <clipPath id="top"><rect width="80" height="2"/></clipPath>
        <mask id="none"><rect width="80" height="10" fill="black"/></mask></defs>
        <rect width="10" height="10" fill="teal"/><circle cx="15" cy="5" r="5"/>
        <rect id="two" x="20" width="10" height="10"/>
        <a href="home.html"><use href="#tile" x="30" fill="olive"/></a>
        <image x="40" width="10" height="10" href="data:image/png;base64,{embedded}"/>
        <rect x="50" width="10" height="10" clip-path="url(#top)"/>
        <rect x="60" width="10" height="10" mask="url(#none)"/>"""
    text = SVG.format("80mm", "10mm", shapes).replace("<svg", '<svg viewBox="0 0 80 10"')
    (tmp_path / "a.svg").write_text(f'\n<?xml version="1.0" encoding="UTF-8"?>{text}', encoding="utf-16")
    logo = load(tmp_path, logo="a.svg")[0]
    colours = ["teal", "gold", "navy", "olive", "red", "#00000000", "#00000000"]
    assert [logo.get_at((32 + 64 * n, 32)) for n in range(7)] == [pygame.Color(each) for each in colours]


def test_text_in_a_missing_face_is_drawn_in_pegboxs(tmp_path):
    def drawn(face, svg=SVG):
        (tmp_path / "a.svg").write_text(
            svg.format(90, 20, f'<text y="15" font-family="{face}">Museum</text>')
        )
        return pygame.image.tobytes(load(tmp_path, logo="a.svg")[0], "RGBA")

    bare = '<svg width="{}" height="{}">{}</svg>'
    assert drawn("No Such Face", bare) == drawn("Atkinson Hyperlegible") != drawn("Fira Sans")


@pytest.mark.parametrize(
    "link",
    [
        '<image width="9" height="9" href="{}"/>',
        '<image xmlns:x="http://www.w3.org/1999/xlink" width="9" height="9" x:href="red.png"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="9" height="9" filter="url(#f)"/>',
    ],
)
def test_a_drawing_reads_no_other_file(tmp_path, monkeypatch, link):
    monkeypatch.chdir(tmp_path)
    picture(tmp_path / "red.png")
    (tmp_path / "a.svg").write_text(SVG.format(9, 9, link.format(tmp_path / "red.png")))
    logo, _, [problem] = load(tmp_path, logo="a.svg")
    assert logo is None and "needs another file" in problem


def test_nor_does_a_drawing_inside_a_drawing(tmp_path):
    picture(tmp_path / "red.png")
    inner = SVG.format(9, 9, f'<image width="9" height="9" href="{tmp_path / "red.png"}"/>')
    link = (
        f'<image width="9" height="9" href="data:image/svg+xml;base64,{b64encode(inner.encode()).decode()}"/>'
    )
    (tmp_path / "a.svg").write_text(SVG.format(9, 9, link))
    assert "shows nothing" in load(tmp_path, logo="a.svg")[2][0]


def test_a_slow_drawing_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(artwork, "LONGEST_DRAWING", 0.3)
    slow = '<filter id="f"><feMorphology radius="4"/></filter><rect width="9" height="9" filter="url(#f)"/>'
    (tmp_path / "a.svg").write_text(SVG.format(9, 9, slow))
    assert "takes over 0.3 seconds" in load(tmp_path, logo="a.svg")[2][0]


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_photograph_is_turned_upright(tmp_path, name):
    photograph, exif = Image.new("RGB", (2400, 1200), "blue"), Image.Exif()
    photograph.paste("red", (0, 0, 1200, 1200))
    exif[0x0112] = 6  # its left edge is the top
    photograph.save(tmp_path / name, exif=exif)
    logo = load(tmp_path, logo=name)[0]
    assert logo.size == (512, 1024) and logo.get_at((256, 100)).r > 250 < logo.get_at((256, 900)).b


@pytest.mark.parametrize(
    ("name", "mode", "grey"),
    [("a.png", "I;16", 128 * 257), ("a.png", "L", 128), ("a.jpg", "CMYK", (0, 0, 0, 127))],
)
def test_a_printers_or_scanners_file_keeps_its_colour(tmp_path, name, mode, grey):
    Image.new(mode, (8, 8), grey).save(tmp_path / name)
    assert tuple(load(tmp_path, logo=name)[0].get_at((4, 4))) == pytest.approx((128, 128, 128, 255), abs=2)


def test_a_launch_with_no_logo_imports_no_picture_library():
    code = "import sys; from pegbox.testing import Player; Player().close(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pygame" in modules and not {"PIL", "resvg_py"} & set(modules)
