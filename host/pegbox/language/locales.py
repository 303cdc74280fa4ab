"""Language codes, and what is known about a language before any catalogue is read."""

import os
import re
from functools import cache
from typing import NamedTuple


class Facts(NamedTuple):
    name: str  # in the language itself
    plural_forms: str
    code_page: int  # what Notepad means by "ANSI" where the language is spoken, or 0 if there is none


_ONE = "nplurals=1; plural=0;"
_TWO = "nplurals=2; plural=(n != 1);"
_FRENCH = "nplurals=2; plural=(n > 1);"
_FEW = "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)"
_SLAVIC = f"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : {_FEW} ? 1 : 2);"
_POLISH = f"nplurals=3; plural=(n==1 ? 0 : {_FEW} ? 1 : 2);"
_CZECH = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"
_ENDS_IN_ONE = "nplurals=2; plural=(n%10!=1 || n%100==11);"
_ARABIC = (
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);"
)
_IRISH = "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);"
_LATVIAN = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);"
_LITHUANIAN = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"
_ROMANIAN = "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"
_SLOVENE = "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"
_WELSH = "nplurals=4; plural=(n==1 ? 0 : n==2 ? 1 : n!=8 && n!=11 ? 2 : 3);"
KNOWN = {
    "af": Facts("Afrikaans", _TWO, 1252),
    "ar": Facts("العربية", _ARABIC, 1256),
    "be": Facts("Беларуская", _SLAVIC, 1251),
    "bg": Facts("Български", _TWO, 1251),
    "bs": Facts("Bosanski", _SLAVIC, 1250),
    "ca": Facts("Català", _TWO, 1252),
    "cs": Facts("Čeština", _CZECH, 1250),
    "cy": Facts("Cymraeg", _WELSH, 1252),
    "da": Facts("Dansk", _TWO, 1252),
    "de": Facts("Deutsch", _TWO, 1252),
    "el": Facts("Ελληνικά", _TWO, 1253),
    "en": Facts("English", _TWO, 1252),
    "eo": Facts("Esperanto", _TWO, 0),
    "es": Facts("Español", _TWO, 1252),
    "et": Facts("Eesti", _TWO, 1257),
    "eu": Facts("Euskara", _TWO, 1252),
    "fi": Facts("Suomi", _TWO, 1252),
    "fr": Facts("Français", _FRENCH, 1252),
    "ga": Facts("Gaeilge", _IRISH, 1252),
    "gl": Facts("Galego", _TWO, 1252),
    "he": Facts("עברית", _TWO, 1255),
    "hi": Facts("हिन्दी", _FRENCH, 0),
    "hr": Facts("Hrvatski", _SLAVIC, 1250),
    "hu": Facts("Magyar", _TWO, 1250),
    "id": Facts("Bahasa Indonesia", _ONE, 1252),
    "is": Facts("Íslenska", _ENDS_IN_ONE, 1252),
    "it": Facts("Italiano", _TWO, 1252),
    "ja": Facts("日本語", _ONE, 932),
    "ko": Facts("한국어", _ONE, 949),
    "lt": Facts("Lietuvių", _LITHUANIAN, 1257),
    "lv": Facts("Latviešu", _LATVIAN, 1257),
    "mk": Facts("Македонски", _ENDS_IN_ONE, 1251),
    "nb": Facts("Norsk bokmål", _TWO, 1252),
    "nl": Facts("Nederlands", _TWO, 1252),
    "nn": Facts("Norsk nynorsk", _TWO, 1252),
    "no": Facts("Norsk", _TWO, 1252),
    "pl": Facts("Polski", _POLISH, 1250),
    "pt": Facts("Português", _TWO, 1252),
    "ro": Facts("Română", _ROMANIAN, 1250),
    "ru": Facts("Русский", _SLAVIC, 1251),
    "sk": Facts("Slovenčina", _CZECH, 1250),
    "sl": Facts("Slovenščina", _SLOVENE, 1250),
    "sq": Facts("Shqip", _TWO, 1250),
    "sr": Facts("Српски", _SLAVIC, 0),  # written in two alphabets, with a code page each
    "sv": Facts("Svenska", _TWO, 1252),
    "sw": Facts("Kiswahili", _TWO, 1252),
    "th": Facts("ไทย", _ONE, 874),
    "tr": Facts("Türkçe", _TWO, 1254),
    "uk": Facts("Українська", _SLAVIC, 1251),
    "vi": Facts("Tiếng Việt", _ONE, 1258),
    "zh": Facts("中文", _ONE, 0),  # likewise
}
_NAMES = {"sr_Latn": "Srpski", "zh_Hans": "简体中文", "zh_Hant": "繁體中文"}
_SCRIPTS = {"sr": "Cyrl", "zh": "Hans", "zh_HK": "Hant", "zh_MO": "Hant", "zh_TW": "Hant"}  # if none is named
_CODE = r"([a-z]{2,3})(?:_([a-z]{4}))?((?:_[a-z0-9]{2,8}){0,2})(?:\.[.\w]*)?(?:@(\w*)[.\w]*)?"


@cache
def normal(code: str) -> str:
    """One spelling: `pt-br.UTF-8` is `pt_BR`, and `sr_RS@latin` is `sr_Latn_RS`. What is no code is ""."""
    if not (found := re.fullmatch(_CODE, code.strip().lower().replace("-", "_"))):
        return ""
    script = found[2] or {"latin": "latn", "cyrillic": "cyrl"}.get(found[4])
    return found[1] + (f"_{script.title()}" if script else "") + found[3].upper()


def bare(code: str) -> str:
    """The code without its script and region."""
    return code.partition("_")[0]


def region(code: str) -> str:
    return "_".join(part for part in code.split("_")[1:] if not part.istitle())


def writing(code: str) -> tuple[str, str | None]:
    """The language and script. Whoever reads one code can read another that has the same."""
    language, *parts = code.split("_")
    script = next(filter(str.istitle, parts), _SCRIPTS.get(code) or _SCRIPTS.get(language))
    return "nb" if language == "no" else language, script


def facts(code: str) -> Facts:
    """A language that is not known is named by its code, and counts as English does."""
    known = KNOWN.get(bare(code), Facts(bare(code), _TWO, 0))
    rest = code.partition("_")[2]
    return known._replace(name=_NAMES.get(code, f"{known.name} ({rest})")) if rest else known


def preferred() -> list[str]:
    """The system's languages, best first."""
    names = os.environ.get("LANGUAGE", "").split(":")
    names.append(os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", ""))
    if not any(names):  # as on Windows and macOS. SDL is not asked first, since it overlooks LC_ALL
        from pygame.system import get_pref_locales

        names = [f"{each['language']}_{each['country'] or ''}".strip("_") for each in get_pref_locales()]
    return [code for code in map(normal, names) if code]
