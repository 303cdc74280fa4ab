"""The owner's logo and font."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import pygame

from pegbox.config.settings import LookSettings
from pegbox.errors import UserError, printable
from pegbox.language.text_file import read_bytes

T = TypeVar("T")
LARGEST_LOGO, LARGEST_SVG, LARGEST_FONT = 10_000_000, 1_000_000, 30_000_000  # bytes
LONGEST_SIDE = 4096  # pixels
KEPT_SIDE = 1024  # no screen shows a logo larger, and a Pi is short of memory
SVG_SIDE, MOST_SVG_TAGS = 512, 2000  # drawing takes time for every shape and every pixel
_PNG_MARK, _JPEG_MARK = b"\x89PNG", b"\xff\xd8"
_FONT_MARKS = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")


def load_artwork(look: LookSettings, config_file: Path) -> tuple[pygame.Surface | None, str, list[str]]:
    """The logo, the font's path, and a line for each problem. What does not load is left out."""
    problems = []

    def load(key: str, name: str, read: Callable[[Path], T]) -> T | None:
        path = config_file.parent / name.replace("\\", "/")  # the folder may have been made on Windows
        try:
            return read(path) if name else None
        except FileNotFoundError:
            problem = f"{path} does not exist. {_nearest(path)}"
        except OSError as error:
            problem = f"{path} cannot be read ({error.strerror}). Check its name and permissions."
        except pygame.error as error:
            problem = f"{path} is damaged ({error}). Save or copy it again."
        except UserError as error:
            problem = str(error)
        problems.append(printable(f"{config_file}: [look] {key}: {problem}"))
        return None

    return load("logo", look.logo, _logo), load("font", look.font, _font) or "", problems


def _nearest(path: Path) -> str:
    alike = [other.name for other in path.parent.glob("*.*") if other.stem.lower() == path.stem.lower()]
    return f"Did you mean {alike[0]!r}?" if alike else "Its name counts from the config file's folder."


def _logo(path: Path) -> pygame.Surface:
    data = read_bytes(path, LARGEST_SVG if path.suffix.lower() == ".svg" else LARGEST_LOGO)
    if data.startswith((_PNG_MARK, _JPEG_MARK)):
        if max(size := _stated_size(data)) > LONGEST_SIDE:  # a small file can unpack to gigabytes
            raise UserError(
                f"{path} is {size[0]}x{size[1]} pixels, and the limit is {LONGEST_SIDE} a side. Shrink it."
            )
        picture = pygame.image.load(BytesIO(data))
    elif path.suffix.lower() == ".svg" and b"<svg" in data:
        if data.count(b"<") > MOST_SVG_TAGS:
            raise UserError(f"{path} has over {MOST_SVG_TAGS} tags, too many to draw. Save it as a PNG.")
        picture = pygame.image.load_sized_svg(BytesIO(data), (SVG_SIDE, SVG_SIDE))
    else:
        raise UserError(f"{path} is not a PNG, JPEG or SVG picture. Save it as one of those.")
    logo = pygame.Surface(picture.size, pygame.SRCALPHA)  # convert_alpha() would need a window
    logo.blit(picture, (0, 0))
    if not logo.get_bounding_rect():
        raise UserError(f"{path} shows nothing. Text in an SVG is not drawn, so save it as a PNG.")
    shrink = max(logo.size) / KEPT_SIDE
    if shrink <= 1:
        return logo
    return pygame.transform.smoothscale(logo, [max(1, round(side / shrink)) for side in logo.size])


def _stated_size(data: bytes) -> tuple[int, int]:
    """The width and height in the header. pygame cannot tell them without decoding."""
    from PIL.JpegImagePlugin import JpegImageFile  # here, since most starts have no logo
    from PIL.PngImagePlugin import PngImageFile

    try:  # not Image.open, which refuses a vast picture without telling its sides
        return (PngImageFile if data.startswith(_PNG_MARK) else JpegImageFile)(BytesIO(data)).size
    except (OSError, SyntaxError, ValueError) as error:
        raise pygame.error(error) from None


def _font(path: Path) -> str:
    data = read_bytes(path, LARGEST_FONT)
    if not data.startswith(_FONT_MARKS):
        raise UserError(f"{path} is not a TrueType or OpenType font. Use a .ttf or .otf file.")
    pygame.font.init()
    pygame.font.Font(BytesIO(data), 20).render("Pegbox 123", True, "white")
    return str(path)
