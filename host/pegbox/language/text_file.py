"""Reads a file that a user has saved, however their editor saved it."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from pegbox.errors import UserError

_UNMARKED_UTF_16 = {0: "utf_16_be", 1: "utf_16_le"}  # by the zero byte of its first letter
_LINE_END = r"\r?\r?\n|[\r\u2028\u2029]"  # a file converted for Windows twice has two carriage returns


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


def read_text(path: Path, largest: int, ansi: Sequence[str] = ("cp1252", "latin_1")) -> str:
    """The text, with line feeds for line ends. `ansi` are the encodings to expect if it is not Unicode.

    Raises as `read_bytes` does, and for what is not text.
    """
    data = read_bytes(path, largest).removeprefix(BOM_UTF8)
    from charset_normalizer import from_bytes, utils  # here, since many starts have no file to read

    # The library's best() goes by language, and takes some short UTF-8 files for ANSI or for Chinese.
    # So the first encoding that fits is used. Those named utf_32 and utf_16 fit only with their mark.
    likely = ["utf_32", "utf_16", _UNMARKED_UTF_16.get(data.find(0), "utf_8")]
    likely += [utils.iana_name(name, strict=False) for name in ansi]
    # Its guess at the language is not used, so it is given next to nothing to guess from.
    readings = from_bytes(
        data, steps=1, chunk_size=16, threshold=99, cp_isolation=likely, preemptive_behaviour=False
    )
    if not readings:
        raise UserError(f"{path} is not UTF-8, and its encoding is not known. Save it again as UTF-8.")
    text = str(min(readings, key=lambda reading: likely.index(reading.encoding)))
    if text.startswith("{\\rtf") or "\0" in text[:100]:
        raise UserError(f"{path} is not plain text. Save it again as plain text (UTF-8).")
    return re.sub(_LINE_END, "\n", text)
