"""Reading one .po file. Whatever is wrong in it is listed and left out, so that the English shows instead."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import polib

from pegbox.errors import UserError, printable, quoted
from pegbox.language import locales
from pegbox.language.text_file import decode, read_bytes

LARGEST = 2_000_000  # bytes
MOST_PROBLEMS = 20  # told of one file
Key = tuple[str, str | None]  # an English text, and its plural if it has one
_LINE = re.compile(r'(?:msg(?:ctxt|id|id_plural|str|str\[\d\])\s+)?"[^"\\]*(?:\\.[^"\\]*)*"')
_PLURAL_FORMS = r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?"
_OLD_CHARSET = rb"charset=(?!iso-8859-1\b)((?:iso|windows|cp|koi|euc|gb|big|shift|tis)[-\w]*)"
_PERCENT_FIELD = r"%(?:\(\w+\))?[-#+.0-9]*[sdifr]"


class Plurals(NamedTuple):
    rule: str
    form: Callable[[int], int]
    counts: list[list[int]]  # for each form, the small numbers that take it


class Catalogue(NamedTuple):
    plurals: Plurals
    texts: dict[Key, tuple[str, ...]]
    problems: list[str]
    language_name: str = ""  # as its header has it

    def find(self, text: str, plural: str | None, n: int) -> str | None:
        if (forms := self.texts.get((text, plural))) is None:
            return None
        try:
            return forms[0 if plural is None else self.plurals.form(abs(int(n)))]
        except (IndexError, ZeroDivisionError):  # the rule was tried on small numbers only
            return None


def read(path: Path, code: str) -> Catalogue:
    """Its "ANSI" is the charset that its header names, or else the code page of its language."""
    facts = locales.facts(code)
    usual, problems = plurals_of(facts.plural_forms), list[str]()
    try:
        data = read_bytes(path, LARGEST)
        named = map(bytes.decode, re.findall(_OLD_CHARSET, data.lower())[:1])
        lines = decode(path, data, *named, f"cp{facts.code_page}").split("\n")
        entries = _parse(path, lines)
    except (OSError, UserError) as error:
        cause = f"{path}: {error.strerror}." if isinstance(error, OSError) else str(error)
        return Catalogue(usual, {}, [printable(f"{cause} Nothing in this file is used.")])

    def complain(start: int, pattern: str, problem: str) -> None:
        number = next((n for n in range(start, len(lines)) if re.match(pattern, lines[n], re.I)), start)
        problems.append(printable(f"{path}, line {number + 1}: {problem}"))

    plurals, header = usual, {key.lower(): value for key, value in entries.metadata.items()}
    try:
        plurals = plurals_of(header.get("plural-forms", usual.rule))
    except (ValueError, SyntaxError, ArithmeticError):
        complain(0, ".*plural-forms", f"Plural-Forms is not a rule that works. Write: {usual.rule}")
    texts: dict[Key, tuple[str, ...]] = {}
    for entry in entries:
        key = entry.msgid_with_context, entry.msgid_plural or None  # no text of Pegbox's has a context
        forms = tuple(form for _index, form in sorted(entry.msgstr_plural.items())) or (entry.msgstr,)
        if entry.obsolete or not entry.msgid or not any(forms):
            continue
        if entry.fuzzy:
            mistake = 'is marked fuzzy ("Needs work" in Poedit), so it is not used. Remove the mark.'
        elif not (mistake := _mistake(key, forms, plurals)):
            if texts.get(key, forms) != forms:
                mistake = "is the second in this file, and replaces the first. Keep one."
            texts[key] = forms
        if mistake:
            start = max(0, (entry.linenum or 0) - 1)
            complain(start, r"\s*msgstr", f"the translation of {quoted(entry.msgid)} {mistake}")
    if untold := problems[MOST_PROBLEMS + 1 :]:
        problems[MOST_PROBLEMS:] = [f"{problems[MOST_PROBLEMS]} There are {len(untold)} more after this."]
    return Catalogue(plurals, texts, problems, header.get("x-language-name", "")[:40].strip())


@cache
def plurals_of(rule: str) -> Plurals:
    if not (found := re.fullmatch(_PLURAL_FORMS, rule.strip())):
        raise ValueError(rule)
    form, counts = c2py(found[2]), defaultdict(list)
    for n in range(130):
        counts[form(n)].append(n)
    if not set(counts) <= set(range(int(found[1]))):
        raise ValueError(rule)
    return Plurals(rule, form, [counts[index] for index in range(int(found[1]))])


def _parse(path: Path, lines: Sequence[str]) -> polib.POFile:
    # polib cuts a text short if its quote is not closed, and drops the last entry if a comment follows it.
    kept = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line[:1] not in ("", "#") and not _LINE.fullmatch(line):
            raise UserError(
                f"{path}, line {number}: expected msgid or msgstr, and a text between straight double quotes "
                f'(write a quote inside it as \\"), but found {quoted(line)}.'
            )
        matters = line[:1] != "#" or line.startswith("#~ msg") or (line.startswith("#,") and "fuzzy" in line)
        kept.append(line if matters else "")
    try:
        return polib.pofile("\n".join(kept), encoding="utf-8")
    except OSError as error:
        place = "".join(re.findall(r"line \d+", str(error)))
        raise UserError(f"{path}, {place}: each msgid needs one msgstr, directly after it.") from error


def _mistake(key: Key, forms: Sequence[str], plurals: Plurals) -> str:
    text, plural = key
    if plural is None:
        return _wrong_fields(forms[0], text, text) if len(forms) == 1 else "needs one msgstr, with no number."
    used = [(form, counts) for form, counts in zip(forms, plurals.counts, strict=False) if form or counts]
    if len(forms) != len(plurals.counts) or not all(form for form, _counts in used):
        return f"is not used, because Plural-Forms asks for msgstr[0] to msgstr[{len(plurals.counts) - 1}]."
    # A form for only one or two numbers may spell the number out, and so leave out a field.
    mistakes = (_wrong_fields(form, text, plural, spare=len(counts) <= 2) for form, counts in used)
    return next(filter(None, mistakes), "")


def _wrong_fields(translation: str, singular: str, plural: str, spare: bool = False) -> str:
    """A field must be spelled just as in the English, so that it cannot gain an attribute, item or width."""
    if "%" in plural and re.search(_PERCENT_FIELD, plural):
        has, needs = (re.findall(f"{_PERCENT_FIELD}|%", t.replace("%%", "")) for t in (translation, plural))
        if _places(has) != _places(needs):
            return _differ(has, needs)
    if (wanted := fields(plural)) is None:  # the English cannot be formatted either
        return ""
    if (found := fields(translation)) is None:
        return "is not used, because it has a { or } that is not part of a field."
    if found == wanted:
        return ""
    allowed = _places(wanted) | _places(fields(singular) or [])
    if _places(found) <= allowed and len(_places(wanted) - _places(found)) <= spare:
        return ""
    return _differ(found, wanted)


def fields(text: str) -> list[str] | None:
    """Each field as it is written, or None if the braces do not pair up."""
    if "{" not in text and "}" not in text:
        return []
    try:
        return [
            "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
            for _text, name, spec, conversion in Formatter().parse(text)
            if name is not None
        ]
    except ValueError:
        return None


def _places(written: Sequence[str]) -> set[tuple[str, int]]:
    """A field with a name may go anywhere, and any number of times. The others must keep their order."""
    unnamed = [field for field in written if not re.match(r"\{\w|%\(", field)]
    return {(field, 0) for field in written} | {(field, place) for place, field in enumerate(unnamed)}


def _differ(found: Sequence[str], wanted: Sequence[str]) -> str:
    has, needs = (" ".join(written)[:80] or "none" for written in (found, wanted))
    return f"is not used, because its fields differ: it has {has}, and the English has {needs}."
