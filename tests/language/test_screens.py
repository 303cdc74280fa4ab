"""Every screen, in every language."""

import re
from string import ascii_letters

import pytest

from pegbox import language
from pegbox.language import locales
from pegbox.tools.texts import write
from tests.language import shipped
from tests.support.effort import sample
from tests.support.walk import SIZES, walk

CYRILLIC = str.maketrans(ascii_letters, "".join(map(chr, (*range(0x430, 0x44A), *range(0x410, 0x42A)))))
NAMES = "|".join(locales.facts(code).name for code in ("en", "xx", *shipped.CODES))
# What is the same in every language: names, squares and sizes, and the letters of initials.
UNIVERSAL = rf"{NAMES}|Pegbox|pegbox\S+\.db|\b[a-z]\d+\b|\dx\d|^[A-Za-z]$|\bZZ?\b|\u00b0C"
CODES = ["en", *shipped.CODES]
# More of them meet the smallest screen, where a text is likeliest not to fit.
WALKS = [(code, size) for size in SIZES for code in sample(CODES, 3 if size == SIZES[0] else 1)]


def made_up(english):
    """The same words in another alphabet, so that a Latin letter on the screen was never translated."""
    pieces = re.split(r"(\{\w+\})", english)
    return "".join(piece if piece.startswith("{") else piece.translate(CYRILLIC) for piece in pieces)


def write_made_up(folder, change=made_up):
    texts = [text for texts in shipped.texts().values() for text in texts]
    entries = write(texts, language.Language("xx", None), "")
    for entry in entries:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: change(entry.msgid), 1: change(entry.msgid_plural)}
        else:
            entry.msgstr = change(entry.msgid)
    (folder / "locale").mkdir()
    entries.save(str(folder / "locale/xx.po"))


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
def test_every_text_on_every_screen_is_marked(tmp_path, size):
    write_made_up(tmp_path)
    seen = {each.text: stop for stop, _player, drawn in walk(tmp_path, "xx", size) for each in drawn}
    assert made_up("Still playing?") in seen
    assert {
        text: stop for text, stop in seen.items() if re.search("[A-Za-z]", re.sub(UNIVERSAL, "", text))
    } == {}


@pytest.mark.parametrize(("code", "size"), WALKS, ids=str)
def test_nothing_is_clipped_boxed_or_too_small(tmp_path, code, size):
    stops = walk(tmp_path, code, size)
    assert {each.text: (each.flaw, stop) for stop, _, drawn in stops for each in drawn if each.flaw} == {}
