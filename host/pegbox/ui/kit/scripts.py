"""What SDL_ttf leaves to its caller: a text's script, and the order of a line that runs both ways."""

import re
import unicodedata

# The scripts whose letters join or change places, by the first word of their names in Unicode.
_TAGS = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "DEVANAGARI": "Deva"},
    **{"BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya", "TAMIL": "Taml"},
    **{"TELUGU": "Telu", "KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai"},
    **{"LAO": "Laoo", "TIBETAN": "Tibt", "MYANMAR": "Mymr", "KHMER": "Khmr"},
}
_LEFT_MARK, _RIGHT_MARK = "\u200e", "\u200f"
# One sign for each of Unicode's direction classes that matters here. The patterns are over such signs.
_SIGNS = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "ES": ",", "CS": ",", "ET": "%", "NSM": "'"}
_NUMBERS_AND_LATIN = r"(?:%*9+(?:,9+)*%*|L(?:[^R()]*(?:[L9]|\([^R()]*\)))*['%]*)+"
_ARABIC_OR_HEBREW = r"R(?:[^L()]*(?:[R9]|\([^L()]*\)))*['%]*"


def needs_shaping(text: str) -> bool:
    return max(text, default="") >= "\u0590" and bool(tag(text) or _RIGHT_MARK in text)


def tag(text: str) -> str:
    """The name by which SDL_ttf knows the script, or "" for one that needs no shaping."""
    names = (unicodedata.name(letter, "").partition(" ")[0] for letter in text)
    return next((_TAGS[name] for name in names if name in _TAGS), "")


def is_right_to_left(text: str) -> bool:
    """Whether its first letter is, or most of them are. A direction mark at its start overrules both."""
    letters = re.sub("[^LR]", "", _signs(text))
    return text[:1] != _LEFT_MARK and (letters[:1] == "R" or letters.count("R") > letters.count("L"))


def in_direction_of(paragraph: str, line: str) -> str:
    """One of the paragraph's lines, marked if by itself it would run the other way."""
    leftward = is_right_to_left(paragraph)
    return line if is_right_to_left(line) == leftward else (_RIGHT_MARK if leftward else _LEFT_MARK) + line


def stretches(line: str, leftward: bool) -> list[tuple[str, bool]]:
    """The parts of a line as they stand from left to right, each with whether it runs right to left."""
    parts, end = [], 0
    for found in re.finditer(_NUMBERS_AND_LATIN if leftward else _ARABIC_OR_HEBREW, _signs(line)):
        inner = line[found.start() : found.end()]
        parts.append((line[end : found.start()], leftward))
        parts += [(inner, False)] if leftward else stretches(inner, True)
        end = found.end()
    parts.append((line[end:], leftward))
    return parts[::-1] if leftward else parts


def _signs(text: str) -> str:
    return "".join(
        _SIGNS.get(unicodedata.bidirectional(each), each if each in "()" else " ") for each in text
    )
