"""The owner's logo and font."""

import re
import struct
import subprocess
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import pygame

from pegbox.config.settings import LookSettings
from pegbox.errors import UserError, printable, quoted
from pegbox.language.text_file import read_bytes, read_text

T = TypeVar("T")
LARGEST_LOGO, LARGEST_SVG, LARGEST_FONT = 10_000_000, 1_000_000, 30_000_000  # bytes
LONGEST_SIDE = 4096  # pixels
KEPT_SIDE = 1024  # no screen shows a logo larger, and a Pi is short of memory
LONGEST_DRAWING = 5  # seconds for an SVG
_PNG_MARK, _JPEG_MARK = b"\x89PNG", b"\xff\xd8"
_FONT_MARKS = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_REGULAR = 400  # a font's weight


def load_artwork(look: LookSettings, config_file: Path) -> tuple[pygame.Surface | None, bytes, list[str]]:
    """The logo, the font, and a line for each problem. What does not load is left out."""
    problems = []

    def load(key: str, name: str, read: Callable[[Path], T]) -> T | None:
        path = config_file.parent / name.replace("\\", "/")  # the folder may have been made on Windows
        try:
            return read(path) if name else None
        except FileNotFoundError:
            problem = f"{path} does not exist. {_nearest(path)}"
        except OSError as error:
            problem = f"{path} cannot be read ({error.strerror}). Check its name and permissions."
        except (pygame.error, struct.error) as error:
            problem = f"{path} is damaged ({error}). Save or copy it again."
        except UserError as error:
            problem = str(error)
        problems.append(printable(f"{config_file}: [look] {key}: {problem}"))
        return None

    return load("logo", look.logo, _logo), load("font", look.font, _font) or b"", problems


def _nearest(path: Path) -> str:
    alike = [other.name for other in path.parent.glob("*.*") if other.stem.lower() == path.stem.lower()]
    return f"Did you mean {alike[0]!r}?" if alike else "Its name counts from the config file's folder."


def _logo(path: Path) -> pygame.Surface:
    from PIL import ImageOps, JpegImagePlugin, PngImagePlugin  # here, since a font needs none of it

    data = read_bytes(path, LARGEST_LOGO)
    if not data.startswith((_PNG_MARK, _JPEG_MARK)):
        data = _svg_as_png(path)
    # Not Image.open, which refuses a vast picture without telling its sides.
    reader = PngImagePlugin.PngImageFile if data.startswith(_PNG_MARK) else JpegImagePlugin.JpegImageFile
    try:
        stored = reader(BytesIO(data))
        if max(size := stored.size) > LONGEST_SIDE:  # a small file can unpack to gigabytes
            raise UserError(
                f"{path} is {size[0]}x{size[1]} pixels, and the limit is {LONGEST_SIDE} a side. Shrink it."
            )
        stored.draft(None, (KEPT_SIDE, KEPT_SIDE))
        # Pillow would cut 16-bit greys off at 255.
        picture = (stored.point(lambda grey: grey / 257) if stored.mode == "I;16" else stored).convert("RGBA")
        picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
        ImageOps.exif_transpose(picture, in_place=True)
    except (OSError, SyntaxError, ValueError) as error:
        raise pygame.error(error) from None
    if not picture.getbbox():
        raise UserError(f"{path} shows nothing. Save it again, as a PNG.")
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGBA")


def _svg_as_png(path: Path) -> bytes:
    if path.suffix.lower() != ".svg":
        raise UserError(f"{path} is not a PNG, JPEG or SVG picture. Save it as one of those.")
    command = [sys.executable, "-P", "-c", "from pegbox.config.svg import answer; answer()"]
    text = read_text(path, LARGEST_SVG).strip()
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=LONGEST_DRAWING)
    except subprocess.TimeoutExpired:
        raise UserError(f"{path} takes over {LONGEST_DRAWING} seconds to draw. Save it as a PNG.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].split("Error: ")[-1]
        raise UserError(f"{path} is damaged or incomplete ({cause}). Save it again, or as a PNG.")
    log, mark, picture = done.stdout.partition(_PNG_MARK + b"\r\n")
    if lacking := "".join(dict.fromkeys(re.findall("No fonts with a (.)/", log.decode(errors="replace")))):
        raise UserError(f"{path} has letters that no typeface has: {quoted(lacking)}. Save it as a PNG.")
    return mark + picture


def _font(path: Path) -> bytes:
    """The bytes, not the path: SDL reads a font as it draws, and crashes if the file has changed."""
    data = read_bytes(path, LARGEST_FONT)
    if not data.startswith(_FONT_MARKS):
        raise UserError(f"{path} is not a TrueType or OpenType font. Use a .ttf or .otf file.")
    first = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0  # of a collection's fonts
    tables = {}
    for number in range(int.from_bytes(data[first + 4 : first + 6])):
        tag, _checksum, start, length = struct.unpack_from(">4s3I", data, first + 12 + 16 * number)
        if start + length > len(data):  # SDL opens such a font, and leaves letters out
            raise pygame.error("it is cut short")
        tables[tag] = start
    pygame.font.init()
    face = pygame.font.Font(BytesIO(data), 20)
    face.render("Pegbox 123", True, "white")
    [weight] = struct.unpack_from(">H", data, tables.get(b"OS/2", 0) + 4)
    if b"fvar" in tables and weight != _REGULAR:  # SDL draws a variable font at its default weight only
        raise UserError(
            f"{path} is a variable font, which would be drawn at weight {weight} instead of regular. "
            f"Use {face.name.replace(' ', '')}-Regular.ttf, from the folder `static` of its download."
        )
    return data
