"""Reads a file that a user has saved, however their editor saved it."""

import json
import os
from codecs import BOM_UTF8
from pathlib import Path

from pegbox.errors import UserError

# A file converted for Windows twice has two carriage returns.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029")


def read_bytes(path: Path, largest: int) -> bytes:
    """Raises OSError, or UserError for more than `largest` bytes and for what is not an ordinary file."""
    path.stat()  # to tell a missing file from one of the wrong kind
    if not path.is_file() and str(path) != os.devnull:  # opening a FIFO would wait for ever
        kind = "a folder" if path.is_dir() else "not an ordinary file"
        raise UserError(f"{path} is {kind}. Name a file instead.")
    with path.open("rb") as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        limit = f"{largest / 1e6:g} MB" if largest >= 1e6 else f"{largest / 1e3:g} kB"
        raise UserError(f"{path} is over {limit}, which is too large. Is it the right file?")
    return data


def read_text(path: Path, largest: int) -> str:
    """Latin-1 reads the five bytes that cp1252 lacks, which a comment in another code page may hold."""
    return decode(path, read_bytes(path, largest), "cp1252", "latin_1")


def decode(path: Path, data: bytes, *ansi: str) -> str:
    """The text, with line feeds for line ends, or UserError. The `ansi` encodings come after Unicode."""
    from charset_normalizer import from_bytes, utils  # here, since many starts have no file to read

    data = data.removeprefix(BOM_UTF8)
    unicode = json.detect_encoding(data).removesuffix("-sig")
    likely = [utils.iana_name(name, strict=False) for name in (unicode, *ansi)]
    readings = from_bytes(
        data, cp_isolation=likely, threshold=99, steps=1, chunk_size=1, preemptive_behaviour=False
    )
    if not readings:
        raise UserError(f"{path} is not UTF-8, and its encoding is not known. Save it again as UTF-8.")
    # The first that fits. Between two code pages, the library's best() would go by the first character.
    text = str(min(readings, key=lambda reading: likely.index(reading.encoding)))
    if text.startswith("{\\rtf") or "\0" in text[:100]:
        raise UserError(f"{path} is not plain text. Save it again as plain text (UTF-8).")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text
